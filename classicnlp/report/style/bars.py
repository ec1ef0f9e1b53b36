"""Named horizontal bars."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report.style.theme import COLOURS, HATCHES, new_figure, styled
from classicnlp.wording import shortened


@styled
def plot_bars(
    names: Sequence[str], bars: Sequence[tuple[str, np.ndarray]], label: str, title: str = ""
) -> Figure:
    """Horizontal bars, first name on top: one bar per name for each (legend, values)."""
    figure = new_figure(9, 2 + len(names) * (0.16 + 0.15 * len(bars)))
    axes = figure.subplots()
    height, y = 0.8 / len(bars), np.arange(len(names))
    for i, (legend, values) in enumerate(bars):
        style = {"color": COLOURS[i], "hatch": HATCHES[i], "edgecolor": "white"}
        axes.barh(y + (i + 0.5) * height - 0.4, values, height, label=legend, **style)  # type: ignore[arg-type]
    axes.set_yticks(y, [shortened(name, 32) for name in names])
    axes.set(xlabel=label, title=shortened(title, 56), ylim=(max(1, len(names)) - 0.4, -0.6))
    axes.axvline(0, color="black", linewidth=1)
    axes.grid(axis="x")
    if len(bars) > 1 and names:
        legends = [shortened(legend, 30) for legend, _ in bars]
        handles = [bar[0] for bar in axes.containers]
        figure.legend(handles, legends, loc="outside lower center", ncols=len(bars))
    return figure
