"""What Models 3, 4 and 5 share: the English words, not the French ones, tell the story.

    1. Each e_i chooses how many French words it gives, its fertility:    n(φ_i | e_i)
    2. After each of those words, NULL adds one more with probability p₁.
    3. Each French word is drawn from the word that gave it:              t(f_j | e_i)
    4. Each is given a position. Here the three models differ.

An alignment a lists the English position of each French word. Positions count from 1, and 0 is
NULL. The French positions of one English word are its cept. t[j − 1][i] is t(f_j | e_i), and
n[i][φ] is n(φ | e_i). NULL's words fill the positions that are left, at no cost.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.3 and after.
"""

from collections.abc import Sequence
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from scipy.special import gammaln

SAME_CEPT = -1


class Placement(NamedTuple):
    """One draw from a distortion table d. The array forms put an (N, m) array in each field."""

    j: Any  # The French word's position,
    i: Any  # and that of the word that gave it.
    outcome: Any  # What is drawn: a position or a jump.
    given: Any  # The English position that the draw depends on, or SAME_CEPT.
    choices: Any = None  # The lowest and the highest outcome, if only some are open.


def cepts(a: Sequence[int], l: int) -> list[list[int]]:
    """For NULL and each English word, the positions of its French words."""
    return [[j for j, a_j in enumerate(a, 1) if a_j == i] for i in range(l + 1)]


def null_factor(phi_0: int, m: int, p1: float) -> float:
    """The chance that φ₀ of the m − φ₀ other words are followed by a word from NULL."""
    if 2 * phi_0 > m:
        return 0.0
    return comb(m - phi_0, phi_0) * p1**phi_0 * (1 - p1) ** (m - 2 * phi_0)


def words_probability(a: Sequence[int], t: Any, n: Any, p1: float) -> float:
    """Steps 1 to 3: the words, not yet placed."""
    phi = [len(cept) for cept in cepts(a, len(n) - 1)]
    fertility = prod(n[i][phi[i]] for i in range(1, len(n)))
    translation = prod(t[j][a_j] for j, a_j in enumerate(a))
    return float(fertility * null_factor(phi[0], len(a), p1) * translation)


# The array forms take N alignments of the same lengths, as an (N, m) array.

_IMPOSSIBLE = -1e4  # Stands for log 0, so that a climb can find its way out.


def sums_by_cept(a: np.ndarray, l: int, values: np.ndarray | None = None) -> np.ndarray:
    """(N, l + 1): the sum of `values` over each cept. With none, the fertilities."""
    cells = a + (l + 1) * np.arange(len(a))[:, None]
    weights = None if values is None else values.ravel()
    return np.bincount(cells.ravel(), weights, len(a) * (l + 1)).reshape(-1, l + 1)


def log_null_factors(m: int, p1: float) -> np.ndarray:
    """The log of `null_factor` for φ₀ from 0 to m + 1."""
    phi = np.arange(m + 2)
    rest = m - 2 * phi
    ways = gammaln((m - phi).clip(0) + 1) - gammaln(phi + 1) - gammaln(rest.clip(0) + 1)
    return np.where(rest < 0, -rest * _IMPOSSIBLE, ways + phi * np.log(p1) + rest * np.log1p(-p1))
