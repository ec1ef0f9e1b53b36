"""Reading a figure back, so that a test can say what it shows."""

import numpy as np
from matplotlib.text import Text


def texts(drawn):
    """Every visible text of a figure or of one of its axes: titles, ticks, legends, labels."""
    return [t.get_text() for t in drawn.findobj(Text) if t.get_visible() and t.get_text()]


def ticks(axis):
    """The labels along `axes.xaxis` or `axes.yaxis`."""
    return [label.get_text() for label in axis.get_ticklabels()]


def bars(axes):
    """The lengths of the bars, one list for each series."""
    return [list(series.datavalues) for series in axes.containers]


def curves(axes):
    """The points of each line, as an array of (x, y) rows."""
    return [np.asarray(line.get_xydata()) for line in axes.lines]


def points(axes):
    """The points of all the scatter plots, as (x, y) rows."""
    return np.concatenate([np.asarray(dots.get_offsets()) for dots in axes.collections])


def cells(axes):
    """What a heat map has written in it, by (row, column)."""
    return {tuple(map(round, t.get_position()[::-1])): t.get_text() for t in axes.texts}
