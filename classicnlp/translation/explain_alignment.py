"""The working of the aligners, as reports."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.corpus import Link, format_links
from classicnlp.report import Formula, Mark, Report, Table, fixed, from_log, number, tr
from classicnlp.translation.bitext import NULL

if TYPE_CHECKING:
    from classicnlp.translation.aligner import Aligner
    from classicnlp.translation.alignment import Alignment, EStep

MOST_WORDS = 25
_MOST_ENTRIES = 14
_MOST_ITERATIONS = 7
MODEL_1 = "P(f | e) = Π_{j} Σ_{i} t(f_{j} | e_{i}) / (l + 1)"
_FORMULAS = {
    "IBMModel1": MODEL_1,
    "IBMModel2": "P(f | e) = Π_{j} Σ_{i} q(i | j, l, m) × t(f_{j} | e_{i})",
    "HMMAligner": "P(f | e) = Σ_{a} Π_{j} P(a_{j} − a_{j−1}) × t(f_{j} | e_{a(j)})",
}


def _formula(model: str, null: bool) -> Formula:
    return Formula(_FORMULAS[model] if null else _FORMULAS[model].replace("(l + 1)", "l"))


def cut_note(*lengths: int) -> str:
    note = tr("Only the first {n} words of each side are shown.", n=MOST_WORDS)
    return note if max(lengths) > MOST_WORDS else ""


def _matrix(
    cells: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    caption: str,
    marked: Collection[Link] = (),
) -> Table:
    body = [
        [word, *(Mark(x) if (j, i) in marked else x for i, x in enumerate(cells[j][:MOST_WORDS]))]
        for j, word in enumerate(rows[:MOST_WORDS])
    ]
    note = cut_note(len(rows), len(columns))
    return Table(["f \\ e", *columns[:MOST_WORDS]], body, caption=caption, note=note)


def _written(values: np.ndarray) -> list[list[str]]:
    return [[number(x) for x in row] for row in values[:MOST_WORDS, :MOST_WORDS]]


def explain_alignment(found: Alignment) -> Report:
    first = 0 if found.null else 1
    given, shown = [NULL, *found.target][first:], found.posteriors[:MOST_WORDS, first:]
    marked = {(j, i + 1 - first) for j, i in found.links}
    caption = tr("Probability of each link, given both sentences")
    rule = tr("Each word of f is linked to its likeliest word of e.")
    if found.threshold is not None:
        caption = tr("Product of the two directions' probabilities for each link")
        rule = tr("A link is kept when the product exceeds {x}.", x=found.threshold)
    cells = [[fixed(x, 2) if x >= 0.005 else "·" for x in row[:MOST_WORDS]] for row in shown]
    return Report(
        _formula(found.model, found.null),
        f"P(f | e) = {from_log(found.log_probability)}",
        _matrix(cells, found.source, given, caption, marked),
        rule,
        tr("Links: {links}", links=format_links(found.links) or "—"),
    )


def explain_e_step(step: EStep) -> Report:
    n, positions = MOST_WORDS, max(len(step.given), 1)
    rows = zip(step.source, _written(step.t), step.totals, strict=False)
    with_totals = Table(
        ["f \\ e", *step.given[:n], tr("sum")],
        [[word, *row, total] for word, row, total in rows],
        caption="t(f | e)",
    )
    sums = " × ".join(map(number, step.totals[:n])) + (" × …" if len(step.totals) > n else "")
    return Report(
        with_totals,
        tr("Each word of f counts once, shared in proportion to t: divide each row by its sum."),
        _matrix(_written(step.shares), step.source, step.given, tr("Expected counts of this pair")),
        f"P(f | e) = {sums or 1} / {positions}^{len(step.source)}"
        f" = {from_log(step.log_probability)}",
        tr("The M-step adds up the counts of all pairs, then divides by each word e's total."),
        Formula("t(f | e) = c(f, e) / Σ_{f′} c(f′, e)"),
    )


def commonest_words(model: Aligner) -> tuple[list[str], list[str], str]:
    """The rows and columns of a table of t that fits on a page, and a note if it is not whole."""
    null = [NULL] if model.settings_.get("null", True) else []
    f, e = (
        vocabulary.decode(np.sort(np.argsort(-counts[1:], kind="stable")[:_MOST_ENTRIES]) + 1)
        for vocabulary, counts in (
            (model.source_, model.source_counts_),
            (model.target_, model.target_counts_),
        )
    )
    whole = max(len(model.source_), len(model.target_)) <= _MOST_ENTRIES + 1
    return f, null + e, "" if whole else tr("Only the commonest words are shown.")


def explain_table(model: Aligner, iteration: int | None) -> Report:
    f, e, note = commonest_words(model)
    caption = "t(f | e)"
    if iteration is not None:
        caption = tr("t(f | e) after {n} {n:iteration|iterations}", n=iteration)
    table = _matrix(_written(model.table(f, e, iteration=iteration)), f, e, caption)
    return Report(table, note)


def explain_aligner(model: Aligner) -> Report:
    formula = _formula(type(model).__name__, model.settings_.get("null", True))
    if not model.log_likelihoods_:
        return Report(tr("The probabilities are set by hand."), formula, explain_table(model, None))
    last = len(model.log_likelihoods_) - 1
    shown = sorted({*range(min(last, _MOST_ITERATIONS - 1)), last})
    tables = {k: model.history_[k] for k in shown} if model.history_ else {last: model.t_}

    counts = model.expected_counts * (model.f_ > 0)
    entries = np.flatnonzero(counts)
    total = len(entries)
    if total > _MOST_ENTRIES:
        entries = np.argsort(-(counts * (model.e_ > 0)).round(6), kind="stable")[:_MOST_ENTRIES]
    entries = entries[np.argsort(model.e_[entries], kind="stable")]
    rows = [
        [
            f"t({model.source_[model.f_[k]]} | {model.target_[model.e_[k]] or NULL})",
            *(fixed(t[k], 4) for t in tables.values()),
        ]
        for k in entries
    ]
    note = tr("The {n} pairs most often linked are shown, of {total}.", n=len(rows), total=total)
    size = tr(
        "Sentence pairs: {n}. Distinct words: {f} in f, {e} in e.",
        n=model.source_counts_[0],
        f=len(model.source_) - 1,
        e=len(model.target_) - 1,
    )
    likelihoods = [["log P(f | e)", *(fixed(model.log_likelihoods_[k], 2) for k in shown)]]
    return Report(
        size,
        formula,
        Table([tr("iteration"), *map(str, tables)], rows, note=note if total > len(rows) else ""),
        Table([tr("iteration"), *map(str, shown)], likelihoods, caption=tr("Log-likelihood")),
    )
