"""The truncated singular value decomposition, A ≈ U Σ Vᵀ, of a sparse matrix.

A is terms by documents, as in the textbook. U is (terms, k) and V is (documents, k), both with
orthonormal columns; the singular values s decrease. A small matrix is decomposed whole. For a large
one, V holds the strongest eigenvectors of AᵀA, which `lanczos.py` finds, and then U Σ = A V.
"""

from typing import TypeAlias

import numpy as np
from scipy import linalg

from classicnlp.errors import warn
from classicnlp.report import tr
from classicnlp.vectors.lanczos import strongest_axes
from classicnlp.vectors.weighting import Sparse

Factors: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]

_DENSE_CELLS = 250_000
_ZERO = 1e-9  # A singular value this small beside the first is rounding error.
_FAINT = 1e-4  # Squaring the matrix, as Lanczos does, blurs a value this small.


def truncated_svd(A: Sparse, k: int) -> Factors:
    """U, s and V for the k largest singular values; fewer if the rank of A is below k."""
    if A.shape[0] * A.shape[1] <= _DENSE_CELLS:
        U, s, Vt = np.linalg.svd(A.toarray(), full_matrices=False)
        V = Vt.T
    else:
        U, s, V = _sparse_svd(A, k)
    k = min(k, int((s > _ZERO * s[0]).sum()))
    _warn_of_a_tie(s, k)
    signs = axis_signs(U[:, :k])
    U, V = np.ascontiguousarray(U[:, :k]), np.ascontiguousarray(V[:, :k])
    U *= signs
    V *= signs
    return U, s[:k], V


def axis_signs(U: np.ndarray) -> np.ndarray:
    """An axis may point either way: make its largest coordinate positive (the first, if tied)."""
    size = np.maximum(U.max(axis=0), -U.min(axis=0)) * (1 - 1e-6)
    largest = np.argmax((size <= U) | (-size >= U), axis=0)
    return np.sign(U[largest, np.arange(U.shape[1])])  # type: ignore[no-any-return]


def _sparse_svd(A: Sparse, k: int) -> Factors:
    """k axes, and in s one more value if there is one."""
    if A.shape[1] > A.shape[0]:  # The work is done on the shorter side.
        return _sparse_svd(A.T, k)[::-1]
    V = strongest_axes(A, k)
    V, following = V[:, :k], np.linalg.norm(A @ V[:, k:], axis=0)
    U = A @ V
    s = np.sqrt(np.einsum("ij,ij->j", U, U))
    if s[-1] > _FAINT * s[0]:
        U /= s
    else:
        U, s, turn = linalg.svd(U, full_matrices=False, overwrite_a=True)
        V = V @ turn.T
    return U, np.append(s, following), V


def _warn_of_a_tie(s: np.ndarray, k: int) -> None:
    if 0 < k < len(s) and s[k] > s[k - 1] * (1 - _ZERO):
        warn(
            tr(
                "Axes {k} and {next} are equally strong, so which ones are kept is arbitrary, and "
                "so are the cosines. It happens when documents share no word: add documents, or "
                "change the number of dimensions.",
                k=k,
                next=k + 1,
            )
        )
