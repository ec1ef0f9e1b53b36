// The plane of examples with its star to drag, and the vote of the star's neighbours.

import {
  fitted,
  label,
  line,
  marker,
  pane,
  picture,
  pointerAt,
  scale,
  series,
  swatch,
} from "./charts.js";
import { ARROWS, pressable, slider, tabbed, textField, toggle } from "./controls.js";
import { clamp, h, textWidth } from "./dom.js";
import { drawing } from "./drawing.js";
import { freePlace, leader } from "./naming.js";

const TOP = 24;
const STAR = "M0-21L6-7L21-6.5L9.5 3L13 18L0 9.5L-13 18L-9.5 3L-21-6.5L-6-7z";

export function draw(page) {
  return tabbed(page, { points, drawing });
}

function points(page, tabs) {
  const { view, labels } = page;
  return [
    h(
      "div.row",
      tabs,
      view.takesText ? textField(page, "message", { live: true }) : h("span.grow"),
      toggle(page, "rescale"),
    ),
    h(
      "div.panes",
      { style: "grid-template-columns: 30.5em 1fr" },
      h(
        "section.card.result",
        pane(page, "plane", (...room) => plane(page, ...room), "middle"),
        h("p.note.remark", view.note),
      ),
      h(
        "section.card",
        h(
          "div.row",
          slider(page, "k", { min: 1, max: view.mostK }),
          slider(page, "reach", { min: 1, max: 40, shown: view.reachText }),
        ),
        h(
          "div.legend.compact",
          view.classes.map((name, c) => h("span", swatch(c), name)),
          h("span.note.grow.number", { style: "min-width: fit-content" }, labels.relabel),
        ),
        h("h2", `★ ${view.pointText} · ${labels.neighbours}`),
        fitted(
          h(
            "div",
            view.neighbours.map((n) => voter(view, n)),
          ),
          "result",
          "large",
        ),
        h(
          "div.answer.result",
          { "aria-live": "polite" },
          h("p.compact", view.votes),
          h("p.figure", `${labels.answer} ${view.answer}`),
        ),
      ),
    ),
  ];
}

function voter(view, { position, working, distance }) {
  const { class: c, name } = view.examples[position];
  return h(
    "div.voter",
    h("span", h("b", `${position + 1} `), swatch(c), view.classes[c], h("span.note", ` ${name}`)),
    h("span.number", working, " = ", h("b", distance)),
  );
}

