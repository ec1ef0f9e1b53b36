// The tree, a branch to a row, so that the confidences on an example's path add up in columns.

import { fitted, table, total } from "./charts.js";
import { menu, stepper, toggle } from "./controls.js";
import { h, shorten, textWidth } from "./dom.js";

export function draw(page) {
  const { view, labels } = page;
  const named = (...values) => values.map((value) => [value, labels[value]]);
  const examples = view.examples.map((name, i) => [i, shorten(name, 50)]);
  const values = view.values.map(([name, text]) => [h("td", name), h("th", text)]);
  return [
    h(
      "div.row.options",
      menu(page, "data", view.sets, { example: 0, ignored: "" }),
      menu(page, "ignored", [["", labels.all], ...view.attributes]),
      menu(page, "preconditions", named("best", "root", "random")),
      menu(page, "variant", named("paper", "adtree")),
      toggle(page, "nary"),
      stepper(page, "steps", { max: 20 }),
    ),
    h(
      "div.panes",
      { style: "grid-template-columns: 43em 1fr" },
      h("section.card.result", tree(page)),
      h(
        "section.card",
        menu(page, "example", examples),
        fitted(table("values", null, values)),
        h(
          "div.answer.result.compact",
          { "aria-live": "polite" },
          h("p", `${labels.predicted} `, h("b", view.predicted)),
          h("p", `${labels.truth} `, h("b", view.truth)),
        ),
        measures(view),
      ),
    ),
  ];
}

function measures({ parts, measures }) {
  const head = [h("th"), parts.map((part) => h("th.number", part))];
  const rows = measures.map(([name, ...all]) => [h("td", name), all.map((x) => h("td.number", x))]);
  return table("measures compact result", head, rows);
}

const every = (branch) => [branch, ...branch.below.flatMap(every)];

/** Each class's heading and width in ems. Names too long for a column give way to letters. */
function columns({ classes, scores }) {
  const least = 0.6 * Math.max(...scores.map(({ text }) => text.length)) + 0.7;
  const longest = (name) => Math.max(...name.split(" ").map((word) => textWidth(word, 17, 700)));
  const widths = classes.map((name) => Math.max(least, longest(name) / 20 + 0.7));
  const hasRoom = total(widths) <= 22 && classes.every((name) => name.length <= 30);
  if (hasRoom) return { names: classes, widths };
  return { names: classes.map((_, c) => "ABCDEFGHIJ"[c]), widths: classes.map(() => least) };
}

function tree(page) {
  const { view, labels, state } = page;
  const { names, widths } = columns(view);
  const row = (kind, name, cells) =>
    h(
      "div.line",
      { class: kind },
      h("div.grow", name),
      cells.map((cell, c) => h("div.term", { style: `width: ${widths[c]}em` }, cell)),
    );

  function branch({ rule, condition, share, taken, terms, confidences, below }, i, siblings) {
    const cells = terms.map((term, c) => [
      h("span", term),
      share && h("small", `(${confidences[c]})`),
    ]);
    const name = [
      rule && h("b.rule", rule),
      h("span.condition", condition),
      share && h("b", share),
    ];
    const leadsOn = siblings.slice(i + 1).some((later) => later.taken);
    return h(
      "li.branch",
      { class: [taken && "taken", leadsOn && "leads"] },
      row(null, name, cells),
      h("ul", below.map(branch)),
    );
  }

  const key = (kind) => h("span.note.branch", { class: kind }, h("i.condition"), labels[kind]);
  const scores = view.scores.map(({ text, on }) => h("b", { class: on && "winner" }, text));
  const headings = names.map((name) => h("small", name));
  const drawn = h(
    "div.tree",
    { style: `min-width: ${total(widths) + 18}em` },
    row("top", [key("taken"), key("others")], headings),
    h("ul", [view.branches].map(branch)),
    h(
      "div.bottom",
      view.rounding && row("rounding", labels.rounding, view.rounding),
      row("scores", labels.score, scores),
    ),
  );
  const letters = view.classes.map((name, c) => h("span.lettered", h("b", names[c]), ` ${name}`));
  return [
    // Past what the pane can hold, only the example's path is kept, unless the user wants all.
    fitted(drawn, "large", "folding", state.whole && "whole"),
    h(
      "div.row.note.under",
      h(
        "p.grow",
        names !== view.classes && letters,
        every(view.branches).some(({ share }) => share) && labels.shared,
      ),
      toggle(page, "whole"),
    ),
  ];
}
