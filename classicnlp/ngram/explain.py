"""The working of a language model, as reports."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.errors import listing
from classicnlp.ngram.counts import END, UNKNOWN
from classicnlp.report import Formula, Mark, Report, Table, from_log, number, tr

if TYPE_CHECKING:
    from classicnlp.ngram.model import NgramModel
    from classicnlp.ngram.results import Factor, SentenceProbability

MOST_FACTORS = 40
_MOST_NGRAMS = 12
_FORMULAS = {
    "mle": "P(w | h) = c(h w) / c(h)",
    "add-k": "P(w | h) = (c(h w) + k) / (c(h) + k V)",
    "interpolation": "P(w | h) = λ c(h w) / c(h) + (1 − λ) P(w | h′)",
    "kneser-ney": "P(w | h) = max(c(h w) − d, 0) / c(h) + d N(h) / c(h) × P(w | h′)",
}


def factor_name(word: str, history: tuple[str, ...]) -> str:
    return f"P({word} | {' '.join(history)})" if history else f"P({word})"


def _method(smoothing: str) -> Report:
    if smoothing == "table":
        return Report(tr("The probabilities are set by hand."))
    notes = {
        "interpolation": tr("h′ is the history h without its first word."),
        "kneser-ney": tr(
            "h′ is the history h without its first word, and N(h) is the number of distinct words "
            "seen after h. Below the highest order, c counts distinct preceding words."
        ),
    }
    return Report(Formula(_FORMULAS[smoothing]), notes.get(smoothing))


def _calculation(factor: Factor) -> str:
    if not factor.levels:
        return ""
    top = factor.levels[0]
    count, total = number(top.count_with_word), number(top.count_of_history)
    if factor.smoothing == "mle":
        return f"{count} / {total}"
    if not factor.probability:
        return ""
    if factor.smoothing == "add-k":
        k = number(factor.k)
        return f"({count} + {k}) / ({total} + {k} × {number(factor.vocabulary_size)})"
    below = factor.levels[1].probability if factor.history else 1 / factor.vocabulary_size
    return f"{number(top.own)} + {number(top.rest)} × {number(below)}"


def _unknown_note(factors: tuple[Factor, ...]) -> str | None:
    words = listing(dict.fromkeys(factor.word for factor in factors if not factor.known))
    return tr("Unknown, so read as {mark}: {words}.", mark=UNKNOWN, words=words) if words else None


def explain_factor(factor: Factor) -> Report:
    result = " = ".join(
        filter(None, [factor_name(factor.word, factor.history), _calculation(factor)]),
    )
    rows = [[factor_name(factor.word, level.history), *level[1:]] for level in factor.levels]
    table = Table(
        [tr("factor"), "c(h w)", "c(h)", tr("own share"), tr("handed down"), tr("probability")],
        rows,
        note=tr(
            "Each probability is the own share, plus the share handed down times the next row. "
            "After the last row comes 1 / V, with V = {size}.",
            size=factor.vocabulary_size,
        ),
    )
    return Report(
        _method(factor.smoothing),
        f"{result} = {number(factor.probability)}",
        table if factor.smoothing in ("interpolation", "kneser-ney") else None,
        _unknown_note((factor,)),
    )


def factor_table(sentence: SentenceProbability) -> Table:
    """One row for each factor; a factor of 0 is highlighted."""
    shown = sentence.factors[:MOST_FACTORS]
    rows = [
        [factor_name(f.word, f.history), _calculation(f), f.probability or Mark("0")] for f in shown
    ]
    header = [tr("factor"), tr("calculation"), tr("probability")]
    step = 1 if shown[0].levels else 2
    left = len(sentence.factors) - len(shown)
    note = tr("The last {n} factors are left out.", n=left) if left else ""
    return Table(header[::step], [row[::step] for row in rows], note=note)


def explain_sentence(sentence: SentenceProbability) -> Report:
    total = tr(
        "The product of the {n} factors, {end} included, is {p}. The perplexity is {perplexity}.",
        n=len(sentence.factors),
        end=END,
        p=from_log(sentence.log_probability),
        perplexity=sentence.perplexity,
    )
    impossible = sentence.log_probability == -math.inf
    return Report(
        _method(sentence.factors[0].smoothing),
        factor_table(sentence),
        total,
        tr("One factor of 0 makes the whole sentence impossible.") if impossible else None,
        _unknown_note(sentence.factors),
    )


def explain_model(model: NgramModel) -> Report:
    ngrams, order = model.ngrams, model.settings_["order"]
    weight = ngrams.occurrences if model.hand_set_ is None else model.hand_set_
    longest = np.flatnonzero((ngrams.length == order) & (weight > 0))
    rows = []
    for node in longest[np.argsort(-weight[longest], kind="stable")[:_MOST_NGRAMS]]:
        *history, word = model.vocabulary_.decode(ngrams.words(node))
        factor = model.factor(word, history)
        rows.append(
            [factor_name(word, factor.history), ngrams.occurrences[node], factor.probability]
        )
    note = tr("The first {n} of {total} are shown.", n=len(rows), total=len(longest))
    step = 1 if model.hand_set_ is None else 2
    table = Table(
        [tr("factor"), "c(h w)", tr("probability")][::step],
        [row[::step] for row in rows],
        note=note if len(rows) < len(longest) else "",
    )
    size = tr(
        "Language model of order {order}. Vocabulary: V = {size}. Distinct n-grams: {n}.",
        order=order,
        size=model.factor(END).vocabulary_size,
        n=len(longest),
    )
    return Report(size, _method(model.settings_["smoothing"]), table)
