"""Classifiers that never look at the example: the scores that a real one has to beat."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.corpus import as_examples, as_labelled, count_examples
from classicnlp.errors import check_integer
from classicnlp.estimator import Estimator
from classicnlp.evaluation.confusion import confusion
from classicnlp.report import Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _Baseline(Estimator):
    def fit(self, examples: Any, labels: Iterable[Any]) -> Self:
        """Count the classes."""
        sizes = Counter(as_labelled(examples, labels).labels)
        self.classes_ = np.array(sorted(sizes))
        self.shares_ = np.array([sizes[label] for label in sorted(sizes)]) / sizes.total()
        return self

    def predict(self, examples: Any) -> list[Any]:
        """A class for each example."""
        self._check_fitted()
        n = count_examples(as_examples(examples, "predict"))
        return list(self.classes_[self._choose(n)].tolist())

    def score(self, examples: Any, labels: Iterable[Any]) -> float:
        """The share of these examples that get their true class."""
        return confusion(labels, self.predict(examples)).accuracy

    def explain(self) -> Report:
        self._check_fitted()
        rows = [[name, percent(share)] for name, share in self._shares().items()]
        return Report(self._rule(), Table([tr("class"), tr("share")], rows))

    def plot(self) -> "Figure":
        """The classes' shares."""
        from classicnlp.evaluation.plots import plot_shares

        self._check_fitted()
        return plot_shares(self._shares(), tr("share"))

    def _shares(self) -> dict[str, float]:
        return dict(zip(map(str, self.classes_), self.shares_.tolist(), strict=True))

    def _choose(self, n: int) -> np.ndarray:
        raise NotImplementedError

    def _rule(self) -> str:
        raise NotImplementedError


class MajorityBaseline(_Baseline):
    """Always the commonest class; of several, the first in alphabetical order.

    >>> MajorityBaseline().fit(["x", "y", "z"], ["b", "a", "b"]).predict(["y"])
    ['b']
    """

    def _choose(self, n: int) -> np.ndarray:
        return np.full(n, self.shares_.argmax())

    def _rule(self) -> str:
        return tr("It always answers the commonest class.")


class RandomBaseline(_Baseline):
    """A class drawn at random, as often as it occurs in training."""

    def __init__(self, *, seed: int = 0) -> None:
        self.seed = seed

    def _choose(self, n: int) -> np.ndarray:
        rng = np.random.default_rng(check_integer("seed", self.seed))
        return rng.choice(len(self.classes_), n, p=self.shares_)

    def _rule(self) -> str:
        return tr("It draws a class at random, in these proportions.")
