"""The one tie rule for keywords and neighbours."""

from collections.abc import Sequence

import numpy as np

from classicnlp.errors import check_integer

_TIE_DECIMALS = 10  # Values that differ only by rounding error are a tie.


def best_first(names: Sequence[str], values: np.ndarray, n: int) -> list[tuple[str, float]]:
    """The `n` highest (name, value) pairs. Ties are in alphabetical order."""
    keys = -np.round(values, _TIE_DECIMALS)
    few = check_integer("n", n, 1) >= len(keys)
    candidates = np.flatnonzero(keys <= (np.inf if few else np.partition(keys, n - 1)[n - 1]))
    order = sorted(candidates.tolist(), key=lambda i: (keys[i], names[i]))
    return [(names[i], float(values[i])) for i in order[:n]]
