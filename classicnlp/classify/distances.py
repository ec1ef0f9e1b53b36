"""Distances between examples, and putting their measures on one scale.

`Q` holds the questions (queries × measures) and `X` the examples (examples × measures). Both are
dense, or both sparse. Each distance returns an array of queries × examples.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

Matrix: TypeAlias = Any  # A NumPy array or a SciPy CSR array, one example a row.


def euclidean(Q: Matrix, X: Matrix) -> np.ndarray:
    """d(q, x) = √ Σᵢ (qᵢ − xᵢ)²: as the crow flies."""
    if not is_sparse(X):
        return cdist(Q, X, "euclidean")
    # Expanding the square leaves a dot product, which visits only the words in common.
    both = squared_lengths(Q)[:, None] + squared_lengths(X)
    return np.asarray(np.sqrt(_difference(both, 2 * dense(Q @ X.T))))


def manhattan(Q: Matrix, X: Matrix) -> np.ndarray:
    """d(q, x) = Σᵢ |qᵢ − xᵢ|: along the streets of a grid."""
    if not is_sparse(X):
        return cdist(Q, X, "cityblock")
    # Σ|qᵢ| + Σ|xᵢ| is too large only where both are nonzero.
    columns, excess = X.tocsc(), np.zeros((Q.shape[0], X.shape[0]))
    for row in range(Q.shape[0]):
        q = Q[[row]]
        shared = columns[:, q.indices]
        x_i, q_i = shared.data, np.repeat(q.data, np.diff(shared.indptr))
        excess[row] = np.bincount(shared.indices, abs(q_i) + abs(x_i) - abs(q_i - x_i), X.shape[0])
    return _difference(abs(Q).sum(axis=1)[:, None] + abs(X).sum(axis=1), excess)


def cosine(Q: Matrix, X: Matrix) -> np.ndarray:
    """d(q, x) = 1 − q · x / (‖q‖ ‖x‖): the angle alone counts. A null vector is at 1 from all."""
    return _difference(1.0, dense(unit(Q) @ unit(X).T))


DISTANCES: dict[str, Callable[[Matrix, Matrix], np.ndarray]] = {
    "euclidean": euclidean,
    "manhattan": manhattan,
    "cosine": cosine,
}


def scales(X: np.ndarray, rescale: str) -> tuple[np.ndarray, np.ndarray]:
    """Each measure's origin and unit: x becomes (x − origin) / unit.

    "range" gives 0 to 1; "standard" gives mean 0 and standard deviation 1. A measure that never
    varies keeps its unit.
    """
    X = np.sort(X, axis=0)  # So that the sums do not depend on the order of the rows.
    extent = X[-1] - X[0]
    origin, size = (X[0], extent) if rescale == "range" else (X.mean(axis=0), X.std(axis=0))
    return origin, np.where((extent > 0) & (size > 0), size, 1.0)


def squared_lengths(X: Matrix) -> np.ndarray:
    return np.asarray((X**2).sum(axis=1))


def unit(X: Matrix) -> Matrix:
    """Each row divided by its length."""
    lengths = np.sqrt(squared_lengths(X))
    lengths[lengths == 0] = 1
    if not is_sparse(X):
        return X / lengths[:, None]
    data = X.data / np.repeat(lengths, np.diff(X.indptr))
    return sparse.csr_array((data, X.indices, X.indptr), shape=X.shape)


def is_sparse(X: Any) -> bool:
    return sparse.issparse(X)


def dense(X: Matrix) -> np.ndarray:
    return np.asarray(X.toarray() if is_sparse(X) else X)


def _difference(a: Any, b: np.ndarray) -> np.ndarray:
    """a − b, and exactly 0 where rounding is all that separates them."""
    gap: np.ndarray = a - b
    gap[gap < 1e-13 * a] = 0
    return gap
