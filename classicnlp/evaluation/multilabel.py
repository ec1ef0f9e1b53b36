"""Measures for examples with zero, one or several classes (Schapire and Singer 2000).

A classifier gives a score to each class of each example, and predicts those above 0. The rank of a
class is the number of classes that score at least as much, so a tie counts against it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.evaluation.confusion import Confusion, f_score
from classicnlp.report import Explained, Report, Table, fixed, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MULTILABEL_MEASURES = ("one_error", "hamming_loss", "coverage", "average_precision")


@dataclass(frozen=True, eq=False, repr=False)
class MultiLabelScores(Explained):
    """The four measures, as means over the examples, and the counts behind them."""

    classes: tuple[Any, ...]
    one_error: float  # The best-scored class is not a true one.
    hamming_loss: float  # Share of wrong yes-or-no answers.
    coverage: float  # Rank of the last true class, from 1; 0 for an example without classes.
    average_precision: float  # Share of true classes down to each true one; 1 without classes.
    outcomes: np.ndarray  # (classes, 4): true and false positives, false and true negatives.
    confusion: Confusion | None  # Of the best-scored class, if each example has one class.

    def formatted(self, measure: str) -> str:
        """One of the four measures, written for a report."""
        value = getattr(self, check_choice("measure", measure, MULTILABEL_MEASURES))
        return fixed(value, 2) if measure == "coverage" else percent(value)

    def by_class(self) -> Table:
        """The yes-or-no answers for each class, with their precision, recall and F."""
        rows = []
        for name, (hit, false, missed, rejected) in zip(self.classes, self.outcomes, strict=True):
            precision, recall = hit / max(hit + false, 1), hit / max(hit + missed, 1)
            shares = map(percent, (precision, recall, f_score(precision, recall)))
            rows.append([str(name), hit, false, missed, rejected, *shares])
        counts = [tr("true +"), tr("false +"), tr("false −"), tr("true −")]
        return Table([tr("class"), *counts, tr("precision"), tr("recall"), "F"], rows)

    def explain(self) -> Report:
        values = Table(
            map(multilabel_measure_name, MULTILABEL_MEASURES),
            [list(map(self.formatted, MULTILABEL_MEASURES))],
        )
        return Report(values, self.confusion.matrix() if self.confusion else None, self.by_class())

    def plot(self) -> "Figure":
        """The four outcomes of each class."""
        from classicnlp.evaluation.plots import plot_outcomes

        return plot_outcomes([str(name) for name in self.classes], self.outcomes)

    def __repr__(self) -> str:
        values = ", ".join(f"{m} {getattr(self, m):.4f}" for m in MULTILABEL_MEASURES)
        return f"<MultiLabelScores {values}>"


def multilabel_measure_name(measure: str) -> str:
    """A measure's name in the locale."""
    names = tr("one-error"), tr("Hamming loss"), tr("coverage"), tr("average precision")
    return names[MULTILABEL_MEASURES.index(check_choice("measure", measure, MULTILABEL_MEASURES))]


def evaluate_multilabel(
    labels: Iterable[Any], scores: Any, classes: Sequence[Any]
) -> MultiLabelScores:
    """Compare `scores` (examples by `classes`) with each example's class or list of classes.

    Among classes with the same best score, the first in `classes` is the answer.

    >>> evaluate_multilabel([["a", "b"], "b"], [[2, -1], [3, 1]], ["a", "b"]).hamming_loss
    0.5
    """
    classes = check_many("classes", classes)
    truth = class_membership(labels, classes)
    try:
        table = np.asarray(scores, dtype=float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.shape != truth.shape or not table.size or not np.isfinite(table).all():
        raise InputError(
            tr(
                "scores must hold {rows} rows (one per example) of {columns} finite numbers "
                "(one per class), and at least one.",
                rows=len(truth),
                columns=len(classes),
            )
        )
    return multilabel_scores(truth, table, classes)


def multilabel_scores(
    truth: np.ndarray, scores: np.ndarray, classes: Sequence[Any]
) -> MultiLabelScores:
    """The measures, from two arrays of shape (examples, classes)."""
    m, k = truth.shape
    best, yes, size = scores.argmax(axis=1), scores > 0, truth.sum(axis=1)
    example, true_class = np.nonzero(truth)
    above = scores[example] >= scores[example, true_class][:, None]
    rank, true_rank = above.sum(axis=1), (above & truth[example]).sum(axis=1)
    last = np.zeros(m)
    np.maximum.at(last, example, rank)
    precision = np.bincount(example, true_rank / rank, m) / np.maximum(size, 1) + (size == 0)
    outcomes = [truth & yes, ~truth & yes, truth & ~yes, ~truth & ~yes]
    confusion = None
    if (size == 1).all():
        counts = np.bincount(true_class * k + best, minlength=k * k).reshape(k, k)
        confusion = Confusion(tuple(classes), counts)
    return MultiLabelScores(
        classes=tuple(classes),
        one_error=float(np.mean(~truth[np.arange(m), best])),
        hamming_loss=float(np.mean(truth != yes)),
        coverage=float(last.mean()),
        average_precision=float(precision.mean()),
        outcomes=np.sum(outcomes, axis=1).T,
        confusion=confusion,
    )


def label_sets(labels: Iterable[Any]) -> list[tuple[Any, ...]]:
    """Each example's classes, whether it was given one class or a collection of them."""
    found = []
    for position, label in enumerate(check_many("labels", labels), start=1):
        given = label if isinstance(label, Iterable) and not isinstance(label, str) else [label]
        names = [name.item() if isinstance(name, np.generic) else name for name in given]
        if not all(isinstance(name, str | int) for name in names):
            raise InputError(
                tr(
                    "Example {number}: a class is a string or a whole number, not {label}. "
                    "Write [] for an example without classes.",
                    number=str(position),
                    label=f"{label!r:.60}",
                )
            )
        found.append(tuple(dict.fromkeys(names)))
    return found


def class_membership(labels: Iterable[Any], classes: Sequence[Any]) -> np.ndarray:
    """Booleans of shape (examples, classes)."""
    column = {name: j for j, name in enumerate(classes)}
    found = label_sets(labels)
    truth = np.zeros((len(found), len(classes)), dtype=bool)
    for i, names in enumerate(found):
        for name in names:
            truth[
                i, column[name if name in column else check_choice(tr("class"), name, column)]
            ] = True
    return truth
