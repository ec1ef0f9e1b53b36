"""The linear support vector machine: the boundary that leaves the widest margin.

    minimise  ½ ‖w‖² + C Σₙ max(0, 1 − yₙ (w · xₙ + b)),  with yₙ = ±1

The solution is w = Σₙ αₙ yₙ xₙ with 0 ≤ αₙ ≤ C; the examples with αₙ > 0 are the support vectors.
The hinge has a corner, which L-BFGS cannot follow. The method of multipliers rounds it off around
the current α, minimises that smooth loss, updates α, and reaches the exact solution.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 15.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from classicnlp.classify.base import Features
from classicnlp.classify.distances import Matrix
from classicnlp.classify.linear import LinearClassifier
from classicnlp.classify.measures import Measure
from classicnlp.classify.optimise import Coordinates, minimise
from classicnlp.errors import check_integer, check_number
from classicnlp.progress import progress
from classicnlp.text import Analyzer

_ROUNDS = 40
_TOLERANCE = 1e-3  # On the margins, whose unit is 1.


def multipliers(slack: np.ndarray, alpha: np.ndarray, C: float, rho: float) -> np.ndarray:
    """The next α: up for examples inside the margin (slack > 0), down for those beyond it."""
    return np.asarray(np.clip(alpha + rho * slack, 0, C))


def svm_loss(
    w: np.ndarray, b: np.ndarray, X: Matrix, y: np.ndarray, alpha: np.ndarray, C: float, rho: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The loss with its corners rounded, less so as ρ grows, and its gradients in w and b."""
    slack = 1 - y * (X @ w + b)
    a = multipliers(slack, alpha, C, rho)
    loss = w @ w / 2 + a @ slack - (a - alpha) @ (a - alpha) / (2 * rho)
    return loss, w - X.T @ (a * y), -(a @ y)


def train_svm(
    X: Matrix, y: np.ndarray, C: float, iterations: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    """w, b and α for labels y = ±1, and whether they settled."""
    space = Coordinates(X)
    theta, alpha, rho = space.zeros(), np.zeros(len(y)), min(C, 1.0)
    for _ in range(_ROUNDS):
        loss = space.loss(partial(svm_loss, X=X, y=y, alpha=alpha, C=C, rho=rho))
        theta, steps, _ = minimise(loss, theta, iterations, _TOLERANCE * min(C, 1) / 10)
        w, b = space.weights(theta)
        alpha, before = multipliers(1 - y * (X @ w + b), alpha, C, rho), alpha
        settled = abs(alpha - before).max() / rho < _TOLERANCE
        if settled or (iterations := iterations - len(steps)) <= 0:
            break
        rho *= 2
    return w, b, alpha, bool(settled)


class LinearSVM(LinearClassifier):
    """A soft-margin linear SVM. A larger `C` forgives fewer examples inside the margin.

    With more than two classes, one machine sets each class against the rest. With two, the
    second class scores w · x + b and the first its opposite. `fit` also keeps `support_`, the
    positions of the support vectors, and `converged_`. The other options are those of
    `Classifier`.

    >>> svm = LinearSVM(C=100).fit([[1, 1], [2, 0], [2, 3]], ["-", "-", "x"])
    >>> svm.weights_[1].round(2).tolist(), svm.support_.tolist()
    ([0.4, 0.8], [0, 2])
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        iterations: int = 5000,
        features: Features = "tfidf",
        language: str = "fr",
        analyzer: Analyzer | None = None,
        rescale: str | None = None,
        measures: Sequence[Measure] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> None:
        self.C, self.iterations = C, iterations
        self.features, self.language, self.analyzer = features, language, analyzer
        self.rescale, self.measures, self.feature_names = rescale, measures, feature_names

    def _check_options(self) -> None:
        check_number("C", self.C, 1e-9, 10**9)
        check_integer("iterations", self.iterations, 1, 10**6)

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        X, K = self._rescaled(X), len(self.classes_)
        machines = [
            train_svm(X, np.where(y == c, 1.0, -1.0), self.C, self.iterations)
            for c in progress(range(K) if K > 2 else [1], "SVM")
        ]
        W, b, alpha, settled = map(np.array, zip(*machines, strict=True))
        self.weights_, self.bias_ = (W, b) if K > 2 else (np.vstack([-W, W]), np.append(-b, b))
        self.support_ = np.flatnonzero(alpha.any(axis=0))
        self._warn_unless(bool(settled.all()))
