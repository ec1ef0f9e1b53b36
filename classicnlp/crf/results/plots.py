"""Pictures: the clues under a trellis, a model, an ablation, the commonest entities."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import fixed, percent, shortened, tr
from classicnlp.report.style import heat_map, new_figure, plot_bars, styled

_CLUE_HEIGHT = 0.8  # In rows of the trellis.
_INCHES_PER_ROW = 0.62
_MOST_BARS = 15


@styled
def add_clues(figure: Figure, clues: Sequence[Sequence[tuple[str, str]]], rows: int) -> Figure:
    """Write each word's (clue, weight) under its column of a trellis, in room for `rows`."""
    axes = figure.axes[0]
    bottom, top = axes.get_ylim()
    extra = rows * _CLUE_HEIGHT + 0.2
    for t in range(len(clues)):
        for rank, (clue, weight) in enumerate(clues[t]):
            name, equals, value = clue.partition("=")
            text = f"{shortened(name, 19)}{equals}\n{shortened(value, 13)} {weight}"
            y = bottom + 0.15 + rank * _CLUE_HEIGHT
            axes.text(t, y, text, ha="center", va="top", fontsize=12)
    axes.axhline(bottom, color="black", linewidth=1)
    axes.set_ylim(bottom + extra, top)
    note = tr("Below each word: its deciding clues, and their weights for its tag.")
    axes.set_xlabel(f"{note}\n{axes.get_xlabel()}", fontsize=12)
    figure.set_figheight(figure.get_figheight() + extra * _INCHES_PER_ROW)
    return figure


@styled
def plot_model(
    values: np.ndarray,
    rows: list[str],
    columns: list[str],
    note: str,
    chained: bool,
    losses: list[float],
) -> Figure:
    """The transitions' `values` if the model is `chained`, and the losses if it was trained."""
    widths = [2.5 + 0.55 * len(columns)] * chained + [5.5] * bool(losses or not chained)
    figure = new_figure(max(7, sum(widths)), max(4.5, 2.2 + 0.36 * len(rows) * chained))
    panels = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0]
    if chained:
        finite = np.isfinite(values)
        shades = np.where(finite, values - values[finite].min(initial=0), 0)
        shown = np.where(np.isnan(values), 0, values)
        heat_map(panels[0], shown, rows, columns, lambda x: fixed(x, 1), shades)
        panels[0].set_title(tr("Transitions, from row to column"))
        panels[0].set_xlabel(note, fontsize=12)
    if len(panels) > chained:
        _losses(panels[-1], losses)
    return figure


def _losses(axes: Axes, losses: list[float]) -> None:
    axes.plot(range(1, len(losses) + 1), losses)
    axes.set(title=tr("Loss during training"), xlabel=tr("iteration"), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.grid()


@styled
def plot_ablation(score: float, alone: Mapping[str, float], losses: Mapping[str, float]) -> Figure:
    names = list(losses)
    figure = new_figure(12, 2.2 + 0.36 * len(names))
    left, right = figure.subplots(1, 2, sharey=True)
    for axes, shares in ((left, alone), (right, losses)):
        points = [100 * shares[name] for name in names]
        bars = axes.barh(range(len(names)), points)
        axes.bar_label(bars, [fixed(x, 1) for x in points], padding=3, fontsize=12)
        axes.axvline(0, color="black", linewidth=1)
        axes.margins(x=0.2)
    left.set_yticks(range(len(names)), [shortened(name, 24) for name in names])
    left.set(title=tr("Score alone (%)"), ylim=(len(names) - 0.4, -0.6))
    right.set_title(tr("Points lost without it"))
    figure.suptitle(tr("With every family: {score}", score=percent(score)))
    return figure


def plot_entities(ranked: Sequence[tuple[tuple[str, str], int]]) -> Figure:
    commonest = ranked[:_MOST_BARS]
    names = [f"{shortened(text, 24)} ({label})" for (text, label), _ in commonest]
    counts = np.array([n for _, n in commonest])
    figure = plot_bars(names, [("", counts)], tr("mentions"), tr("Commonest entities"))
    figure.axes[0].xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return figure
