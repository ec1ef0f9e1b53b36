// The documents, their table of words, and the map of the first two axes.

import { label, line, marker, picture, scale, shaded } from "./charts.js";
import { button, choice, lines, pressable, toggle } from "./controls.js";
import { h, shorten, textWidth } from "./dom.js";

const [WIDTH, HEIGHT] = [396, 420];

export function draw(page) {
  const { view, labels } = page;
  const pick = (name) => () => page.set({ word: page.state.word === name ? "" : name });
  return h(
    "div.panes",
    { style: "grid-template-columns: 16em 1fr 20.8em" },
    h(
      "section.card.documents",
      h("h2", labels.text),
      lines(page, "text", { prefix: "d" }),
      ["stop_words", "stem"].map((field) => toggle(page, field)),
    ),
    h(
      "section.card.roomy",
      choice(page, "table", ["counts", "tfidf", "lsa"]),
      h("div.scroll.grow.result", table(page, pick)),
      h("p.note", view.caption),
    ),
    h(
      "section.card",
      h("h2.result", view.share),
      map(page, pick),
      h("p.scroll.grow", { "aria-live": "polite" }, view.nearest),
      h(
        "div.row.compact",
        ["weighted", "documents"].map((field) => toggle(page, field)),
      ),
    ),
  );
}

function table({ view: { table, idf }, state }, pick) {
  const rows = table.rows.map(({ name, cells }, i) =>
    h(
      "tr",
      { class: name === state.word && "picked" },
      h("th", button(`row=${name}`, shorten(name, 12), pick(name), { class: "link" })),
      idf && h("td", idf[i]),
      cells.map((cell) => shaded(cell)),
    ),
  );
  const head = h(
    "tr",
    h("th"),
    idf && h("th", "idf"),
    table.columns.map((name) => h("th", name)),
  );
  return h("table.heat.compact", h("thead", head), h("tbody", rows));
}

function map({ view, state }, pick) {
  const spots = [...view.words, ...view.documents.map((spot) => ({ ...spot, isDocument: true }))];
  // Both axes share one unit, so that the angles on the screen are those of the cosines.
  const [xs, ys] = [0, 1].map((axis) => [0, ...spots.map(({ at }) => at[axis])]);
  const span = (values) => Math.max(...values) - Math.min(...values);
  const unit = Math.min((WIDTH - 80) / span(xs), (HEIGHT - 70) / span(ys), 1e6);
  const middle = (values) => Math.min(...values) + span(values) / 2;
  const x = scale([middle(xs), middle(xs) + 1], [WIDTH / 2, WIDTH / 2 + unit]);
  const y = scale([middle(ys), middle(ys) + 1], [HEIGHT / 2, HEIGHT / 2 - unit]);
  const taken = spots.map(({ at }) => ({ x: x(at[0]), y: y(at[1]), width: 14, height: 14 }));
  const places = spots.map(({ name, isDocument }, i) => {
    const width = textWidth(shorten(name, 14), isDocument ? 17 : 20, 700) + 4;
    taken.push(freePlace(taken[i], { width, height: isDocument ? 18 : 23 }, taken));
    return taken.at(-1);
  });
  const named = spots.map(({ name, isDocument }, i) => {
    const { x, y, width, height } = places[i];
    const text = label(x, y, shorten(name, 14), isDocument && "small");
    if (isDocument) return h("g.spot.document", text);
    const halo = h("rect.halo", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 });
    const props = pressable(`word=${name}`, name, pick(name));
    return h("g.spot", { ...props, class: name === state.word && "picked" }, halo, text);
  });
  const picked = taken[view.words.findIndex(({ name }) => name === state.word)];
  return picture(
    WIDTH,
    HEIGHT,
    { class: "result", role: "group", "aria-label": view.share },
    line(0, y(0), WIDTH, y(0), { class: "axis" }),
    line(x(0), 0, x(0), HEIGHT, { class: "axis" }),
    h("g", picked && line(x(0), y(0), picked.x, picked.y, { class: "ray" })),
    h(
      "g",
      places.map((to, i) => line(taken[i].x, taken[i].y, ...to.anchor, { class: "leader" })),
    ),
    h(
      "g",
      spots.map((spot, i) => marker(spot.isDocument ? 1 : 0, taken[i].x, taken[i].y, 6)),
    ),
    h("g", named),
  );
}

/** The nearest place around `point` where a label of this size covers nothing. */
function freePlace(point, { width, height }, taken) {
  let place;
  for (let radius = 9; radius < HEIGHT; radius += 6) {
    for (let turn = 0; turn < 24; turn++) {
      const [dx, dy] = [Math.cos((turn * Math.PI) / 12), Math.sin((turn * Math.PI) / 12)];
      const edge = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
      const [x, y] = [point.x + dx * (radius + edge), point.y + dy * (radius + edge)];
      place = { x, y, width, height, anchor: [point.x + dx * radius, point.y + dy * radius] };
      const isInside =
        Math.abs(x - WIDTH / 2) < (WIDTH - width) / 2 &&
        Math.abs(y - HEIGHT / 2) < (HEIGHT - height) / 2;
      const covers = (other) =>
        Math.abs(other.x - x) < (other.width + width) / 2 &&
        Math.abs(other.y - y) < (other.height + height) / 2;
      if (isInside && !taken.some(covers)) return place;
    }
  }
  return place;
}
