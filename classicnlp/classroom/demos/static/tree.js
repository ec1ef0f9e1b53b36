// The tree, a branch to a row, so that the confidences on an example's path add up in columns.

import { curve, label, line, picture } from "./charts.js";
import { menu, stepper, toggle } from "./controls.js";
import { clamp, h, shorten, textWidth } from "./dom.js";

const [WIDTH, HEIGHT, GAP, FONT] = [826, 430, 16, 19];

export function draw(page) {
  const { view, labels } = page;
  const named = (...values) => values.map((value) => [value, labels[value]]);
  return [
    h(
      "div.row.options",
      menu(page, "data", view.sets, { example: 0, ignored: "" }),
      menu(page, "ignored", [["", labels.all], ...view.attributes]),
      menu(page, "preconditions", named("best", "root", "random")),
      menu(page, "variant", named("paper", "adtree")),
      toggle(page, "nary"),
      stepper(page, "steps", { max: 20 }),
    ),
    h(
      "div.panes",
      { style: "grid-template-columns: 43em 1fr" },
      h("section.card.result", h("div.scroll.grow", { tabindex: 0 }, tree(view, labels))),
      h(
        "section.card",
        menu(
          page,
          "example",
          view.examples.map((name, i) => [i, shorten(name, 50)]),
        ),
        h("div.scroll", h("table.compact.values", h("tbody", view.values.map(value)))),
        h(
          "div.answer.result",
          { "aria-live": "polite" },
          h("p", `${labels.predicted} `, h("b", view.predicted)),
          h("p", `${labels.truth} `, h("b", view.truth)),
        ),
        measures(view),
      ),
    ),
  ];
}

const value = ([name, text]) =>
  h("tr", h("td", shorten(name, 22)), h("th.number", shorten(text, 18)));

function measures({ parts, measures }) {
  const head = h(
    "tr",
    h("th"),
    parts.map((part) => h("th.number", part)),
  );
  const rows = measures.map(([name, ...values]) =>
    h(
      "tr",
      h("td", name),
      values.map((value) => h("td.number", value)),
    ),
  );
  return h("table.measures.compact.result", h("thead", head), h("tbody", rows));
}

const boxWidth = (text) => textWidth(text, FONT) + 18;

/** Gives each branch its row and its left edge, and each rule its square, depth first. */
function layOut(branch, left, rows, tests) {
  const row = { ...branch, left, index: rows.length, condition: shorten(branch.condition, 40) };
  rows.push(row);
  for (const { number, branches } of branch.rules) {
    const test = { number, parent: row, left: left + 22, index: rows.length };
    tests.push(test);
    const right = test.left + boxWidth(number) + 1.2 * GAP;
    test.branches = branches.map((below) => layOut(below, right, rows, tests));
  }
  return row;
}

function tree(view, labels) {
  const [rows, tests] = [[], []];
  layOut(view.branches, 4, rows, tests);
  const down = clamp(HEIGHT / rows.length, 32, 52);
  const y = (index) => (index + 0.5) * down;
  const names = view.classes.map((name) => shorten(name, 12));
  const widths = names.map((name) => Math.max(72, textWidth(name, 17, 700) + 14));
  const columns = widths.reduce((sum, width) => sum + width);
  const drawn = Math.max(390, ...rows.map((row) => row.left + boxWidth(row.condition) + GAP));
  const width = Math.max(WIDTH, drawn + columns);
  const start = width - columns;
  const edge = (c) => widths.slice(0, c + 1).reduce((sum, width) => sum + width, start - 6);
  const cells = (y, texts, classes) =>
    texts.map((text, c) => label(edge(c), y, text, "end", classes(c)));
  const look = (isTaken, ...shapes) => h("g.branch", { class: isTaken && "taken" }, shapes);
  const box = (left, index, text, kind) => [
    h("rect.box", {
      class: kind,
      x: left,
      y: y(index) - 14,
      width: boxWidth(text),
      height: 28,
      rx: kind ? 14 : 2,
    }),
    h("text", { x: left + boxWidth(text) / 2, y: y(index), style: `font-size: ${FONT}px` }, text),
  ];

  const links = tests.flatMap(({ parent, left, index, branches }) => [
    [
      parent.taken,
      [
        [parent.left + 12, y(parent.index)],
        [parent.left + 12, y(index)],
        [left, y(index)],
      ],
    ],
    ...branches.map((to) => {
      const fork = to.left - 0.6 * GAP;
      return [
        to.taken,
        [
          [left, y(index)],
          [fork, y(index)],
          [fork, y(to.index)],
          [to.left, y(to.index)],
        ],
      ];
    }),
  ]);
  const branches = rows.map(({ taken, left, index, condition, confidences }) =>
    look(
      taken,
      line(left, y(index), start, y(index), { class: "grid" }),
      h("rect.met", { x: start, y: y(index) - down / 2 + 1, width: columns, height: down - 2 }),
      box(left, index, condition, "answered"),
      cells(y(index), confidences, () => !taken && "faint"),
    ),
  );
  const key = (x, isTaken, text) => [
    look(
      isTaken,
      curve([
        [x, 18],
        [x + 30, 18],
      ]),
    ),
    label(x + 38, 18, text, "small", "start", "soft"),
  ];
  // A wide tree shrinks a little before it scrolls.
  const zoom = Math.max(0.75, WIDTH / width);
  const fitted = (height, props, ...shapes) => picture(width, height, { zoom, ...props }, shapes);
  return [
    fitted(
      36,
      { class: "top" },
      key(6, true, labels.taken),
      key(62 + textWidth(labels.taken, 17), false, labels.others),
      cells(18, names, () => ["small", "bold"]),
    ),
    fitted(
      down * rows.length + 4,
      { role: "img", "aria-label": labels.title },
      links.sort(([a], [b]) => a - b).map(([isTaken, points]) => look(isTaken, curve(points))),
      tests.map(({ parent, left, index, number }) => look(parent.taken, box(left, index, number))),
      branches,
    ),
    fitted(
      44,
      { class: "bottom" },
      line(start, 2, width, 2, { class: "total" }),
      view.scores.map(
        ({ on }, c) => on && h("rect.on", { x: edge(c) - 60, y: 8, width: 65, height: 32, rx: 6 }),
      ),
      label(start - 10, 24, labels.score, "end", "bold"),
      cells(
        24,
        view.scores.map(({ text }) => text),
        () => "bold",
      ),
    ),
  ];
}
