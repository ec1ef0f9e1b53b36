"""The picture of a tree's errors against its number of rules."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.evaluation import multilabel_measure_name
from classicnlp.report import tr
from classicnlp.report.style import new_figure, series, styled


@styled
def plot_errors(curves: dict[str, list[list[float]]]) -> Figure:
    """One panel per measure, with one curve, or with those of the test and of the training."""
    figure = new_figure(1 + 4.5 * len(curves), 4.2)
    panels = figure.subplots(1, len(curves), squeeze=False)[0]
    for axes, (measure, runs) in zip(panels, curves.items(), strict=True):
        for i, (values, name) in enumerate(zip(runs, (tr("test"), tr("training")), strict=False)):
            axes.plot(values, label=name, markevery=max(1, len(values) // 12), **series(i))
        axes.set(title=multilabel_measure_name(measure), xlabel=tr("rules"), ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.grid(axis="y")
        if len(runs) > 1:
            axes.legend()
    return figure
