// Pieces of figures that several demos draw. One unit is one pixel of a 1280 × 720 screen.

import { h } from "./dom.js";

/** A picture that keeps its size in ems, and so scrolls if it outgrows its pane. */
export function picture(width, height, { zoom = 1, ...props }, ...children) {
  const style = `width: ${(zoom * width) / 20}em; height: ${(zoom * height) / 20}em`;
  return h("svg", { viewBox: `0 0 ${width} ${height}`, style, ...props }, ...children);
}

/** A pane that fills what its card has left, and `draw(width, height)` for that room. */
export function pane(page, name, draw, ...classes) {
  const room = page.rooms[name] ?? [600, 300];
  return h("div.scroll.grow", { "data-room": name, class: classes }, draw(...room));
}

/** A pane whose content shrinks a little to be seen whole, and else scrolls. */
export const fitted = (content, ...classes) =>
  h("div.scroll.grow.fit", { class: classes, tabindex: 0 }, content);

export const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** The middle of each of these widths, set side by side. */
export const middles = (widths) => widths.map((own, i) => total(widths.slice(0, i)) + own / 2);

/** `widths`, widened to fill `room`: all alike if they can be. */
export function spread(widths, room) {
  const even = room / widths.length;
  if (Math.max(...widths) <= even) return widths.map(() => even);
  const spare = Math.max(0, room - total(widths)) / widths.length;
  return widths.map((width) => width + spare);
}

export function scale([low, high], [from, to]) {
  return (value) => from + ((value - low) / (high - low || 1)) * (to - from);
}

export const line = (x1, y1, x2, y2, props = {}) => h("line", { x1, y1, x2, y2, ...props });

export const label = (x, y, text, ...classes) => h("text", { x, y, class: classes }, text);

export function curve(points, ...classes) {
  return h("polyline", { points: points.map(String).join(" "), class: classes });
}

/** The class of the k-th series: a colour, which always comes with a shape or a dash. */
export const series = (k) => `series s${k % 8}`;

const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.9-.9h1.8v1.8h-1.8z",
  "M0-1.2L1.15.9H-1.15z",
  "M0-1.25L1.25 0L0 1.25L-1.25 0z",
  "M0 1.2L1.15-.9H-1.15z",
  "M-.4-1.1h.8v.7h.7v.8h-.7v.7h-.8v-.7h-.7v-.8h.7z",
  "M-1-1.1L1.2 0L-1 1.1z",
  "M1-1.1L-1.2 0L1 1.1z",
];

export function marker(k, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  return h("path.marker", { d: SHAPES[k % 8], transform, class: series(k) });
}

export function swatch(k) {
  return h("svg.swatch", { viewBox: "-13 -13 26 26", "aria-hidden": true }, marker(k, 0, 0, 10));
}

/** A table cell, tinted by a `shade` from 0 to 1. */
export function shaded({ text, shade }, ...classes) {
  const props = { style: `--shade: ${shade}`, class: [shade > 0.7 && "dark", ...classes] };
  return h("td.shaded", props, text);
}

/** A table of `rows` of cells under a `head`, if it has one. */
export function table(classes, head, rows) {
  const cells = (row) => (row.tag ? row : h("tr", row));
  return h(
    "table",
    { class: classes },
    h("thead", head && cells(head)),
    h("tbody", rows.map(cells)),
  );
}

/** `rows` are {name, cells}. Many long headings are turned, so that the columns stay narrow. */
export function heatTable({ columns, rows }, heading = (name) => name) {
  const isTurned = columns.length > 6 && total(columns.map((name) => name.length)) > 45;
  const head = columns.map((name, j) => h("th", h("span", heading(name, j))));
  const body = rows.map(({ name, cells }) => [h("th", name), cells.map((cell) => shaded(cell))]);
  return table(["heat", isTurned && "turned"], [h("th"), head], body);
}

/** A bar from `from` to `to`, as shares of its track. */
export function bar(from, to, ...classes) {
  const style = `left: ${100 * Math.min(from, to)}%; width: ${100 * Math.abs(to - from)}%`;
  return h("i.bar", { style, class: classes });
}

/** A curve over the iterations, drawn in full up to `now`. `ends` name its lowest and highest. */
function progress({ values, ends }, now, width, height, name) {
  const left = 22 + 9.5 * Math.max(...ends.map((end) => end.length));
  const x = scale([0, values.length - 1], [left, width - 16]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = scale([low, high], [height - 36, 14]);
  const points = values.map((value, i) => [x(i), y(value)]);
  return picture(
    width,
    height,
    { role: "img", "aria-label": name },
    [low, high].map((value, i) => [
      line(left, y(value), width - 16, y(value), { class: "grid" }),
      label(left - 14, y(value), ends[i], "small", "end", "soft"),
    ]),
    [0, values.length - 1].map((i) => label(x(i), height - 12, String(i), "small", "soft")),
    curve(points, "ahead"),
    curve(points.slice(0, now + 1), series(0)),
    marker(0, ...points[now], 8),
  );
}

/** The card of an EM run's log-likelihood. */
export function likelihood(page) {
  const { likelihood, iteration } = page.view;
  const name = page.labels.likelihood;
  return h(
    "section.card.result",
    h("div.legend", h("h2", name), h("b.grow.number", likelihood.now)),
    pane(page, "likelihood", (...room) => progress(likelihood, iteration, ...room, name)),
  );
}

/** Where a pointer is, in the units of the picture that listens to it. */
export function pointerAt(event) {
  const screen = event.currentTarget.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen);
  return [x, y];
}
