"""Block Lanczos: the strongest eigenvectors of AᵀA, from products with A alone.

Each step multiplies the latest block of vectors by AᵀA, and makes the result orthonormal to all the
earlier ones. Within that growing basis Q, AᵀA is the small matrix T, whose eigenvectors give those
of AᵀA. Working by blocks reads the sparse matrix and the basis once for several vectors.

A block of b vectors finds at most b axes of a repeated value, which documents that share no word
are full of. Single-vector solvers, such as PROPACK, then return smaller values with no warning.

Reference: Golub and Van Loan, Matrix Computations, chapter 10.
"""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import connected_components

from classicnlp.errors import warn
from classicnlp.report import tr
from classicnlp.vectors.weighting import Sparse

_BLOCK = 8
_TOLERANCE = 5e-4  # On the residuals; a singular value's error is about their square.
_STRICT = 1e-7  # Crowded values need more, to keep their axes apart.
_DENSE_SIDE = 2500
_RESTARTS = 50


def strongest_axes(A: Sparse, k: int) -> np.ndarray:
    """V, with a column for each of the k strongest axes, and a rough one for the next if any."""
    n, rng = A.shape[1], np.random.default_rng(0)
    if 4 * k + 50 < n:
        values, V, converged = _lanczos(A, k, rng.standard_normal((n, _BLOCK)), _TOLERANCE)
        if converged and not _is_crowded(values[: k + 1]):
            return V[:, : k + 1]
    if len(groups := _unrelated_groups(A)) > 1:
        return _group_by_group(A.tocsc(), groups, k)
    if n <= max(_DENSE_SIDE, 4 * k + 50):
        V = linalg.eigh((A.T @ A).toarray(), overwrite_a=True, driver="evd")[1]
        return np.array(V[:, : -k - 2 : -1])
    V = rng.standard_normal((n, k + _BLOCK))  # A block this wide can overlook nothing.
    for _ in range(_RESTARTS):
        _, V, converged = _lanczos(A, k, V, _STRICT)
        if converged:
            break
    else:
        warn(tr("The singular values are so close that the last digits of the axes are uncertain."))
    return V[:, : k + 1]


def _is_crowded(values: np.ndarray) -> bool:
    """Whether a value fills most of a block. More copies of the last one would change nothing."""
    first, later = values[: 2 - _BLOCK], values[_BLOCK - 2 :]
    matters = first > values[-1] + 1e-12 * values[0]
    return bool((matters & (later > first * (1 - 2 * _TOLERANCE))).any())


def _unrelated_groups(A: Sparse) -> list[np.ndarray]:
    """The columns, in groups that have no row in common."""
    graph = sparse.block_array([[None, A.T], [A, None]])
    group = connected_components(graph, directed=False)[1][: A.shape[1]]
    order = np.argsort(group, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(group[order])) + 1)


def _group_by_group(A: Sparse, groups: list[np.ndarray], k: int) -> np.ndarray:
    """Each axis lies within one group, and is no stronger than the group's total weight."""
    squares = (A * A).sum(axis=0)
    best: list[tuple[float, np.ndarray, np.ndarray]] = []
    for columns in sorted(groups, key=lambda columns: -squares[columns].sum()):
        if len(best) > k and squares[columns].sum() <= best[-1][0] * (1 + 1e-12):
            break
        part = A[:, columns]
        rows, numbers = np.unique(part.indices, return_inverse=True)
        part = sparse.csc_array((part.data, numbers, part.indptr), (len(rows), len(columns)))
        axes = strongest_axes(part, k) if len(columns) > 1 else np.ones((1, 1))
        values = ((part @ axes) ** 2).sum(axis=0)
        best += [(value, columns, axis) for value, axis in zip(values, axes.T, strict=True)]
        best = sorted(best, key=lambda found: -found[0])[: k + 1]
    V = np.zeros((A.shape[1], len(best)))
    for j, (_, columns, axis) in enumerate(best):
        V[columns, j] = axis
    return V


def _lanczos(
    A: Sparse, k: int, start: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Eigenvalues from the largest, the first k + 8 vectors, and whether k of them converged."""
    n, b = start.shape
    most = min(n - b, 8 * k + 800 if b == _BLOCK else 6 * b + 200) // b * b
    Q, T = np.empty((most + b, n)), np.zeros((most, most))  # Q holds a vector in each row.
    Q[:b] = np.linalg.qr(start)[0].T
    next_check = 2 * k + 2 * b if b == _BLOCK else most
    for j in range(b, most + 1, b):
        W = np.ascontiguousarray((A.T @ (A @ Q[j - b : j].T)).T)
        size = np.linalg.norm(W)
        # Exact arithmetic would need only the last two blocks; rounding needs the second pass.
        for first in (max(0, j - 2 * b), 0):
            overlap = W @ Q[first:j].T
            W -= overlap @ Q[first:j]
            T[j - b : j, first:j] += overlap
        Q[j : j + b] = _next_block(W, Q[:j], size)
        if j >= min(next_check, most):
            next_check = j + max(b, j // 12)
            values, Y = (found[..., ::-1] for found in np.linalg.eigh(T[:j, :j]))
            residuals = np.linalg.norm(Q[j : j + b] @ W.T @ Y[-b:, :k], axis=0)
            if converged := bool((residuals < tolerance * values[:k] + 1e-15 * values[0]).all()):
                break
    return values, Q[:j].T @ Y[:, : k + _BLOCK], converged


def _next_block(W: np.ndarray, Q: np.ndarray, size: np.floating) -> np.ndarray:
    """Orthonormal rows that span those of W. Where W has run out, any new directions will do."""
    squares, directions = np.linalg.eigh(W @ W.T)
    if squares[0] > max(1e-6 * squares[-1], (1e-8 * size) ** 2):
        return np.asarray((directions / np.sqrt(squares)).T @ W)
    noise = np.random.default_rng(len(Q)).standard_normal(W.shape)
    W = W + noise * (1e-16 * size or 1) / np.sqrt(W.shape[1])
    for _ in range(3):
        W = np.linalg.qr((W - W @ Q.T @ Q).T)[0].T
    return W
