"""The HMM aligner: neighbouring French words tend to come from neighbouring English words.

The hidden state is the English position i of the last linked word: 0 before the sentence, and
l + 1 after it. Each French word f_j either

    jumps to i′ and is drawn from e_i′:   (1 − p₀) × A[i, i′] × t(f_j | e_i′)
    or stays at i and comes from NULL:     p₀ × t(f_j | NULL)

A[i, i′] depends only on the jump i′ − i. Arrays are (m, B, l + 1), for B pairs of equal lengths.

References: Vogel, Ney and Tillmann (1996), HMM-based word alignment in statistical translation;
Och and Ney (2003) for NULL; Liang, Taskar and Klein (2006), Alignment by agreement.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np


class Expectation(NamedTuple):
    posteriors: np.ndarray  # (m, B, l + 1) P(a_j = i | f, e); column 0 is NULL.
    jumps: np.ndarray  # (l + 1, l + 2) expected number of moves from i to i′.
    log_probability: float  # Σ log P(f | e).


def forward_backward(t: np.ndarray, A: np.ndarray, p0: float) -> Expectation:
    """The E-step, from t[j, b, i] = t(f_j | e_i) and the transitions A, (l + 1, l + 2)."""
    m, B, positions = t.shape
    move, stop, ones = (1 - p0) * A[:, :-1], A[:, -1], np.ones((positions, 1), t.dtype)
    null = p0 * t[:, :, :1]

    alpha, scale = np.zeros((m + 1, B, positions), t.dtype), np.empty_like(null)
    alpha[0, :, 0] = 1
    now = alpha[0]
    for j in range(m):
        now = now.dot(move) * t[j] + now * null[j]
        scale[j] = total = now.dot(ones)
        alpha[j + 1] = now = now / total  # Rescaling prevents underflow.
    with np.errstate(invalid="ignore"):  # OpenBLAS can raise this flag on a right result.
        end = now @ stop

    t, null, back = t / scale, null / scale, move.T.copy()
    beta = np.empty_like(t)
    now = stop / end[:, None]
    for j in reversed(range(m)):
        beta[j] = now
        now = (now * t[j]).dot(back) + now * null[j]

    before, after = alpha[:m].reshape(-1, positions), (beta * t).reshape(-1, positions)
    gamma = (before @ move * after).reshape(t.shape)
    gamma[:, :, 0] = np.einsum("jbi,jbi->jb", alpha[:m], beta) * null[:, :, 0]
    jumps = np.column_stack([move * (before.T @ after), stop * (alpha[m].T @ (1 / end))])
    return Expectation(gamma, jumps, float(np.log(scale).sum() + np.log(end).sum()))


def agree(forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """A link counts as much as both directions believe in it: (m, B, l), without NULL."""
    product: np.ndarray = forward[:, :, 1:] * backward[:, :, 1:].T
    return product


def transitions(weights: np.ndarray, l: int) -> np.ndarray:
    """A, from the weights of the jumps −K … K. Longer jumps share the weight of ±K."""
    kind, sharing = jump_kinds(l, len(weights) // 2)
    A: np.ndarray = weights[kind] * sharing
    A /= A.sum(axis=1, keepdims=True)
    return A


@lru_cache(maxsize=128)
def jump_kinds(l: int, K: int) -> tuple[np.ndarray, np.ndarray]:
    """For each move i → i′: the index of its weight, and its part of that weight."""
    kind = np.clip(np.arange(l + 2) - np.arange(l + 1)[:, None], -K, K) + K
    sharing = np.ones(kind.shape)
    for far in (kind == 0, kind == 2 * K):
        sharing /= np.where(far, np.maximum(far[:, 1:].sum(axis=1, keepdims=True), 1), 1)
    sharing[:, 0] = 0  # Nothing returns to the start.
    return kind, sharing
