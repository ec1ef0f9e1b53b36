"""What an aligner says about one sentence pair."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.corpus import Link, format_links
from classicnlp.errors import check_choice
from classicnlp.report import Explained, Formula, Report, Table, fixed, from_log, number, tr
from classicnlp.translation.aligners.grids import MOST_WORDS, formula, grid, written
from classicnlp.translation.indexing.bitext import NULL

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
        shown, given, marked = self._cells()
        caption = tr("Probability of each link, given both sentences")
        rule = tr("Each word of f is linked to its likeliest word of e.")
        if self.threshold is not None:
            caption = tr("Product of the two directions' probabilities for each link")
            rule = tr("A link is kept when the product exceeds {x}.", x=self.threshold)
        cells = [
            [fixed(x, 2) if x >= 0.005 else "·" for x in row[:MOST_WORDS]]
            for row in shown[:MOST_WORDS]
        ]
        return Report(
            formula(self.model, self.null),
            f"P(f | e) = {from_log(self.log_probability)}",
            grid(cells, self.source, given, caption, marked),
            rule,
            tr("Links: {links}", links=format_links(self.links) or "—"),
        )

    def plot(self, kind: str = "links") -> "Figure":
        """The "links" between the two sentences, or the "matrix" of posteriors."""
        from classicnlp.translation.aligners.plots import plot_links, plot_matrix

        if check_choice("kind", kind, ("links", "matrix")) == "matrix":
            shown, given, marked = self._cells()
            return plot_matrix(shown, self.source, given, tr("Probability of each link"), marked)
        return plot_links(self.source, self.target, self.links)

    def _cells(self) -> tuple[np.ndarray, list[str], set[Link]]:
        """The posteriors, their columns' words and the links, without NULL if there is none."""
        first = 0 if self.null else 1
        marked = {(j, i + 1 - first) for j, i in self.links}
        return self.posteriors[:, first:], [NULL, *self.target][first:], marked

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
        n, positions = MOST_WORDS, max(len(self.given), 1)
        rows = zip(self.source, written(self.t), self.totals, strict=False)
        with_totals = Table(
            ["f \\ e", *self.given[:n], tr("sum")],
            [[word, *row, total] for word, row, total in rows],
            caption="t(f | e)",
        )
        sums = " × ".join(map(number, self.totals[:n])) + (" × …" if len(self.totals) > n else "")
        return Report(
            with_totals,
            tr(
                "Each word of f counts once, shared in proportion to t: divide each row by its sum."
            ),
            grid(written(self.shares), self.source, self.given, tr("Expected counts of this pair")),
            f"P(f | e) = {sums or 1} / {positions}^{len(self.source)}"
            f" = {from_log(self.log_probability)}",
            tr("The M-step adds up the counts of all pairs, then divides by each word e's total."),
            Formula("t(f | e) = c(f, e) / Σ_{f′} c(f′, e)"),
        )

    def plot(self) -> "Figure":
        """The shares."""
        from classicnlp.translation.aligners.plots import plot_matrix

        return plot_matrix(self.shares, self.source, self.given)

    def __repr__(self) -> str:
        return f"<EStep on {' '.join(self.source):.60} / {' '.join(self.given):.60}>"
