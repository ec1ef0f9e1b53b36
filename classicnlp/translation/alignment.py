"""What an aligner says about one sentence pair."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.corpus import Link
from classicnlp.errors import check_choice
from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Explained):
    """`links` holds (f index, e index), from 0.

    `t` and `posteriors` have one row for each word of `source`. Column 0 is NULL, and column i + 1
    is `target[i]`. With a `threshold`, posteriors are the product of both directions' beliefs.
    """

    source: list[str]
    target: list[str]
    links: set[Link]
    posteriors: np.ndarray
    t: np.ndarray
    log_probability: float  # log P(f | e), summed over all alignments.
    model: str
    null: bool
    threshold: float | None = None

    @property
    def probability(self) -> float:
        """P(f | e)."""
        return math.exp(self.log_probability)

    def explain(self) -> Report:
        from classicnlp.translation.explain_alignment import explain_alignment

        return explain_alignment(self)

    def plot(self, kind: str = "links") -> "Figure":
        """The "links" between the two sentences, or the "matrix" of posteriors."""
        from classicnlp.translation.plots import plot_links, plot_posteriors

        if check_choice("kind", kind, ("links", "matrix")) == "matrix":
            return plot_posteriors(self)
        return plot_links(self.source, self.target, self.links)

    def __repr__(self) -> str:
        links = " ".join(f"{self.source[j]}–{self.target[i]}" for j, i in sorted(self.links))
        return f"<Alignment {links:.200}>"


@dataclass(frozen=True, eq=False, repr=False)
class EStep(Explained):
    """Model 1's E-step on one pair. Rows are the words of `source`, and columns are `given`."""

    source: list[str]
    given: list[str]  # The English words, after NULL if the model has it.
    t: np.ndarray
    totals: np.ndarray  # Σ_i t(f_j | e_i)
    shares: np.ndarray  # t / totals: what each cell adds to c(f, e).
    log_probability: float

    @property
    def probability(self) -> float:
        """P(f | e)."""
        return math.exp(self.log_probability)

    @property
    def counts(self) -> dict[tuple[str, str], float]:
        """This pair's part of c(f, e), with repeated words added up."""
        counts: dict[tuple[str, str], float] = {}
        for (j, i), share in np.ndenumerate(self.shares):
            key = self.source[j], self.given[i]
            counts[key] = counts.get(key, 0.0) + float(share)
        return counts

    def explain(self) -> Report:
        from classicnlp.translation.explain_alignment import explain_e_step

        return explain_e_step(self)

    def plot(self) -> "Figure":
        """The shares."""
        from classicnlp.translation.plots import plot_matrix

        return plot_matrix(self.shares, self.source, self.given)

    def __repr__(self) -> str:
        return f"<EStep on {' '.join(self.source):.60} / {' '.join(self.given):.60}>"
