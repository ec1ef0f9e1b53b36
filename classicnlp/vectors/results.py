"""What comparing vectors gives: a cosine with its working, and a list of neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.report import Explained, Formula, Report, Table, fixed, number, quoted, tr
from classicnlp.vectors.ordering import best_first

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_TERMS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Similarity(Explained):
    """The cosine of the vectors `first` and `second`, whose coordinates are named by `terms`."""

    names: tuple[str, str]
    terms: tuple[str, ...]
    first: np.ndarray
    second: np.ndarray

    @property
    def dot(self) -> float:
        return float(self.first @ self.second)

    @property
    def lengths(self) -> tuple[float, float]:
        return float(np.linalg.norm(self.first)), float(np.linalg.norm(self.second))

    @property
    def value(self) -> float:
        """The cosine; 0 if either vector is 0."""
        a, b = self.lengths
        return min(1.0, max(-1.0, self.dot / a / b)) if a and b else 0.0

    def __float__(self) -> float:
        return self.value

    def _shown(self) -> np.ndarray:
        """Every coordinate in order, or if there are many, those that count most."""
        if len(self.terms) <= _MOST_TERMS:
            return np.arange(len(self.terms))
        size = np.abs(self.first) + np.abs(self.second)
        return np.lexsort((-size, -np.abs(self.first * self.second)))[:_MOST_TERMS]

    def explain(self) -> Report:
        shown, (a, b) = self._shown(), self.lengths
        rows = [
            [self.terms[i], self.first[i], self.second[i], self.first[i] * self.second[i]]
            for i in shown
        ]
        rest = np.delete(self.first * self.second, shown)
        if len(rest):
            rows.append([tr("{n} {n:other|others}", n=len(rest)), "…", "…", rest.sum()])
        rows += [[tr("sum"), None, None, self.dot], [tr("length"), a, b, None]]
        working = f"{number(self.dot)} / ({number(a)} × {number(b)}) = {number(self.value)}"
        return Report(
            Table(["", f"a = {self.names[0]}", f"b = {self.names[1]}", "a × b"], rows),
            Formula(f"cos(a, b) = a · b / (‖a‖ ‖b‖) = {working}")
            if a and b
            else tr("A vector of zeros has no direction, so the cosine is taken to be 0."),
        )

    def plot(self) -> "Figure":
        """The two vectors, coordinate by coordinate."""
        from classicnlp.report.style import plot_bars

        shown = self._shown()
        series = [(self.names[0], self.first[shown]), (self.names[1], self.second[shown])]
        title = tr("cosine = {value}", value=fixed(self.value))
        return plot_bars([self.terms[i] for i in shown], series, tr("weight"), title)

    def __repr__(self) -> str:
        return f"<Similarity of {self.names[0]!r} and {self.names[1]!r}: {self.value:.4f}>"


@dataclass(frozen=True, repr=False)
class Neighbours(Explained):
    """The words or documents nearest to `target`. It iterates as (name, cosine), best first."""

    target: str
    names: tuple[str, ...]
    cosines: tuple[float, ...]

    @classmethod
    def among(cls, target: str, names: Sequence[str], cosines: np.ndarray, n: int) -> Self:
        """The `n` best candidates, less the target itself; none for a vector of zeros."""
        found = best_first(names, cosines, check_integer("n", n, 1) + 1)
        others = [pair for pair in found if pair[0] != target and cosines.any()][:n]
        return cls(target, tuple(name for name, _ in others), tuple(c for _, c in others))

    def __iter__(self) -> Iterator[tuple[str, float]]:
        return zip(self.names, self.cosines, strict=True)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, rank: int) -> tuple[str, float]:
        return list(self)[rank]

    def _title(self) -> str:
        return tr("Nearest to {target}", target=quoted(self.target))

    def explain(self) -> Report:
        if not self.names:
            return Report(
                tr("{target} has no neighbour in this space.", target=quoted(self.target))
            )
        rows = [[name, fixed(cosine)] for name, cosine in self]
        return Report(Table([tr("neighbour"), tr("cosine")], rows, caption=self._title()))

    def plot(self) -> "Figure":
        """A bar for each neighbour."""
        from classicnlp.report.style import plot_bars

        series = [("", np.array(self.cosines[:_MOST_TERMS]))]
        return plot_bars(self.names[:_MOST_TERMS], series, tr("cosine"), self._title())

    def __repr__(self) -> str:
        shown = ", ".join(f"{name} {cosine:.3f}" for name, cosine in list(self)[:5])
        return f"<Neighbours of {self.target!r}: {shown}{' …' * (len(self) > 5)}>"
