"""IBM Model 5: Model 4, with jumps counted in vacant positions, so that every story is a sentence.

With v(j) the number of vacancies up to position j, a word jumps by v(j) − v(origin), from the same
origin as in Model 4. It must leave, to its right, a vacancy for each later word of its cept. The
open jumps share all the probability, so the model is not deficient.

Brown and others keep one distribution for each set of open jumps, which few corpora can fill. Here
each jump has one weight for each class of f_j, and d divides it by the sum over the open jumps.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.6.
"""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from classicnlp.translation import model4
from classicnlp.translation.fertility import SAME_CEPT, Placement, sums_by_cept, words_probability


def probability(
    a: Sequence[int], t: Any, n: Any, p1: float, d: Callable[[Placement], float]
) -> float:
    """P(f, a | e)."""
    return words_probability(a, t, n, p1) * prod(map(d, placements(a, len(n) - 1)))


def placements(a: Sequence[int], l: int) -> Iterator[Placement]:
    """The draws from d, which are also what EM counts."""
    vacant = set(range(1, len(a) + 1))

    def v(j: int) -> int:
        return sum(position <= j for position in vacant)

    for j, i, jump, given, _ in model4.placements(a, l):
        origin, later = v(j - jump), a[j:].count(i)
        lowest = 1 if given == SAME_CEPT else 1 - origin
        yield Placement(j, i, v(j) - origin, given, (lowest, len(vacant) - later - origin))
        vacant.remove(j)


def all_placements(a: np.ndarray, l: int) -> Placement:
    """The array form. NULL's words come first in each row, to be passed over."""
    j, i, jump, given, _ = model4.all_placements(a, l)
    m, step = a.shape[1], np.arange(a.shape[1])
    # At [k, N, s]: the position that word k holds when word s is placed, or one past the end.
    held = np.where(i > 0, j, m + 1).T.astype(np.int16)[:, :, None]
    taken = np.maximum(held, np.where(step[:, None] < step, 0, m + 1).astype(np.int16)[:, None])

    def v(position: np.ndarray) -> np.ndarray:
        return position - (taken <= position.astype(np.int16)).sum(axis=0, dtype=np.int16)  # type: ignore[no-any-return]

    ends = sums_by_cept(a, l).cumsum(axis=1)
    vacancies, later = m - step + ends[:, :1], np.take_along_axis(ends, i, 1) - step - 1
    origin = v(j - jump)
    lowest = np.where(given == SAME_CEPT, 1, 1 - origin)
    return Placement(j, i, v(j) - origin, given, (lowest, vacancies - later - origin))
