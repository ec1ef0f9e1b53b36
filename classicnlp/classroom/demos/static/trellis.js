// The trellis, its readings, and beside them one cell's working or the model's probabilities.

import { label, line, middles, pane, picture, spread, total } from "./charts.js";
import { choice, pressable, retypable, stepper, textField, toggled } from "./controls.js";
import { clamp, h, raised, textWidth } from "./dom.js";

const TOP = 50;

export function draw(page) {
  const { view, labels } = page;
  const fresh = { force: {}, cell: "", step: 41 };
  const last = view.words.length + 1;
  const shown = view.step < last ? `${view.step}/${last - 1}` : labels.done;
  return [
    h(
      "div.row",
      textField(page, "sentence", { also: fresh }),
      choice(page, "model", ["hand", "trained"], () => fresh),
      stepper(page, "step", { min: 1, max: last, shown, also: { cell: "" } }),
    ),
    h(
      "div.panes",
      { style: "grid-template-columns: 43em 1fr" },
      h(
        "section.card.result",
        pane(page, "lattice", (...room) => lattice(page, ...room)),
        readings(view),
      ),
      h(
        "section.card",
        choice(page, "panel", ["working", "probabilities"]),
        page.state.panel === "working"
          ? working(view.working, labels)
          : retypable(page, view.edits, view.probabilities),
      ),
    ),
  ];
}

function lattice(page, room, depth) {
  const { words, tags, cells, readings, step, working } = page.view;
  const left = 16 + Math.max(...tags.map((tag) => textWidth(tag, 20, 700)));
  const isRoomy = 56 * tags.length <= depth - TOP; // Then a power of ten takes a second line, and links the width.
  const wide = isRoomy ? 98 : 122;
  const needs = words.map((word) => Math.max(wide + 30, textWidth(word, 26, 700) + 20));
  const widths = spread(needs, room - left);
  const width = left + total(widths);
  // A long sentence, or one with many tags, shrinks a little and then scrolls.
  const zoom = clamp(Math.min(room / width, depth / (TOP + 32 * tags.length)), 0.7, 1);
  const down = clamp((depth / zoom - TOP) / tags.length, 32, 120);
  const tall = isRoomy ? 52 : Math.min(44, down - 4);
  const xs = middles(widths);
  const x = (column) => xs[column];
  const y = (row) => TOP + (row + 0.5) * down;
  const link = (column, from, to, ...classes) =>
    line(x(column - 1) + wide / 2, y(from), x(column) - wide / 2, y(to), { class: classes });
  const paths = readings.map((reading) => reading.tags.map((tag) => tags.indexOf(tag)));
  const kinds = ["best", "other"];

  function box(cell) {
    const { key, column, row } = cell;
    const force = readings.length ? toggled(page.state.force, column, tags[row]) : page.state.force;
    const on = paths.at(-1)?.[column] === row && kinds[paths.length - 1];
    const isChosen = key === working.key;
    const isFollowed = isChosen && (step <= words.length || page.state.cell);
    const props = {
      ...pressable(key, `${words[column]}, ${tags[row]}, ${cell.delta}`, () =>
        page.set({ force, cell: key }),
      ),
      "aria-pressed": cell.forced,
      class: [on, !cell.alive && "empty", isChosen && "chosen", isFollowed && "follow"],
      transform: `translate(${x(column)} ${y(row)})`,
    };
    const frame = (grow) => {
      const [width, height] = [wide + 2 * grow, tall + 2 * grow];
      return { x: -width / 2, y: -height / 2, width, height, rx: 9 + grow };
    };
    const parts = isRoomy ? cell.delta.split(/\s(?=×)/) : [cell.delta];
    const text = parts.map((part, i) =>
      label(0, 1 + 22 * i - 11 * (parts.length - 1), raised(part, "tspan"), i && "small"),
    );
    return h("g.cell", props, h("rect.halo", frame(6)), h("rect.box", frame(0)), text);
  }

  const rivals = working.column ? working.arrivals.slice(1) : [];
  const height = TOP + down * tags.length;
  // The tags are a picture of their own, which stays in sight while the words scroll.
  const names = picture(
    left,
    height,
    { class: "margin", zoom },
    tags.map((tag, row) => label(left - 12, y(row), tag, "end", "bold", "soft")),
  );
  const columns = picture(
    width - left,
    height,
    { role: "group", "aria-label": page.labels.title, zoom },
    h(
      "g",
      tags.map((_, row) => line(0, y(row), width - left, y(row), { class: "grid" })),
    ),
    h(
      "g",
      words.map((word, t) => label(x(t), 22, word, "word", t >= step && "faint")),
    ),
    h(
      "g",
      rivals.map(({ from }) =>
        link(working.column, tags.indexOf(from), tags.indexOf(working.tag), "rival"),
      ),
      cells.map(({ column, back, row }) => back !== null && link(column, back, row, "pointer")),
      paths.map((path, k) =>
        path.map(
          (row, t) => t > 0 && link(t, path[t - 1], row, "path", kinds[k], paths[k + 1] && "past"),
        ),
      ),
    ),
    h("g", cells.map(box)),
  );
  return h("div.lattice", names, columns);
}

function readings({ readings, verdict }) {
  const rows = readings.map(({ name, tags, p }, k) =>
    h(
      "div.reading",
      { class: k ? "other" : "best" },
      h("b", name),
      h("span.grow", tags.join(" ")),
      h("span.number", "P = ", raised(p)),
    ),
  );
  return h("div.readings", { "aria-live": "polite" }, rows, h("p.verdict", verdict));
}

function working({ title, arrivals, emission, delta }, labels) {
  const rows = arrivals.map((arrival, i) =>
    h(
      "div.arrival",
      { class: !i && "winner" },
      h("b", arrival.from),
      h("span", raised(arrival.delta), " × ", raised(arrival.transition)),
      h("span.number", "= ", raised(arrival.product)),
    ),
  );
  return h(
    "div.stack.result",
    h("h2", title),
    h("p.note", labels.arrivals),
    h("div.scroll", { tabindex: 0 }, rows),
    h("p.note", labels.maximum),
    h("p.last", raised(arrivals[0].product), " × ", raised(emission)),
    h("p.figure", "δ = ", raised(delta)),
    h("p.note", labels.rounded),
  );
}
