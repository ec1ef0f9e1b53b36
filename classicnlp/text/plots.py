"""The picture of Zipf's law."""

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import tr
from classicnlp.report.style import BLUE, VERMILION, new_figure, styled


@styled
def plot_zipf(counts: dict[str, int]) -> Figure:
    terms, n = list(counts), np.array(list(counts.values()))
    ranks = np.arange(1, len(n) + 1)
    figure = new_figure()
    axes = figure.subplots()
    axes.loglog(ranks, n, "o", markersize=4, color=BLUE, label=tr("observed"))
    constant = np.exp(np.average(np.log(ranks * n), weights=1 / ranks))
    axes.loglog(ranks, constant / ranks, "--", color=VERMILION, label=tr("Zipf: constant / rank"))
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}  # The line may run behind.
    for rank in (r for r in (1, 3, 10, 30, 100, 300, 1000, 3000) if r <= len(n)):
        point = (rank, n[rank - 1])
        axes.annotate(terms[rank - 1], point, (7, 9), textcoords="offset points", bbox=backing)
    axes.set(xlabel=tr("rank"), ylabel=tr("count"))
    axes.margins(0.1)
    axes.legend(loc="lower left")
    return figure
