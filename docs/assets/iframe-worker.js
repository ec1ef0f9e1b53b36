// Browsers start no worker from file://, so there the search runs in a hidden frame.
if (location.protocol === "file:") {
  // The theme's search looks for this name, to find its stemmers from inside a frame.
  window.IFrameWorker = window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      const frame = Object.assign(document.createElement("iframe"), { hidden: true });
      const inside = (this.inside = document.body.appendChild(frame).contentWindow);
      const load = (src) =>
        new Promise((onload, onerror) => {
          const script = inside.document.createElement("script");
          inside.document.head.append(Object.assign(script, { src, onload, onerror }));
        });
      inside.importScripts = async (...sources) => {
        for (const source of sources) await load(source);
      };
      inside.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.ready = load(url);
    }

    postMessage(data) {
      this.ready.then(() => this.inside.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}
