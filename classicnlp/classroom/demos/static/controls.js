// The controls. Each takes the page, and the field of its state that it sets.

import { h } from "./dom.js";

/** Sent on Enter or on leaving the field; with `live`, at each letter. */
export function textField(page, field, { also = {}, live = false, ...props } = {}) {
  return h("input.grow", {
    type: "text",
    "data-key": field,
    "aria-label": page.labels[field],
    placeholder: page.labels[field],
    spellcheck: "false",
    autocomplete: "off",
    value: page.state[field],
    [live ? "oninput" : "onchange"]: (event) => page.set({ ...also, [field]: event.target.value }),
    ...props,
  });
}

/** A text of numbered lines. A hidden copy under it wraps alike, and carries the numbers. */
export function lines(page, field, { prefix = "", also = {} } = {}) {
  const text = page.state[field];
  const numbered = text
    .split("\n", 2000)
    .map((line, i) =>
      h("div", { "data-number": line.trim() ? prefix + (i + 1) : "" }, line || " "),
    );
  const area = h("textarea", {
    "data-key": field,
    "aria-label": page.labels[field],
    spellcheck: "false",
    value: text,
    oninput: (event) => page.set({ ...also, [field]: event.target.value }),
  });
  return h("div.lines", h("div", h("div.copy", { "aria-hidden": true }, numbered), area));
}

export function button(key, text, onclick, props = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...props }, text);
}

/** One button for each of `values`, named by the label of the same name. */
export function choice(page, field, values, also = {}) {
  const buttons = values.map((value) =>
    button(`${field}=${value}`, page.labels[value], () => page.set({ ...also, [field]: value }), {
      "aria-pressed": page.state[field] === value,
    }),
  );
  return h("div.choice", { role: "group", "aria-label": page.labels[field] }, buttons);
}

/** Draws the chosen one of `tabs`, or the other until its first view has come. */
export function tabbed(page, tabs) {
  const names = Object.keys(tabs);
  const name = [page.state.tab, ...names].find((name) => page.view[name]);
  return tabs[name]({ ...page, view: page.view[name] }, choice(page, "tab", names));
}

/** `options` are [value, text] pairs. */
export function menu(page, field, options, also = {}) {
  const props = {
    "data-key": field,
    "aria-label": page.labels[field],
    value: options.findIndex(([value]) => value === page.state[field]),
    onchange: (event) => page.set({ ...also, [field]: options[event.target.value][0] }),
  };
  return h(
    "select",
    props,
    options.map(([, text], i) => h("option", { value: i }, text)),
  );
}

export function toggle(page, field) {
  const box = h("input", {
    type: "checkbox",
    "data-key": field,
    checked: page.state[field],
    onchange: (event) => page.set({ [field]: event.target.checked }),
  });
  return h("label.toggle", box, page.labels[field]);
}

export function slider(page, field, { min = 0, max, step = 1, shown, also = {} }) {
  const range = h("input", {
    type: "range",
    "data-key": field,
    "aria-label": page.labels[field],
    min,
    max,
    step,
    value: Math.min(page.state[field], max),
    oninput: (event) => page.set({ ...also, [field]: event.target.valueAsNumber }),
  });
  const value = h("output", shown ?? String(Math.min(page.state[field], max)));
  return h("label.slider", h("span", page.labels[field]), range, value);
}

/** A slider between two buttons. At either end they stay focusable, and do nothing. */
export function stepper(page, field, options) {
  const { min = 0, max, also = {} } = options;
  const now = Math.min(page.state[field], max);
  const arrow = (name, sign, to) => {
    const isOff = to < min || to > max;
    const props = { "aria-label": page.labels[name], "aria-disabled": isOff };
    return button(name, sign, () => isOff || page.set({ ...also, [field]: to }), props);
  };
  return h(
    "div.stepper",
    slider(page, field, options),
    h("div.choice", arrow("previous", "←", now - 1), arrow("next", "→", now + 1)),
  );
}

/** The properties that make a shape a button, for the mouse and the keyboard alike. */
export function pressable(key, label, press) {
  return {
    "data-key": key,
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onclick: press,
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}

/** `mapping` with `key` set to `value`, or without it if it had that value already. */
export function toggled(mapping, key, value) {
  const { [key]: old, ...others } = mapping;
  return old === value ? others : { ...others, [key]: value };
}

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
