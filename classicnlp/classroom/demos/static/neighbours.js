// The plane of examples with its star to drag, and the vote of the star's neighbours.

import { label, line, marker, picture, pointerAt, scale, series, swatch } from "./charts.js";
import { ARROWS, pressable, slider, tabbed, textField } from "./controls.js";
import { clamp, h, shorten } from "./dom.js";
import { drawing } from "./drawing.js";

const [WIDTH, HEIGHT, LEFT, TOP, SIDE] = [590, 520, 92, 24, 432];
const STAR = "M0-21L6-7L21-6.5L9.5 3L13 18L0 9.5L-13 18L-9.5 3L-21-6.5L-6-7z";

export function draw(page) {
  return tabbed(page, { points, drawing });
}

function points(page, tabs) {
  const { view, labels } = page;
  return [
    h("div.row", tabs, view.takesText && textField(page, "message", { live: true })),
    h(
      "div.panes",
      { style: "grid-template-columns: 30.5em 1fr" },
      h("section.card.result", plane(page)),
      h(
        "section.card",
        h(
          "div.row",
          slider(page, "k", { min: 1, max: view.mostK }),
          slider(page, "reach", { min: 1, max: 40, shown: view.reachText }),
        ),
        h(
          "div.legend",
          view.classes.map((name, c) => h("span", swatch(c), shorten(name, 20))),
          h("span.note.grow.number", labels.relabel),
        ),
        h("h2", `★ ${view.pointText} · ${labels.neighbours}`),
        h(
          "div.scroll.result",
          h(
            "table.voters",
            h(
              "tbody",
              view.neighbours.map((n) => row(view, n)),
            ),
          ),
        ),
        h(
          "div.answer.result",
          { "aria-live": "polite" },
          h("p", view.votes),
          h("p.figure", `${labels.answer} ${view.answer}`),
        ),
      ),
    ),
  ];
}

function row(view, { position, working, distance }) {
  const c = view.examples[position].class;
  return h(
    "tr",
    h("th.number", String(position + 1)),
    h("td", swatch(c), shorten(view.classes[c], 12)),
    h("td.number", working),
    h("th", `= ${distance}`),
  );
}

function plane(page) {
  const { view, labels } = page;
  const { corner, side, unit, examples, point } = view;
  const ranges = corner.map((low) => [low, low + side]);
  const pixels = [
    [LEFT, LEFT + SIDE],
    [TOP + SIDE, TOP],
  ];
  const place = (at) => at.map((value, j) => scale(ranges[j], pixels[j])(value));
  const within = (at) => at.map((value, j) => clamp(value, ...ranges[j]));
  const star = place(within(point)); // A typed message may lie beyond the frame.

  // Tenths of a unit keep the distances short enough to check by hand.
  const snap = (value) => Number(((Math.round((10 * value) / unit) * unit) / 10).toPrecision(12));
  const move = (at) => page.set({ message: "", point: within(at).map(snap) });
  const drag = (event) => move(pointerAt(event).map((p, j) => scale(pixels[j], ranges[j])(p)));
  const dragging = {
    onpointerdown: (event) => {
      if (event.button || event.target.closest(".example")) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag(event);
    },
    onpointermove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event),
  };
  const onkeydown = (event) => {
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx === undefined) return;
    event.preventDefault();
    const [x, y] = page.state.message ? point : page.state.point;
    move([x + (dx * unit) / 2, y - (dy * unit) / 2]);
  };

  const dots = examples.map((example, i) => {
    // Classes that share a point stand side by side, or the last one would hide the others.
    const here = [...new Set(examples.filter(isAt(example)).map((other) => other.class))].sort();
    const [middle, y] = place(example.at);
    const x = middle + 16 * (here.indexOf(example.class) - (here.length - 1) / 2);
    const next = view.classes[(example.class + 1) % view.classes.length];
    const relabel = () => page.set({ labels: { ...page.state.labels, [i]: next } });
    const props = pressable(
      `example=${i + 1}`,
      `${i + 1}, ${view.classes[example.class]}`,
      relabel,
    );
    const isFew = examples.length <= 30;
    const isFirstHere = examples.findIndex(isAt(example)) === i;
    return h(
      "g.example",
      { ...props, class: [series(example.class), view.changed.includes(i) && "changed"] },
      h("title", example.text),
      h("circle.halo", { cx: x, cy: y, r: 17 }),
      marker(example.class, x, y, isFew ? 11 : 7),
      isFew && isFirstHere && label(x + 11, y - 14, String(i + 1), "small", "start"),
    );
  });

  const ticks = view.ticks[0].map((_, i) => {
    const [x, y] = place(corner.map((low) => low + i * unit));
    const isNamed = i % Math.ceil(Math.max(...view.ticks[0].map((t) => t.length)) / 4) === 0;
    return [
      line(x, TOP, x, TOP + SIDE, { class: "grid" }),
      line(LEFT, y, LEFT + SIDE, y, { class: "grid" }),
      isNamed && label(x, TOP + SIDE + 26, view.ticks[0][i], "small", "soft"),
      label(LEFT - 18, y, view.ticks[1][i], "small", "soft", "end"),
    ];
  });
  const [cx, cy] = place(point);
  return picture(
    WIDTH,
    HEIGHT,
    { class: "plane", role: "group", "aria-label": labels.title, ...dragging },
    h("g", ticks),
    label(LEFT + SIDE / 2, HEIGHT - 12, shorten(view.axes[0], 40), "bold"),
    h(
      "g",
      { transform: `translate(16 ${TOP + SIDE / 2}) rotate(-90)` },
      label(0, 0, shorten(view.axes[1], 40), "bold"),
    ),
    view.classes.map((_, c) => region(view.regions, c)),
    h("g", view.reach && h("circle.reach", { cx, cy, r: (view.reach / side) * SIDE })),
    h(
      "g",
      view.neighbours.map((n) =>
        line(...star, ...place(examples[n.position].at), { class: "tie" }),
      ),
    ),
    h(
      "g.star",
      {
        "data-key": "star",
        tabindex: 0,
        role: "application",
        "aria-label": labels.star,
        onkeydown,
        transform: `translate(${star})`,
      },
      h("circle.halo", { r: 26 }),
      h("path", { d: STAR }),
    ),
    h("g", dots),
  );
}

const isAt = (one) => (other) => one.at[0] === other.at[0] && one.at[1] === other.at[1];

function region(cells, c) {
  const steps = Math.sqrt(cells.length);
  const d = cells.map((owner, i) =>
    owner === c ? `M${i % steps} ${Math.floor(i / steps)}h1v1h-1z` : "",
  );
  const transform = `translate(${LEFT} ${TOP + SIDE}) scale(${SIDE / steps} ${-SIDE / steps})`;
  return h("path.region", { d: d.join(""), transform, class: series(c) });
}
