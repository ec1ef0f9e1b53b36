// Describing elements, and bringing the page in line with a description.
// Strings only ever become text nodes, so users' text cannot turn into markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);

/** `h("td.number", {title}, "text", [more])`. Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  const names = [...classes, given.class].flat(Infinity).filter(Boolean).join(" ");
  return { tag, props: { ...given, class: names || null }, children: flatten(rest) };
}

function flatten(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Elements are reused, so focus, scrolling, a drag and a half-typed word all survive. */
export function patch(parent, children) {
  const wanted = flatten([children]);
  wanted.forEach((child, i) => {
    const old = parent.childNodes[i];
    const isText = !child.tag;
    const fits = isText ? old instanceof Text : old?.described?.tag === child.tag;
    const node = fits ? old : create(parent, child);
    if (isText) node.data = child;
    else update(node, child);
    if (!fits) old ? old.replaceWith(node) : parent.append(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create(parent, { tag }) {
  if (!tag) return new Text();
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, described) {
  const before = node.described?.props ?? {};
  const isSameField = before["data-key"] === described.props["data-key"];
  node.described = described;
  patch(node, described.children);
  const names = Object.keys({ ...before, ...described.props });
  for (const name of names.filter((name) => !LIVE.has(name))) {
    const value = described.props[name];
    if (value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") node.style.cssText = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      node.removeAttribute(name);
    } else node.setAttribute(name, value);
  }
  // Last, since a slider clamps its value to its bounds. What is being typed is left alone.
  for (const name of names.filter((name) => LIVE.has(name))) {
    const value = described.props[name] ?? "";
    const isTyping = node.type === "text" && node.matches(":focus");
    const isStale = !isTyping || !isSameField || value !== before[name];
    if (isStale && String(node[name]) !== String(value)) node[name] = value;
  }
}

const RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹";

/** A text with its exponents in full-size digits, which read better from afar than Unicode's. */
export function raised(text, tag = "sup") {
  return text.split(new RegExp(`([${RAISED}]+)`)).map((part, i) => {
    if (i % 2 === 0) return part;
    const digits = [...part].map((sign) => "−0123456789"[RAISED.indexOf(sign)]).join("");
    return h(`${tag}.power`, tag === "sup" ? {} : { dy: "-0.45em" }, digits);
  });
}

export const FONT = '"Segoe UI", "Helvetica Neue", Arial, "Liberation Sans", sans-serif';
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

export function shorten(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
