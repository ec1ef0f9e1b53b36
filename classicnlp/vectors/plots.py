"""Pictures of weights: heat maps, bars and the scree plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import fixed, tr
from classicnlp.report.style import BLUE, COLOURS, HATCHES, heat_map, new_figure, series, styled
from classicnlp.vectors.explain import cells, left_out, shortened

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
def plot_bars(
    names: Sequence[str], bars: Sequence[tuple[str, np.ndarray]], label: str, title: str = ""
) -> Figure:
    """Horizontal bars, first name on top: one bar per name for each (legend, values)."""
    figure = new_figure(9, 2 + len(names) * (0.16 + 0.15 * len(bars)))
    axes = figure.subplots()
    height, y = 0.8 / len(bars), np.arange(len(names))
    for i, (legend, values) in enumerate(bars):
        style = {"color": COLOURS[i], "hatch": HATCHES[i], "edgecolor": "white"}
        axes.barh(y + (i + 0.5) * height - 0.4, values, height, label=legend, **style)  # type: ignore[arg-type]
    axes.set_yticks(y, [shortened(name, 32) for name in names])
    axes.set(xlabel=label, title=shortened(title, 56), ylim=(max(1, len(names)) - 0.4, -0.6))
    axes.axvline(0, color="black", linewidth=1)
    axes.grid(axis="x")
    if len(bars) > 1 and names:
        legends = [shortened(legend, 30) for legend, _ in bars]
        handles = [bar[0] for bar in axes.containers]
        figure.legend(handles, legends, loc="outside lower center", ncols=len(bars))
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
