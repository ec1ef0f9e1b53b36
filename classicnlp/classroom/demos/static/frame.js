// What surrounds every demo: its state, the exchange with Python, the header and the suggestions.

import { button } from "./controls.js";
import { FONT, h, patch } from "./dom.js";
import { fit, follow, measure } from "./fitting.js";
import { Work } from "./work.js";

/**
 * `draw(page)` describes a demo. `ask(request)` resolves to Python's reply, and `first` is the
 * reply for the opening state. `onLocale` is given where there is a list of demos to go back to.
 */
export function mount(element, { draw, ask, first, onLocale, onEnlarge }) {
  const { opening, material, sources, key, ...reply } = first;
  const work = new Work(key, opening, material);
  const page = { ...reply, state: opening, set, redraw, local: {}, rooms: {} };
  let isWaiting = false;
  let isOutdated = false;
  let fitted = null; // The view that the panes were last fitted to.

  /** With `undoable`, what the change wipes can be had back. */
  function set(changes, { undoable = false } = {}) {
    if (undoable) work.keep();
    work.change(changes);
    send();
  }

  function send() {
    page.state = work.state;
    isOutdated = true;
    if (!isWaiting) refresh();
    redraw();
  }

  // One request at a time, always for the latest state: a drag never builds a queue.
  async function refresh() {
    isWaiting = true;
    while (isOutdated) {
      isOutdated = false;
      const request = { locale: page.locale, state: page.state };
      const answer = await ask(request).catch(() => ({ error: page.labels.silent }));
      delete answer.locale; // The user may have chosen another meanwhile.
      // Each tab's last view is kept, so that a field in error can be shown again and mended.
      const view = answer.view ? { ...page.view, ...answer.view } : page.view;
      Object.assign(page, { error: null }, answer, { view });
      isWaiting = isOutdated;
      redraw();
    }
  }

  const leap = (move) => () => {
    page.local = {};
    move();
    send();
  };

  function header() {
    const [undo, reset] = [leap(() => work.undo()), leap(() => work.reset())];
    const locales = ["fr", "en"].map((locale) => {
      const choose = () => {
        page.locale = locale;
        onLocale?.(locale);
        send();
      };
      const props = { "aria-pressed": page.locale === locale };
      return button(`locale=${locale}`, locale.toUpperCase(), choose, props);
    });
    return h(
      "header",
      onLocale &&
        h("a", { href: `./?locale=${page.locale}`, title: page.labels.home }, "classicnlp"),
      h("h1", page.labels.title),
      h("span.grow", work.differs(sources) && h("span.badge", page.labels.edited)),
      h("div.row", work.past.length > 0 && button("undo", `↶ ${page.labels.undo}`, undo)),
      button("reset", page.labels.reset, reset),
      onEnlarge && button("enlarge", page.labels.enlarge, onEnlarge),
      h("div.choice", { role: "group", "aria-label": page.labels.language }, locales),
    );
  }

  function footer() {
    const { labels, suggestions, error } = page;
    const numbers = suggestions.map(({ text, changes }, i) => {
      const props = { title: text, "aria-pressed": work.suggestion === i };
      const start = leap(() => work.suggest(i, changes));
      return button(`try=${i + 1}`, String(i + 1), start, props);
    });
    const advice = suggestions[work.suggestion]?.text;
    const kind = !advice && labels.notices && "notice";
    return h(
      "footer",
      h("b", labels.try),
      h("div.numbers", numbers),
      h(
        "p.advice",
        { "aria-live": "polite", class: kind },
        advice ?? (labels.notices || labels.intro),
      ),
      h("p.error", { role: "alert" }, error),
    );
  }

  function redraw() {
    const root = element.getRootNode();
    const key = root.activeElement?.dataset?.key;
    const props = {
      lang: page.locale,
      class: page.error && "failed",
      style: `font-family: ${FONT}`,
      "aria-busy": isWaiting,
    };
    const paint = () =>
      patch(element, h("div.demo", props, header(), h("main", draw(page)), footer()));
    paint();
    if (fitted !== page.view) {
      fitted = page.view;
      fit(element);
      if (measure(element, page.rooms)) paint();
      follow(element);
    }
    // A list that was reordered takes the focus with it.
    if (key && root.activeElement?.dataset?.key !== key) {
      element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
    }
  }

  element.addEventListener("click", ignoreRepeats, true);
  new ResizeObserver(() => {
    fitted = null;
    requestAnimationFrame(redraw);
  }).observe(element);
  work.differs(Object.keys(opening)) ? send() : redraw();
}

// The second click of a double click would undo the first, or land on whatever has moved there.
function ignoreRepeats(event) {
  if (event.detail < 2 || event.target.closest(".stepper")) return;
  event.stopPropagation();
  event.preventDefault();
}
