"""The Viterbi algorithm: the best of K^T paths in K² T steps.

    δ₁(j) = π(j) · b(w₁ | j)          δₜ(j) = maxᵢ δₜ₋₁(i) · a(j | i) · b(wₜ | j)

Everything here is a logarithm, so products are sums and nothing underflows. As on the board, a
trellis has one row per state and one column per word.

    start, stop : (K,)    A : (K, K), from row to column    B : (K, T), b(word | state)

`best_path` is the textbook's form, for one sentence. `viterbi` and `backtrack` are the fast one:
they advance all the N words of a `Batch` of sentences together.

Reference: Rabiner 1989, "A tutorial on hidden Markov models".
"""

import numpy as np

from classicnlp.hmm.batch import Batch

TIE = 1e-10  # Equal products differ by rounding when their factors come in another order.


def best_path(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray
) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """δ, the back-pointers ψ, and the best state for each word of one sentence."""
    K, T = B.shape
    delta, psi = np.empty((K, T)), np.full((K, T), -1)
    delta[:, 0] = start + B[:, 0]
    for t in range(1, T):
        arrivals = delta[:, t - 1, None] + A  # From i (a row) to j (a column).
        delta[:, t] = arrivals.max(axis=0) + B[:, t]
        psi[:, t] = first_best(arrivals)

    path = [int(first_best(delta[:, -1] + stop))]
    for t in range(T - 1, 0, -1):  # The walk back.
        path.append(int(psi[path[-1], t]))
    return delta, psi, path[::-1]


def first_best(scores: np.ndarray) -> np.ndarray:
    """The row of each column's maximum. A tie goes to the first row."""
    best: np.ndarray = (scores >= scores.max(axis=0) - TIE).argmax(axis=0)
    return best


def viterbi(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, batch: Batch, combine: np.ufunc = np.maximum
) -> np.ndarray:
    """δ, of shape (K, N). With `np.logaddexp` for the maximum, it is the forward algorithm's α."""
    delta = np.empty_like(B, order="C")  # B may be a transpose, but each step works along rows.
    delta[:, batch.first] = start[:, None] + B[:, batch.first]
    for before, now in batch.steps:
        arrivals = delta[:, None, before] + A[:, :, None]  # From i, to j, in each sentence.
        delta[:, now] = combine.reduce(arrivals, axis=0) + B[:, now]
    return delta


def backtrack(delta: np.ndarray, A: np.ndarray, stop: np.ndarray, batch: Batch) -> np.ndarray:
    """The best state for each word, (N,). Only the back-pointers on the path are worked out."""
    path = np.empty(delta.shape[1], dtype=np.intp)
    path[batch.last] = first_best(delta[:, batch.last] + stop[:, None])
    for before, now in reversed(batch.steps):
        path[before] = first_best(delta[:, before] + A.take(path[now], axis=1))
    return path


def greedy(start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray) -> list[int]:
    """Choose each word's state from the previous choice alone, and never look back."""
    path: list[int] = []
    for t in range(B.shape[1]):
        scores = (A[path[-1]] if path else start) + B[:, t]
        path.append(int(first_best(scores + stop if t == B.shape[1] - 1 else scores)))
    return path


def n_best(
    start: np.ndarray, A: np.ndarray, B: np.ndarray, stop: np.ndarray, n: int
) -> list[list[int]]:
    """The n best paths of one sentence, best first: each cell keeps its n best arrivals."""
    K, T = B.shape
    delta = (start + B[:, 0])[:, None]  # (state, rank)
    pointers = []
    for t in range(1, T):
        ranks = delta.shape[1]
        arrivals = (delta[None] + A.T[:, :, None]).reshape(K, -1)  # To j, from (i, rank).
        kept = _ranking(arrivals)[:, :n]
        pointers.append(np.divmod(kept, ranks))
        delta = np.take_along_axis(arrivals, kept, axis=1) + B[:, t, None]
    final = (delta + stop[:, None]).ravel()
    ends = _ranking(final)[:n]
    state, rank = np.divmod(ends[np.isfinite(final[ends])], delta.shape[1])
    states = [state]
    for from_state, from_rank in reversed(pointers):
        state, rank = from_state[state, rank], from_rank[state, rank]
        states.append(state)
    paths: list[list[int]] = np.transpose(states[::-1]).tolist()
    return paths


def _ranking(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-np.round(scores / TIE), axis=-1, kind="stable")
