"""Kappa: how much more two judges agree than chance would make them.

    κ = (P(A) − P(E)) / (1 − P(E))

P(A) is the share of items on which they agree. P(E) is the agreement of two judges who answer at
random: with the pooled frequencies of the labels, as in the textbook, or each with their own, as in
Cohen's kappa.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 8.5.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, check_many, remark
from classicnlp.evaluation.confusion import confusion
from classicnlp.report import Explained, Formula, Mark, Report, Table, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_LABELS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Kappa(Explained):
    """`counts[i, j]` items got `labels[i]` from the first judge and `labels[j]` from the second."""

    labels: tuple[Any, ...]
    counts: np.ndarray
    method: str

    @property
    def observed(self) -> float:
        """P(A)."""
        return float(self.counts.trace() / self.counts.sum())

    @property
    def marginals(self) -> tuple[np.ndarray, np.ndarray]:
        """Each label's probability, for the first judge and for the second."""
        first, second = (self.counts.sum(axis) / self.counts.sum() for axis in (1, 0))
        pooled = (first + second) / 2
        return (pooled, pooled) if self.method == "pooled" else (first, second)

    @property
    def expected(self) -> float:
        """P(E)."""
        first, second = self.marginals
        return float(first @ second)

    @property
    def value(self) -> float:
        """κ; NaN if both judges only ever give one and the same label."""
        room = 1 - self.expected
        return (self.observed - self.expected) / room if room > 1e-12 else float("nan")

    def __float__(self) -> float:
        return self.value

    def _shown(self) -> tuple[list[str], np.ndarray]:
        names = [str(label) for label in self.labels[:_MOST_LABELS]]
        return names, self.counts[:_MOST_LABELS, :_MOST_LABELS]

    def explain(self) -> Report:
        names, counts = self._shown()
        rows = [
            [name, *(Mark(number(n)) if i == j else n for j, n in enumerate(counts[i]))]
            for i, name in enumerate(names)
        ]
        left = len(self.labels) - len(names)
        products = [f"{number(a)} × {number(b)}" for a, b in zip(*self.marginals, strict=True)]
        chance = " + ".join(products[:_MOST_LABELS] + ["…"] * (left > 0))
        agreed = f"{number(self.counts.trace())} / {number(self.counts.sum())}"
        A, E = number(self.observed), number(self.expected)
        return Report(
            Table(
                ["", *names],
                rows,
                caption=tr("First judge in rows, second judge in columns"),
                note=tr("Labels not shown: {n}.", n=left) if left else "",
            ),
            tr("Chance agreement uses the two judges' pooled frequencies.")
            if self.method == "pooled"
            else tr("Chance agreement uses each judge's own frequencies (Cohen's kappa)."),
            Formula(f"P(A) = {agreed} = {A}"),
            Formula(f"P(E) = {chance} = {E}"),
            Formula(f"κ = ({A} − {E}) / (1 − {E}) = {number(self.value)}"),
            tr("With a single label, kappa is undefined.") if np.isnan(self.value) else None,
        )

    def plot(self) -> "Figure":
        """The table of counts as a heat map."""
        from classicnlp.evaluation.plots import plot_agreement

        return plot_agreement(*self._shown(), self.value)

    def __repr__(self) -> str:
        return f"<Kappa {self.value:.4f} ({self.method}), {self.counts.sum():,} items>"


def kappa(
    first: Iterable[Any], second: Iterable[Hashable] | None = None, *, method: str = "pooled"
) -> Kappa:
    """The agreement of two judges: `method` is "pooled" or "cohen".

    Give two lists of labels; or two sets of judgments, which are compared as relevant (1) or not
    (0) on the pairs that both judged; or one square table of counts.

    >>> round(kappa([[300, 20], [10, 70]]).value, 3)
    0.776
    """
    check_choice("method", method, ("pooled", "cohen"))
    if second is None:
        rows = [check_many(tr("A row of counts"), row) for row in check_many(tr("A table"), first)]
        count = tr("A count")
        counts = [[check_integer(count, n) for n in row] for row in rows]
        if any(len(row) != len(rows) for row in rows) or not np.sum(counts):
            raise InputError(
                tr("Give two judges' labels, or one square table of counts, not all 0.")
            )
        return Kappa(tuple(range(1, len(rows) + 1)), np.array(counts), method)
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        mine, theirs = _flat(first), _flat(second)
        both = [item for item in mine if item in theirs]
        if not both:
            raise InputError(tr("The two judges have no item in common. Check their ids."))
        if left := len(mine) + len(theirs) - 2 * len(both):
            remark(tr("Left out, since only one judge labelled them: {n} {n:item|items}.", n=left))
        first, second = [mine[item] for item in both], [theirs[item] for item in both]
    a, b = check_many(tr("The first judge"), first), check_many(tr("The second judge"), second)
    if len(a) != len(b) or not a:
        raise InputError(
            tr(
                "The judges gave {first} and {second} labels. Both must label each item.",
                first=len(a),
                second=len(b),
            )
        )
    table = confusion(a, b)
    return Kappa(table.labels, table.counts, method)


def _flat(labels: Mapping[Any, Any]) -> dict[Any, Any]:
    flat: dict[Any, Any] = {}
    for key, value in labels.items():
        if isinstance(value, Mapping):
            flat |= {(str(key), str(id)): int(grade > 0) for id, grade in value.items()}
        else:
            flat[str(key)] = value
    return flat
