// What surrounds every demo: its state, the exchange with Python, the header and the suggestions.

import { button } from "./controls.js";
import { FONT, h, patch } from "./dom.js";

/**
 * `draw(page)` describes a demo. `ask(request)` resolves to Python's reply, and `first` is the
 * reply for the opening state. `onLocale` is given where there is a list of demos to go back to.
 */
export function mount(element, { draw, ask, first, onLocale }) {
  const { opening, ...reply } = first;
  const page = { ...reply, state: opening, suggestion: null, set, redraw, local: {} };
  let isWaiting = false;
  let isOutdated = false;

  function set(changes) {
    page.state = { ...page.state, ...changes };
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

  function start(suggestion) {
    Object.assign(page, { suggestion, local: {} });
    set({ ...opening, ...page.suggestions[suggestion]?.changes });
  }

  function header() {
    const locales = ["fr", "en"].map((locale) => {
      const choose = () => {
        page.locale = locale;
        onLocale?.(locale);
        set({});
      };
      const props = { "aria-pressed": page.locale === locale };
      return button(`locale=${locale}`, locale.toUpperCase(), choose, props);
    });
    return h(
      "header",
      onLocale &&
        h("a", { href: `./?locale=${page.locale}`, title: page.labels.home }, "classicnlp"),
      h("h1", page.labels.title),
      button("reset", page.labels.reset, () => start(null)),
      h("div.choice", { role: "group", "aria-label": page.labels.language }, locales),
    );
  }

  function footer() {
    const numbers = page.suggestions.map(({ text }, i) =>
      button(`try=${i + 1}`, String(i + 1), () => start(i), {
        title: text,
        "aria-pressed": page.suggestion === i,
      }),
    );
    const advice = page.suggestions[page.suggestion]?.text ?? page.labels.intro;
    return h(
      "footer",
      h("b", page.labels.try),
      h("div.numbers", numbers),
      h("p", { "aria-live": "polite" }, advice),
      h("p.error", { role: "alert" }, page.error),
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
    patch(element, h("div.demo", props, header(), h("main", draw(page)), footer()));
    // A list that was reordered takes the focus with it.
    if (key && root.activeElement?.dataset?.key !== key) {
      element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
    }
    if (page.followed !== page.view) {
      page.followed = page.view;
      element.querySelectorAll(".follow").forEach(bringIntoView);
    }
  }

  redraw();
}

// Not scrollIntoView, which would also move the notebook around the demo.
function bringIntoView(node) {
  const pane = node.closest(".scroll");
  const [inner, outer] = [node, pane].map((box) => box.getBoundingClientRect());
  const beyond = (low, high) =>
    Math.min(0, inner[low] - outer[low]) || Math.max(0, inner[high] - outer[high]);
  pane.scrollBy(beyond("left", "right") * 1.1, beyond("top", "bottom") * 1.1);
}
