"""Drawings as examples: strokes are centred, scaled and inked into a square grid.

Centring and scaling matter as much as the classifier: two circles drawn in different corners
would otherwise have no cell in common.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_integer, check_limit, check_many
from classicnlp.report import tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_POINTS = 20_000
_PEN = 1.1  # Radius in cells. A thinner line would miss its twin drawn one cell away.


def to_grid(strokes: Iterable[Sequence[Sequence[float]]], size: int = 16) -> np.ndarray:
    """The `size` × `size` cells of a drawing, row after row: 1 for ink, 0 for paper.

    A stroke is a list of (x, y) points in any unit, with y growing downwards, as on a screen.
    The drawing keeps its proportions.

    >>> to_grid([[(100, 7), (300, 7)]], size=5).reshape(5, 5).sum(axis=1).tolist()
    [0, 3, 5, 3, 0]
    """
    size = check_integer("size", size, 4, 64)
    lines = _checked(strokes)
    points = np.concatenate(lines)
    low, high = points.min(axis=0), points.max(axis=0)
    extent = (high - low).max() or 1.0
    cells = np.indices((size, size))[::-1].reshape(2, -1).T  # The (x, y) of each cell.
    ink = np.zeros(size * size, dtype=bool)
    for line in lines:
        placed = (line - (low + high) / 2) / extent * (size - 3) + (size - 1) / 2
        for a, b in pairwise([placed[0], *placed]):
            along = np.clip((cells - a) @ (b - a) / max((b - a) @ (b - a), 1e-12), 0, 1)
            ink |= np.linalg.norm(a + along[:, None] * (b - a) - cells, axis=1) <= _PEN
    return ink.astype(int)


def plot_drawings(grids: Iterable[Any], titles: Iterable[object] | None = None) -> "Figure":
    """Up to 64 square grids side by side, each under its title."""
    from classicnlp.classify.views.grids import plot_grids

    cells = [np.ravel(grid) for grid in check_many("plot_drawings", grids)]
    names = [""] * len(cells) if titles is None else list(map(str, check_many("titles", titles)))
    check_limit(tr("Drawings in one picture"), len(cells), 64, tr("Show fewer."))
    sides = [round(len(grid) ** 0.5) for grid in cells]
    square = all(side**2 == len(grid) > 1 for side, grid in zip(sides, cells, strict=True))
    if not cells or not square or len(names) != len(cells):
        raise InputError(tr("Give a list of square grids, and one title for each or none."))
    return plot_grids([g.reshape(side, side) for g, side in zip(cells, sides, strict=True)], names)


def _checked(strokes: Iterable[Any]) -> list[np.ndarray]:
    shape = tr("A drawing is a list of strokes, and a stroke a list of (x, y) points, in numbers.")
    try:
        lines = [np.array(stroke, dtype=float) for stroke in check_many("to_grid", strokes)]
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(shape) from error
    lines = [line for line in lines if line.size]
    if not lines:
        raise InputError(tr("The drawing is empty. Draw at least one stroke."))
    if any(line.shape[1:] != (2,) or not (abs(line) < 1e100).all() for line in lines):
        raise InputError(shape)
    check_limit(
        tr("Points in a drawing"), sum(map(len, lines)), MAX_POINTS, tr("Draw a simpler shape.")
    )
    return lines
