// Each state's probability along the first sequence, over the tables and the likelihood.

import {
  curve,
  heatTable,
  label,
  line,
  marker,
  picture,
  progress,
  scale,
  series,
  swatch,
} from "./charts.js";
import { choice, lines, slider, stepper } from "./controls.js";
import { h, shorten } from "./dom.js";

const [WIDTH, HEIGHT] = [880, 250];

export function draw(page) {
  const { view, labels, state } = page;
  const table = (name) =>
    h(
      "section.card.result.roomy",
      h("h2", labels[name]),
      h("div.scroll.grow", heatTable(view[name])),
    );
  return [
    h(
      "div.row",
      choice(page, "start", ["given", "random", "even"]),
      h("span.note.grow", view.note),
      stepper(page, "iteration", { max: view.likelihood.values.length - 1 }),
    ),
    h(
      "div.panes",
      { style: "grid-template: 15.2em minmax(0, 1fr) / 16.4em 15em 1fr" },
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
          view.states.map((name, k) => h("span", swatch(k), name)),
          view.iteration > 0 && h("span.note", h("i.key.before"), labels.earlier),
        ),
        posteriors(view, labels.gamma),
      ),
      h(
        "section.card.result",
        h("div.legend", h("h2", labels.likelihood), h("b.grow.number", view.likelihood.now)),
        progress(view.likelihood, view.iteration, 308, 170, labels.likelihood),
      ),
      table("transitions"),
      table("emissions"),
    ),
  ];
}

function posteriors({ symbols, heights, gamma, earlier }, name) {
  const step = (WIDTH - 40) / symbols.length;
  const x = (t) => 36 + (t + 0.5) * step;
  const y = scale([0, 1], [HEIGHT - (heights ? 72 : 44), 14]);
  const points = (values) => values.map((value, t) => [x(t), y(value)]);
  const tall = scale([0, Math.max(...(heights ?? [1]))], [0, 34]);
  const observed = symbols.map((symbol, t) => [
    heights &&
      h("rect.observed", {
        x: x(t) - 0.4 * step,
        y: HEIGHT - 26 - tall(heights[t]),
        width: 0.8 * step,
        height: tall(heights[t]),
      }),
    label(x(t), HEIGHT - 12, shorten(symbol, Math.max(2, Math.floor(step / 11))), "bold"),
  ]);
  return picture(
    WIDTH,
    HEIGHT,
    { role: "img", "aria-label": name },
    [0, 0.5, 1].map((p) => line(36, y(p), WIDTH, y(p), { class: "grid" })),
    [0, 1].map((p) => label(18, y(p), String(p), "small", "soft")),
    observed,
    earlier.map((values) => curve(points(values), "ahead")),
    gamma.map((values, k) => [
      curve(points(values), series(k)),
      points(values).map((point) => marker(k, ...point, 6)),
    ]),
  );
}
