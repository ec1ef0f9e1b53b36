"""How Models 3, 4 and 5 are trained, when the sum over all alignments no longer factors.

Start from a simpler model's alignment. Go to its likeliest neighbour, one move or one swap away,
until none is better. The summit and its neighbours then stand for all alignments in the E-step.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.4, without pegging.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from classicnlp.translation.fertility import sums_by_cept

Links: TypeAlias = tuple[int, ...]


def neighbours(a: Links, l: int) -> Iterator[Links]:
    """Move one word's link, or swap the links of two words."""
    for j in range(len(a)):
        for i in range(l + 1):
            if i != a[j]:
                yield (*a[:j], i, *a[j + 1 :])
    for j, k in combinations(range(len(a)), 2):
        if a[j] != a[k]:
            yield (*a[:j], a[k], *a[j + 1 : k], a[j], *a[k + 1 :])


def climb(a: Links, l: int, probability: Callable[[Links], float]) -> Links:
    """The summit above a. It may not be the likeliest alignment of all."""
    while probability(best := max(neighbours(a, l), key=probability)) > probability(a):
        a = best
    return a


def expected_counts(
    alignments: Iterable[Links],
    probability: Callable[[Links], float],
    events: Callable[[Links], Iterable[Hashable]],
) -> dict[Hashable, float]:
    """E-step: each alignment's events count for its share of the probability."""
    weights = {a: probability(a) for a in alignments}
    total = sum(weights.values())
    c: dict[Hashable, float] = defaultdict(float)
    for a, weight in weights.items():
        for event in events(a):
            c[event] += weight / total
    return c


# The array form climbs on B pairs of the same lengths at once. A step changes t and n in a few
# places only, so their gain is known for every neighbour. The distortions may all change: they are
# worked out for the neighbours that gain most, which on a short pair are all of them.

_FEWEST_KEPT = 64
_KEPT_A_WORD = 3


class Neighbourhoods(NamedTuple):
    alignments: np.ndarray  # (B, K, m), each pair's summit first.
    log_probabilities: np.ndarray  # (B, K) log P(f, a | e); −∞ where there is no neighbour left.


def climb_all(
    a: np.ndarray,
    log_t: np.ndarray,
    log_n: np.ndarray,
    log_d: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> Neighbourhoods:
    """From a (B, m), with log_t (B, m, l + 1) and log_n (B, l + 1, φ), row 0 being NULL's.

    `log_d(alignments, pairs)` gives the log of each alignment's distortions.
    """
    climbing, summits = np.arange(len(a)), []
    while len(climbing):
        near, log_p = _likeliest_neighbours(a, log_t[climbing], log_n[climbing])
        real = np.isfinite(log_p)
        log_p[real] += log_d(near[real], climbing[real.nonzero()[0]])
        rising = log_p.max(axis=1) > log_p[:, 0] + 1e-9
        summits.append((climbing[~rising], near[~rising], log_p[~rising]))
        a, climbing = near[rising, log_p[rising].argmax(axis=1)], climbing[rising]
    pairs, near, log_p = map(np.concatenate, zip(*summits, strict=True))
    return Neighbourhoods(near[pairs.argsort()], log_p[pairs.argsort()])


def _likeliest_neighbours(a: np.ndarray, log_t: np.ndarray, log_n: np.ndarray) -> Neighbourhoods:
    """a and its best neighbours, by t and n alone."""
    B, m, positions = log_t.shape
    b, j, i = np.arange(B)[:, None], np.arange(m), np.arange(positions)
    phi = sums_by_cept(a, positions - 1)
    t_now, n_now = log_t[b, j, a], log_n[b, i, phi]
    one_more, one_less = log_n[b, i, phi + 1] - n_now, log_n[b, i, phi - 1] - n_now

    moves = log_t + one_more[:, None] + (one_less[b, a] - t_now)[:, :, None]
    moves[b, j, a] = -np.inf
    half = log_t[b[:, :, None], j[:, None], a[:, None]] - t_now[:, :, None]
    swaps = np.where(a[:, :, None] < a[:, None], half + half.transpose(0, 2, 1), -np.inf)
    gains = np.concatenate([moves, swaps], axis=2).reshape(B, -1)

    K = min(max(_FEWEST_KEPT, _KEPT_A_WORD * m), gains.shape[1])
    kept = np.sort(np.argpartition(-gains, K - 1, axis=1)[:, :K], axis=1)
    word, to = np.divmod(kept, positions + m)
    swapped = to >= positions
    other = np.where(swapped, to - positions, word)
    near, k = np.repeat(a[:, None], K + 1, axis=1), np.arange(1, K + 1)
    near[b, k, other] = a[b, word]
    near[b, k, word] = np.where(swapped, a[b, other], to)
    now = t_now.sum(axis=1) + n_now.sum(axis=1)
    return Neighbourhoods(near, now[:, None] + np.column_stack([np.zeros(B), gains[b, kept]]))
