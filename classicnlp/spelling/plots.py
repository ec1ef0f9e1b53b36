"""The picture of an edit distance's table."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from classicnlp.report import shortened
from classicnlp.report.style import HIGHLIGHT, new_figure, styled


@styled
def plot_table(
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[str]],
    path: Sequence[tuple[int, int]],
    title: str,
) -> Figure:
    """The cells of `path` are shaded and bold."""
    rows, columns = ([shortened(name, 10) for name in side] for side in (rows, columns))
    widest = max(map(len, [*columns, *(text for row in cells for text in row)]))
    figure = new_figure(max(6, 1.5 + (0.3 + 0.12 * widest) * len(columns)), 1.6 + 0.45 * len(rows))
    axes = figure.subplots()
    on_path = np.array([[(i, j) in path for j in range(len(columns))] for i in range(len(rows))])
    axes.imshow(on_path, cmap=ListedColormap(["white", HIGHLIGHT]), vmin=0, vmax=1, aspect="auto")
    for (i, j), bold in np.ndenumerate(on_path):
        axes.text(j, i, cells[i][j], ha="center", va="center", weight="bold" if bold else "normal")
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=16)
    axes.spines[:].set_visible(False)
    axes.set_title(title)
    return figure
