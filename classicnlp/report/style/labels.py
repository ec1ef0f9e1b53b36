"""Labels for the points of a map, placed so that none covers another."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from classicnlp.report.style.theme import GREY

_MARGIN = 3  # Pixels kept clear above a label, and twice that beside it or around a point.
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_RADII = np.arange(9, 600, 7)


def place_labels(
    axes: Axes,
    points: np.ndarray,
    labels: Sequence[str],
    styles: Sequence[dict[str, Any]],
    avoid: np.ndarray | None = None,
) -> None:
    """Write each label at the nearest free place, with a line to its point if that is far.

    `avoid` holds more points to keep clear. Call it last: it freezes the layout, because the
    places are chosen in pixels.
    """
    figure: Any = axes.figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    pixels = axes.transData.transform(points)
    frame = axes.get_window_extent()
    centres = pixels if avoid is None else np.vstack([pixels, axes.transData.transform(avoid)])
    halves = np.full_like(centres, 2 * _MARGIN)
    directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    to_data = axes.transData.inverted().transform
    for point, pixel, label, style in zip(points, pixels, labels, styles, strict=True):
        text = axes.text(0, 0, label, ha="center", va="center", zorder=4, **style)
        text.set_bbox({"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 0.5})
        half = np.array(text.get_window_extent().size) / 2 + (2 * _MARGIN, _MARGIN)
        # A candidate's edge, not its centre, is at each distance from the point.
        edge = directions / np.abs(directions / half).max(axis=1, keepdims=True)
        places = (pixel + edge + _RADII[:, None, None] * directions).reshape(-1, 2)
        inside = ((places - half >= frame.min) & (places + half <= frame.max)).all(axis=1)
        clashes = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).sum(axis=1)
        best = int(np.argmin(clashes + len(centres) * ~inside))
        text.set_position(tuple(to_data(places[best])))
        if best >= len(_ANGLES):
            end = to_data(places[best] - edge[best % len(_ANGLES)])
            line = np.column_stack([point, end])
            axes.plot(*line, "-", color=GREY, linewidth=0.7, zorder=1, scalex=False, scaley=False)
        centres, halves = np.vstack([centres, places[best]]), np.vstack([halves, half])
