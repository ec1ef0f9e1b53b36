"""A word's course: its rate in each part, such as the years, or in equal slices of the text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.report import Report, Table, fixed, quoted, tr
from classicnlp.textometry.lafon import specificities
from classicnlp.textometry.table import Columns, Tabular

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Course(Tabular):
    """The `counts` of a query among the `words` of each of the `parts`, which `by` names."""

    query: str
    by: str
    parts: list[str]
    counts: np.ndarray
    words: np.ndarray

    @property
    def rates(self) -> np.ndarray:
        """Occurrences per 10,000 words."""
        return np.asarray(1e4 * self.counts / self.words.clip(1))

    @property
    def scores(self) -> np.ndarray:
        """Lafon's specificity in each part."""
        return np.asarray(
            specificities(np.array([self.counts, (self.words - self.counts).clip(0)]))[0]
        )

    def columns(self) -> Columns:
        return {
            "part": self.parts,
            "count": self.counts,
            "words": self.words,
            "per_10000": self.rates,
            "score": self.scores,
        }

    def explain(self) -> Report:
        rows = [[part, n, t, fixed(rate, 1), fixed(s, 1)] for part, n, t, rate, s in self.rows()]
        header = [self.by, tr("count"), tr("words"), tr("per 10,000"), tr("score")]
        note = tr("The score is the specificity: from −2 to 2, a gap may well be chance.")
        return Report(Table(header, rows, caption=quoted(self.query), note=note))

    def plot(self) -> "Figure":
        """The rate in each part, beside that of the whole."""
        from classicnlp.textometry.views.plots import plot_course

        mean = 1e4 * self.counts.sum() / self.words.sum()
        return plot_course(self.parts, self.rates, mean, self.by, self.query)
