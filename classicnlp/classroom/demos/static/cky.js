// The chart, the tree, and under it one entry's working, the rules' probabilities or the grammar.

import { fitted, label, line, pane, picture, swatch, table, total } from "./charts.js";
import { button, choice, lines, pressable, retypable, stepper, textField } from "./controls.js";
import { clamp, h, raised, textWidth } from "./dom.js";

const KINDS = ["best", "other"];

export function draw(page) {
  const { view, labels, state } = page;
  const spans = (view.words.length * (view.words.length + 1)) / 2;
  const shown = view.step > spans ? labels.done : `${view.step}/${spans}`;
  const panels = { working, probabilities, grammar };
  return [
    h(
      "div.row",
      textField(page, "sentence", { also: { entry: "", reading: 0, step: view.end } }),
      stepper(page, "step", { min: 1, max: spans + 1, shown, also: { entry: "" } }),
    ),
    h(
      "div.panes",
      { style: "grid-template: minmax(0, 3fr) minmax(0, 4fr) / 39.4em 1fr" },
      h(
        "section.card.result",
        { style: "grid-row: span 2" },
        fitted(chart(page)),
        readings(page),
        h("p.notice.remark", view.notes),
      ),
      h(
        "section.card.result",
        { class: KINDS[view.reading] },
        pane(page, "tree", (...room) => view.tree && tree(view.tree, ...room), "middle"),
      ),
      h("section.card", choice(page, "panel", Object.keys(panels)), panels[state.panel](page)),
    ),
  ];
}

function chart(page) {
  const { words, cells, step, current, working, reading } = page.view;
  const ranks = new Map(cells.map(({ span }, rank) => [String(span), rank]));
  // The back-pointers lead to the best tree, so they would mislead beside the second.
  const sources = (!reading && working.ways?.[0].children) || [];

  function entry({ key, symbol, delta, marked }) {
    const isChosen = key === working.key;
    const press = () => page.set({ entry: page.state.entry === key ? "" : key });
    const kinds = [
      marked && KINDS[reading ?? page.state.reading],
      isChosen && "chosen",
      sources.includes(key) && "source",
    ];
    const props = { ...pressable(key, `${symbol}, ${delta}`, press), class: kinds };
    return h("div.entry", props, h("b", symbol), h("span", raised(delta)));
  }

  function cell(i, j) {
    if (j <= i) return h("td");
    const rank = ranks.get(`${i},${j}`);
    const { entries, more } = cells[rank];
    // What is still to come is hidden but takes its room, so that the chart keeps its shape.
    const kinds = [rank >= step && "waiting", String(current) === `${i},${j}` && "current follow"];
    const rest = more > 0 && h("span.note", `+ ${more}`);
    return h("td.span", { class: kinds }, entries.map(entry), rest);
  }

  const head = [h("th"), words.map((word, j) => h("th", word, h("sub", String(j + 1))))];
  const rows = words.map((_, i) => [h("th.note", String(i)), words.map((_, j) => cell(i, j + 1))]);
  return table("chart", head, rows);
}

function readings(page) {
  const { readings, reading, verdict } = page.view;
  const rows = readings.map(({ name, brackets, p }, k) => {
    const choose = () => page.set({ reading: k, entry: "" });
    const props = { "aria-pressed": reading === k };
    return h(
      "div.reading",
      { class: KINDS[k] },
      button(`reading=${k + 1}`, [swatch(k), name], choose, props),
      h("span.grow", brackets),
      h("span.number", "P = ", raised(p)),
    );
  });
  return h("div.readings.parses", { "aria-live": "polite" }, rows, h("p.verdict", raised(verdict)));
}

/** `root` is a word, or [label, child, child…]. The words share the lowest line. */
function tree(root, room, depth) {
  const isWord = (node) => typeof node === "string";
  const need = (text) => textWidth(text, 22, 700) + 14;
  const wide = (node) =>
    isWord(node) ? need(node) : Math.max(need(node[0]), total(node.slice(1).map(wide)));
  const tall = (node) => (isWord(node) ? 0 : 1 + Math.max(...node.slice(1).map(tall)));
  const zoom = clamp(Math.min(room / wide(root), depth / (38 * tall(root) + 28)), 0.5, 1);
  const down = clamp((depth / zoom - 28) / tall(root), 38, 70);
  const stretch = clamp(room / zoom / wide(root), 1, 1.5);
  const shapes = [];

  function place(node, left, right) {
    const y = 14 + down * (tall(root) - tall(node));
    if (isWord(node)) {
      shapes.push(label((left + right) / 2, y, node, "leaf"));
      return [(left + right) / 2, y];
    }
    const [symbol, ...children] = node;
    const scale = (right - left) / total(children.map(wide));
    let edge = left;
    const ends = children.map((child) => place(child, edge, (edge += scale * wide(child))));
    const half = need(symbol) / 2;
    const x = clamp((ends[0][0] + ends.at(-1)[0]) / 2, left + half, right - half);
    shapes.push(ends.map(([u, v]) => line(x, y + 12, u, v - 12, { class: "twig" })));
    shapes.push(label(x, y, symbol, "symbol"));
    return [x, y];
  }

  place(root, 0, stretch * wide(root));
  return picture(stretch * wide(root), down * tall(root) + 28, { class: "parse", zoom }, shapes);
}

function working({ view: { working }, labels }) {
  const ways = (working.ways ?? []).map(({ rule, split, factors, product }, i) =>
    h(
      "div.arrival",
      { class: !i && "winner" },
      h("b", rule),
      h("span.note", split),
      h(
        "span.number",
        factors.map((factor, k) => [k > 0 && " × ", raised(factor)]),
        " = ",
        raised(product),
      ),
    ),
  );
  return h(
    "div.stack.grow.result",
    h("h2", working.title),
    fitted(h("div", ways)),
    h("p.note", working.ways && `${labels.ways} ${working.note}`),
  );
}

const probabilities = (page) => retypable(page, "edits", page.view.probabilities, page.view.more);

const grammar = (page) => [
  h("div.stack.grow.compact", lines(page, "grammar")),
  h("p.note.remark", Object.keys(page.state.edits).length > 0 && page.labels.overridden),
];
