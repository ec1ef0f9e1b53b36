"""Gale and Church's table as arrays, filled only in a corridor around the expected path.

Cells hold scores, which are minus costs. A run of lone sentences pays `opening` once,
so that a missing chapter need not cost as much as so many separate omissions.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from classicnlp.errors import check_limit
from classicnlp.report import tr
from classicnlp.translation.gale_church import Bead

MAX_CELLS = 20_000_000
LONGEST_BEAD = 4
_BLOCK_ROWS = 32


class Scores(NamedTuple):
    kinds: list[tuple[int, int]]  # Of the beads that have both their sides.
    beads: Callable[[range, range], np.ndarray]  # (rows, kinds, columns), by each bead's last cell.
    source_alone: np.ndarray  # For each sentence.
    target_alone: np.ndarray
    opening: float


class Row(NamedTuple):
    start: int  # Its first column.
    total: np.ndarray
    paired: np.ndarray  # Of the paths that end with a two-sided bead,
    kind: np.ndarray  # and that bead's kind.
    opened: np.ndarray  # Of the paths that have paid to leave the next sentence alone.


def corridor(points: np.ndarray, margin: int) -> list[tuple[range, range]]:
    """Blocks of rows and columns, with room for any detour from each point to the next."""
    n, m = points[-1]
    low, high = np.full(n + 1, m), np.zeros(n + 1, int)
    for (i0, j0), (i1, j1) in zip(points.tolist(), points[1:].tolist(), strict=False):
        rows, drift = np.arange(i0, i1 + 1), int(2 * (i1 - i0) ** 0.5)
        early, late = j0 + rows - i0, j1 + rows - i1
        low[rows] = np.minimum(low[rows], (np.minimum(early, late) - drift).clip(j0))
        high[rows] = np.maximum(high[rows], (np.maximum(early, late) + drift).clip(max=j1))
    blocks = []
    for top in range(0, n + 1, _BLOCK_ROWS):
        around = slice(max(top - margin, 0), top + _BLOCK_ROWS + margin)
        left, right = max(low[around].min() - 2, 0), min(high[around].max() + 2, m)
        blocks.append((range(top, min(top + _BLOCK_ROWS, n + 1)), range(left, right + 1)))
    size = sum(len(rows) * len(columns) for rows, columns in blocks)
    check_limit(tr("Cells of the table"), size, MAX_CELLS, tr("Align one part at a time."))
    return blocks


def longest_chain(points: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most points that go forward in both texts."""
    ends: list[tuple[int, int]] = []
    before = {}
    for point in sorted(set(points), key=lambda point: (point[0], -point[1])):
        k = bisect_left(ends, point[1], key=lambda end: end[1])
        before[point] = ends[k - 1] if k else None
        ends[k : k + 1] = [point]
    chain = ends[-1:]
    while chain and (previous := before[chain[-1]]):
        chain.append(previous)
    return chain[::-1]


def fill(
    scores: Scores, blocks: list[tuple[range, range]], combine: np.ufunc = np.maximum
) -> list[Row]:
    """The best score of each cell or, with `np.logaddexp`, the total of all its paths."""
    table: list[Row] = []
    a, b = np.array(scores.kinds).T
    alone = np.r_[0, scores.target_alone.cumsum()]
    # The latest rows, at full width, after a few columns that no path reaches.
    recent = np.full((LONGEST_BEAD, LONGEST_BEAD + len(alone)), -np.inf)
    opened = np.full(len(alone), -np.inf)
    for rows, columns in blocks:
        here = slice(columns.start, columns.stop)
        origins, H = np.array(columns) + LONGEST_BEAD - b[:, None], alone[here]
        for i, beads in zip(rows, scores.beads(rows, columns), strict=True):
            options = recent[(i - a[:, None]) % LONGEST_BEAD, origins] + beads
            paired = combine.reduce(options)
            if i == 0:
                paired[0] = 0
            skipped = opened[here] + scores.source_alone[i - 1]
            now = combine.accumulate(combine(paired + scores.opening, skipped) - H) + H
            skipped[1:] = combine(skipped[1:], now[:-1] + H[1:] - H[:-1])
            kind = options.argmax(axis=0).astype(np.int8)
            table.append(Row(columns.start, combine(paired, skipped), paired, kind, now))
            opened[here], recent[i % LONGEST_BEAD] = now, -np.inf
            recent[i % LONGEST_BEAD, LONGEST_BEAD:][here] = table[-1].total
    return table


def best_beads(scores: Scores, table: list[Row]) -> tuple[list[Bead], list[float]]:
    """The beads and their costs, walking back. A tie goes to the first two-sided kind."""
    i, j, in_gap = len(scores.source_alone), len(scores.target_alone), False
    found, costs = [], []
    while i or j:
        options = [
            cell(table, i, j, "paired") + in_gap * scores.opening,
            cell(table, i - 1, j, "opened") + scores.source_alone[i - 1],
            cell(table, i, j - 1, "opened") + scores.target_alone[j - 1],
        ]
        best = options.index(max(options))
        a, b = [scores.kinds[int(cell(table, i, j, "kind"))], (1, 0), (0, 1)][best]
        found.append((tuple(range(i - a, i)), tuple(range(j - b, j))))
        if best:  # The last sentence of a run pays for its opening.
            alone = scores.source_alone[i - 1] if a else scores.target_alone[j - 1]
            costs.append(-float(alone) - (not in_gap) * scores.opening)
        else:
            costs.append(cell(table, i - a, j - b) - cell(table, i, j, "paired"))
        i, j, in_gap = i - a, j - b, best > 0
    return found[::-1], costs[::-1]


def cell(table: list[Row], i: int, j: int, field: str = "total") -> float:
    inside = i >= 0 and 0 <= j - table[i].start < len(table[i].total)
    return float(getattr(table[i], field)[j - table[i].start]) if inside else -np.inf


def corners(beads: list[Bead]) -> np.ndarray:
    """The cells that the path goes through, from (0, 0)."""
    return np.cumsum([(0, 0), *((len(f), len(e)) for f, e in beads)], axis=0)
