// Fitting what was drawn to the room that the window leaves it.

const [SMALLEST, LARGEST] = [0.65, 1.2]; // Of the usual type, which reads from the back of a room.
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

export function fit(element) {
  element.querySelectorAll(".fit").forEach(fitPane);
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
  shrink(pane, isFolding ? whole : across, isFolding ? 1 : 0.9, SMALLEST);
}

/** Lowers the size of type until the `share` that is in sight is 1, and tells whether it is. */
function shrink(pane, share, size, least) {
  for (;;) {
    pane.style.setProperty("--fit", size);
    const seen = share();
    if (seen >= 1 || size === least) return seen >= 1;
    size = Math.max(least, size * Math.min(Math.sqrt(seen), 0.96));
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
