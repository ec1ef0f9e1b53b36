"""Training: L-BFGS minimises −Σ log P(y | w) + (l2 / 2) ‖weights‖².

Most clues are rare. A rare one gets a weight only for the tags that it is seen with, which leaves
about a fifth of the F × K weights to learn. A common one can also speak against the other tags.
"""

from typing import Any

import numpy as np

from classicnlp.classify import minimise
from classicnlp.crf.likelihood import Marginals, Weights, loss_and_gradient
from classicnlp.hmm import batches
from classicnlp.progress import progress
from classicnlp.report import tr

COMMON = 10  # Occurrences that earn a clue a weight for every tag.
_TOLERANCE = 1e-4


class Objective:
    """The loss as a function of one vector θ, which holds the weights that are free to move.

    `fixed` gives start, A and stop, with NaN for a weight to learn and −∞ for a forbidden step.
    """

    def __init__(
        self,
        marginals: Marginals,
        X: Any,
        y: np.ndarray,
        lengths: np.ndarray,
        fixed: tuple[np.ndarray, np.ndarray, np.ndarray],
        l2: float,
    ) -> None:
        K = len(fixed[0])
        self.batches = list(batches(lengths, K))
        order = np.concatenate([batch.words for batch in self.batches])
        self.marginals, self.X, self.y, self.l2 = marginals, X[order], y[order], l2
        seen = X.T @ np.eye(K, dtype=X.dtype)[y]  # (F, K): each clue's count with each tag.
        learned = (seen > 0) | (seen.sum(axis=1, keepdims=True) >= COMMON)
        self.free = [np.flatnonzero(mask) for mask in (*map(np.isnan, fixed), learned)]
        self.counts = self.pack(Weights(*_step_counts(y, lengths, K), seen))
        start, A, stop = (array.copy() for array in fixed)
        self._weights = Weights(start, A, stop, np.zeros_like(seen))

    def __call__(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient."""
        weights = self.unpack(theta)
        loss, gradient = loss_and_gradient(self.marginals, weights, self.X, self.y, self.batches)
        return loss + self.l2 / 2 * (theta @ theta), self.pack(gradient) + self.l2 * theta

    def pack(self, weights: Weights) -> np.ndarray:
        return np.concatenate([a.take(at) for a, at in zip(weights, self.free, strict=True)])

    def unpack(self, theta: np.ndarray) -> Weights:
        """θ in the model's shape. The next call reuses the arrays."""
        parts = np.split(theta, np.cumsum([len(places) for places in self.free[:-1]]))
        for array, places, part in zip(self._weights, self.free, parts, strict=True):
            array.put(places, part)
        return self._weights


def _step_counts(
    y: np.ndarray, lengths: np.ndarray, K: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How often each tag starts a sentence, follows each other, and ends one."""
    framed = np.append(np.insert(y, lengths.cumsum() - lengths, K), K)  # K marks the boundaries.
    pairs = np.zeros((K + 1, K + 1))
    np.add.at(pairs, (framed[:-1], framed[1:]), 1)
    return pairs[K, :K], pairs[:K, :K], pairs[:K, K]


def train(objective: Objective, iterations: int) -> tuple[Weights, list[float], bool]:
    """The weights, the loss after each iteration, and whether the descent had settled."""
    # The loss is steep along a frequent clue's weight and flat along a rare one's. Measuring the
    # first in smaller units leaves the minimum where it is, and reaches it in far fewer steps.
    unit = (1 + objective.counts) ** -0.25
    ticks = iter(progress(range(iterations), tr("Training")))

    def loss(z: np.ndarray) -> tuple[float, np.ndarray]:
        next(ticks, None)  # An iteration nearly always takes a single evaluation.
        value, gradient = objective(unit * z)
        return value, unit * gradient

    if not len(unit):  # No transitions, and no clue ever fires.
        return objective.unpack(unit), [], True
    found = minimise(loss, np.zeros_like(unit), iterations, _TOLERANCE)
    return objective.unpack(unit * found.x), found.losses, found.converged
