// Each state's probability along the first sequence, over the tables and the likelihood.

import {
  curve,
  fitted,
  heatTable,
  label,
  likelihood,
  line,
  marker,
  middles,
  pane,
  picture,
  scale,
  series,
  spread,
  swatch,
  total,
} from "./charts.js";
import { choice, lines, menu, slider, stepper } from "./controls.js";
import { clamp, h, textWidth } from "./dom.js";

export function draw(page) {
  const { view, labels, state } = page;
  // Long names would widen every column: the legend's marks stand for them.
  const isShort = view.states.join("").length <= 16;
  const heading = (name, k) => (k < view.states.length ? [swatch(k), isShort && name] : name);
  const table = (name) =>
    h(
      "section.card.result.roomy",
      h("div.legend", h("h2", labels[name]), h("span.note", labels[`${name}Sum`])),
      fitted(heatTable(view[name], heading)),
    );
  return [
    h(
      "div.row",
      choice(page, "start", view.starts),
      h("span.note.grow", view.note),
      stepper(page, "iteration", { max: view.likelihood.values.length - 1 }),
    ),
    h(
      "div.panes",
      { style: "grid-template: minmax(0, 1fr) minmax(0, 1fr) / 16.4em 1.1fr 1fr" },
      h(
        "section.card",
        h("h2", labels.text),
        lines(page, "text", { prefix: "#" }),
        state.start !== "given" && slider(page, "states", { min: 2, max: 4 }),
        state.start === "random" && slider(page, "seed", { min: 1, max: 20 }),
      ),
      h(
        "section.card.result",
        { style: "grid-column: span 2" },
        h(
          "div.legend",
          h("h2", labels.gamma),
          h("span", view.lines.length > 1 && menu(page, "shown", view.lines, {}, view.line)),
          view.states.map((name, k) => h("span", swatch(k), name)),
          view.iteration > 0 && h("span.note", h("i.key.before"), labels.earlier),
        ),
        pane(page, "gamma", (...room) => posteriors(view, labels.gamma, ...room)),
      ),
      likelihood(page),
      table("transitions"),
      table("emissions"),
    ),
  ];
}

function posteriors({ symbols, heights, gamma, earlier }, name, room, depth) {
  const full = symbols.map((symbol) => textWidth(symbol, 20, 700) + 10);
  // Long words take turns on two lines, so that each column needs only half their width.
  const rise = !heights && total(full) > room - 40 ? 24 : 0;
  const halved = (_, t) => Math.max(...full.slice(Math.max(0, t - 1), t + 2)) / 2;
  const needs = rise ? full.map(halved) : full;
  const margin = rise && Math.max(full[0], full.at(-1)) / 4;
  const edges = 40 + 2 * margin;
  const [widths, zoom] = [
    spread(needs, room - edges),
    clamp(room / (edges + total(needs)), 0.75, 1),
  ];
  const [width, height, xs] = [edges + total(widths), depth / zoom, middles(widths)];
  const x = (t) => 36 + margin + xs[t];
  const y = scale([0, 1], [height - (heights ? 72 : 44 + rise), 14]);
  const points = (values) => values.map((value, t) => [x(t), y(value)]);
  const tall = scale([0, Math.max(...(heights ?? [1]))], [0, 34]);
  const observed = symbols.map((symbol, t) => [
    heights &&
      h("rect.observed", {
        x: x(t) - 0.4 * widths[t],
        y: height - 26 - tall(heights[t]),
        width: 0.8 * widths[t],
        height: tall(heights[t]),
      }),
    label(x(t), height - 14 - (t % 2 ? 0 : rise), symbol, "bold"),
  ]);
  return picture(
    width,
    height,
    { role: "img", "aria-label": name, zoom },
    [0, 0.5, 1].map((p) => line(36, y(p), width, y(p), { class: "grid" })),
    [0, 1].map((p) => label(18, y(p), String(p), "small", "soft")),
    observed,
    earlier.map((values) => curve(points(values), "ahead")),
    gamma.map((values, k) => [
      curve(points(values), series(k)),
      points(values).map((point) => marker(k, ...point, 6)),
    ]),
  );
}
