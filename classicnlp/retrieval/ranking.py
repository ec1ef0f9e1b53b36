"""Ranked retrieval: score the documents term by term, then keep the k best.

    score(q, d) = Σₜ q[t] × w[d, t]

An inverted index stores w by column, so a query reads only its own terms' postings. With unit
TF-IDF vectors the sum is a cosine. BM25 changes only w: a repeated term counts less and less
(k1), and a long document is discounted (b).

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, figure 6.14 and
section 11.4.3.
"""

from collections.abc import Callable

import numpy as np

from classicnlp.vectors.weighting import Sparse, per_entry, with_values

SCORE_DECIMALS = 12  # Scores that differ only by rounding error are a tie.
_STRIDE = 16

BM25_IDF: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "textbook": lambda df, N: np.log(N / df),
    "lucene": lambda df, N: np.log(1 + (N - df + 0.5) / (df + 0.5)),
}


def accumulate(postings: Sparse, terms: np.ndarray, query: np.ndarray) -> np.ndarray:
    """Every document's score. `postings` is CSC; `query` holds a weight for each of `terms`."""
    scores = np.zeros(postings.shape[0])
    for t, weight in zip(terms.tolist(), query.tolist(), strict=True):
        start, stop = postings.indptr[t : t + 2]
        w = postings.data[start:stop]
        np.add.at(scores, postings.indices[start:stop], w if weight == 1 else weight * w)
    return scores


def bm25(counts: Sparse, idf: np.ndarray, k1: float, b: float, mean_length: float) -> Sparse:
    """w = idf × tf (k1 + 1) / (tf + k1 (1 − b + b L / mean L)), (documents, terms)."""
    tf = counts.data
    L = counts.sum(axis=1)
    damping = per_entry(counts, k1 * (1 - b + b * L / mean_length))
    return with_values(counts, idf[counts.indices] * tf * (k1 + 1) / (tf + damping))


def top(scores: np.ndarray, k: int, tie_order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and scores of the k best documents that score above 0."""
    # The k-th best of a sample is a floor for the k-th best of all, and far cheaper to find.
    sample = scores[::_STRIDE] if len(scores) > _STRIDE * k else scores
    floor = np.partition(sample, -k)[-k] * (1 - 1e-9) if len(sample) > k else 0.0
    rows = np.flatnonzero(scores > max(floor - 10.0**-SCORE_DECIMALS, 10.0**-SCORE_DECIMALS))
    found = scores[rows].round(SCORE_DECIMALS)
    order = np.lexsort((tie_order[rows], -found))[:k]
    return rows[order], found[order]
