"""Pictures of weights: heat maps, the map of an LSA space, and its scree plot."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import fixed, percent, shortened, tr
from classicnlp.report.style import (
    BLUE,
    COLOURS,
    GREY,
    MARKERS,
    VERMILION,
    heat_map,
    new_figure,
    place_labels,
    series,
    styled,
)
from classicnlp.vectors.views.excerpts import Excerpt


@styled
def plot_tfidf(part: Excerpt, letters: str) -> Figure:
    """Counts on the left, weights on the right."""
    terms = [shortened(term, 20) for term in part.terms]
    ids = [shortened(name, 16) for name in part.ids]
    figure = new_figure(max(9, 3.5 + 1.3 * len(ids)), 2.4 + 0.34 * len(terms))
    left, right = figure.subplots(1, 2)
    heat_map(left, part.counts, terms, ids)
    heat_map(right, part.weights, terms, ids, lambda w: fixed(w, 2))
    left.set_title(tr("counts"))
    right.set_title(tr("weights ({letters})", letters=letters))
    figure.supxlabel(part.note, fontsize=12)
    return figure


@styled
def plot_map(
    words: list[str],
    W: np.ndarray,
    ids: list[str],
    D: np.ndarray,
    groups: list[str],
    shares: dict[int, float],
    title: str,
) -> Figure:
    """Words at W and documents at D, which may go without `ids`. `shares` is by axis number."""
    figure = new_figure(10, 7.5)
    ax = figure.subplots()
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.scatter(*W.T, color=BLUE, marker="o", label=tr("words"), zorder=3)
    size = 64 if ids else 24
    for k, group in enumerate(sorted(set(groups))):  # The first colour and marker are the words'.
        colour, marker = COLOURS[1 + k % 7], MARKERS[1 + (k + k // 7) % 7]
        own = D[[group == other for other in groups]]
        ax.scatter(
            own[:, 0],
            own[:, 1],
            size,
            color=colour,
            marker=marker,
            label=f" {shortened(group, 20)}",
        )
    if groups:
        figure.legend(loc="outside upper center", ncols=5)
    x, y = (f"{tr('axis {n}', n=n)} ({percent(s)})" if s else "" for n, s in shares.items())
    ax.set(xlabel=x, ylabel=y, title=title)
    ax.margins(0.16)
    styles: list[dict[str, Any]] = [{"fontsize": 13}] * len(words)
    styles += [{"fontsize": 12, "color": VERMILION, "style": "italic"}] * len(ids)
    labels = [shortened(label, 24) for label in words + ids]
    place_labels(ax, np.vstack([W, D[: len(ids)]]), labels, styles)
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
