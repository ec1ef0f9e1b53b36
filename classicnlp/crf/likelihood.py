"""A linear-chain conditional random field: its likelihood, and the gradient of that.

    score(y, w) = start(y₁) + Σₜ A(yₜ₋₁, yₜ) + Σₜ Σ_f x_f(w, t) · W(f, yₜ) + stop(y_T)
    P(y | w) = exp score(y, w) / Z(w)            Z(w) = Σ_y′ exp score(y′, w)

These are an HMM's log-probabilities set free: any real numbers, and clues x_f that may look at
the whole sentence. So the HMM's Viterbi finds the best y, and its forward-backward gives Z.
For each weight, the derivative of −log P is the count that the model expects less the true count.

    X : (N, F) sparse, 1 where a clue fires     W : (F, K)     B = (X W)ᵀ : (K, N)

Reference: Lafferty, McCallum and Pereira 2001, "Conditional random fields".
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from classicnlp.hmm import Batch
from classicnlp.hmm.forward_backward import Expectations, expectations


class Weights(NamedTuple):
    """A model's weights, or anything of their shape, such as a gradient."""

    start: np.ndarray  # (K,)
    A: np.ndarray  # (K, K), from row to column; −∞ forbids a transition.
    stop: np.ndarray  # (K,)
    W: np.ndarray  # (F, K)


Marginals: TypeAlias = Callable[[Weights, np.ndarray, Batch], Expectations]


def crf_marginals(weights: Weights, B: np.ndarray, batch: Batch) -> Expectations:
    """log Z, the probability γ of each tag at each word, and each transition's expected count."""
    start, A, stop = np.exp(weights.start), np.exp(weights.A), np.exp(weights.stop)
    peak = B.max(axis=0)  # Taken out of each column, so that exp cannot overflow.
    log_Z, gamma, xi = expectations(start, A, np.exp(B - peak), stop, batch)
    return Expectations(log_Z + peak.sum(), gamma, xi)


def maxent_marginals(weights: Weights, B: np.ndarray, batch: Batch) -> Expectations:
    """The same with no transitions: Z is a product over words, and γ is each word's softmax."""
    peak = B.max(axis=0)
    potentials = np.exp(B - peak)
    Z = potentials.sum(axis=0)
    return Expectations((np.log(Z) + peak).sum(), potentials / Z, np.zeros_like(weights.A))


def loss_and_gradient(
    marginals: Marginals, weights: Weights, X: Any, y: np.ndarray, batches: Sequence[Batch]
) -> tuple[float, Weights]:
    """−Σ log P(y | w) and its gradient. X and the true tags y, (N,), are in the batches' order."""
    start, A, stop, W = weights
    scores = X @ W
    excess = np.empty_like(scores)  # At each word, the expected count of each tag less the true.
    loss, d_start, d_A, d_stop = 0.0, np.zeros_like(start), np.zeros_like(A), np.zeros_like(stop)
    end = 0
    for batch in batches:
        rows = slice(end, end := end + len(batch.words))
        B, true = scores[rows].T.astype(float, order="C"), y[rows]
        log_Z, gamma, xi = marginals(weights, B, batch)
        cells, steps = (true, np.arange(len(true))), (true[batch.previous], true[batch.rest])
        ends = start[true[batch.first]].sum() + stop[true[batch.last]].sum()
        loss += log_Z - (B[cells].sum() + A[steps].sum() + ends)
        gamma[cells] -= 1
        xi -= np.bincount(np.ravel_multi_index(steps, A.shape), minlength=A.size).reshape(A.shape)
        d_start += gamma[:, batch.first].sum(axis=1)
        d_stop += gamma[:, batch.last].sum(axis=1)
        d_A += xi
        excess[rows] = gamma.T
    return loss, Weights(d_start, d_A, d_stop, X.T @ excess)
