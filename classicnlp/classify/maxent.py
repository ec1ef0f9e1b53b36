"""Maximum entropy, or logistic regression: weights that make the true classes likely.

    P(c | x) = exp(W[c] · x + b[c]) / Z(x)
    loss     = − Σₙ ln P(yₙ | xₙ) + λ/2 ‖W‖²

The gradient is what the model expects less what was observed, so at the minimum the two agree,
up to the penalty. X is examples by features, and Y examples by classes, with one 1 in each row.

Reference: Berger, Della Pietra and Della Pietra (1996), A Maximum Entropy Approach to Natural
Language Processing.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from classicnlp.classify.base import Features
from classicnlp.classify.distances import Matrix
from classicnlp.classify.inputs.measures import Measure
from classicnlp.classify.linear import ProbabilisticClassifier
from classicnlp.classify.optimise import Coordinates, minimise
from classicnlp.classify.views.scores import SCORE
from classicnlp.errors import check_integer, check_number
from classicnlp.report import Formula, Report, tr
from classicnlp.text import Analyzer


def maxent_loss(
    W: np.ndarray, b: np.ndarray, X: Matrix, Y: np.ndarray, l2: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The loss, and its gradients in W (classes × features) and in b (classes)."""
    log_P = log_softmax(X @ W.T + b, axis=1)
    surplus = np.exp(log_P) - Y  # Expected less observed, examples × classes.
    loss = -(Y * log_P).sum() + l2 / 2 * (W * W).sum()
    return loss, (X.T @ surplus).T + l2 * W, surplus.sum(axis=0)


class MaxEnt(ProbabilisticClassifier):
    """Multinomial logistic regression, trained by L-BFGS. `l2` is the penalty λ.

    `fit` also keeps `losses_`, one for each iteration, and `converged_`. The other options are
    those of `Classifier`.

    >>> MaxEnt().fit(["gros lot gratuit", "à ce soir"], ["spam", "normal"]).predict(["un lot"])
    ['spam']
    """

    def __init__(
        self,
        *,
        l2: float = 0.01,
        iterations: int = 1000,
        features: Features = "tfidf",
        language: str = "fr",
        analyzer: Analyzer | None = None,
        rescale: str | None = None,
        measures: Sequence[Measure] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> None:
        self.l2, self.iterations = l2, iterations
        self.features, self.language, self.analyzer = features, language, analyzer
        self.rescale, self.measures, self.feature_names = rescale, measures, feature_names

    def _check_options(self) -> None:
        check_number("l2", self.l2, 0, 10**9)
        check_integer("iterations", self.iterations, 1, 10**6)

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        X, K = self._rescaled(X), len(self.classes_)
        Y, space = (y[:, None] == np.arange(K)) * 1.0, Coordinates(X)
        loss = space.loss(lambda W, b: maxent_loss(W, b, X, Y, self.l2))
        found = minimise(loss, space.zeros(K), self.iterations, tolerance=1e-7 * len(y))
        self.weights_, self.bias_ = space.weights(found.x)
        self.losses_ = found.losses
        self._warn_unless(found.converged)

    def _method(self) -> Report:
        softmax = Formula("P(c | x) = exp score(c) / Σ_{k} exp score(k)")
        return Report(tr("Maximum entropy: the highest score wins."), Formula(SCORE), softmax)
