"""The linear support vector machine: the boundary that leaves the widest margin.

    minimise  ½ ‖w‖² + C Σₙ max(0, 1 − yₙ (w · xₙ + b)),  with yₙ = ±1

The solution is w = Σₙ αₙ yₙ xₙ with 0 ≤ αₙ ≤ C; the examples with αₙ > 0 are the support vectors.
The hinge has a corner, which Newton's method cannot follow. The method of multipliers rounds it off
around the current α, minimises that smooth loss, updates α, and reaches the exact solution.

Below, θ is w followed by b, and row n of Z is yₙ (xₙ, 1), so that the margins are Z θ.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 15.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import brentq
from scipy.sparse.linalg import LinearOperator, cg

from classicnlp.classify.base import Features
from classicnlp.classify.distances import Matrix, dense, is_sparse
from classicnlp.classify.inputs.measures import Measure
from classicnlp.classify.linear import LinearClassifier
from classicnlp.classify.views.scores import SCORE
from classicnlp.errors import check_integer, check_number
from classicnlp.progress import progress
from classicnlp.report import Formula, Report, tr
from classicnlp.text import Analyzer

_TOLERANCE = 1e-5  # As a share of the loss.
_MARGIN = 1 + 1e-7  # Aiming at 1 would leave rounding errors inside it, for a large C to magnify.
_MOST_RHO = 1e18
_FEW_FEATURES = 500  # Up to here, Newton's equations are solved exactly.
_CG_STEPS = 1000


def multipliers(slack: np.ndarray, alpha: np.ndarray, C: float, rho: float) -> np.ndarray:
    """The next α: up for examples inside the margin (slack > 0), down for those beyond it."""
    return np.asarray(np.clip(alpha + rho * slack, 0, C))


def train_svm(Z: Matrix, C: float, iterations: int) -> tuple[np.ndarray, np.ndarray, bool]:
    """θ and α, and whether they settled. A larger ρ rounds the corners less."""
    theta, alpha, rho = np.zeros(Z.shape[1]), np.zeros(Z.shape[0]), min(C, 1.0)
    slack = _MARGIN - Z @ theta
    for _ in range(iterations):
        step, gain = newton_step(Z, theta, slack, alpha, C, rho)
        theta += step
        slack = _MARGIN - Z @ theta
        new = multipliers(slack, alpha, C, rho)
        hinge = C * np.maximum(0, slack + 1 - _MARGIN)
        loss = theta[:-1] @ theta[:-1] / 2 + hinge.sum()
        gap = abs(hinge - new * (slack + 1 - _MARGIN)).sum()  # 0 when α and the margins agree.
        if gap <= _TOLERANCE * loss and gain <= _TOLERANCE * loss / 1000:
            return theta, new, True
        if gain <= max((new - alpha) @ (new - alpha) / rho / 100, 1e-12 * loss):
            alpha, rho = new, min(3 * rho, _MOST_RHO)  # This smooth loss has little more to give.
    return theta, multipliers(slack, alpha, C, rho), False


def newton_step(
    Z: Matrix, theta: np.ndarray, slack: np.ndarray, alpha: np.ndarray, C: float, rho: float
) -> tuple[np.ndarray, float]:
    """A step down the smooth loss, and about twice what there was to gain."""
    a, w = multipliers(slack, alpha, C, rho), np.append(theta[:-1], 0)
    gradient = w - Z.T @ a
    # Only the examples at a rounded corner bend the loss, and they are few.
    direction, missed = _solve(Z[(a > 0) & (a < C)], rho, -gradient)
    moves, start, bend = Z @ direction, w @ direction, direction[:-1] @ direction[:-1]

    def slope(t: float) -> float:
        return float(start + t * bend - multipliers(slack - t * moves, alpha, C, rho) @ moves)

    if (descent := -slope(0)) <= 0:
        return 0 * direction, missed
    far = 1.0
    while slope(far) < 0:
        far *= 2
    length = brentq(slope, 0, far, xtol=1e-300, rtol=1e-6, disp=False)
    return length * direction, max(length, 1) * descent + missed


def _solve(corners: Matrix, rho: float, target: np.ndarray) -> tuple[np.ndarray, float]:
    """x with (I + ρ cornersᵀ corners) x = target, and how much x · target may fall short."""
    n, columns = len(target), corners.T
    ridge = np.append(np.ones(n - 1), 0 if corners.shape[0] else rho)  # b has no penalty.
    if n <= _FEW_FEATURES:
        hessian = np.diag(ridge) + rho * dense(columns @ corners)
        size = np.sqrt(hessian.diagonal())  # Grams beside kilograms would otherwise cost digits.
        scaled = hessian / np.outer(size, size) + 1e-14 * np.eye(n)
        return np.linalg.solve(scaled, target / size) / size, 0.0
    H = LinearOperator((n, n), lambda x: ridge * x + rho * (columns @ (corners @ x)), dtype=float)
    x = cg(H, target, rtol=0.1, maxiter=_CG_STEPS)[0]
    # The largest measures hide the others from a relative test, so an absolute one follows.
    x = cg(H, target, x, rtol=1e-12, atol=abs(x @ target) ** 0.5, maxiter=_CG_STEPS)[0]
    return x, float(((target - H @ x) ** 2).sum())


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
        # Centring measures such as years changes the path, and not the minimum.
        centre = np.zeros(X.shape[1]) if is_sparse(X) else X.mean(axis=0)
        ones: Matrix = np.ones((len(y), 1))
        rows = sparse.hstack([X, ones], "csr") if is_sparse(X) else np.hstack([X - centre, ones])
        machines = [
            train_svm(sparse.diags_array(np.where(y == c, 1, -1.0)) @ rows, self.C, self.iterations)
            for c in progress(range(K) if K > 2 else [1], "SVM")
        ]
        theta, alpha, settled = map(np.array, zip(*machines, strict=True))
        W, b = theta[:, :-1], theta[:, -1] - theta[:, :-1] @ centre
        self.weights_, self.bias_ = (W, b) if K > 2 else (np.vstack([-W, W]), np.append(-b, b))
        self.support_ = np.flatnonzero(alpha.any(axis=0))
        self._warn_unless(bool(settled.all()))

    def _method(self) -> Report:
        return Report(tr("Linear SVM: the highest score wins."), Formula(SCORE))

    def _summary(self) -> Report:
        return Report(super()._summary(), tr("Support vectors: {n}.", n=len(self.support_)))

    def _margin(self) -> np.ndarray | None:
        return np.append(self.weights_[1], self.bias_[1]) if len(self.classes_) == 2 else None