function plane(page, width, depth) {
  const { view, labels } = page;
  const { axes, examples, point } = view;
  const left = 58 + Math.max(...axes[1].ticks.map(([, text]) => textWidth(text, 17)));
  const side = Math.min(width - left - 30, depth - TOP - 66);
  const ranges = axes.map(({ range }) => range);
  const pixels = [
    [left, left + side],
    [TOP + side, TOP],
  ];
  const place = (at) => at.map((value, j) => scale(ranges[j], pixels[j])(value));
  const star = place(point);

  // Round steps keep the distances short enough to check by hand.
  const snap = (value, j) => {
    const { step, range } = axes[j];
    const steps = [Math.ceil(range[0] / step - 1e-9), Math.floor(range[1] / step + 1e-9)];
    return Number((clamp(Math.round(value / step), ...steps) * step).toPrecision(12));
  };
  // A far message widened the frame, which must not shrink under the pointer.
  const held = page.state.message ? point : page.state.held;
  const move = (at) => page.set({ message: "", point: at.map(snap), held });
  const drag = (event) => move(pointerAt(event).map((p, j) => scale(pixels[j], ranges[j])(p)));
  const dragging = {
    onpointerdown: (event) => {
      if (event.button || event.target.closest(".example")) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      if (!event.target.closest(".star")) drag(event);
    },
    onpointermove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event),
  };
  const onkeydown = (event) => {
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx === undefined) return;
    event.preventDefault();
    const [x, y] = page.state.message ? point : page.state.point;
    move([x + 5 * dx * axes[0].step, y - 5 * dy * axes[1].step]);
  };

  const isFew = examples.length <= 30;
  const size = isFew ? 11 : 7;
  const spots = examples.map((example) => {
    // Classes that share a point stand side by side, or the last one would hide the others.
    const here = [...new Set(examples.filter(isAt(example)).map((other) => other.class))].sort();
    const [middle, y] = place(example.at);
    const x = middle + 16 * (here.indexOf(example.class) - (here.length - 1) / 2);
    return { x, y, width: 2 * size, height: 2 * size };
  });
  const dots = examples.map((example, i) => {
    const { x, y } = spots[i];
    const next = view.classes[(example.class + 1) % view.classes.length];
    const relabel = () => page.set({ labels: { ...page.state.labels, [i]: next } });
    const props = pressable(
      `example=${i + 1}`,
      `${i + 1}, ${view.classes[example.class]}`,
      relabel,
    );
    return h(
      "g.example",
      { ...props, class: [series(example.class), view.changed.includes(i) && "changed"] },
      h("title", `${i + 1}. ${example.text || example.name}`),
      h("circle.halo", { cx: x, cy: y, r: 17 }),
      marker(example.class, x, y, size),
    );
  });
  // Among many examples, only the voters are numbered. The margins are kept for the ticks.
  const room = [left + side + 30, TOP + side + 14];
  const taken = [...spots, { x: 0, y: 0, width: 2 * (left - 14), height: 2 * room[1] }];
  const numbered = isFew ? [...spots.keys()] : view.neighbours.map((n) => n.position);
  const numbers = numbered.map((i) => {
    const text = String(i + 1);
    const box = freePlace(spots[i], { width: textWidth(text, 17) + 4, height: 18 }, taken, room);
    taken.push(box);
    return [leader(spots[i], box, 2 * size), label(box.x, box.y, text, "small")];
  });

  const [xs, ys] = axes.map(({ ticks }, j) =>
    ticks.map(([value, text]) => [scale(ranges[j], pixels[j])(value), text]),
  );
  const widest = Math.max(...xs.map(([, text]) => textWidth(text, 17)));
  const every = Math.ceil(((widest + 10) * xs.length) / side);
  const ticks = [
    xs.map(([x, text], i) => [
      line(x, TOP, x, TOP + side, { class: "grid" }),
      i % every === 0 && label(x, TOP + side + 26, text, "small", "soft"),
    ]),
    ys.map(([y, text]) => [
      line(left, y, left + side, y, { class: "grid" }),
      label(left - 18, y, text, "small", "soft", "end"),
    ]),
  ];
  const title = ({ name }, transform) => {
    const style = `font-size: ${Math.min(20, (side + 40) / textWidth(name, 1, 700))}px`;
    return h("text.bold", { transform, style }, name);
  };
  const [cx, cy] = star;
  const frame = `translate(${left} ${TOP + side}) scale(${side} ${-side})`;
  return picture(
    left + side + 30,
    TOP + side + 66,
    { class: "plane", role: "group", "aria-label": labels.title, ...dragging },
    h("g", ticks),
    title(axes[0], `translate(${left + side / 2} ${TOP + side + 52})`),
    title(axes[1], `translate(16 ${TOP + side / 2}) rotate(-90)`),
    h(
      "g",
      { transform: frame },
      view.classes.map((_, c) => region(view.regions, c)),
    ),
    h("g", view.reach && h("circle.reach", { cx, cy, r: view.reach * side })),
    h(
      "g",
      view.neighbours.map((n) =>
        line(...star, ...place(examples[n.position].at), { class: "tie" }),
      ),
    ),
    h("g.numbering", numbers),
    h("g", dots),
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
  );
}

const isAt = (one) => (other) => one.at[0] === other.at[0] && one.at[1] === other.at[1];

function region(cells, c) {
  const steps = Math.sqrt(cells.length);
  const d = cells.map((owner, i) =>
    owner === c ? `M${i % steps} ${Math.floor(i / steps)}h1v1h-1z` : "",
  );
  const transform = `scale(${1 / steps})`;
  return h("path.region", { d: d.join(""), transform, class: series(c) });
}
