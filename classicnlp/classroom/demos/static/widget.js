// The notebook door: the same modules, sent and answered over the kernel's channel.

const PATIENCE = 20_000; // Milliseconds. A kernel that was stopped never says so.

// A notebook has no address for these files, so each import is pointed at a blob.
function linker(files) {
  const links = new Map();
  return function link(name) {
    if (!links.has(name)) {
      const source = files[name].replace(/from "\.\/(.+?)"/g, (_, to) => `from "${link(to)}"`);
      links.set(name, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    }
    return links.get(name);
  };
}

function asker(model) {
  const waiting = new Map();
  model.on("msg:custom", ({ id, reply }) => waiting.get(id)?.(reply));
  return (request) => {
    const id = String(Math.random()); // Every view of the widget hears every reply.
    return new Promise((resolve, reject) => {
      waiting.set(id, resolve);
      setTimeout(reject, PATIENCE);
      model.send({ id, request });
    }).finally(() => waiting.delete(id));
  };
}

async function render({ model, el }) {
  const { name, files, first, mark } = model.get("setup");
  const link = linker(files);
  const [{ mount }, { draw }] = await Promise.all(
    ["frame.js", `${name}.js`].map((file) => import(link(file))),
  );
  el.appendChild(document.createElement("style")).textContent = `.${mark} { display: none }`;
  // The shadow root keeps the notebook's styles and MathJax out, and the attribute its shortcuts.
  const host = el.appendChild(document.createElement("div"));
  host.dataset.lmSuppressShortcuts = "true";
  host.addEventListener("keydown", (event) => event.stopPropagation());
  const [style, element] = ["style", "div"].map((tag) => document.createElement(tag));
  style.textContent = files["frame.css"] + files["figures.css"];
  host.attachShadow({ mode: "open" }).append(style, element);
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : host.requestFullscreen();
  const onEnlarge = document.fullscreenEnabled && enlarge;
  // Each run of the cell has a key of its own, and so starts afresh.
  mount(element, { draw, ask: asker(model), first: { ...first, key: mark }, onEnlarge });
}

export default { render };
