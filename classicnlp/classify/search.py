"""Finding the k nearest examples of many queries, in blocks of bounded memory.

Every distance that is returned comes from `distances.py`. The shortcuts only choose which
examples are worth measuring, and never drop one that could be among the k nearest.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.linalg.blas import sgemm

from classicnlp.classify.distances import DISTANCES, Matrix, is_sparse, unit
from classicnlp.progress import progress

_BLOCK_CELLS = 2_000_000
_SCREEN_FROM_CELLS = 2_000_000
_MOST_DENSE_CELLS = 12_000_000
_COMMON_SHARE = 0.1  # A word in more of the documents than this is cheaper as a dense column.


def comparable(values: np.ndarray) -> np.ndarray:
    """Values cut to ten digits, so that 0.3 − 0.1 ties with 0.2."""
    mantissa, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.round(mantissa * 2.0**34), exponent - 34))


def nearest_many(
    Q: Matrix, X: Matrix, k: int, distance: str, rank: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each query, the rows of its k nearest examples and their distances, nearest first.

    Among examples at the same distance, the lowest `rank` comes first.
    """
    n = X.shape[0]
    screened = distance == "cosine" and Q.shape[0] * n >= _SCREEN_FROM_CELLS and 100 * k < n
    screen = _Screen(X) if screened and is_sparse(X) else None
    size = max(1, _BLOCK_CELLS // (screen.cells(Q) if screen else n))
    for start in progress(range(0, Q.shape[0], size), "k-NN"):
        block = Q[start : start + size]
        rows = screen.candidates(block, k, rank) if screen else np.arange(n)
        D = DISTANCES[distance](block, X[rows] if screen else X)
        query, near = np.divmod(np.flatnonzero(_bound(D, k) * (1 + 1e-9) >= D), len(rows))
        found, d = rows[near], D[query, near]
        order = np.lexsort((rank[found], comparable(d), query))
        best = order[np.searchsorted(query, np.arange(len(D)))[:, None] + np.arange(k)]
        yield from zip(found[best], d[best], strict=True)


def _bound(D: np.ndarray, k: int) -> np.ndarray:
    """For each row, a value that its k smallest do not exceed, without sorting the row.

    The k-th smallest among the minima of some groups of columns is one, and is close.
    """
    groups = min(D.shape[1], max(256, 8 * k))
    whole = D.shape[1] // groups * groups
    minima = D[:, :whole].reshape(len(D), -1, groups).min(axis=1)
    return np.partition(minima, k - 1, axis=1)[:, k - 1 : k]


class _Screen:
    """Rough cosines in single precision, to shortlist the examples.

    A sparse product spends nearly all its time on the few words found everywhere. Those go
    through a dense product instead, and the others through their lists of documents.
    """

    def __init__(self, X: Matrix) -> None:
        n, width = X.shape
        df = np.bincount(X.indices, minlength=width)
        by_frequency = np.argsort(-df, kind="stable")
        count = min(int((df > _COMMON_SHARE * n).sum()), _MOST_DENSE_CELLS // n)
        self.common = by_frequency[:count]
        self.postings = unit(X).astype(np.float32).T.tocsr()
        self.dense = self.postings[self.common].toarray()
        df[self.common] = 0
        self.rare_df = df

    def cells(self, Q: Matrix) -> int:
        """The most numbers that one of these queries needs at once."""
        return int(max(self.dense.shape[1], (Q.astype(bool) @ self.rare_df).max()))

    def candidates(self, Q: Matrix, k: int, rank: np.ndarray) -> np.ndarray:
        """The examples that may be among the k nearest of any of these queries."""
        terms = np.diff(Q.indptr)
        kept = np.zeros(len(rank), dtype=bool)
        if not terms.all():  # A null query is equally far from all, so the ranks decide.
            kept, Q = rank < k, Q[terms > 0]
        if terms.any():
            rough = self._products(-unit(Q).astype(np.float32))
            # A sum of m products of unit vectors is off by at most about m ε.
            error = np.float32(2 * (terms.max() + 4) * np.finfo(np.float32).eps)
            kept |= (rough <= _bound(rough, k) + error).any(axis=0)
        return np.flatnonzero(kept)

    def _products(self, Q: Matrix) -> np.ndarray:
        is_rare = self.rare_df[Q.indices] > 0
        lists = self.postings[Q.indices[is_rare]]
        lists.data *= np.repeat(Q.data[is_rare], np.diff(lists.indptr))
        # A query's lists, end to end, make one row; `toarray` adds up its repeated documents.
        ends = lists.indptr[np.append(0, np.cumsum(is_rare))[Q.indptr]]
        shape = Q.shape[0], self.dense.shape[1]
        products = sparse.csr_array((lists.data, lists.indices, ends), shape=shape).toarray()
        if not len(self.common):
            return products
        common = Q[:, self.common].toarray()
        return np.asarray(sgemm(1, self.dense.T, common.T, 1, products.T, overwrite_c=True).T)
