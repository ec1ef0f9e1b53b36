"""The fast form of `ranking.accumulate` and `ranking.top`, for many queries at once.

Q : (queries, terms)    postings : (documents, terms), CSC    scores = Q @ postings.T
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from classicnlp.retrieval.ranking import SCORE_DECIMALS
from classicnlp.vectors.weighting import Sparse

_DENSE_TERMS = 100
_CELLS = 1 << 17  # Of scores at a time, to stay in the processor's cache.
_BLOCKS = 512


def best_of_many(
    postings: Sparse, Q: Sparse, k: int, tie_order: np.ndarray
) -> Iterator[tuple[list[int], list[float]]]:
    """For each query, the rows and scores of the k best documents that score above 0."""
    N = postings.shape[0]
    blocks = min(N, max(_BLOCKS, 8 * k))
    depth = -(-N // blocks)
    for scores in _scores(postings, Q, depth * blocks):
        yield from _top(scores.reshape(-1, depth, blocks), min(k, blocks), tie_order)


def _scores(postings: Sparse, Q: Sparse, width: int) -> Iterator[np.ndarray]:
    """A few queries' scores at a time, (queries, width), always in the same array."""
    dense = _dense_rows(postings, Q, width)
    starts, documents, w = postings.indptr[Q.indices], postings.indices, postings.data
    stops = postings.indptr[Q.indices + 1]
    entries = list(zip(*(a.tolist() for a in (Q.indices, Q.data, starts, stops)), strict=True))
    queries = [entries[a:b] for a, b in pairwise(Q.indptr.tolist())]
    scores = np.empty((max(1, _CELLS // width), width))
    for first in range(0, len(queries), len(scores)):
        scores.fill(0)
        for row, query in zip(scores, queries[first : first + len(scores)], strict=False):
            for t, q, a, b in query:
                if t in dense:
                    row += dense[t] if q == 1 else q * dense[t]
                else:
                    np.add.at(row, documents[a:b], w[a:b] if q == 1 else q * w[a:b])
        yield scores[: len(queries) - first]


def _dense_rows(postings: Sparse, Q: Sparse, width: int) -> dict[int, np.ndarray]:
    """The terms whose postings would be read most. Adding a whole row is then quicker."""
    df, uses = np.diff(postings.indptr), np.bincount(Q.indices, minlength=Q.shape[1])
    common = np.flatnonzero((uses > 1) & (df > width / 10))
    common = common[np.argsort(-uses[common] * df[common])[:_DENSE_TERMS]]
    chosen = postings[:, common].T
    chosen.resize(len(common), width)
    return dict(zip(common.tolist(), chosen.toarray(), strict=True))


def _top(
    scores: np.ndarray, k: int, tie_order: np.ndarray
) -> Iterator[tuple[list[int], list[float]]]:
    """`scores` is (queries, depth, blocks): a block is a column.

    The k-th best of the blocks' maxima is a floor for the k-th best score, so only the few blocks
    that reach it are looked into.
    """
    count, _, blocks = scores.shape
    maxima, margin = scores.max(axis=1), 10.0**-SCORE_DECIMALS
    floor = np.maximum(np.partition(maxima, -k)[:, -k] * (1 - 1e-9) - margin, margin)
    query, block = np.nonzero(maxima > floor[:, None])
    inside = scores[query, :, block]
    entry, level = np.nonzero(inside > floor[query, None])
    query, rows = query[entry], level * blocks + block[entry]
    found = inside[entry, level].round(SCORE_DECIMALS)
    order = np.lexsort((tie_order[rows], -found, query))
    best, values = rows[order].tolist(), found[order].tolist()
    for a, b in pairwise(np.searchsorted(query, np.arange(count + 1)).tolist()):
        yield best[a : min(b, a + k)], values[a : min(b, a + k)]
