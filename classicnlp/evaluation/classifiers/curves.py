"""Two curves: error against k, and accuracy against the number of training examples."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.corpus import LabelledCorpus
from classicnlp.errors import InputError, check_integer, check_many
from classicnlp.evaluation.classifiers.scores import named_models, predicted, protocol, trained_copy
from classicnlp.evaluation.classifiers.splits import (
    FOLDS,
    as_corpus,
    plan_rounds,
    stratified_sample,
)
from classicnlp.progress import progress
from classicnlp.report import Explained, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_USUAL_KS = (1, 3, 5, 7, 9, 11, 15, 21, 31)
_MOST_TRAINING_CHECKED = 500


@dataclass(frozen=True, eq=False, repr=False)
class ChoiceOfK(Explained):
    """By k, the `errors` on held-out examples and the `training_errors`, as shares."""

    errors: dict[int, float]
    training_errors: dict[int, float]
    held_out: int
    folds: int
    groups: int = 0

    @property
    def best(self) -> int:
        """The k with the lowest held-out error; of several, the smallest."""
        return min(self.errors, key=lambda k: (self.errors[k], k))

    def explain(self) -> Report:
        rows = [
            [
                k,
                Mark(percent(e)) if k == self.best else percent(e),
                percent(self.training_errors[k]),
            ]
            for k, e in self.errors.items()
        ]
        return Report(
            protocol(self.held_out, self.folds, self.groups),
            Table(["k", tr("held-out error"), tr("training error")], rows),
            tr("The best k is {k}. Measure it once more, on other examples.", k=self.best),
        )

    def plot(self) -> "Figure":
        """Both errors against k."""
        from classicnlp.evaluation.classifiers.plots import plot_percentages

        curves = {tr("held-out error"): self.errors, tr("training error"): self.training_errors}
        return plot_percentages(curves, "k", tr("error (%)"), circled=self.best)

    def __repr__(self) -> str:
        return f"<ChoiceOfK: k = {self.best}, error {self.errors[self.best]:.4f}>"


@dataclass(frozen=True, eq=False, repr=False)
class LearningCurve(Explained):
    """`accuracies[name][n]`: that classifier's held-out accuracy after `n` training examples."""

    accuracies: dict[str, dict[int, float]]
    held_out: int
    folds: int
    groups: int = 0

    @property
    def sizes(self) -> list[int]:
        return list(next(iter(self.accuracies.values())))

    def explain(self) -> Report:
        rows = [[n, *(percent(curve[n]) for curve in self.accuracies.values())] for n in self.sizes]
        table = Table([tr("training examples"), *self.accuracies], rows)
        return Report(protocol(self.held_out, self.folds, self.groups), table)

    def plot(self) -> "Figure":
        """Accuracy against the number of training examples."""
        from classicnlp.evaluation.classifiers.plots import plot_percentages

        return plot_percentages(self.accuracies, tr("training examples"), tr("accuracy (%)"))

    def __repr__(self) -> str:
        return f"<LearningCurve at {self.sizes} examples>"


def choose_k(
    model: Any,
    examples: Any,
    labels: Iterable[Any] | None = None,
    *,
    ks: Iterable[int] | None = None,
    groups: Iterable[Any] | None = None,
    test: Any = None,
    folds: int = FOLDS,
    seed: int = 0,
) -> ChoiceOfK:
    """Try a `KNN` with each of `ks`, on `test` (examples, labels) or else by cross-validation.

    The training error is measured on at most 500 examples of each round.
    """
    if not hasattr(model, "k"):
        raise InputError(tr("{model} has no k to choose. Give a KNN.", model=f"{model!r:.60}"))
    rounds = plan_rounds(as_corpus(examples, labels), groups, test, folds, seed)
    parts = list(rounds)
    most = min(len(train) for train, _ in parts)
    tried = _ladder("k", [k for k in _USUAL_KS if k <= most] if ks is None else ks, most)
    wrong: Counter[tuple[int, int]] = Counter()
    totals = [0, 0]
    for train, held in progress(parts, tr("Folds")):
        knn = trained_copy(model, train, k=1)  # Fitting does not depend on k.
        seen = train.select(stratified_sample(train.labels, _MOST_TRAINING_CHECKED, seed))
        for side, data in enumerate((held, seen)):
            totals[side] += len(data)
            for k in tried:
                wrong[side, k] += len(data) - _right(knn.set_params(k=k), data)
    errors, training = ({k: wrong[side, k] / totals[side] for k in tried} for side in (0, 1))
    return ChoiceOfK(errors, training, totals[0], len(parts), rounds.groups)


def learning_curve(
    models: Any,
    examples: Any,
    labels: Iterable[Any] | None = None,
    *,
    sizes: Iterable[int] | None = None,
    groups: Iterable[Any] | None = None,
    test: Any = None,
    folds: int = FOLDS,
    seed: int = 0,
) -> LearningCurve:
    """Train one model, or several, on nested stratified samples of these `sizes`.

    They are measured on `test` (examples, labels), or else by cross-validation.
    """
    data, systems = as_corpus(examples, labels), named_models(models)
    rounds = plan_rounds(data, groups, test, folds, seed)
    parts = list(rounds)
    most = min(len(train) for train, _ in parts)
    if sizes is None:
        needs = [check_integer("k", getattr(model, "k", 1), 1) for model in systems.values()]
        least = min(most, max(2 * len(set(data.labels)), most // 25, *needs))
        sizes = np.geomspace(least, most, 6).round().astype(int)
    tried = _ladder(tr("A size"), sizes, most)
    right: Counter[tuple[str, int]] = Counter()
    for train, held in progress(parts, tr("Folds")):
        for n in tried:
            sample = train.select(stratified_sample(train.labels, n, seed))
            for name, model in systems.items():
                right[name, n] += _right(trained_copy(model, sample), held)
    total = sum(len(held) for _, held in parts)
    curves = {name: {n: right[name, n] / total for n in tried} for name in systems}
    return LearningCurve(curves, total, len(parts), rounds.groups)


def _ladder(name: str, values: Iterable[int], most: int) -> list[int]:
    ladder = sorted({check_integer(name, value, 1) for value in check_many(name, values)})
    if not ladder or ladder[-1] > most:
        raise InputError(
            tr(
                "{name} must be from 1 to {most}, the number of training examples in a round. "
                "Give at least one, and none larger.",
                name=name,
                most=most,
            )
        )
    return ladder


def _right(model: Any, data: LabelledCorpus) -> int:
    return sum(a == b for a, b in zip(predicted(model, data), data.labels, strict=True))
