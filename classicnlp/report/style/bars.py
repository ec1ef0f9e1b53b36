"""Named horizontal bars."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report.style.theme import BLUE, COLOURS, HATCHES, new_figure, styled
from classicnlp.wording import number, shortened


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


@styled
def plot_values(labels: list[str], values: list[float], title: str, unit: str) -> Figure:
    """A bar and its figure for each label. An infinite one is hatched, and runs past the rest."""
    figure = new_figure(9, 1.8 + 0.42 * len(labels))
    axes = figure.subplots()
    longest = max(filter(math.isfinite, values), default=0) or 1
    bars = axes.barh(
        range(len(labels)),
        [min(value, 1.1 * longest) for value in values],
        color=[BLUE if math.isfinite(value) else "white" for value in values],
        hatch=["" if math.isfinite(value) else "//" for value in values],
        edgecolor=BLUE,
    )
    axes.bar_label(bars, [number(value, 3) for value in values], padding=4)
    axes.locator_params(axis="x", integer=all(isinstance(value, int) for value in values))
    axes.set_yticks(range(len(labels)), [f"{label:.40}" for label in labels])
    axes.set(title=title, xlabel=unit, xlim=(0, 1.3 * longest), ylim=(len(labels) - 0.4, -0.6))
    return figure
