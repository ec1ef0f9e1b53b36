"""Pictures of classifiers' scores."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from classicnlp.report import number, percent, tr
from classicnlp.report.style import BLACK, SKY, new_figure, series, styled


@styled
def plot_accuracies(rows: Sequence[tuple[str, float, float, float]]) -> Figure:
    """A bar for each (name, accuracy, low, high)."""
    figure = new_figure(9, 1.6 + 0.55 * len(rows))
    axes = figure.add_subplot(xlabel=tr("accuracy (%), with its 95% interval"))
    for y, (_, accuracy, low, high) in enumerate(rows):
        axes.barh(y, 100 * accuracy, 0.7, color=SKY)
        axes.plot([100 * low, 100 * high], [y, y], "|-", color=BLACK, linewidth=1.5)
        axes.text(100 * high + 1.5, y, percent(accuracy), va="center")
    axes.set_yticks(range(len(rows)), [name[:44] for name, *_ in rows])
    axes.set(xlim=(0, 118), xticks=range(0, 101, 20), ylim=(len(rows) - 0.4, -0.6))
    return figure


@styled
def plot_percentages(
    curves: Mapping[str, Mapping[int, float]], xlabel: str, ylabel: str, circled: int | None = None
) -> Figure:
    """Shares against a whole number. `circled` marks one point of the first curve."""
    figure = new_figure(9, 5.8)
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel)
    for i, (name, curve) in enumerate(curves.items()):
        axes.plot(list(curve), [100 * y for y in curve.values()], label=f" {name:.40}", **series(i))
    first = next(iter(curves.values()))
    if circled is not None:
        y = 100 * first[circled]
        axes.plot(circled, y, "o", markersize=20, markerfacecolor="none", color=BLACK)
    if max(first) > 16 * min(first):
        axes.set_xscale("log")
        axes.minorticks_off()
    ticks = list(first)[:: -(-len(first) // 12)]
    axes.set_xticks(ticks, list(map(number, ticks)))
    axes.margins(y=0.08)
    axes.grid()
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure
