"""ε(m | l): how likely a sentence of l words is to be translated by one of m words.

Model 1 usually leaves ε constant, which does no harm to alignment. In decoding it does: P(e) and
1 / (l + 1)^m both favour short sentences, so words would be dropped.
"""

import math
from collections import Counter
from collections.abc import Mapping

from classicnlp.translation.indexing.bitext import Bitext

_PRIOR_PAIRS = 5


def count_lengths(bitext: Bitext) -> dict[tuple[int, int], int]:
    """The number of pairs for each (m, l)."""
    pairs = zip(bitext.f.lengths.tolist(), bitext.e.lengths.tolist(), strict=True)
    return dict(sorted(Counter(pairs).items()))


class LengthModel:
    """Relative frequencies, smoothed by a Poisson law. With no counts, ε is 1."""

    def __init__(self, counts: Mapping[tuple[int, int], int]) -> None:
        self._counts = counts
        self._totals: Counter[int] = Counter()
        for (_, l), count in counts.items():
            self._totals[l] += count
        words = [sum(key[side] * count for key, count in counts.items()) for side in (0, 1)]
        self._ratio = words[0] / max(words[1], 1)

    def probability(self, m: int, l: int) -> float:
        if not self._counts or not l:
            return 1.0
        mean = self._ratio * l
        poisson = math.exp(m * math.log(mean) - mean - math.lgamma(m + 1))
        seen = self._counts.get((m, l), 0)
        return (seen + _PRIOR_PAIRS * poisson) / (self._totals[l] + _PRIOR_PAIRS)
