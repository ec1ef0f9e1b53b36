"""The picture of a language model's probabilities."""

import math

from matplotlib.figure import Figure

from classicnlp.report import number
from classicnlp.report.style import BLUE, new_figure, styled


@styled
def plot_bars(labels: list[str], values: list[float], title: str, unit: str) -> Figure:
    """Bars from top to bottom. An infinite one is hatched and runs past the others."""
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
    axes.set_yticks(range(len(labels)), [f"{label:.40}" for label in labels])
    axes.set(title=title, xlabel=unit, xlim=(0, 1.3 * longest), ylim=(len(labels) - 0.4, -0.6))
    return figure
