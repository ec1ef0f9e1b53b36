"""The confusion matrix, and the precision, recall and F of each class."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_many, check_number
from classicnlp.report import Explained, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_SHOWN = 20


def f_score(precision: float, recall: float, beta: float = 1.0) -> float:
    """F = (1 + β²) P R / (β² P + R), and 0 where that divides by 0.

    >>> f_score(0.5, 1.0)
    0.6666666666666666
    """
    weight = check_number("beta", beta) ** 2
    denominator = weight * precision + recall
    return (1 + weight) * precision * recall / denominator if denominator else 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Confusion(Explained):
    """`counts[i, j]` items are of class `labels[i]` and were predicted as `labels[j]`."""

    labels: tuple[Any, ...]
    counts: np.ndarray

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def precision(self) -> dict[Any, float]:
        """By class; 0 for a class that is never predicted."""
        return self._share(self.counts.sum(axis=0))

    @property
    def recall(self) -> dict[Any, float]:
        """By class; 0 for a class that never occurs."""
        return self._share(self.counts.sum(axis=1))

    @property
    def f1(self) -> dict[Any, float]:
        precision, recall = self.precision, self.recall
        return {label: f_score(precision[label], recall[label]) for label in self.labels}

    def _share(self, totals: np.ndarray) -> dict[Any, float]:
        shares = self.counts.diagonal() / np.maximum(totals, 1)
        return dict(zip(self.labels, shares.tolist(), strict=True))

    def _shown(self) -> tuple[list[str], np.ndarray, str]:
        """The names and counts of the commonest classes, and a note if others are left out."""
        kept = np.sort(np.argsort(-self.counts.sum(axis=1), kind="stable")[:_MOST_SHOWN])
        left = len(self.labels) - len(kept)
        note = tr("The {n} rarest classes are left out.", n=left) if left else ""
        return [str(self.labels[i]) for i in kept], self.counts[np.ix_(kept, kept)], note

    def matrix(self) -> Table:
        """The counts, with the right answers highlighted."""
        names, counts, note = self._shown()
        rows = [
            [name, *(Mark(str(n)) if i == j else n or "·" for j, n in enumerate(counts[i]))]
            for i, name in enumerate(names)
        ]
        caption = tr("Confusion matrix: true class in rows, predicted class in columns")
        return Table(["", *names], rows, caption=caption, note=note)

    def by_class(self) -> Table:
        """Precision, recall and F of each class."""
        measures = self.precision, self.recall, self.f1
        rows = [
            [str(label), total, *(percent(measure[label]) for measure in measures)]
            for label, total in zip(self.labels, self.counts.sum(axis=1), strict=True)
        ]
        return Table([tr("class"), tr("count"), tr("precision"), tr("recall"), "F"], rows)

    def explain(self) -> Report:
        accuracy = tr(
            "Accuracy: {right} / {total} = {share}.",
            right=self.counts.trace(),
            total=self.counts.sum(),
            share=percent(self.accuracy),
        )
        return Report(accuracy, self.matrix(), self.by_class())

    def plot(self) -> "Figure":
        """The matrix, shaded by each cell's share of its row."""
        from classicnlp.evaluation.plots import plot_confusion

        return plot_confusion(*self._shown())

    def __repr__(self) -> str:
        return f"<Confusion of {len(self.labels)} classes, accuracy {self.accuracy:.4f}>"


def confusion(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Confusion:
    """Compare predicted labels with the true ones. Classes are in alphabetical order.

    >>> confusion(["a", "a", "b"], ["a", "b", "b"]).recall
    {'a': 0.5, 'b': 1.0}
    """
    true, guessed = check_many("gold", gold), check_many("predicted", predicted)
    if len(true) != len(guessed) or not true:
        raise InputError(
            tr(
                "There are {n} true labels and {predictions} predictions. Give one prediction "
                "for each label, and at least one.",
                n=len(true),
                predictions=len(guessed),
            )
        )
    pairs = Counter(zip(true, guessed, strict=True))
    found = {x.item() if isinstance(x, np.generic) else x for pair in pairs for x in pair}
    labels = sorted(found, key=lambda x: (0, x, "") if isinstance(x, int) else (1, 0, str(x)))
    index = {label: i for i, label in enumerate(labels)}
    counts = np.zeros((len(labels), len(labels)), dtype=np.int64)
    for (row, column), count in pairs.items():
        counts[index[row], index[column]] = count
    return Confusion(tuple(labels), counts)
