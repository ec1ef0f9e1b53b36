// The browser door: a demo that asks the local server.

import { mount } from "./frame.js";

const element = document.querySelector("[data-demo]");
const name = element.dataset.demo;
const address = (locale) => `api/${name}?locale=${locale}`;

async function ask(request) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  return (await fetch(address(request.locale), { method: "POST", headers, body })).json();
}

function onLocale(locale) {
  document.documentElement.lang = locale;
  history.replaceState(null, "", `?locale=${locale}`);
}

const [{ draw }, first] = await Promise.all([
  import(`./${name}.js`),
  fetch(address(document.documentElement.lang)).then((response) => response.json()),
]);
mount(element, { draw, ask, first, onLocale });
