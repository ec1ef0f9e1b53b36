"""The picture of drawings, as the grids that a classifier sees."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import shortened
from classicnlp.report.style import GREY, new_figure, styled


@styled
def plot_grids(grids: Sequence[np.ndarray], titles: Sequence[str]) -> Figure:
    columns = min(8, len(grids))
    rows = -(-len(grids) // columns)
    side = 1.4 if columns > 5 else 2.3
    figure = new_figure(side * columns, (side + 0.35) * rows)
    for i, (grid, title) in enumerate(zip(grids, titles, strict=True), 1):
        axes = figure.add_subplot(rows, columns, i, aspect=1, xticks=[], yticks=[])
        axes.pcolormesh(grid[::-1], cmap="Greys", vmin=0, edgecolors="#BBBBBB", linewidth=0.3)
        axes.set_title(shortened(title, int(side * 9)), fontsize=13)
        axes.spines[:].set(visible=True, color=GREY)
    return figure
