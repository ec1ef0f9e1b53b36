// A pad to draw on, the grid that the drawing becomes, and the nearest known drawings.

import { curve, picture, pointerAt } from "./charts.js";
import { ARROWS, button } from "./controls.js";
import { clamp, h } from "./dom.js";

const SIZE = 420;
const UNIT = SIZE / 100; // Strokes run from 0 to 100.

export function drawing(page, tabs) {
  const { labels } = page;
  const { grid, nearest, answer, votes } = page.view;
  const erase = () => {
    page.local.isDown = false;
    page.set({ strokes: [] });
  };
  const known = nearest.map(({ label, grid, distance }) =>
    h("div.row", sheet(grid, 106, label), h("p", h("b", label), h("br"), distance)),
  );
  return [
    h("div.row", tabs, button("erase", labels.erase, erase)),
    h(
      "div.panes",
      { style: "grid-template-columns: 22.4em 22.4em 1fr" },
      h("section.card.centred", h("h2", labels.pad), pad(page), h("p.note", labels.keys)),
      h("section.card.centred.result", h("h2", labels.grid), sheet(grid, SIZE, labels.grid)),
      h(
        "section.card.result",
        h("h2", labels.nearest),
        known,
        h(
          "div.answer",
          { "aria-live": "polite" },
          h("p", votes),
          h("p.figure", `${labels.answer} ${answer}`),
        ),
      ),
    ),
  ];
}

function sheet(cells, size, name) {
  const side = size / 16;
  const square = (i) => `M${(i % 16) * side} ${(i >> 4) * side}h${side}v${side}h${-side}z`;
  const rules = Array.from(
    { length: 15 },
    (_, i) => `M${(i + 1) * side} 0V${size}M0 ${(i + 1) * side}H${size}`,
  );
  return picture(
    size,
    size,
    { class: "sheet", role: "img", "aria-label": name },
    h("path.ink", { d: cells.map((ink, i) => (ink ? square(i) : "")).join("") }),
    size === SIZE && h("path.grid", { d: rules.join("") }),
  );
}

function pad(page) {
  const { local } = page;
  local.pen ??= [50, 50];

  function lower() {
    // The first stroke replaces the sample shape.
    const kept = local.hasDrawn ? page.state.strokes : [];
    Object.assign(local, { isDown: true, hasDrawn: true });
    page.set({ strokes: [...kept, [local.pen, local.pen]] });
  }

  function moveTo(at) {
    local.pen = at.map((value) => Math.round(10 * clamp(value, 0, 100)) / 10);
    if (!local.isDown) return page.redraw();
    const { strokes } = page.state;
    const [x, y] = strokes.at(-1).at(-1);
    if (Math.hypot(local.pen[0] - x, local.pen[1] - y) < 2) return;
    page.set({ strokes: strokes.with(-1, [...strokes.at(-1), local.pen]) });
  }

  const follow = (event) => moveTo(pointerAt(event).map((value) => value / UNIT));
  const lift = () => void (local.isDown = false);
  const props = {
    class: "pad",
    "data-key": "pad",
    role: "application",
    tabindex: 0,
    "aria-label": `${page.labels.pad}. ${page.labels.keys}`,
    onpointerdown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      lift();
      follow(event);
      lower();
    },
    onpointermove: (event) =>
      event.currentTarget.hasPointerCapture(event.pointerId) && follow(event),
    onpointerup: lift,
    onpointercancel: lift,
    onkeydown: (event) => {
      const step = ARROWS[event.key];
      if (step) moveTo(local.pen.map((value, j) => value + 5 * step[j]));
      else if (event.key === " ") local.isDown ? lift() : lower();
      else return;
      event.preventDefault();
    },
  };
  const scaled = (at) => at.map((value) => value * UNIT);
  const [cx, cy] = scaled(local.pen);
  const strokes = page.state.strokes.map((stroke) => curve(stroke.map(scaled)));
  return picture(SIZE, SIZE, props, h("g", strokes), h("circle.pen", { cx, cy, r: 12 }));
}
