// The documents, their table of words, and the map of the first two axes.

import { fitted, line, marker, pane, picture, scale, shaded, table, total } from "./charts.js";
import { button, choice, lines, pressable, slider, toggle } from "./controls.js";
import { clamp, h, textWidth } from "./dom.js";
import { freePlace, leader } from "./naming.js";

export function draw(page) {
  const { view, labels } = page;
  const pick = (name) => () => page.set({ word: page.state.word === name ? "" : name });
  // LSA works on the last of the two matrices that was shown.
  const source = (kind) => (kind === "lsa" ? {} : { weighted: kind === "tfidf" });
  return h(
    "div.panes",
    { style: "grid-template-columns: 14.5em 1fr 20em" },
    h(
      "section.card.documents",
      h("h2", labels.text),
      lines(page, "text", { prefix: "d" }),
      ["stop_words", "stem"].map((field) => toggle(page, field)),
    ),
    h(
      "section.card.roomy",
      choice(page, "table", ["counts", "tfidf", "lsa"], source),
      fitted(matrix(page, pick), "result"),
      h("p.note.caption", view.caption),
      view.lastFirst > 1 && slider(page, "first", { min: 1, max: view.lastFirst }),
    ),
    h(
      "section.card",
      h("h2.result", view.share),
      pane(page, "map", (...room) => map(page, pick, room), "result"),
      h("p.nearest.compact", { "aria-live": "polite" }, view.nearest),
      h("p.note", view.mapped),
      toggle(page, "documents"),
    ),
  );
}

function matrix({ view, state }, pick) {
  const rows = view.table.rows.map(({ name, cells }, i) =>
    h(
      "tr",
      { class: name === state.word && "picked" },
      h("th", button(`row=${name}`, name, pick(name), { class: "link" })),
      view.rarity?.[i].map((value) => h("td", value)),
      cells.map((cell) => shaded(cell)),
    ),
  );
  const head = [
    ["", ...(view.rarity ? ["df", "idf"] : [])].map((name) => h("th", name)),
    view.table.columns.map((name) => h("th", name)),
  ];
  return table("heat matrix", head, rows);
}

function map({ view, state }, pick, room) {
  const [width, height] = room;
  const spots = [...view.words, ...view.documents.map((spot) => ({ ...spot, isDocument: true }))];
  // Both axes share one unit, so that the angles on the screen are those of the cosines.
  const [xs, ys] = [0, 1].map((axis) => [0, ...spots.map(({ at }) => at[axis])]);
  const span = (values) => Math.max(...values) - Math.min(...values);
  const unit = Math.min((width - 80) / span(xs), (height - 70) / span(ys), 1e6);
  const middle = (values) => Math.min(...values) + span(values) / 2;
  const x = scale([middle(xs), middle(xs) + 1], [width / 2, width / 2 + unit]);
  const y = scale([middle(ys), middle(ys) + 1], [height / 2, height / 2 - unit]);
  const points = spots.map(({ at }) => ({ x: x(at[0]), y: y(at[1]), width: 14, height: 14 }));
  const [size, places] = placed(spots, points, room);
  const named = spots.map(({ name, isDocument }, i) => {
    const { x, y, width, height } = places[i];
    const text = h("text", { x, y, style: `font-size: ${size}px` }, name);
    if (isDocument) return h("g.spot.document", text);
    const halo = h("rect.halo", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 });
    const props = pressable(`word=${name}`, name, pick(name));
    return h("g.spot", { ...props, class: name === state.word && "picked" }, halo, text);
  });
  const leaders = places.map((box, i) => leader(points[i], box));
  const picked = points[view.words.findIndex(({ name }) => name === state.word)];
  return picture(
    width,
    height,
    { role: "group", "aria-label": view.share },
    line(0, y(0), width, y(0), { class: "axis" }),
    line(x(0), 0, x(0), height, { class: "axis" }),
    h("g", picked && line(x(0), y(0), picked.x, picked.y, { class: "ray" })),
    h("g", leaders),
    h(
      "g",
      spots.map((spot, i) => marker(spot.isDocument ? 1 : 0, points[i].x, points[i].y, 6)),
    ),
    h("g", named),
  );
}

/** A size of type at which the names leave most of the map free, and a place for each. */
function placed(spots, points, room) {
  const widths = spots.map(({ name }) => textWidth(name, 1, 700));
  const ink = 1.2 * total(widths);
  const size = clamp(Math.sqrt((0.27 * room[0] * room[1]) / ink), 12, 20);
  const taken = [...points];
  // The longest first, while there is still a gap for them.
  const order = [...spots.keys()].sort((a, b) => widths[b] - widths[a]);
  const places = [];
  for (const i of order) {
    const box = { width: widths[i] * size + 4, height: 1.2 * size };
    taken.push((places[i] = freePlace(points[i], box, taken, room)));
  }
  return [size, places];
}
