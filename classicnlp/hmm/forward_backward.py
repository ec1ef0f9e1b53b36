"""The forward-backward algorithm, scaled: the expected counts that training needs.

    αₜ(j) = Σᵢ αₜ₋₁(i) · a(j | i) · b(wₜ | j)       βₜ(i) = Σⱼ a(j | i) · b(wₜ₊₁ | j) · βₜ₊₁(j)

Each sum is a matrix product. Each column of α is divided by its total cₜ, so that nothing
underflows, and P(w) is the product of the cₜ. Shapes are as in `viterbi.py`, but these are plain
probabilities (or a CRF's potentials), not logarithms.

Reference: Rabiner 1989, "A tutorial on hidden Markov models", section V.A.
"""

from typing import NamedTuple

import numpy as np

from classicnlp.hmm.batch import Batch

# β is unbounded for a state that α never reaches, and 0 × ∞ would be NaN.
_LARGEST = 1e150


class Expectations(NamedTuple):
    log_probability: float  # Of all the batch's sentences; −∞ if one is impossible.
    gamma: np.ndarray  # (K, N): P(state | sentence) at each word.
    xi: np.ndarray  # (K, K): the expected number of each transition.


def forward(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, batch: Batch
) -> tuple[np.ndarray, np.ndarray]:
    """The scaled α, (K, N), and the scales c, (N,)."""
    alpha, c = np.empty_like(B), np.empty_like(B[0])
    for before, now in [(None, batch.first), *batch.steps]:
        column = (A.T @ alpha[:, before] if before else start[:, None]) * B[:, now]
        c[now] = column.sum(axis=0)
        np.multiply(column, 1 / c[now], out=alpha[:, now])
    return alpha, c


def backward(A: np.ndarray, B: np.ndarray, batch: Batch) -> np.ndarray:
    """The scaled β, (K, N), given a B already divided by the scales."""
    beta = np.empty_like(B)
    beta[:, batch.last] = 1
    for before, now in reversed(batch.steps):
        np.minimum(A @ (B[:, now] * beta[:, now]), _LARGEST, out=beta[:, before])
    return beta


def expectations(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray, batch: Batch
) -> Expectations:
    """The E step: how often each state and each transition is used, on average over all paths."""
    B = B.copy()
    B[:, batch.last] *= stop[:, None]  # Stopping is one more factor of the last word.
    with np.errstate(all="ignore"):  # An impossible sentence has a scale of 0.
        alpha, c = forward(start, A, B, batch)
        B *= 1 / c
        beta = backward(A, B, batch)
        B *= beta
        xi = A * sum(alpha[:, before] @ B[:, now].T for before, now in batch.steps)
        log_probability = float(np.log(c).sum(dtype=float)) if (c > 0).all() else -np.inf
        return Expectations(log_probability, np.multiply(alpha, beta, out=beta), xi)
