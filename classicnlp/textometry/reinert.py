"""Reinert's descending classification, on a table of 0s and 1s: segments of text by terms.

A class is cut in two so as to maximise χ² between the halves' sums of rows:

1. order the rows along the first axis of a correspondence analysis, and take the best cut;
2. move rows from one side to the other while that raises χ².

The largest class is cut next. Reinert also takes from each half the terms typical of the other;
that is left out here, so every χ² can be checked on the table itself.

Reference: Reinert (1983), Une méthode de classification descendante hiérarchique.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from classicnlp.errors import InputError, check_integer
from classicnlp.report import tr

_POWER_STEPS = 300


def chi_squared(a: np.ndarray, b: np.ndarray) -> float:
    """χ² = Σ (O − E)² / E of the table whose two rows are `a` and `b`.

    >>> round(chi_squared(np.array([2, 0, 0, 0, 0]), np.array([4, 4, 5, 3, 1])), 6)
    4.843137
    """
    O = np.array([a, b], float)
    E = np.outer(O.sum(axis=1), O.sum(axis=0)) / O.sum()
    return float(((O - E)[E > 0] ** 2 / E[E > 0]).sum())


class Split(NamedTuple):
    """The rows of each half, the one with the first row first, and χ² between them."""

    first: np.ndarray
    second: np.ndarray
    chi_squared: float


def reinert_split(table: Any, min_size: int = 1) -> Split:
    """Cut the rows of a binary table in two halves of at least `min_size` rows.

    >>> reinert_split([[1, 1, 0], [0, 0, 1], [1, 1, 0]])
    Split(first=array([0, 2]), second=array([1]), chi_squared=5.0)
    """
    X = _checked(table, check_integer("min_size", min_size, 1))
    side = _exchanged(
        X, _best_cut(X, np.argsort(_first_axis(X), kind="stable"), min_size), min_size
    )
    side = side == side[0]
    chi2 = chi_squared(X.T @ side, X.T @ ~side)
    return Split(np.flatnonzero(side), np.flatnonzero(~side), round(chi2, 10))


def descend(
    X: sparse.csr_array, classes: int, min_size: int
) -> tuple[list[np.ndarray], list[Split]]:
    """The rows of each class, in the tree's order, and the splits that made them."""
    leaves, splits = [np.arange(X.shape[0])], []
    uniform: set[int] = set()  # The first row of each class that no cut improves.
    while len(leaves) < classes:
        able = [i for i, x in enumerate(leaves) if len(x) >= 2 * min_size and x[0] not in uniform]
        if not able:
            break
        i = max(able, key=lambda i: len(leaves[i]))
        rows = leaves[i]
        first, second, chi2 = reinert_split(X[rows], min_size)
        if chi2 > 0:
            leaves[i : i + 1] = rows[first], rows[second]
            splits.append(Split(rows[first], rows[second], chi2))
        else:
            uniform.add(rows[0])
    return leaves, splits


def _first_axis(X: sparse.csr_array) -> np.ndarray:
    """Reciprocal averaging: a term is at the mean of its rows, and a row at that of its terms."""
    r, c, Xt = X.sum(axis=1), X.sum(axis=0), X.T.tocsr()
    # The start is drawn for the terms, so the order of the rows does not matter.
    f = X @ np.random.default_rng(0).normal(size=len(c)) / r
    for _ in range(_POWER_STEPS):
        before, f = f, X @ (Xt @ f / c) / r
        f -= r @ f / r.sum()
        f /= np.abs(f).max() or 1
        if np.abs(f - before).max() < 1e-6:
            break
    return np.asarray(f.round(9))


def _chi2(S: np.ndarray, A: np.ndarray, N: float) -> np.ndarray:
    """`chi_squared` from S = Σ aⱼ² / cⱼ and A = Σ aⱼ, where c = a + b and N = Σ cⱼ."""
    return np.asarray(N * (N * S - A**2) / np.maximum(A * (N - A), 1))


def _best_cut(X: sparse.csr_array, order: np.ndarray, min_size: int) -> np.ndarray:
    """All cuts at once: a term's k-th row adds (k² − (k − 1)²) / cⱼ to S."""
    by_term, n = X[order].tocsc(), len(order)
    by_term.sort_indices()
    c = np.diff(by_term.indptr)
    k = np.arange(by_term.nnz) - np.repeat(by_term.indptr[:-1], c) + 1
    S = np.bincount(by_term.indices, (2 * k - 1) / np.repeat(c, c), n).cumsum()
    chi2 = _chi2(S, X.sum(axis=1)[order].cumsum(), X.nnz)
    size = min_size + int(chi2[min_size - 1 : n - min_size].argmax())
    return np.isin(np.arange(n), order[:size])


def _exchanged(X: sparse.csr_array, side: np.ndarray, min_size: int) -> np.ndarray:
    """Move all the rows that would gain alone; if together they do not, the better half of them."""
    r, c, N, Xt = X.sum(axis=1), X.sum(axis=0), X.nnz, X.T.tocsr()
    rarity = X @ (1 / c)

    def measure(side: np.ndarray) -> tuple[np.ndarray, Any, Any]:
        a = Xt @ side
        return a, a @ (a / c), a.sum()

    while True:
        a, S, A = measure(side)
        step, now = np.where(side, -1, 1), _chi2(S, A, N) + 1e-9
        gains = _chi2(S + 2 * step * (X @ (a / c)) + rarity, A + step * r, N) - now
        gains[np.where(side, side.sum(), (~side).sum()) <= min_size] = 0
        movers = np.flatnonzero(gains > 0)
        movers = movers[np.argsort(-gains[movers], kind="stable")]
        while movers.size:
            moved = side.copy()
            moved[movers] ^= True
            if min(moved.sum(), (~moved).sum()) >= min_size and _chi2(*measure(moved)[1:], N) > now:
                break
            movers = movers[: movers.size // 2]
        else:
            return side
        side = moved


def _checked(table: Any, min_size: int) -> sparse.csr_array:
    try:
        cells: Any = table if sparse.issparse(table) else np.array(table, float)
        X: sparse.csr_array = sparse.csr_array(cells).astype(float)
    except (TypeError, ValueError):
        X = sparse.csr_array((1, 1))
    X.eliminate_zeros()
    if X.ndim != 2 or X.shape[0] < 2 * min_size or (X.data != 1).any() or not X.sum(axis=1).all():
        raise InputError(
            tr("Give a table of 0s and 1s, with at least {n} rows and a 1 in each.", n=2 * min_size)
        )
    return X[:, np.flatnonzero(X.sum(axis=0))]
