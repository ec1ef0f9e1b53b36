"""The picture of a confusion matrix."""

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import tr
from classicnlp.report.style import heat_map, new_figure, styled


@styled
def plot_confusion(names: list[str], counts: np.ndarray, note: str) -> Figure:
    side = 3.5 + 0.5 * len(names)
    figure = new_figure(side + 1.5, 0.85 * side)
    axes = figure.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    heat_map(axes, counts, names, names, label=str, shades=shares)
    axes.set(xlabel=tr("predicted class"), ylabel=tr("true class"), title=note)
    return figure
