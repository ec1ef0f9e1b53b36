"""Counts: the frequency list, the table of terms by parts, and how the vocabulary grows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, percent, tr
from classicnlp.text import Frequencies
from classicnlp.textometry.table import Columns, Tabular, beside, left_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PARTS_SHOWN = 12


@dataclass(frozen=True, eq=False, repr=False)
class FrequencyList(Tabular, Frequencies):
    """Every term's count, commonest first, and the number of `documents` that hold it."""

    documents: np.ndarray

    def columns(self) -> Columns:
        n = np.array(list(self.counts.values()))
        return {
            "term": list(self.counts),
            "count": n,
            "per_10000": 1e4 * n / n.sum(),
            "documents": self.documents,
        }

    def explain(self, *, most: int = 20) -> Report:
        check_integer("most", most, 1)
        rows = [[term, n, fixed(rate, 1), d] for term, n, rate, d in list(self.rows())[:most]]
        header = [tr("word"), tr("count"), tr("per 10,000"), tr("documents")]
        sizes = Frequencies.explain(self).blocks[0]
        return Report(sizes, Table(header, rows, note=left_out(most, len(self.counts))))


@dataclass(frozen=True, eq=False, repr=False)
class LexicalTable(Tabular):
    """`counts` has a row for each term, commonest first, and a column for each part.

    `documents` counts those of the part that hold the term, out of its `sizes`.
    """

    terms: list[str]
    parts: list[str]
    counts: np.ndarray
    documents: np.ndarray
    sizes: np.ndarray

    def columns(self) -> Columns:
        fixed: Columns = {"term": self.terms, "total": self.counts.sum(axis=1)}
        return beside(fixed, dict(zip(self.parts, self.counts.T, strict=True)))

    def explain(self, *, most: int = 10) -> Report:
        """The size of each part, then the top of the table."""
        check_integer("most", most, 1)
        t, shown = self.counts.sum(axis=0), slice(_PARTS_SHOWN)
        distinct, once = (self.counts > 0).sum(axis=0), (self.counts == 1).sum(axis=0)
        sizes = zip(
            self.parts, self.sizes, t, map(percent, t / t.sum()), distinct, once, strict=True
        )
        header = [
            tr("part"),
            tr("documents"),
            tr("words"),
            tr("share"),
            tr("distinct"),
            tr("seen once"),
        ]
        rows = [
            [term, *n[shown], n.sum()]
            for term, n in zip(self.terms[:most], self.counts, strict=False)
        ]
        rows.append([Mark(tr("all words")), *t[shown], t.sum()])
        note = tr(
            "Terms shown: {i} of {terms}. Parts shown: {j} of {parts}.",
            i=len(rows) - 1,
            terms=len(self.terms),
            j=len(t[shown]),
            parts=len(t),
        )
        return Report(
            Table(
                header, sizes, note=tr("A longer part has more distinct words, whatever its style.")
            ),
            Table([tr("word"), *self.parts[shown], tr("total")], rows, note=note),
        )

    def plot(self) -> "Figure":
        """The size of each part."""
        from classicnlp.report.style import plot_bars

        return plot_bars(self.parts, [("", self.counts.sum(axis=0))], tr("words"))


@dataclass(frozen=True, eq=False, repr=False)
class Growth(Tabular):
    """For each part, V[n]: how many distinct terms there are among its first n words."""

    curves: dict[str, np.ndarray]

    def heaps(self, part: str) -> tuple[float, float]:
        """K and β in Heaps's law, V = K nᵝ, by least squares on the logarithms."""
        n = self._steps(part)
        if len(n) < 2:
            return 1.0, 1.0
        beta, log_K = np.polyfit(np.log(n), np.log(self.curves[part][n]), 1)
        return float(np.exp(log_K)), float(beta)

    def _steps(self, part: str) -> np.ndarray:
        return np.unique(np.linspace(0, len(self.curves[part]) - 1, 101).astype(int))[1:]

    def columns(self) -> Columns:
        steps = [(part, n) for part in self.curves for n in self._steps(part).tolist()]
        return {
            "part": [part for part, _ in steps],
            "words": [n for _, n in steps],
            "distinct": [int(self.curves[part][n]) for part, n in steps],
        }

    def explain(self) -> Report:
        n = min(map(len, self.curves.values())) - 1
        rows = [
            [part, len(V) - 1, V[-1], V[n], *(number(x, 3) for x in self.heaps(part))]
            for part, V in self.curves.items()
        ]
        header = [tr("part"), tr("words"), tr("distinct"), tr("in the first {n}", n=n), "K", "β"]
        return Report(
            tr(
                "New words keep coming, ever more slowly, so vocabularies compare only at equal "
                "lengths. Heaps's law gives the number V of distinct words among the first n:"
            ),
            Formula("V ≈ K × n^{β}"),
            Table(header, rows),
        )

    def plot(self) -> "Figure":
        from classicnlp.textometry.views.plots import plot_growth

        steps = {part: np.append(0, self._steps(part)) for part in self.curves}
        return plot_growth({part: (n, self.curves[part][n]) for part, n in steps.items()})


def growth(ids: np.ndarray) -> np.ndarray:
    """V[n] for a sequence of terms.

    >>> growth(np.array([7, 3, 7, 5]))
    array([0, 1, 2, 2, 3])
    """
    is_new = np.zeros(len(ids) + 1, int)
    is_new[np.unique(ids, return_index=True)[1] + 1] = 1
    return is_new.cumsum()
