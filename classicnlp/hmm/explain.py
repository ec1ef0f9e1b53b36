"""Reports on one sentence: its trellis, a cell, a reading, its posteriors."""

import math
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.report import (
    Cell,
    Formula,
    Heading,
    Mark,
    Paragraph,
    Report,
    Table,
    fixed,
    from_log,
    number,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from classicnlp.hmm.results import Posteriors, Reading, Trellis, TrellisCell

_MOST_WORDS = 40
_MOST_COLUMNS = 10
_MOST_STATES = 10


def _log(p: float) -> float:
    return math.log(p) if p else -math.inf


def _cut(words: int, shown: int) -> str:
    return tr("Only the first {n} of {all} words are shown.", n=shown, all=words) * (words > shown)


def _joined(items: list[str]) -> str:
    return " ".join(items[:_MOST_WORDS]) + " …" * (len(items) > _MOST_WORDS)


def reading(found: "Reading") -> Report:
    if not len(found):
        return Report(tr("The sentence is empty."))
    summary = Paragraph(
        tr("Reading: "),
        Mark(_joined(found.tags)),
        tr(", with probability {p}.", p=from_log(found.log_probability)),
    )
    return Report(summary, _factors(found))


def _factors(found: "Reading") -> Table:
    shown = found.factors[:_MOST_WORDS]
    logs = accumulate(_log(f.transition) + _log(f.emission) for f in shown)
    rows: list[list[Cell]] = [
        [f.word, f.tag, f.history or tr("start"), f.transition, f.emission, from_log(log)]
        for f, log in zip(shown, logs, strict=True)
    ]
    if found.stop is not None and len(shown) == len(found):
        product = from_log(found.log_probability)
        rows.append([tr("(stop)"), None, found.tags[-1], found.stop, None, product])
    header = [tr("word"), tr("tag"), tr("after"), tr("transition"), tr("emission"), tr("product")]
    return Table(
        header, rows, caption=tr("Factors, word by word"), note=_cut(len(found), len(shown))
    )


def trellis(found: "Trellis", top: int | None) -> Report:
    if not len(found):
        return reading(found)
    crowded = len(found.states) > _MOST_STATES or len(found) > _MOST_COLUMNS
    return Report(
        Heading(tr("Viterbi on {sentence}", sentence=quoted(_joined(found.words)))),
        Formula("δ_{t}(j) = max_{i} δ_{t−1}(i) × P(j | i) × P(w_{t} | j)"),
        _best_cells(found, top or 3) if top or crowded else _whole_trellis(found),
        reading(found),
        _comparison(found),
    )


def _entry(found: "Trellis", k: int, t: int, prefix: str = "") -> Cell:
    if found.log_delta[k, t] == -math.inf:
        return "·"
    back = found.back_pointers[k, t]
    text = (
        prefix + from_log(found.log_delta[k, t]) + (f" ←{found.states[back]}" if back >= 0 else "")
    )
    return Mark(text) if found.states[k] == found.factors[t].tag else text


def _legend() -> str:
    return tr("Each cell gives δ and, after ←, the tag it comes from. The best path is marked.")


def _whole_trellis(found: "Trellis") -> Table:
    columns = range(len(found))
    rows = [[s, *(_entry(found, k, t) for t in columns)] for k, s in enumerate(found.states)]
    return Table(["", *found.words], rows, caption=tr("Trellis"), note=_legend())


def _best_cells(found: "Trellis", top: int) -> Table:
    alive = np.isfinite(found.log_delta[:, :_MOST_WORDS]).sum(axis=0)
    top = min(top, int(alive.max()))
    rows = []
    for t, factor in enumerate(found.factors[:_MOST_WORDS]):
        best = np.argsort(-found.log_delta[:, t], kind="stable")[: min(top, alive[t])].tolist()
        if found.states.index(factor.tag) not in best:
            best[-1] = found.states.index(factor.tag)
        cells = [_entry(found, k, t, f"{found.states[k]} ") for k in best]
        rows.append([factor.word, *cells, *[None] * (top - len(cells))])
    return Table(
        [tr("word"), *(tr("no. {rank}", rank=rank + 1) for rank in range(top))],
        rows,
        caption=tr("Trellis: the best tags of each column"),
        note=f"{_legend()} {_cut(len(found), _MOST_WORDS)}".strip(),
    )


def _comparison(found: "Trellis") -> str | None:
    if found.free is None:
        return None
    forced = ", ".join(f"{found.factors[t].word}={tag}" for t, tag in found.forced.items())
    if found.tags == found.free.tags:
        return tr("Forcing {forced} changes nothing: this is the free reading.", forced=forced)
    return tr(
        "With {forced}, this reading is {ratio} times less probable than the free one, "
        "{tags} ({p}).",
        forced=forced,
        ratio=from_log(found.log_ratio, 3),
        tags=_joined(found.free.tags),
        p=from_log(found.free.log_probability),
    )


def cell(found: "TrellisCell") -> Report:
    word = quoted(found.word)
    heading = Heading(tr("The cell {tag} under {word}", tag=found.tag, word=word))
    if not found.emission:
        return Report(
            heading, tr("It is 0: {word} cannot be {tag} here.", word=word, tag=found.tag)
        )
    if not found.arrivals:
        return Report(heading, tr("It is 0: no live cell leads to it."))
    products = [from_log(a.log_delta + _log(a.transition)) for a in found.arrivals]
    rows: list[list[Cell]] = [
        [a.history or tr("start"), from_log(a.log_delta), a.transition, Mark(p) if i == 0 else p]
        for i, (a, p) in enumerate(zip(found.arrivals, products, strict=True))
    ]
    conclusion = tr(
        "The maximum times the emission: {best} × {emission} = {delta}.",
        best=products[0],
        emission=number(found.emission),
        delta=from_log(found.log_probability),
    )
    header = [tr("coming from"), "δ", tr("transition"), tr("product")]
    return Report(heading, Table(header, rows), conclusion)


def posteriors(found: "Posteriors") -> Report:
    if not found.words:
        return Report(tr("The sentence is empty."))
    words = found.words[:_MOST_COLUMNS]
    gamma = found.gamma[:, : len(words)]
    live = np.flatnonzero(np.isfinite(found.log_alpha[:, : len(words)]).any(axis=1))

    def table(logs: np.ndarray, caption: str) -> Table:
        rows = [
            [
                found.states[k],
                *(from_log(x) if x > -math.inf else "·" for x in logs[k, : len(words)]),
            ]
            for k in live
        ]
        return Table(["", *words], rows, caption=caption)

    shares = [[found.states[k], *(fixed(g) if g else "·" for g in gamma[k])] for k in live]
    return Report(
        Heading(tr("Forward-backward on {sentence}", sentence=quoted(_joined(found.words)))),
        table(found.log_alpha, tr("α: the sum of the paths from the start to each cell")),
        table(found.log_beta, tr("β: the sum of the paths from each cell to the end")),
        tr("Summed over every path, P(sentence) = {p}.", p=from_log(found.log_probability)),
        Table(
            ["", *words],
            shares,
            caption=tr("γ = α × β / P(sentence): each state's probability"),
            note=_cut(len(found.words), len(words)),
        ),
    )


def ranking(best: "list[Reading]", greedy: "Reading") -> Table:
    """The best readings, and the greedy one beside them."""
    names = [*(str(rank + 1) for rank in range(len(best))), tr("greedy")]
    rows = [
        [name, _joined(r.tags), from_log(r.log_probability)]
        for name, r in zip(names, [*best, greedy], strict=True)
    ]
    header = [tr("rank"), tr("tags"), tr("probability")]
    return Table(header, rows, caption=tr("Best readings, with no forced tag"))
