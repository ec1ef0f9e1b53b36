"""Counts of words, as bars."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from classicnlp.report import tr
from classicnlp.report.style import BLUE, new_figure, styled


@styled
def plot_counts(counts: Mapping[str, int], title: str) -> Figure:
    figure = new_figure(8, 1.8 + 0.35 * len(counts))
    axes = figure.subplots()
    axes.bar_label(axes.barh(range(len(counts)), list(counts.values()), color=BLUE), padding=3)
    axes.set_yticks(range(len(counts)), list(counts))
    axes.invert_yaxis()
    axes.locator_params(axis="x", integer=True)
    axes.margins(x=0.12)
    axes.set(title=title, xlabel=tr("words"))
    return figure
