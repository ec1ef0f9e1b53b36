// The controls. Each takes the page, and the field of its state that it sets.

import { fitted, swatch } from "./charts.js";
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

/** One button for each of `values`, named by its label. `also(value)` gives what else changes. */
export function choice(page, field, values, also = () => ({})) {
  const buttons = values.map((value) => {
    const isChosen = page.state[field] === value;
    const choose = () => isChosen || page.set({ ...also(value), [field]: value });
    return button(`${field}=${value}`, page.labels[value], choose, { "aria-pressed": isChosen });
  });
  return h("div.choice", { role: "group", "aria-label": page.labels[field] }, buttons);
}

/** Draws the chosen one of `tabs`, or the other until its first view has come. */
export function tabbed(page, tabs) {
  const names = Object.keys(tabs);
  const name = [page.state.tab, ...names].find((name) => page.view[name]);
  return tabs[name]({ ...page, view: page.view[name] }, choice(page, "tab", names));
}

/** `options` are [value, text] pairs. `chosen` is given where Python may have made another choice. */
export function menu(page, field, options, also = {}, chosen = page.state[field]) {
  const props = {
    "data-key": field,
    "aria-label": page.labels[field],
    value: options.findIndex(([value]) => value === chosen),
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

/** Probabilities to retype, as {key, label, value, marks}. `field` keeps what was typed, by key. */
export function retypable(page, field, entries, more) {
  const edits = page.state[field];
  const rows = entries.map(({ key, label, value, marks = [] }) => {
    const onchange = (event) => {
      const { [key]: _, ...others } = page.state[field];
      const typed = event.target.value.trim();
      page.set({ [field]: typed ? { ...others, [key]: typed } : others });
    };
    const input = h("input", {
      type: "text",
      "data-key": key,
      value: edits[key] ?? value,
      onchange,
    });
    const props = { class: key in edits && "edited" };
    return h("label.probability", props, h("span.grow", label), marks.map(swatch), input);
  });
  const restore = () => page.set({ [field]: {} }, { undoable: true });
  return h(
    "div.stack.grow",
    fitted(h("div", rows, h("p.note", more))),
    h(
      "div.row.note",
      h("p.grow", page.labels.shrink),
      button("restore", page.labels.restore, restore),
    ),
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
