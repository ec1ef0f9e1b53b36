"""Edit distance: the cheapest way to turn one word into another.

    D(i, j) = min( D(i − 1, j) + deletion,
                   D(i, j − 1) + insertion,
                   D(i − 1, j − 1) + substitution, or + 0 for equal letters )

With swaps, two neighbours may also change places, and are not edited again. Of equal costs, the
diagonal comes first, then a swap, a deletion, an insertion.

Reference: Wagner and Fischer (1974), The string-to-string correction problem.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classicnlp.errors import check_limit, check_number
from classicnlp.report import tr
from classicnlp.spelling.table import Cell, Costs, EditDistance
from classicnlp.text import as_tokens, normalize

MAX_LENGTH = 500


def fill_table(
    a: Sequence[Any], b: Sequence[Any], cost: Costs
) -> tuple[np.ndarray, dict[Cell, Cell]]:
    """D, and the back-pointers: the cell that each one comes from."""
    D, back = np.zeros((len(a) + 1, len(b) + 1)), {}
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            arrivals = {}
            if i and j:
                arrivals[i - 1, j - 1] = 0 if a[i - 1] == b[j - 1] else cost.substitution
            if cost.swap and i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
                arrivals[i - 2, j - 2] = cost.swap
            if i:
                arrivals[i - 1, j] = cost.deletion
            if j:
                arrivals[i, j - 1] = cost.insertion
            if totals := {cell: round(D[cell] + step, 9) for cell, step in arrivals.items()}:
                back[i, j] = min(totals, key=totals.__getitem__)
                D[i, j] = totals[back[i, j]]
    return D, back


def edit_distance(
    source: str | Sequence[str],
    target: str | Sequence[str],
    *,
    insertion: float = 1,
    deletion: float = 1,
    substitution: float = 1,
    swap: float | bool = False,
) -> EditDistance:
    """From `source` to `target`, letter by letter, or word by word if they are lists.

    `swap` is the cost of exchanging two neighbours; True is 1.

    >>> edit_distance("intention", "execution", substitution=2).distance
    8
    """
    a, b = (list(normalize(x)) if isinstance(x, str) else as_tokens(x) for x in (source, target))
    check_limit(
        tr("Letters or words to compare"),
        max(len(a), len(b)),
        MAX_LENGTH,
        tr("Compare shorter pieces."),
    )
    given = (insertion, deletion, substitution, int(swap) if isinstance(swap, bool) else swap or 0)
    costs = Costs(
        *(check_number(name, x, 0, 1000) for name, x in zip(Costs._fields, given, strict=True))
    )
    return EditDistance(tuple(a), tuple(b), costs, *fill_table(a, b, costs))
