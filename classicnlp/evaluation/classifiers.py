"""Measuring classifiers on examples that they have not seen.

A model here is anything with `get_params`, `fit` and `predict`. Each round trains a fresh copy on
the training part alone, so no word, idf or scale leaks from the held-out examples.
"""

import copy
import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.corpus import LabelledCorpus, as_labelled
from classicnlp.errors import InputError, ModelWarning, check_many, listing
from classicnlp.evaluation.class_baselines import MajorityBaseline, RandomBaseline
from classicnlp.evaluation.confusion import Confusion, confusion
from classicnlp.evaluation.splits import Round, rounds, stratified_folds
from classicnlp.progress import progress
from classicnlp.report import Explained, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class ClassifierScores(Explained):
    """`predictions` for the held-out examples, in their order, and each fold's `accuracies`."""

    confusion: Confusion
    predictions: list[Any]
    accuracies: tuple[float, ...]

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
            protocol(len(self.predictions), folds),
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
        return Report(protocol(len(first.predictions), len(first.accuracies)), Table(header, rows))

    def plot(self) -> "Figure":
        """Each accuracy, with its interval."""
        from classicnlp.evaluation.classifier_plots import plot_accuracies

        return plot_accuracies(
            [(shown_name(name), s.accuracy, *s.interval) for name, s in self.scores.items()]
        )

    def __repr__(self) -> str:
        return f"<ClassifierComparison of {listing(self.scores)}>"


def cross_validate(
    model: Any, examples: Any, labels: Iterable[Any], *, folds: int = 5, seed: int = 0
) -> ClassifierScores:
    """Predict each fold with a copy of `model` trained on the others."""
    return _scores(model, as_labelled(examples, labels), None, folds, seed)


def evaluate_classifier(model: Any, examples: Any, labels: Iterable[Any]) -> ClassifierScores:
    """Measure a model that is trained already."""
    data = as_labelled(examples, labels)
    predictions = predicted(model, data)
    known = set(np.asarray(getattr(model, "classes_", data.labels)).tolist())
    if unseen := sorted(set(data.labels) - known):
        message = f"No training example has the class {listing(map(repr, unseen))}."
        warnings.warn(message, ModelWarning, stacklevel=2)
    matrix = confusion(data.labels, predictions)
    return ClassifierScores(matrix, predictions, (matrix.accuracy,))


def compare_classifiers(
    models: Any,
    examples: Any,
    labels: Iterable[Any],
    *,
    test: Any = None,
    folds: int = 5,
    seed: int = 0,
    baselines: bool = True,
) -> ClassifierComparison:
    """One table for `models`, a list or a mapping from names, beside "majority" and "random".

    They are measured on `test`, a corpus or (examples, labels), or else by cross-validation.
    """
    data, systems = as_labelled(examples, labels), named_models(models)
    if baselines:
        systems.setdefault("majority", MajorityBaseline())
        systems.setdefault("random", RandomBaseline(seed=seed))
    return ClassifierComparison(
        {name: _scores(model, data, test, folds, seed) for name, model in systems.items()}
    )


def named_models(models: Any) -> dict[str, Any]:
    """One model, a list of them, or a mapping from their names, as that mapping."""
    if not isinstance(models, Mapping):
        given = [models] if hasattr(models, "fit") else check_many("models", models)
        names = [repr(model).removesuffix("()") for model in given]
        if len(set(names)) < len(names):
            names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        models = dict(zip(names, given, strict=True))
    if not models:
        raise InputError("There is no classifier to evaluate. Give at least one.")
    return {str(name): model for name, model in models.items()}


def trained_copy(model: Any, train: LabelledCorpus, **options: Any) -> Any:
    """A new model with the same options, fitted on `train`. `model` is left as it is."""
    if isinstance(model, type) or not all(hasattr(model, m) for m in ("get_params", "predict")):
        raise InputError(f"{model!r:.60} is not a classifier. Give one such as KNN(k=3).")
    same = copy.deepcopy(model.get_params(deep=False))
    return type(model)(**same | options).fit(*train)


def predicted(model: Any, data: LabelledCorpus) -> list[Any]:
    return [x.item() if isinstance(x, np.generic) else x for x in model.predict(data.examples)]


def protocol(n: int, folds: int) -> str:
    if folds == 1:
        return tr("Measured on {n} held-out {n:example|examples}.", n=n)
    return tr("Measured on {n} examples, by cross-validation in {folds} folds.", n=n, folds=folds)


def shown_name(name: str) -> str:
    return {"majority": tr("commonest class"), "random": tr("random draw")}.get(name, name)


def _scores(model: Any, data: LabelledCorpus, test: Any, folds: int, seed: int) -> ClassifierScores:
    parts: Iterable[Round] = rounds(data, test, folds, seed)
    if test is not None:
        ((train, held),) = parts
        return evaluate_classifier(trained_copy(model, train), *held)
    fold = stratified_folds(data.labels, folds, seed)
    answers = []
    for f, (train, held) in enumerate(progress(parts, tr("Folds"), folds)):
        # With one seed, the random baseline would repeat the same draws in every fold.
        options = {"seed": model.seed + f} if isinstance(model, RandomBaseline) else {}
        answers.append(iter(predicted(trained_copy(model, train, **options), held)))
    predictions = [next(answers[f]) for f in fold]
    right = [guess == label for guess, label in zip(predictions, data.labels, strict=True)]
    accuracies = tuple((np.bincount(fold, right) / np.bincount(fold)).tolist())
    return ClassifierScores(confusion(data.labels, predictions), predictions, accuracies)
