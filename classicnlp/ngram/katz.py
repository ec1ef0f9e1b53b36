"""Katz back-off: a seen n-gram keeps its discounted count, and only unseen ones go down an order.

    P(w | h) = d_c × c(h w) / c(h)     if h w was seen c times
             = α(h) × P(w | h′)        if not; α(h) spreads what the discounts freed

    d_c = (c* / c − μ) / (1 − μ)   up to c = k, with Good-Turing's c*
    μ = (k + 1) N(k + 1) / N(1)

Choices that the paper leaves open: k is the largest up to 5 that gives discounts from 0 to 1, and
a corpus too small for any takes a fixed amount from each count. A history that would free nothing
counts once more, and one followed by every word keeps all.

Reference: Katz (1987), Estimation of probabilities from sparse data.
"""

from collections import Counter

import numpy as np

from classicnlp.ngram.counts import Ngrams
from classicnlp.ngram.smoothing import Shares, by_history
from classicnlp.ngram.unseen import adjusted_count

_LARGEST_DISCOUNTED = 5


def discounts(N: Counter[int]) -> dict[int, float]:
    """d_c for each count that is discounted, from the counts of counts. Empty if too few."""
    for k in range(_LARGEST_DISCOUNTED, 1, -1):
        if all(N[c] for c in range(1, k + 2)) and (mu := (k + 1) * N[k + 1] / N[1]) < 1:
            d = {c: (adjusted_count(c, N) / c - mu) / (1 - mu) for c in range(1, k + 1)}
            if all(0 < share <= 1 for share in d.values()):
                return d
    return {}


def counts_of_counts(ngrams: Ngrams, n: int) -> Counter[int]:
    """N(c): how many n-grams were seen c times."""
    return Counter(ngrams.occurrences[(ngrams.length == n) & (ngrams.occurrences > 0)].tolist())


def katz(ngrams: Ngrams, order: int, V: int, fixed: float) -> Shares:
    """P(w | h) for each seen n-gram, and α for each history, from the unigrams up."""
    c, h = ngrams.occurrences, ngrams.history
    total, followers = by_history(ngrams, c), by_history(ngrams, c > 0)
    p, alpha = np.zeros(len(c)), np.ones(len(c))
    for n in range(1, order + 1):
        seen = (ngrams.length == n) & (c > 0)
        d = discounts(counts_of_counts(ngrams, n))
        kept = c * np.select([c == r for r in d], list(d.values()), 1) if d else c - fixed
        kept = np.where(seen, np.where(followers[h] == V, c, kept), 0)
        frees_nothing = (by_history(ngrams, kept) == total) & (followers < V)
        p[seen] = kept[seen] / (total + frees_nothing)[h[seen]]

        freed = 1 - by_history(ngrams, p * seen)
        left_below = 1 - by_history(ngrams, seen * (p[ngrams.shorter] if n > 1 else 1 / V))
        open_to_more = (ngrams.length == n - 1) & (followers > 0) & (followers < V)
        alpha[open_to_more] = freed[open_to_more] / left_below[open_to_more]
    return p, alpha
