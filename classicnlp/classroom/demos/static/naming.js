// Names beside the points of a picture, each in a place of its own.

import { line } from "./charts.js";
import { clamp } from "./dom.js";

/** A line from a point to the edge of its name's `box`, unless they are `near` enough. */
export function leader({ x, y }, box, near = 0) {
  const edge = (value, middle, side) => clamp(value, middle - side / 2, middle + side / 2);
  const end = [edge(x, box.x, box.width - 2), edge(y, box.y, box.height - 10)];
  return Math.hypot(end[0] - x, end[1] - y) > near && line(x, y, ...end, { class: "leader" });
}

/** The nearest place around `point` where a label of this size covers nothing. */
export function freePlace(point, { width, height }, taken, [across, down]) {
  let place;
  for (let radius = 9; radius < across + down; radius += 6) {
    for (let turn = 0; turn < 24; turn++) {
      const [dx, dy] = [Math.cos((turn * Math.PI) / 12), Math.sin((turn * Math.PI) / 12)];
      const edge = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
      const [x, y] = [point.x + dx * (radius + edge), point.y + dy * (radius + edge)];
      place = { x, y, width, height };
      const isInside =
        Math.abs(x - across / 2) < (across - width) / 2 &&
        Math.abs(y - down / 2) < (down - height) / 2;
      const covers = (other) =>
        Math.abs(other.x - x) < (other.width + width) / 2 &&
        Math.abs(other.y - y) < (other.height + height) / 2;
      if (isInside && !taken.some(covers)) return place;
    }
  }
  return place;
}
