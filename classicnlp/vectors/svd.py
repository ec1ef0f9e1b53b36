"""The truncated singular value decomposition, A ≈ U Σ Vᵀ, of a sparse matrix.

A is terms by documents, as in the textbook. U is (terms, k) and V is (documents, k), both with
orthonormal columns; the singular values s decrease. Lanczos's method is the quickest, but it can
fail on a matrix of low rank or overlook a repeated value. So its answer is checked, and subspace
iteration, which is slower and has neither fault, takes over when the check fails.
"""

import warnings
from typing import Any, TypeAlias

import numpy as np
from scipy import linalg

from classicnlp.errors import ModelWarning
from classicnlp.vectors.lanczos import strongest_axes
from classicnlp.vectors.weighting import Sparse

Factors: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]

_DENSE_CELLS = 250_000
_ZERO = 1e-9  # A singular value this small beside the first is rounding error.
_FAINT = 1e-4  # Squaring the matrix, as Lanczos does, blurs a value this small.
_TOLERANCE = 1e-7
_MOST_ROUNDS = 300
_PROBE_STEPS = 12


def truncated_svd(A: Sparse, k: int) -> Factors:
    """U, s and V for the k largest singular values; fewer if the rank of A is below k."""
    if A.shape[0] * A.shape[1] <= _DENSE_CELLS:
        U, s, Vt = np.linalg.svd(A.toarray(), full_matrices=False)
        V = Vt.T
    else:
        U, s, V = _lanczos(A, k) or _subspace_iteration(A, k)
    k = min(k, int((s > _ZERO * s[0]).sum()))
    signs = axis_signs(U[:, :k])
    U, V = np.ascontiguousarray(U[:, :k]), np.ascontiguousarray(V[:, :k])
    U *= signs
    V *= signs
    return U, s[:k], V


def axis_signs(U: np.ndarray) -> np.ndarray:
    """An axis may point either way: make its largest coordinate positive (the first, if tied)."""
    size = np.abs(U)
    largest = np.argmax(size >= size.max(axis=0) * (1 - 1e-6), axis=0)
    return np.sign(U[largest, np.arange(U.shape[1])])  # type: ignore[no-any-return]


def _lanczos(A: Sparse, k: int) -> Factors | None:
    if A.shape[1] > A.shape[0]:  # The basis is kept on the shorter side.
        found = _lanczos(A.T, k)
        return found and found[::-1]
    rng = np.random.default_rng(0)
    V = strongest_axes(A, k, rng) if 4 * k + 50 < A.shape[1] else None
    if V is None:
        return None
    U = A @ V
    s = np.sqrt(np.einsum("ij,ij->j", U, U))
    if s[-1] <= _FAINT * s[0]:
        return None
    U /= s
    # One random mixture of the axes is wrong if any of them is.
    x = rng.standard_normal(k)
    sound = all(np.abs(M.T @ (M @ x) - x).max() < 1e-6 for M in (U, V))
    return (U, s, V) if sound and _largest_left(A, V, rng) <= s[-1] * (1 + 1e-6) else None


def _largest_left(A: Sparse, V: np.ndarray, rng: np.random.Generator) -> float:
    """A lower bound on the largest singular value whose axis is not among the columns of V."""
    basis: list[Any] = []
    x = rng.standard_normal(A.shape[1])
    for _ in range(_PROBE_STEPS):
        size = np.linalg.norm(x)
        for q in basis:
            x -= q * (q @ x)
        x -= V @ (V.T @ x)
        if np.linalg.norm(x) <= 1e-6 * size:
            break
        basis.append(x / np.linalg.norm(x))
        x = A.T @ (A @ basis[-1])
    images = A @ np.array(basis).T
    return float(np.sqrt(max(0, np.linalg.eigvalsh(images.T @ images)[-1])))


def _subspace_iteration(A: Sparse, k: int) -> Factors:
    """Multiply a block of vectors by AᵀA until the singular values within it stop changing."""
    if A.shape[1] > A.shape[0]:
        V, s, U = _subspace_iteration(A.T, k)
        return U, s, V
    width = min(A.shape[1], 3 * k + 10)
    block = np.random.default_rng(0).standard_normal((A.shape[1], width))
    for _ in range(_MOST_ROUNDS):
        Q = linalg.qr(block, mode="economic")[0]
        U, s, Wt = np.linalg.svd(A @ Q, full_matrices=False)
        V, block = Q @ Wt.T, A.T @ U
        if np.linalg.norm((block - V * s)[:, :k], axis=0).max() <= _TOLERANCE * s[0]:
            break
    else:
        message = "The singular values are so close that the last digits of the axes are uncertain."
        warnings.warn(message, ModelWarning, stacklevel=4)
    return U[:, :k], s[:k], V[:, :k]
