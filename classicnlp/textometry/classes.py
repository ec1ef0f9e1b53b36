"""The classes that Reinert's method finds in a corpus, with their words, variables and segments."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from classicnlp.errors import check_integer
from classicnlp.report import Bullets, Formula, Report, Table, fixed, number, percent, quoted, tr
from classicnlp.textometry.reinert import Split
from classicnlp.textometry.table import Columns, Tabular

if TYPE_CHECKING:
    from matplotlib.figure import Figure

THRESHOLD = 3.84  # Chance gives a larger χ² once in twenty.


@dataclass(frozen=True, eq=False, repr=False)
class Profiles(Tabular):
    """How each term, or each value of a variable, goes with each class.

    `counts[k, j]` segments of class k + 1 have `names[j]`, out of its `sizes[k]`.
    """

    names: list[str]
    counts: np.ndarray
    sizes: np.ndarray

    @cached_property
    def chi_squared(self) -> np.ndarray:
        """χ² of the 2 × 2 table (in the class or not, has it or not); negative for a lack."""
        n, m, N = self.sizes[:, None], self.counts.sum(axis=0), self.sizes.sum()
        gap = self.counts * N - n * m
        return np.asarray(N * gap * np.abs(gap) / np.maximum(n * (N - n) * m * (N - m), 1))

    def top(self, k: int, n: int | None = 10) -> list[tuple[str, float]]:
        """What is most typical of class k, from 1, with its χ²."""
        return [(self.names[j], float(self.chi_squared[k - 1, j])) for j in self.best(k)[:n]]

    def best(self, k: int) -> list[int]:
        chi2 = self.chi_squared[check_integer("k", k, 1, len(self.sizes)) - 1]
        return list(np.argsort(-chi2.round(9), kind="stable")[: (chi2 >= THRESHOLD).sum()])

    def columns(self) -> Columns:
        cells = [(k, j) for k in range(len(self.sizes)) for j in self.best(k + 1)]
        k, j = np.array(cells, int).reshape(-1, 2).T
        return {
            "class": k + 1,
            "name": [self.names[n] for n in j],
            "in_class": self.counts[k, j].astype(int),
            "in_all": self.counts.sum(axis=0)[j].astype(int),
            "chi_squared": self.chi_squared[k, j],
        }

    def explain(self, *, most: int = 10) -> Report:
        return Report(*(self.table(k + 1, most) for k in range(len(self.sizes))))

    def table(self, k: int, most: int, caption: str = "") -> Table:
        a, m, chi2 = self.counts[k - 1], self.counts.sum(axis=0), self.chi_squared[k - 1]
        rows = [
            [self.names[j], int(a[j]), int(m[j]), fixed(chi2[j], 1)] for j in self.best(k)[:most]
        ]
        header = ["", tr("segments here"), tr("in all"), "χ²"]
        return Table(header, rows, caption=caption or tr("Class {k}", k=k))


@dataclass(frozen=True, eq=False, repr=False)
class Classes(Tabular):
    """Each segment's class is in `labels`: from 1, or 0 if it has too few terms to be classed.

    `table` has a row for each segment and a column for each of `words.names`. The `splits` name
    its rows.
    """

    segments: list[str]
    documents: list[str]
    labels: np.ndarray
    table: sparse.csr_array
    splits: list[Split]
    words: Profiles
    variables: Profiles

    @cached_property
    def scores(self) -> np.ndarray:
        """How typical each segment is: the sum of its terms' significant χ² in its class."""
        chi2 = self.words.chi_squared
        sums = self.table @ np.where(chi2 >= THRESHOLD, chi2, 0).T
        return np.where(self.labels, sums[np.arange(len(sums)), self.labels - 1], 0)

    def typical(self, k: int, n: int = 3) -> list[tuple[str, str]]:
        """The (document, segment) that are most typical of class k."""
        rows = np.flatnonzero(self.labels == check_integer("k", k, 1, len(self.words.sizes)))
        best = rows[np.argsort(-self.scores[rows].round(9), kind="stable")[:n]]
        return [(self.documents[i], self.segments[i]) for i in best]

    def columns(self) -> Columns:
        return {
            "document": self.documents,
            "class": self.labels,
            "score": self.scores,
            "segment": self.segments,
        }

    def _halves(self, split: Split) -> list[list[int]]:
        return [np.unique(self.labels[rows]).tolist() for rows in split[:2]]

    def explain(self, *, most: int = 10) -> Report:
        """The splits, then each class's words, variables and typical segments."""
        check_integer("most", most, 1)
        sizes = self.words.sizes
        rows = [
            [n, *(" + ".join(map(str, half)) for half in self._halves(s)), fixed(s.chi_squared, 1)]
            for n, s in enumerate(self.splits, 1)
        ]
        return Report(
            tr(
                "{classed} of the {n} segments are classed, on {terms} terms: a segment needs "
                "two of them. Each split cuts the largest class where χ² between the "
                "two halves' vocabularies is highest. The method always finds classes: read their "
                "segments before you name them.",
                classed=int(sizes.sum()),
                n=len(self.segments),
                terms=len(self.words.names),
            ),
            Table([tr("split"), tr("classes"), tr("against"), "χ²"], rows),
            self._working(),
            *(self._class(k, most) for k in range(1, len(sizes) + 1)),
        )

    def _working(self) -> Report | None:
        words = self.words
        if not (best := words.best(1)):
            return None
        j = best[0]
        a, n, m, N = map(
            int, (words.counts[0, j], words.sizes[0], words.counts[:, j].sum(), words.sizes.sum())
        )
        return Report(
            tr(
                "Class 1 has n = {n} of the N = {N} segments. {term} is in m = {m} segments, a = "
                "{a} of them in this class:",
                n=n,
                N=N,
                m=m,
                a=a,
                term=quoted(words.names[j]),
            ),
            Formula(
                f"χ² = N (a N − n m)² / (n (N − n) m (N − m)) = {fixed(words.chi_squared[0, j], 1)}"
            ),
        )

    def _class(self, k: int, most: int) -> Report:
        sizes = self.words.sizes
        caption = tr(
            "Class {k}: {n} segments ({share})",
            k=k,
            n=int(sizes[k - 1]),
            share=percent(sizes[k - 1] / sizes.sum()),
        )
        best: dict[str, str] = {}  # One value of each variable.
        for name, chi2 in self.variables.top(k, None):
            best.setdefault(name.partition(" = ")[0], f"{name} (χ² {number(chi2, 3)})")
        values = list(best.values())[:5]
        return Report(
            self.words.table(k, most, caption),
            tr("Variables: {values}.", values=" · ".join(values)) if values else None,
            Bullets(f"{quoted(text)} ({document})" for document, text in self.typical(k)),
        )

    def plot(self, *, most: int = 12) -> "Figure":
        """The tree of the classes, over each one's share of the segments and its words."""
        from classicnlp.textometry.views.maps import plot_classes

        sizes = self.words.sizes
        words = [[term for term, _ in self.words.top(k + 1, most)] for k in range(len(sizes))]
        splits = [(*self._halves(split), split.chi_squared) for split in self.splits]
        return plot_classes(splits, sizes / sizes.sum(), words)
