"""Pictures of weights: heat maps, bars and the scree plot."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import fixed, shortened, tr
from classicnlp.report.style import BLUE, heat_map, new_figure, series, styled
from classicnlp.vectors.explain import cells, left_out

if TYPE_CHECKING:
    from classicnlp.vectors.tfidf import TfIdf


@styled
def plot_tfidf(model: "TfIdf", rows: list[int], columns: list[int]) -> Figure:
    """Counts on the left, weights on the right."""
    counts = model.counts_[rows]
    terms = [shortened(term, 20) for term in model.vocabulary_.decode(columns)]
    ids = [shortened(name, 16) for name in model.documents_.decode(rows)]
    figure = new_figure(max(9, 3.5 + 1.3 * len(rows)), 2.4 + 0.34 * len(columns))
    left, right = figure.subplots(1, 2)
    heat_map(left, cells(counts, columns), terms, ids)
    heat_map(right, cells(model.weigh(counts), columns), terms, ids, lambda w: fixed(w, 2))
    left.set_title(tr("counts"))
    right.set_title(tr("weights ({letters})", letters=model.letters_[0]))
    figure.supxlabel(left_out(model, rows, columns), fontsize=12)
    return figure


@styled
def plot_scree(singular_values: np.ndarray, shares: np.ndarray) -> Figure:
    """Each axis's singular value, and the cumulative share of the squared norm."""
    figure = new_figure(10, 4.5)
    left, right = figure.subplots(1, 2)
    k = np.arange(1, len(shares) + 1)
    left.bar(k, singular_values, width=0.8 if len(k) <= 50 else 1, color=BLUE)
    left.set(xlabel=tr("axis"), ylabel=tr("singular value"))
    right.plot(k, 100 * np.cumsum(shares), **series(1), markevery=max(1, len(k) // 12))
    right.set(xlabel=tr("axes kept"), ylabel=tr("share kept (%)"), ylim=(0, 104))
    for axes in (left, right):
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.grid(axis="y")
    return figure
