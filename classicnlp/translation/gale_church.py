"""Sentence alignment by length: a long sentence has a long translation.

Two texts are cut into beads, in order: a sentences of one for b sentences of the other. A bead of
l₁ and l₂ characters costs

    −log P(a–b) − log P(|δ| or more)        δ = (l₂ − c × l₁) / √(s² × (l₁ + l₂ / c) / 2)

where δ is taken to be normal. As for edit distance, a table gives the cheapest cut. The array form
is in `sentences/lattice.py`.

Reference: Gale and Church (1993), A program for aligning sentences in bilingual corpora. As in
their program, the variance grows with the mean of the two lengths, so that either may be 0.
"""

from collections.abc import Sequence
from math import log
from typing import Any, TypeAlias

import numpy as np
from scipy.special import log_ndtr

Bead: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]  # Sentences of each text, from 0.
Table: TypeAlias = dict[tuple[int, int], tuple[float, tuple[int, int]]]

PRIORS = {(1, 1): 0.89, (2, 1): 0.089, (1, 2): 0.089, (2, 2): 0.011, (1, 0): 0.0099, (0, 1): 0.0099}
VARIANCE = 6.8


def table(source: Sequence[int], target: Sequence[int], c: float = 1) -> Table:
    """D[i, j]: the least cost of the first i and j sentences, with the kind of its last bead."""
    D: Table = {(0, 0): (0.0, (0, 0))}
    for i in range(len(source) + 1):
        for j in range(i == 0, len(target) + 1):
            options = []
            for (a, b), prior in PRIORS.items():
                if a <= i and b <= j:
                    l1, l2 = sum(source[i - a : i]), sum(target[j - b : j])
                    cost = -log(prior) + float(length_cost(l1, l2, c))
                    options.append((D[i - a, j - b][0] + cost, (a, b)))
            D[i, j] = min(options, key=lambda option: option[0])
    return D


def beads(D: Table) -> list[Bead]:
    """Walk back from the last cell."""
    (i, j), found = max(D), []
    while i or j:
        a, b = D[i, j][1]
        found.append((tuple(range(i - a, i)), tuple(range(j - b, j))))
        i, j = i - a, j - b
    return found[::-1]


def length_cost(l1: Any, l2: Any, c: float = 1, variance: float = VARIANCE) -> Any:
    """−log of the chance of so large a difference, for numbers or for arrays."""
    return -log(2) - log_ndtr(-np.abs(delta(l1, l2, c, variance)))


def delta(l1: Any, l2: Any, c: float = 1, variance: float = VARIANCE) -> Any:
    return (l2 - c * l1) / np.sqrt(variance * np.maximum(l1 + l2 / c, 1) / 2)
