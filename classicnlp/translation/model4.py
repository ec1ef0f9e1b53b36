"""IBM Model 4: a word is placed by a jump from the words placed just before, so phrases move whole.

    the first word of a cept:   d₁(j − centre of the cept before | class of its e, class of f_j)
    each later word:            d₊(j − position of the word before in the cept | class of f_j)

A cept's words are placed from left to right, so one order only gives each alignment, and Model 3's
φ_i! is gone. A jump may land on a word, or outside the sentence: the model is deficient.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.5.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil, prod
from typing import Any

import numpy as np

from classicnlp.translation.fertility import (
    SAME_CEPT,
    Placement,
    cepts,
    sums_by_cept,
    words_probability,
)


def probability(
    a: Sequence[int], t: Any, n: Any, p1: float, d: Callable[[Placement], float]
) -> float:
    """P(f, a | e)."""
    return words_probability(a, t, n, p1) * prod(map(d, placements(a, len(n) - 1)))


def placements(a: Sequence[int], l: int) -> Iterator[Placement]:
    """The draws from d, which are also what EM counts. The first jump starts from position 0."""
    centre = before = 0
    for i, cept in enumerate(cepts(a, l)[1:], 1):
        if cept:
            yield Placement(cept[0], i, outcome=cept[0] - centre, given=before)
            for previous, j in pairwise(cept):
                yield Placement(j, i, outcome=j - previous, given=SAME_CEPT)
            centre, before = ceil(sum(cept) / len(cept)), i


def all_placements(a: np.ndarray, l: int) -> Placement:
    """The array form. NULL's words come first in each row, to be passed over."""
    rows = np.arange(len(a))[:, None]
    j = a.astype(np.int16).argsort(axis=1, kind="stable") + 1
    i = a[rows, j - 1]
    before, previous = np.zeros_like(i), np.zeros_like(j)
    before[:, 1:], previous[:, 1:] = i[:, :-1], j[:, :-1]
    centres = np.ceil(sums_by_cept(i, l, j) / sums_by_cept(i, l).clip(1)).astype(int)
    centres[:, 0] = 0
    first = i != before
    origin = np.where(first, centres[rows, before], previous)
    return Placement(j, i, outcome=j - origin, given=np.where(first, before, SAME_CEPT))
