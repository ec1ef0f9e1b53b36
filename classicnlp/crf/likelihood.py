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

from classicnlp.hmm.batch import Batch
from classicnlp.hmm.forward_backward import Expectations, expectations


class Weights(NamedTuple):
    """A model's weights, or anything of their shape: counts, a gradient."""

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


def expected_counts(
    marginals: Marginals, weights: Weights, X: Any, batches: Sequence[Batch]
) -> tuple[float, Weights]:
    """Σ log Z over a corpus, and its gradient: how often the model expects each weight to count."""
    scores = X @ weights.W
    gamma = np.empty_like(scores)
    log_Z, xi = 0.0, np.zeros_like(weights.A)
    for batch in batches:
        found = marginals(weights, scores[batch.words].T.copy(), batch)
        log_Z += found.log_probability
        xi += found.xi
        gamma[batch.words] = found.gamma.T
    return log_Z, _counts(X, gamma, xi, batches)


def observed_counts(X: Any, y: np.ndarray, K: int, batches: Sequence[Batch]) -> Weights:
    """How often each weight counts in the true tags y, (N,). Their score is weights · counts."""
    xi = np.zeros((K, K))
    for batch in batches:
        tags = y[batch.words]
        np.add.at(xi, (tags[batch.previous], tags[batch.rest]), 1)
    return _counts(X, np.eye(K)[y], xi, batches)


def _counts(X: Any, gamma: np.ndarray, xi: np.ndarray, batches: Sequence[Batch]) -> Weights:
    first = np.concatenate([batch.words[batch.first] for batch in batches])
    last = np.concatenate([batch.words[batch.last] for batch in batches])
    return Weights(gamma[first].sum(axis=0), xi, gamma[last].sum(axis=0), X.T @ gamma)
