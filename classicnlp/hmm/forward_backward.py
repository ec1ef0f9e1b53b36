"""The forward-backward algorithm: sums over all paths, and the expected counts that they give.

    αₜ(j) = Σᵢ αₜ₋₁(i) · a(j | i) · b(wₜ | j)       βₜ(i) = Σⱼ a(j | i) · b(wₜ₊₁ | j) · βₜ₊₁(j)
    γₜ(j) = αₜ(j) · βₜ(j) / P(w)         ξₜ(i, j) = αₜ₋₁(i) · a(j | i) · b(wₜ | j) · βₜ(j) / P(w)

The first three functions are the textbook's form, for one sentence. Their arguments are the
logarithms of `viterbi.py`, so they lose no state, however faint.

The others are the fast form, for a batch. They take plain probabilities (or a CRF's potentials),
so that each sum is a matrix product. Each column of α is divided by its total cₜ, so that nothing
underflows, and P(w) is the product of the cₜ.

Reference: Rabiner 1989, "A tutorial on hidden Markov models", section V.A.
"""

from typing import NamedTuple

import numpy as np

from classicnlp.hmm.batch import Batch

# β is unbounded for a state that α never reaches, and 0 × ∞ would be NaN.
_LARGEST = 1e150

log_sum = np.logaddexp.reduce  # Adds up probabilities given as logarithms, down each column.


class Expectations(NamedTuple):
    log_probability: float  # Of all the batch's sentences; −∞ if one is impossible.
    gamma: np.ndarray  # (K, N): P(state | sentence) at each word.
    xi: np.ndarray  # (K, K): the expected number of each transition, Σₜ ξₜ.


def log_alpha(start: np.ndarray, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """ln α, (K, T): all the paths from the start to each cell."""
    K, T = B.shape
    alpha = np.empty((K, T))
    alpha[:, 0] = start + B[:, 0]
    for t in range(1, T):
        alpha[:, t] = log_sum(alpha[:, t - 1, None] + A) + B[:, t]
    return alpha


def log_beta(A: np.ndarray, B: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """ln β, (K, T): all the paths from each cell to the end."""
    K, T = B.shape
    beta = np.empty((K, T))
    beta[:, -1] = stop
    for t in range(T - 1, 0, -1):
        beta[:, t - 1] = log_sum(A + B[:, t] + beta[:, t], axis=1)
    return beta


def gamma_and_xi(start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray) -> Expectations:
    """The share of P(w) that goes through each cell, γ, and through each transition, ξ."""
    alpha, beta = log_alpha(start, A, B), log_beta(A, B, stop)
    log_p = log_sum(alpha[:, -1] + stop)
    gamma = np.exp(alpha + beta - log_p)
    xi = np.zeros_like(A)
    for t in range(1, B.shape[1]):
        xi += np.exp(alpha[:, t - 1, None] + A + B[:, t] + beta[:, t] - log_p)
    return Expectations(float(log_p), gamma, xi)


def forward(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, batch: Batch
) -> tuple[np.ndarray, np.ndarray]:
    """The scaled α, (K, N), and the scales c, (N,)."""
    alpha, c, ones = np.empty_like(B), np.empty_like(B[0]), np.ones_like(B[:, 0])
    alpha[:, batch.first] = start[:, None]
    for before, now in [(None, batch.first), *batch.steps]:
        column = alpha[:, now]
        if before:
            np.matmul(A.T, alpha[:, before], out=column)  # Σᵢ αₜ₋₁(i) · a(j | i)
        column *= B[:, now]
        c[now] = total = ones @ column
        column *= 1 / total
    return alpha, c


def backward(A: np.ndarray, B: np.ndarray, batch: Batch) -> np.ndarray:
    """The scaled β, (K, N), given a B already divided by the scales."""
    beta = np.empty_like(B)
    beta[:, batch.last] = 1
    for before, now in reversed(batch.steps):
        column = np.matmul(A, B[:, now] * beta[:, now], out=beta[:, before])
        np.minimum(column, _LARGEST, out=column)
    return beta


def expectations(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray, batch: Batch
) -> Expectations:
    """`gamma_and_xi` for a batch. Each `out=` reuses an array that is no longer needed."""
    emitted = B.copy(order="K")
    emitted[:, batch.last] *= stop[:, None]  # Stopping is one more factor of the last word.
    with np.errstate(all="ignore"):  # An impossible sentence has a scale of 0.
        alpha, c = forward(start, A, emitted, batch)
        scaled = np.multiply(emitted, 1 / c, out=emitted)
        beta = backward(A, scaled, batch)
        onward = np.multiply(scaled, beta, out=scaled)  # b(wₜ | j) · βₜ(j)
        xi = A * sum(alpha[:, before] @ onward[:, now].T for before, now in batch.steps)
        gamma = np.multiply(alpha, beta, out=beta)
        log_p = float(np.log(c).sum(dtype=float)) if (c > 0).all() else -np.inf
    return Expectations(log_p, gamma, xi)
