"""The CKY chart, filled span by span, and the trees that a grammar's probabilities choose."""

import math
from collections import Counter
from typing import TYPE_CHECKING

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import MAX_TEXT, Fields, check_sentence, typed_text
from classicnlp.classroom.demos.pages.parts import charts, grammars
from classicnlp.classroom.demos.pages.parts.retyping import ratio
from classicnlp.errors import InputError, listing
from classicnlp.report import from_log, get_locale, number, quoted, tr
from classicnlp.syntax import PCFG, Chart, Reading, is_terminal
from classicnlp.text import as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WORDS = 15
_END = MAX_WORDS**2  # More steps than any chart has spans.
_RULES = 100  # The most that can be retyped at once.
_SENTENCE = "la petite brise la glace"


class CKYDemo(Demo):
    """`grammar` is a `PCFG`, or its rules in NLTK's notation."""

    name = "cky"
    _sources = ("grammar", "edits")
    _material = ("sentence", *_sources)

    def __init__(
        self, sentence: str | None = None, grammar: PCFG | str | None = None, language: str = "fr"
    ) -> None:
        if not isinstance(grammar, PCFG | str | None):
            raise InputError(tr("grammar must be a PCFG, or the text of its rules."))
        self._bundled, self._language = grammar is None, language
        given = PCFG.example("brise") if grammar is None else grammar
        text = typed_text(given if isinstance(given, str) else given.to_string(), MAX_TEXT)
        if sentence is None:
            read = grammars.read(text, language, get_locale())[0]
            sentence = _SENTENCE if self._bundled else grammars.telling_sentence(read)
        self._opening = {
            "sentence": sentence,
            "grammar": "\n".join(text.splitlines()),
            "edits": {},
            "step": _END,  # Spans filled. One more than there are reveals the trees.
            "entry": "",
            "reading": 0,
            "panel": "working",
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("CKY parsing"), tr("Fill the chart span by span, then read the likeliest tree.")

    def plot(self) -> "Figure":
        return self._read(Fields(self._opening, {}))[1].plot()

    def _read(self, state: Fields) -> tuple[PCFG, Chart, list[str]]:
        """The grammar as retyped, the chart, and what the user should know of their input."""
        text, sentence = state.text("grammar", MAX_TEXT), state.text("sentence")
        grammar, doubts = grammars.read(text, self._language, get_locale())
        edits, notes = state.mapping("edits"), list(doubts)
        if gone := sorted(edits.keys() - set(map(str, grammar.rules_))):
            notes.append(tr("Retyped, but no longer in the grammar: {rules}.", rules=listing(gone)))
        grammar, words = grammars.retyped(grammar, edits), as_tokens(sentence, self._language)
        check_sentence(words, MAX_WORDS)
        chart = grammar.parse(sentence)
        if words[-1] not in chart.words[-1]:
            notes.append(
                tr("No rule has the final {mark}: it is left out.", mark=quoted(words[-1]))
            )
        return grammar, chart, notes

    def _view(self, state: Fields) -> Data:
        grammar, chart, notes = self._read(state)
        spans = list(chart.cells)
        step = min(state.integer("step", 1, _END), len(spans) + 1)
        is_done, readings = step > len(spans), chart.readings(3)
        shown = readings[:2] if is_done else []
        reading = min(state.integer("reading", 0, 1), max(0, len(shown) - 1))
        marked = set(charts.nodes_of(shown[reading].tree)) if shown else set()
        symbols = {span: charts.symbols_in(chart, span, marked) for span in spans}
        entries = {span: symbols[span] for span in spans[:step]}
        nodes = {charts.key_of((A, *span)): (A, *span) for span in entries for A in entries[span]}
        clicked = nodes.get(state.text("entry"))
        chosen = clicked or charts.usual_entry(chart, entries, is_done)
        if shown and not clicked:
            tree = charts.branches(shown[reading].tree)
        else:
            tree = chosen and charts.subtree(chart, chosen)
        i, j = spans[min(step, len(spans)) - 1]
        return {
            "words": chart.words,
            "step": step,
            "end": _END,
            "cells": [charts.cell_view(chart, span, symbols[span], marked) for span in spans],
            "current": None if is_done else [i, j],
            "working": charts.working(chart, chosen)
            if chosen
            else {"title": charts.empty_note(chart, i, j)},
            "tree": tree,
            "reading": reading if shown and not clicked else None,
            "readings": [
                {
                    "name": tr("Tree {n}", n=k),
                    "brackets": charts.brackets(r.tree),
                    "p": from_log(r.log_probability),
                }
                for k, r in enumerate(shown, 1)
            ],
            "verdict": _verdict(chart, readings)
            if is_done
            else tr("Each cell tries every split, and keeps the best way to build each symbol."),
            "notes": " ".join(notes),
            **_rules(grammar, chart, readings[:2], state.mapping("edits")),
        }

    def _labels(self) -> dict[str, str]:
        return {
            "sentence": tr("Sentence to parse"),
            "step": tr("Spans"),
            "done": tr("end"),
            "working": tr("Working"),
            "probabilities": tr("Probabilities"),
            "grammar": tr("Grammar"),
            "ways": tr("P(rule) × each child's δ. Values are rounded."),
            "restore": tr("Restore the model"),
            "shrink": tr("The symbol's other rules share the rest."),
            "overridden": tr("The retyped probabilities replace those of this text."),
        }

    def _suggestions(self) -> list[Suggestion]:
        general = [
            Suggestion(tr("Go forward span by span. Which entries end in no tree?"), {"step": 1}),
            Suggestion(
                tr("Here is the second tree, if there is one. What does it mean?"), {"reading": 1}
            ),
            Suggestion(
                tr("Raise a rule that only the second tree uses. From what value does it win?"),
                {"panel": "probabilities"},
            ),
        ]
        if not self._bundled:
            return general
        unparsed = {"sentence": "la petite brise la mer", "grammar": self._opening["grammar"]}
        mend = tr("This sentence has no tree. Add what the grammar lacks.")
        return [*general, Suggestion(mend, unparsed | {"panel": "grammar"})]


def _verdict(chart: Chart, readings: list[Reading]) -> str:
    if len(readings) < 2:
        return chart.failure or tr("The sentence has only this tree.")
    gap = readings[0].log_probability - readings[1].log_probability
    compared = tr("The two trees are equally probable.")
    if gap > 1e-9:
        compared = tr("Tree 1 is {ratio} times as probable as tree 2.", ratio=ratio(gap))
    terms = [from_log(reading.log_probability) for reading in readings[:2]]
    if len(readings) > 2:
        rest = 1 - sum(math.exp(r.log_probability - chart.log_inside) for r in readings[:2])
        others = from_log(
            max(readings[2].log_probability, math.log(max(rest, 1e-300)) + chart.log_inside)
        )
        terms.append(tr("{p} (the other trees)", p=others))
    whole = tr("P(sentence) = {terms}", terms=" + ".join(terms))
    return f"{compared} {whole} ≈ {from_log(chart.log_inside)}."


def _rules(grammar: PCFG, chart: Chart, readings: list[Reading], edits: dict[str, str]) -> Data:
    """Those that could serve here. First come those that the two trees use unequally."""
    uses = [Counter(map(str, reading.rules)) for reading in readings] + [Counter[str]()] * 2
    usable = {
        str(rule): rule.probability
        for rule in grammar.rules_
        if str(rule) in edits or all(B in chart.leaves for B in rule.rhs if is_terminal(B))
    }
    # The order is the same when the two trees change places.
    used = {*uses[0], *uses[1], *edits}
    names = sorted(usable, key=lambda name: (uses[0][name] == uses[1][name], name not in used))
    rows = [
        {
            "key": name,
            "label": name,
            "value": number(usable[name]),
            "marks": [k for k in (0, 1) for _ in range(uses[k][name])],
        }
        for name in names[:_RULES]
    ]
    gone = [{"key": name, "label": name, "value": ""} for name in edits if name not in usable]
    left = len(grammar.rules_) - len(rows)
    more = tr("{n} other rules are under “Grammar”.", n=left) if left else ""
    return {"probabilities": rows + gone, "more": more}
