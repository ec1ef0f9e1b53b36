// The results to mark, the query that the marks make, and what precision gains by it.

import { bar } from "./charts.js";
import { button, slider, textField, toggled } from "./controls.js";
import { h, shorten } from "./dom.js";

export function draw(page) {
  const { view, labels } = page;
  const weight = (field) => slider(page, field, { max: 2, step: 0.05, shown: view.sliders[field] });
  return h(
    "div.panes",
    { style: "grid-template-columns: 1fr 21em" },
    h(
      "section.card",
      h("div.row", textField(page, "query", { also: { marks: {} } }), prepared(page)),
      h("p.note", view.note),
      h(
        "div.scroll.result",
        view.hits.map((hit) => result(page, hit)),
      ),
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
    onchange: (event) => page.set({ query: queries[event.target.value], marks: {} }),
  };
  const options = queries.map((query, i) => h("option", { value: i }, shorten(query, 60)));
  const title = h("option", { value: -1, disabled: true }, page.labels.queries);
  return queries.length > 0 && h("select", props, title, options);
}

function result(page, { id, rank, move, score, snippet, judged }) {
  const { marks } = page.state;
  const mark = (value, sign) =>
    button(`${value}=${id}`, sign, () => page.set({ marks: toggled(marks, id, value) }), {
      class: value,
      "aria-label": `${id}, ${page.labels[value]}`,
      "aria-pressed": marks[id] === value,
    });
  return h(
    "div.hit",
    h("b.rank", rank),
    h("span.move", move),
    h(
      "p.snippet.grow",
      snippet.map(({ text, marked }) => (marked ? h("mark", text) : text)),
    ),
    h(
      "p.note.number",
      { title: id },
      score,
      h("br"),
      judged && h("span.judged", page.labels.judged),
    ),
    h("div.choice", mark("yes", "✓"), mark("no", "✗")),
  );
}

function terms(view, labels) {
  const rows = view.terms.map(({ name, before, after, weight }) =>
    h(
      "tr",
      h("th", shorten(name, 14)),
      h("td.track", bar(0, before, "before"), bar(0, after, "after")),
      h("td.number", weight),
    ),
  );
  const key = (name) => h("span.note", h("i.key", { class: name }), labels[name]);
  return [
    h("div.legend", h("h2.grow", labels.terms), key("before"), key("after")),
    h("div.scroll", h("table", h("tbody", rows))),
  ];
}

function measures(view, labels) {
  const head = h(
    "tr.note",
    h("th", view.basis),
    h("th.number", labels.before),
    h("th.number", labels.after),
  );
  const rows = view.measures.map(([name, ...values]) =>
    h(
      "tr",
      h("td", name),
      values.map((value) => h("td.number", value)),
    ),
  );
  return h("table.measures", h("thead", head), h("tbody", rows));
}
