"""Measuring classifiers on examples that they have not seen.

A model here is anything with `get_params`, `fit` and `predict`. Each round trains a fresh copy on
the training part alone, so no word, idf or scale leaks from the held-out examples.

`examples` and `labels` may be replaced by one labelled corpus. Its groups, if it has any, are then
kept whole, as `groups` are.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.corpus import LabelledCorpus
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.estimator import clone
from classicnlp.evaluation.classifiers.baselines import MajorityBaseline, RandomBaseline
from classicnlp.evaluation.classifiers.splits import FOLDS, Rounds, as_corpus, plan_rounds
from classicnlp.evaluation.confusion import Confusion, confusion
from classicnlp.progress import progress
from classicnlp.report import Explained, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Misclassified(NamedTuple):
    """`index` counts from 0 among the examples that were measured."""

    index: int  # type: ignore[assignment]
    true: Any
    predicted: Any


@dataclass(frozen=True, eq=False, repr=False)
class ClassifierScores(Explained):
    """`predictions` for the held-out examples, in their order, and each fold's `accuracies`."""

    confusion: Confusion
    predictions: list[Any]
    accuracies: tuple[float, ...]
    misclassified: tuple[Misclassified, ...] = ()
    groups: int = 0  # How many were held out whole.

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def macro_f1(self) -> float:
        """The mean F of the true classes, in which a rare class counts as much as a common one."""
        occurs = self.confusion.counts.sum(axis=1) > 0
        return float(np.array(list(self.confusion.f1.values()))[occurs].mean())

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval for the accuracy. It is approximate for cross-validation."""
        p, n, z = self.accuracy, int(self.confusion.counts.sum()), 1.959964
        centre, half = p + z * z / (2 * n), z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max(0, (centre - half) / (1 + z * z / n)), min(1, (centre + half) / (1 + z * z / n))

    def explain(self) -> Report:
        folds = len(self.accuracies)
        shares = " ".join(map(percent, self.accuracies))
        return Report(
            protocol(len(self.predictions), folds, self.groups),
            tr("Fold by fold: {shares}", shares=shares) if 1 < folds <= 20 else None,
            self.confusion.explain(),
        )

    def plot(self) -> "Figure":
        """The confusion matrix."""
        return self.confusion.plot()

    def __repr__(self) -> str:
        return f"<ClassifierScores: accuracy {self.accuracy:.4f} on {len(self.predictions):,}>"


@dataclass(frozen=True, eq=False, repr=False)
class ClassifierComparison(Explained):
    """The `scores` of each classifier, by name, on the same held-out examples."""

    scores: dict[str, ClassifierScores]

    def __getitem__(self, name: str) -> ClassifierScores:
        return self.scores[name]

    def explain(self) -> Report:
        first, best = (
            next(iter(self.scores.values())),
            max(s.accuracy for s in self.scores.values()),
        )
        rows = [
            [
                shown_name(name),
                Mark(percent(s.accuracy)) if s.accuracy == best else percent(s.accuracy),
                " – ".join(map(percent, s.interval)),
                percent(s.macro_f1),
            ]
            for name, s in self.scores.items()
        ]
        header = [tr("classifier"), tr("accuracy"), tr("95% interval"), tr("mean F")]
        return Report(
            protocol(len(first.predictions), len(first.accuracies), first.groups),
            Table(header, rows),
        )

    def plot(self) -> "Figure":
        """Each accuracy, with its interval."""
        from classicnlp.evaluation.classifiers.plots import plot_accuracies

        return plot_accuracies(
            [(shown_name(name), s.accuracy, *s.interval) for name, s in self.scores.items()]
        )

    def __repr__(self) -> str:
        return f"<ClassifierComparison of {listing(self.scores)}>"


def cross_validate(
    model: Any,
    examples: Any,
    labels: Iterable[Any] | None = None,
    *,
    groups: Iterable[Any] | None = None,
    folds: int = FOLDS,
    seed: int = 0,
) -> ClassifierScores:
    """Predict each fold with a copy of `model` trained on the others.

    `groups` names each example's source, such as its book: a group stays in one fold.
    """
    return _measure(model, plan_rounds(as_corpus(examples, labels), groups, None, folds, seed))


def evaluate_classifier(
    model: Any, examples: Any, labels: Iterable[Any] | None = None
) -> ClassifierScores:
    """Measure a model that is trained already."""
    data = as_corpus(examples, labels)
    predictions = predicted(model, data)
    known = set(np.asarray(getattr(model, "classes_", data.labels)).tolist())
    if unseen := sorted(set(data.labels) - known):
        warn(tr("No training example has the class {classes}.", classes=listing(map(repr, unseen))))
    return _scores(data.labels, predictions, np.zeros(len(data), int))


def compare_classifiers(
    models: Any,
    examples: Any,
    labels: Iterable[Any] | None = None,
    *,
    groups: Iterable[Any] | None = None,
    test: Any = None,
    folds: int = FOLDS,
    seed: int = 0,
    baselines: bool = True,
) -> ClassifierComparison:
    """One table for `models`, a list or a mapping from names, beside "majority" and "random".

    They are measured on `test`, a corpus or (examples, labels), or else by cross-validation.
    """
    data, systems = as_corpus(examples, labels), named_models(models)
    if baselines:
        systems.setdefault("majority", MajorityBaseline())
        systems.setdefault("random", RandomBaseline(seed=seed))
    rounds = plan_rounds(data, groups, test, folds, seed)
    return ClassifierComparison({name: _measure(model, rounds) for name, model in systems.items()})


def named_models(models: Any) -> dict[str, Any]:
    """One model, a list of them, or a mapping from their names, as that mapping."""
    if not isinstance(models, Mapping):
        given = [models] if hasattr(models, "fit") else check_many("models", models)
        names = [repr(model).removesuffix("()") for model in given]
        if len(set(names)) < len(names):
            names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        models = dict(zip(names, given, strict=True))
    if not models:
        raise InputError(tr("There is no classifier to evaluate. Give at least one."))
    return {str(name): model for name, model in models.items()}


def trained_copy(model: Any, train: LabelledCorpus, **options: Any) -> Any:
    """A new model with the same options, fitted on `train`. `model` is left as it is."""
    if isinstance(model, type) or not all(hasattr(model, m) for m in ("get_params", "predict")):
        raise InputError(
            tr("{model} is not a classifier. Give one such as KNN(k=3).", model=f"{model!r:.60}")
        )
    return clone(model, **options).fit(*train)


def predicted(model: Any, data: LabelledCorpus) -> list[Any]:
    return [x.item() if isinstance(x, np.generic) else x for x in model.predict(data.examples)]


def protocol(n: int, folds: int, groups: int) -> str:
    if folds == 1:
        return tr("Measured on {n} held-out {n:example|examples}.", n=n)
    how = tr("Measured on {n} examples, by cross-validation in {folds} folds.", n=n, folds=folds)
    whole = tr("Each of the {n} groups (sources) was held out whole.", n=groups)
    return f"{how} {whole}" if groups else how


def shown_name(name: str) -> str:
    return {"majority": tr("commonest class"), "random": tr("random draw")}.get(name, name)


def _measure(model: Any, rounds: Rounds) -> ClassifierScores:
    if rounds.test is not None:
        return evaluate_classifier(trained_copy(model, rounds.data), rounds.test)
    answers = []
    for f, (train, held) in enumerate(progress(rounds, tr("Folds"), len(rounds))):
        # With one seed, the random baseline would repeat the same draws in every fold.
        options = {"seed": model.seed + f} if isinstance(model, RandomBaseline) else {}
        answers.append(iter(predicted(trained_copy(model, train, **options), held)))
    predictions = [next(answers[f]) for f in rounds.fold]
    return _scores(rounds.data.labels, predictions, rounds.fold, rounds.groups)


def _scores(
    labels: list[Any], predictions: list[Any], fold: np.ndarray, groups: int = 0
) -> ClassifierScores:
    matrix = confusion(labels, predictions)
    right = np.array([guess == label for guess, label in zip(predictions, labels, strict=True)])
    accuracies = tuple((np.bincount(fold, right) / np.bincount(fold)).tolist())
    wrong = (Misclassified(i, labels[i], predictions[i]) for i in np.flatnonzero(~right).tolist())
    return ClassifierScores(matrix, predictions, accuracies, tuple(wrong), groups)
