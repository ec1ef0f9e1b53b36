"""IBM Model 3: each French word draws its position from d(j | i, l, m), blind to the others.

    P(f, a | e) = Π_i n(φ_i | e_i) φ_i!  ×  NULL's factor  ×  Π_j t(f_j | e_a(j))  ×  Π_j d(j | a_j)

The φ_i! orders in which e_i may give its words all end in the same alignment. Two words may draw
the same position, which makes no sentence: the model is deficient.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), equation 32.
"""

from collections.abc import Callable, Iterator, Sequence
from math import factorial, prod
from typing import Any

import numpy as np

from classicnlp.translation.fertility import Placement, cepts, words_probability


def probability(
    a: Sequence[int], t: Any, n: Any, p1: float, d: Callable[[Placement], float]
) -> float:
    """P(f, a | e)."""
    l = len(n) - 1
    return words_probability(a, t, n, p1) * orders(a, l) * prod(map(d, placements(a, l)))


def orders(a: Sequence[int], l: int) -> int:
    return prod(factorial(len(cept)) for cept in cepts(a, l)[1:])


def placements(a: Sequence[int], l: int) -> Iterator[Placement]:
    """The draws from d, which are also what EM counts: position j, given i."""
    for i, cept in enumerate(cepts(a, l)[1:], 1):
        for j in cept:
            yield Placement(j, i, outcome=j, given=i)


def all_placements(a: np.ndarray, l: int) -> Placement:
    """The array form. NULL's words have their columns too, to be passed over."""
    j = np.broadcast_to(np.arange(1, a.shape[1] + 1), a.shape)
    return Placement(j, a, outcome=j, given=a)
