// Two tabs: the links and the table that EM learns, and a sentence's candidate translations.

import {
  fitted,
  heatTable,
  label,
  likelihood,
  line,
  middles,
  pane,
  picture,
  spread,
  table,
  total,
} from "./charts.js";
import { lines, menu, slider, stepper, tabbed, textField, toggle } from "./controls.js";
import { h, raised, shorten, textWidth } from "./dom.js";

export function draw(page) {
  return tabbed(page, { align: alignment, translate: translation });
}

function alignment(page, tabs) {
  const { view, labels } = page;
  const pairs = view.pairs.map(([n, text]) => [n, shorten(text, 24)]);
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
      { style: "grid-template: minmax(0, 1fr) minmax(0, 1fr) / 17.5em 15em 1fr" },
      h(
        "section.card.result",
        { style: "grid-column: span 2" },
        h("div.row", h("h2.grow", labels.shares), menu(page, "pair", pairs, {}, view.pair)),
        pane(page, "links", (...room) => links(view, ...room, labels.shares)),
      ),
      h(
        "section.card.result.roomy",
        { style: "grid-row: span 2" },
        h("h2", labels.table),
        fitted(heatTable(view.table)),
        h("p.note", view.note),
      ),
      h("section.card", h("h2", labels.pairs), lines(page, "pairs")),
      likelihood(page),
    ),
  ];
}

function translation(page, tabs) {
  const { view, labels } = page;
  const rows = view.candidates.map(({ rank, text, own, wins, fluency, fidelity, terms, score }) =>
    h(
      "tr",
      { class: wins && "winner" },
      h("th.number", rank),
      h("td.sentence", text, own && h("span.judged", ` ● ${labels.own}`)),
      [fluency, fidelity].map((p) => h("td.number", raised(p))),
      h("td.number.sum", terms, " ", h("b", score)),
    ),
  );
  const names = ["P(e)", "P(f | e)", labels.score].map((name) => h("th.number", name));
  const best = view.candidates[0].text;
  return [
    h(
      "div.row",
      tabs,
      textField(page, "sentence", { also: { proposal: "" } }),
      slider(page, "weight", { max: 3, step: 0.1, shown: view.weight }),
    ),
    h(
      "div.panes",
      { style: "grid-template-rows: minmax(0, 1fr) minmax(0, 2.5fr)" },
      h(
        "section.card.result",
        pane(page, "best", (...room) => links(view, ...room, best)),
      ),
      h(
        "section.card",
        fitted(
          table("candidates", [h("th"), h("th", labels.candidate), names], rows),
          "result",
          "large",
        ),
        h("p.note", view.note),
        h("div.row", textField(page, "proposal"), view.hasCorpus && toggle(page, "corpus")),
      ),
    ),
  ];
}

/** f above e. Each link is [place in f, place in e, strength from 0 to 1]. */
function links({ source, target, links }, room, depth, name) {
  const sides = [source, target];
  const widths = sides.map((words) => words.map((word) => textWidth(word, 26, 700) + 18));
  const width = Math.max(room, ...widths.map(total));
  // Where there is room, both sentences share one grid, so that a kept order gives upright links.
  const step = Math.min(190, width / Math.max(source.length, target.length));
  const isEven = Math.max(...widths.flat()) <= step;
  const xs = widths.map((side) =>
    isEven
      ? side.map((_, i) => width / 2 + (i + 0.5 - side.length / 2) * step)
      : middles(spread(side, width)),
  );
  const zoom = Math.max(0.55, room / width);
  const height = depth / zoom;
  const ys = [18, height - 18];
  return picture(
    width,
    height,
    { role: "img", "aria-label": name, zoom },
    h(
      "g",
      links.map(([j, i, strength]) =>
        line(xs[0][j], ys[0] + 22, xs[1][i], ys[1] - 22, {
          class: "bond",
          style: `--strength: ${strength}`,
        }),
      ),
    ),
    sides.map((words, side) => words.map((word, i) => label(xs[side][i], ys[side], word, "word"))),
  );
}
