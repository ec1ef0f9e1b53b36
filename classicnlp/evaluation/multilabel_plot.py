"""The picture of a multi-label evaluation."""

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import number, tr
from classicnlp.report.style import heat_map, new_figure, styled


@styled
def plot_outcomes(classes: list[str], outcomes: np.ndarray) -> Figure:
    """Counts of shape (classes, 4), one row per class."""
    figure = new_figure(8, min(2 + 0.45 * len(classes), 40))
    columns = [tr("true +"), tr("false +"), tr("false −"), tr("true −")]
    heat_map(figure.add_subplot(), outcomes, classes, columns, label=number)
    return figure
