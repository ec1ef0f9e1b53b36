"""Block Lanczos: the strongest eigenvectors of AᵀA, from products with A alone.

Each step multiplies the latest block of vectors by AᵀA, and makes the result orthonormal to all the
earlier ones. Within that growing basis Q, AᵀA is the small matrix T, whose eigenvectors give those
of AᵀA. Working by blocks reads the sparse matrix and the basis once for several vectors.

Reference: Golub and Van Loan, Matrix Computations, chapter 10.
"""

import numpy as np

from classicnlp.vectors.weighting import Sparse

_BLOCK = 8
_TOLERANCE = 5e-4  # On the residuals; a singular value's error is about their square.


def strongest_axes(A: Sparse, k: int, rng: np.random.Generator) -> np.ndarray | None:
    """V, (columns of A, k); None if the basis runs out of new directions, or does not converge."""
    n, b = A.shape[1], _BLOCK
    most = min(n - b, 8 * k + 800)
    Q, T = np.empty((most + b, n)), np.zeros((most, most))  # Q holds a vector in each row.
    Q[:b] = np.linalg.qr(rng.standard_normal((n, b)))[0].T
    next_check = 2 * k + 2 * b
    for j in range(b, most + 1, b):
        W = np.ascontiguousarray((A.T @ (A @ Q[j - b : j].T)).T)
        size = np.linalg.norm(W)
        # Exact arithmetic would need only the last two blocks; rounding needs the second pass.
        for start in (max(0, j - 2 * b), 0):
            overlap = W @ Q[start:j].T
            W -= overlap @ Q[start:j]
            T[j - b : j, start:j] += overlap
        squares, directions = np.linalg.eigh(W @ W.T)
        if squares[0] <= max(1e-10 * squares[-1], (1e-8 * size) ** 2):
            return None
        Q[j : j + b] = (directions / np.sqrt(squares)).T @ W
        if j >= next_check:
            next_check = j + max(b, j // 12)
            values, Y = np.linalg.eigh(T[:j, :j])
            residuals = np.linalg.norm((directions * np.sqrt(squares)).T @ Y[-b:, -k:], axis=0)
            if (residuals < _TOLERANCE * values[-k:]).all():
                V: np.ndarray = Q[:j].T @ Y[:, : -k - 1 : -1]
                return V
    return None
