// The results to mark, the query that the marks make, and what precision gains by it.

import { fitted, table } from "./charts.js";
import { button, slider, textField, toggled } from "./controls.js";
import { h, shorten } from "./dom.js";

const FRESH = { marks: {}, sample: false, opened: "" };

export function draw(page) {
  const { view, labels } = page;
  const weight = (field) => slider(page, field, { max: 2, step: 0.05, shown: view.sliders[field] });
  const results = view.hits.map((hit) => result(page, hit));
  return h(
    "div.panes",
    { style: "grid-template-columns: 1fr 25em" },
    h(
      "section.card",
      h("div.row", textField(page, "query", { also: FRESH }), prepared(page)),
      h("p.note.remark", view.note),
      view.opened ? opened(page) : h("div.scroll.result", results),
    ),
    h(
      "div.stack",
      { style: "gap: 0.6em" },
      h("section.card.sliders", ["alpha", "beta", "gamma"].map(weight)),
      h("section.card.grow.result", terms(view, labels)),
      h("section.card.result", { style: "flex: none" }, measures(view, labels)),
    ),
  );
}

function prepared(page) {
  const { queries } = page.view;
  const props = {
    "data-key": "queries",
    "aria-label": page.labels.queries,
    style: "width: 13em",
    value: queries.indexOf(page.state.query),
    onchange: (event) =>
      page.set({ ...FRESH, query: queries[event.target.value] }, { undoable: true }),
  };
  const options = queries.map((query, i) => h("option", { value: i }, shorten(query, 60)));
  const title = h("option", { value: -1, disabled: true }, page.labels.queries);
  return queries.length > 0 && h("select", props, title, options);
}

function marking(page, id) {
  const marks = page.state.sample ? page.view.marks : page.state.marks;
  const mark = (value, sign) => {
    const press = () => page.set({ marks: toggled(marks, id, value), sample: false });
    return button(`${value}=${id}`, sign, press, {
      class: value,
      "aria-label": `${id}, ${page.labels[value]}`,
      "aria-pressed": marks[id] === value,
    });
  };
  return h("div.choice", mark("yes", "✓"), mark("no", "✗"));
}

function result(page, { id, rank, move, score, snippet, judged }) {
  const props = { class: "link", title: page.labels.open };
  return h(
    "div.hit",
    h("b.rank", rank),
    h("span.move", move),
    h(
      "p.snippet.grow",
      button(`open=${id}`, id, () => page.set({ opened: id }), props),
      " ",
      snippet.map(({ text, marked }) => (marked ? h("mark", text) : text)),
    ),
    h("p.note.number", score, h("br"), judged && h("span.judged", page.labels.judged)),
    marking(page, id),
  );
}

const numbers = ([name, ...values]) => [h("td", name), values.map((x) => h("td.number", x))];
const headings = ([name, ...names]) => [h("th", name), names.map((x) => h("th.number", x))];

function opened(page) {
  const { id, text, score } = page.view.opened;
  const close = button("close", `← ${page.labels.close}`, () => page.set({ opened: "" }));
  const head = headings([page.labels.term, "q / |q|", "w", page.labels.product]);
  return h(
    "article.stack.grow.result",
    h("div.row", close, h("h2.grow", id), marking(page, id)),
    h(
      "div.scroll",
      { tabindex: 0 },
      score.length > 0 && table("compact score", head, score.map(numbers)),
      h("p.text", text),
    ),
  );
}

function terms(view, labels) {
  const rows = view.terms.map(({ name, values, kind }) =>
    h("tr", { class: kind }, numbers([name, ...values])),
  );
  return [
    h("h2.formula", view.formula),
    fitted(table("terms", headings([labels.term, "q₀", "R", "NR", "q"]), rows)),
    h("p.note.legend", view.legend),
  ];
}

function measures(view, labels) {
  if (!view.measures.length) return h("p.note", labels.unjudged);
  const head = h("tr.note", headings([labels.basis, labels.before, labels.after]));
  return table("measures compact", head, view.measures.map(numbers));
}
