"""Viterbi's trellis, and the maximum in one of its cells."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.hmm.results.grid import TrellisGrid
from classicnlp.hmm.results.naming import position_of, tag_named
from classicnlp.hmm.results.reading import MOST_COLUMNS, Reading, joined, ln
from classicnlp.report import (
    Cell,
    Explained,
    Formula,
    Heading,
    Mark,
    Report,
    Table,
    from_log,
    number,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_STATES = 10


class Arrival(NamedTuple):
    """One way into a cell: from `history`, whose δ is given, by a transition."""

    history: str
    log_delta: float
    transition: float


@dataclass(frozen=True, eq=False)
class TrellisCell(Explained):
    """One cell's maximum: its arrivals, best first, and the emission that multiplies it."""

    position: int
    word: str
    tag: str
    arrivals: tuple[Arrival, ...]
    emission: float
    log_probability: float

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)

    def explain(self) -> Report:
        word = quoted(self.word)
        heading = Heading(tr("The cell {tag} under {word}", tag=self.tag, word=word))
        if not self.emission:
            return Report(
                heading, tr("It is 0: {word} cannot be {tag} here.", word=word, tag=self.tag)
            )
        if not self.arrivals:
            return Report(heading, tr("It is 0: no live cell leads to it."))
        products = [from_log(a.log_delta + ln(a.transition)) for a in self.arrivals]
        rows: list[list[Cell]] = [
            [
                a.history or tr("start"),
                from_log(a.log_delta),
                a.transition,
                Mark(p) if i == 0 else p,
            ]
            for i, (a, p) in enumerate(zip(self.arrivals, products, strict=True))
        ]
        conclusion = tr(
            "The maximum times the emission: {best} × {emission} = {delta}.",
            best=products[0],
            emission=number(self.emission),
            delta=from_log(self.log_probability),
        )
        header = [tr("coming from"), "δ", tr("transition"), tr("product")]
        return Report(heading, Table(header, rows), conclusion)


@dataclass(frozen=True, eq=False, repr=False)
class Trellis(Reading):
    """The best reading, and the table that found it.

    Attributes
    ----------
    states : the names of the K rows.
    log_delta : (K, T), ln δ; −∞ where no path arrives.
    back_pointers : (K, T), the row that each cell's best path comes from; −1 where there is none.
    forced : the tags that were imposed, by position.
    free : when tags were imposed, the trellis without them.
    """

    states: tuple[str, ...]
    log_delta: np.ndarray
    back_pointers: np.ndarray
    forced: Mapping[int, str]
    free: "Trellis | None"
    _working: Callable[[int, int], tuple[list[Arrival], float]]

    @property
    def delta(self) -> np.ndarray:
        return np.asarray(np.exp(self.log_delta))

    @property
    def log_ratio(self) -> float:
        return 0.0 if self.free is None else self.free.log_probability - self.log_probability

    @property
    def ratio(self) -> float:
        """How many times less probable this reading is than the free one."""
        return math.exp(self.log_ratio) if self.log_ratio < 700 else math.inf

    def cell(self, where: int | str, tag: str) -> TrellisCell:
        """The working of one cell, named by a position (from 0) or a word, and a tag."""
        t = position_of(where, self.words)
        k = self.states.index(tag_named(tag, self.states))
        arrivals, emission = self._working(t, k)
        arrivals = [a for a in arrivals if a.transition and a.log_delta > -math.inf]
        arrivals.sort(key=lambda a: (-round(a.log_delta + math.log(a.transition), 10), a.history))
        log_delta = float(self.log_delta[k, t])
        return TrellisCell(t, self.words[t], self.states[k], tuple(arrivals), emission, log_delta)

    def explain(self, top: int | None = None) -> Report:
        """The trellis, the reading and its factors. `top` shows only each column's best cells."""
        top = None if top is None else check_integer("top", top, 1)
        if not len(self):
            return super().explain()
        grid = self._grid(from_log)
        crowded = len(self.states) > _MOST_STATES or len(self) > MOST_COLUMNS
        return Report(
            Heading(tr("Viterbi on {sentence}", sentence=quoted(joined(self.words)))),
            Formula("δ_{t}(j) = max_{i} δ_{t−1}(i) × P(j | i) × P(w_{t} | j)"),
            grid.best(top or 3) if top or crowded else grid.whole(),
            super().explain(),
            _comparison(self),
        )

    def plot(self) -> "Figure":
        """The trellis with its back-pointers, the best path in bold."""
        from classicnlp.report.style import plot_trellis

        title = tr("Viterbi trellis: P(best path) = {p}", p=from_log(self.log_probability))
        if self.free is not None and self.free.tags != self.tags:
            ratio = from_log(self.log_ratio, 3)
            title += "\n" + tr("{ratio} times less than with no forced tag", ratio=ratio)
        return plot_trellis(*self._grid(lambda x: from_log(x, 3)), title)

    def _grid(self, label: Callable[[float], str]) -> TrellisGrid:
        delta, psi = self.log_delta, self.back_pointers
        return TrellisGrid(self.words, self.states, delta, psi, self.tags, label)


def _comparison(found: Trellis) -> str | None:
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
        tags=joined(found.free.tags),
        p=from_log(found.free.log_probability),
    )
