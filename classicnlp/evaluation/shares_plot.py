"""A few measures between 0 and 1, as bars."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from classicnlp.report import percent
from classicnlp.report.style import new_figure, styled


@styled
def plot_shares(shares: Mapping[str, float], title: str) -> Figure:
    figure = new_figure(7, 4.5)
    axes = figure.subplots()
    bars = axes.bar(list(shares), [100 * share for share in shares.values()])
    axes.bar_label(bars, list(map(percent, shares.values())), padding=3)
    axes.set(ylim=(0, 110), ylabel="%", title=title)
    return figure
