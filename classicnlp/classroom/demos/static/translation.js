// Two tabs: the links and the table that EM learns, and a sentence's candidate translations.

import { heatTable, label, line, picture, progress } from "./charts.js";
import { lines, menu, slider, stepper, tabbed, textField, toggle } from "./controls.js";
import { h, raised, shorten, textWidth } from "./dom.js";

export function draw(page) {
  return tabbed(page, { align: alignment, translate: translation });
}

function alignment(page, tabs) {
  const { view, labels } = page;
  const shown = { ...page, state: { pair: view.pair } }; // The chosen line may have been deleted.
  return [
    h(
      "div.row",
      tabs,
      toggle(page, "null"),
      h("span.grow"),
      stepper(page, "iteration", { max: view.likelihood.values.length - 1 }),
    ),
    h(
      "div.panes",
      { style: "grid-template: 15.4em minmax(0, 1fr) / 18.6em 15em 1fr" },
      h(
        "section.card.result",
        { style: "grid-column: span 2" },
        h(
          "div.row",
          h("h2.grow", labels.shares),
          menu(
            shown,
            "pair",
            view.pairs.map(([n, text]) => [n, shorten(text, 24)]),
          ),
        ),
        h("div.scroll", links(view, 660, 230, labels.shares)),
      ),
      h(
        "section.card.result.roomy",
        { style: "grid-row: span 2" },
        h("h2", labels.table),
        h("div.scroll.grow", heatTable(view.table)),
      ),
      h("section.card", h("h2", labels.pairs), lines(page, "pairs")),
      h(
        "section.card.result",
        h("div.legend", h("h2", labels.likelihood), h("b.grow.number", view.likelihood.now)),
        progress(view.likelihood, view.iteration, 280, 164, labels.likelihood),
      ),
    ),
  ];
}

function translation(page, tabs) {
  const { view, labels } = page;
  const rows = view.candidates.map(({ text, own, fluency, fidelity, score }, rank) =>
    h(
      "tr",
      { class: !rank && "winner" },
      h("td.sentence", text, own && h("span.judged", ` ● ${labels.own}`)),
      [fluency, fidelity].map((p) => h("td.number", raised(p))),
      h("th.number", score),
    ),
  );
  const names = ["P(e)", "P(f | e)", labels.score].map((name) => h("th.number", name));
  return [
    h(
      "div.row",
      tabs,
      textField(page, "sentence", { also: { proposal: "" } }),
      slider(page, "weight", { max: 3, step: 0.1, shown: view.weight }),
    ),
    h(
      "div.panes",
      { style: "grid-template-rows: 9em minmax(0, 1fr)" },
      h("section.card.result", h("div.scroll", links(view, 1216, 156, view.candidates[0].text))),
      h(
        "section.card",
        h(
          "div.scroll.grow.result",
          h(
            "table.candidates",
            h("thead", h("tr", h("th", labels.candidate), names)),
            h("tbody", rows),
          ),
        ),
        h("div.row", textField(page, "proposal"), view.note && h("p.note", view.note)),
      ),
    ),
  ];
}

/** f above e. Each link is [place in f, place in e, strength from 0 to 1]. */
function links({ source, target, links }, room, height, name) {
  const sides = [source, target].map((words) => words.map((word) => shorten(word, 16)));
  const widths = sides.map((words) => words.map((word) => textWidth(word, 26, 700) + 18));
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  const width = Math.max(room, ...widths.map(total));
  // Where there is room, both sentences share one grid, so that a kept order gives upright links.
  const step = Math.min(190, width / Math.max(source.length, target.length));
  const isEven = Math.max(...widths.flat()) <= step;
  const xs = widths.map((side) => {
    const spare = (width - total(side)) / side.length;
    const packed = (own, i) => total(side.slice(0, i)) + (i + 0.5) * spare + own / 2;
    return side.map(isEven ? (_, i) => width / 2 + (i + 0.5 - side.length / 2) * step : packed);
  });
  const ys = [20, height - 20];
  const zoom = Math.max(0.65, room / width);
  return picture(
    width,
    height,
    { role: "img", "aria-label": name, zoom },
    h(
      "g",
      links.map(([j, i, strength]) =>
        line(xs[0][j], ys[0] + 26, xs[1][i], ys[1] - 26, {
          class: "bond",
          style: `--strength: ${strength}`,
        }),
      ),
    ),
    sides.map((words, side) => words.map((word, i) => label(xs[side][i], ys[side], word, "word"))),
  );
}
