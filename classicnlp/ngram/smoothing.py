"""Four estimates of P(w | h), all in one form:

    P(w | h) = own(h w) + rest(h) × P(w | h without its first word)

`own` is what the n-gram's count earns, and `rest` is the share that the history hands down. Below
the empty history lies the uniform distribution 1 / V. An unseen history hands everything down.
Each function returns the two arrays, with one entry for each node of the tree.

Reference: Chen and Goodman (1998), An empirical study of smoothing techniques for language
modeling. Katz back-off is in `katz.py`; the three-discount variant of Kneser-Ney is left out.
"""

from collections.abc import Sequence

import numpy as np

from classicnlp.ngram.counts import Ngrams

Shares = tuple[np.ndarray, np.ndarray]


def add_k(ngrams: Ngrams, order: int, k: float, V: int) -> Shares:
    """P(w | h) = (c(h w) + k) / (c(h) + k V). With k = 0 it is maximum likelihood."""
    c = np.where(ngrams.length == order, ngrams.occurrences, 0)
    total = by_history(ngrams, c)
    own = c / np.where(c > 0, total[ngrams.history] + k * V, 1)
    rest = np.divide(k * V, total + k * V, out=np.ones(len(c)), where=total > 0)
    return own, rest


def interpolation(ngrams: Ngrams, weights: Sequence[float]) -> Shares:
    """P(w | h) = Σₙ λₙ × (relative frequency at order n) + λ₀ / V, for weights λ₀, λ₁ …"""
    below = np.cumsum(weights)
    # Each order takes its part of what the longer ones left.
    part = np.append(np.divide(weights, below, out=np.ones(len(below)), where=below > 0), 0)
    c = ngrams.occurrences
    total = by_history(ngrams, c)
    own = part[ngrams.length] * c / np.maximum(total[ngrams.history], 1)
    rest = np.where(total > 0, 1 - part[ngrams.length + 1], 1)
    return own, rest


def kneser_ney(ngrams: Ngrams, order: int, d: float) -> Shares:
    """Take d from every count, and hand the savings down to counts of distinct contexts."""
    c = continuation_counts(ngrams, order)
    total = by_history(ngrams, c)
    own = np.maximum(c - d, 0) / np.maximum(total[ngrams.history], 1)
    rest = np.where(total > 0, d * by_history(ngrams, c > 0) / np.maximum(total, 1), 1)
    return own, rest


def continuation_counts(ngrams: Ngrams, order: int) -> np.ndarray:
    """Below the highest order, an n-gram counts once for each distinct word seen before it."""
    seen = (ngrams.occurrences > 0) & (ngrams.length > 1)
    distinct = np.bincount(ngrams.shorter[seen], minlength=len(seen))
    return np.where(ngrams.length == order, ngrams.occurrences, distinct)


def by_history(ngrams: Ngrams, values: np.ndarray) -> np.ndarray:
    """For each history h, the sum of `values` over its continuations h w."""
    return np.bincount(ngrams.history, values, minlength=len(values))
