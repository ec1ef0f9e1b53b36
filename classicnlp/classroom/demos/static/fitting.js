// Fitting what was drawn to the room that the window leaves it.

import { clamp } from "./dom.js";

const [SMALLEST, LARGEST] = [0.65, 1.2]; // Of the usual type, which reads from the back of a room.
const RUNG = 1 / 32; // Sizes are multiples of it, so that the browser has their fonts at hand.
const SCROLL_BAR = 12; // Pixels.

/** Notes each pane's size in `rooms`, in the units of pictures, and tells whether one changed. */
export function measure(element, rooms) {
  const before = JSON.stringify(rooms);
  for (const pane of element.querySelectorAll("[data-room]")) {
    const unit = parseFloat(getComputedStyle(pane).fontSize) / 20;
    const size = [pane.offsetWidth, pane.offsetHeight];
    rooms[pane.dataset.room] = size.map((side) => Math.max(100, (side - SCROLL_BAR) / unit));
  }
  return JSON.stringify(rooms) !== before;
}

/** Each size of type tried costs a layout, so a pane that has not changed is left as it is. */
export function fit(element) {
  for (const pane of element.querySelectorAll(".fit")) {
    const content = pane.className + pane.innerHTML;
    const size = () => `${pane.offsetWidth} ${pane.offsetHeight}`;
    if (pane.fitted?.content === content && pane.fitted.size === size()) continue;
    fitPane(pane);
    pane.fitted = { content, size: size() };
  }
}

export function follow(element) {
  element.querySelectorAll(".follow").forEach(bringIntoView);
}

// Whole if it can be. Else a `folding` pane drops its details, and a list keeps its size of type.
function fitPane(pane) {
  const across = () => pane.clientWidth / pane.scrollWidth;
  const whole = () => Math.min(across(), pane.clientHeight / pane.scrollHeight);
  pane.toggleAttribute("data-tall", false);
  const isFolding = pane.matches(".folding");
  if (shrink(pane, whole, pane.matches(".large") ? LARGEST : 1, isFolding ? 0.8 : SMALLEST)) return;
  pane.toggleAttribute("data-tall", true);
  if (shrink(pane, isFolding ? whole : across, isFolding ? 1 : 0.9, SMALLEST)) return;
  pane.style.setProperty("--fit", SMALLEST);
}

/** Lowers the size of type until the `share` that is in sight is 1; false if `least` is too big. */
function shrink(pane, share, size, least) {
  // What is in sight grows as a power of the type's size: 2 for running text, 1 for a table.
  let [power, before] = [2, null];
  for (;;) {
    pane.style.setProperty("--fit", size);
    const seen = share();
    if (seen >= 1) return true;
    if (before) power = clamp(Math.log(seen / before.seen) / Math.log(before.size / size), 0.8, 2);
    const next = size * seen ** (1 / power);
    if (size === least || next < least - 2 * RUNG) return false;
    before = { size, seen };
    size = Math.max(least, Math.floor(next / RUNG) * RUNG);
  }
}

// Not scrollIntoView, which would also move the notebook around the demo.
function bringIntoView(node) {
  const pane = node.closest(".scroll");
  const [inner, outer] = [node, pane].map((box) => box.getBoundingClientRect());
  const beyond = (low, high) =>
    Math.min(0, inner[low] - outer[low]) || Math.max(0, inner[high] - outer[high]);
  pane.scrollBy(beyond("left", "right") * 1.1, beyond("top", "bottom") * 1.1);
}
