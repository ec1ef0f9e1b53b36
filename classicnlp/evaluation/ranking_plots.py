"""Pictures of search evaluation: precision-recall curves, differences by query, agreement."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report import fixed, number, tr
from classicnlp.report.style import BLUE, VERMILION, heat_map, new_figure, series, styled

if TYPE_CHECKING:
    from classicnlp.evaluation.ranking import RankingScores

_LEVELS = np.linspace(0, 1, 11)
_MOST_NAMED = 25


def _frame(axes: Axes) -> None:
    axes.set(xlabel=tr("recall"), ylabel=tr("precision"), xlim=(-0.02, 1.02), ylim=(-0.02, 1.04))
    axes.grid()


@styled
def plot_ranking(scores: "RankingScores") -> Figure:
    """The sawtooth of one ranked list, under its interpolation."""
    figure = new_figure(8, 5.5)
    axes = figure.subplots()
    found, R = np.cumsum(scores.gains > 0), max(1, scores.total_relevant)
    precision = found / np.arange(1, len(found) + 1)
    axes.plot(found / R, precision, **series(0), markevery=(scores.gains > 0).tolist() or None)
    recalls = np.arange(len(scores.precisions) + 1) / R
    best = [scores.interpolated_precision(recall) for recall in recalls]
    axes.step(recalls, best, where="pre", color=VERMILION, linestyle="--")
    _frame(axes)
    axes.set_title(f"{tr('average precision')} = {fixed(scores.average_precision)}")
    names = [tr("at each rank"), tr("interpolated")]
    figure.legend(axes.lines, names, loc="outside lower center", ncols=2)
    return figure


@styled
def plot_curves(
    curves: Mapping[str, np.ndarray],
    differences: Mapping[str, float] | None = None,
    title: str = "",
) -> Figure:
    """11-point curves, and beside them any differences by query."""
    figure = new_figure(13 if differences else 8, 5.5 + 0.3 * (len(curves) // 4))
    axes = figure.add_subplot(1, 2 if differences else 1, 1)
    for i, curve in enumerate(curves.values()):
        axes.plot(_LEVELS, curve, **series(i))
    _frame(axes)
    axes.set_title(tr("11-point interpolated precision"))
    names = [f"{name:.30}" for name in curves]
    figure.legend(axes.lines, names, loc="outside lower center", ncols=min(4, len(names)))
    if differences:
        _bars(figure.add_subplot(1, 2, 2), differences, title)
    return figure


@styled
def plot_differences(differences: Mapping[str, float]) -> Figure:
    """Gains above the line, losses below."""
    figure = new_figure()
    _bars(figure.subplots(), differences, "")
    return figure


def _bars(axes: Axes, differences: Mapping[str, float], title: str) -> None:
    names = sorted(differences, key=lambda name: -differences[name])
    values = np.array([differences[name] for name in names])
    few, x = len(names) <= _MOST_NAMED, np.arange(1, len(names) + 1)
    if few:
        axes.bar(x, values, color=[BLUE if value > 0 else VERMILION for value in values])
        axes.set_xticks(x, [f"{name:.12}" for name in names], rotation=90, fontsize=12)
    else:
        axes.fill_between(x, np.maximum(values, 0), step="mid", color=BLUE, linewidth=0)
        axes.fill_between(x, np.minimum(values, 0), step="mid", color=VERMILION, linewidth=0)
    axes.axhline(0, color="black", linewidth=1)
    axes.set(title=f"{title:.48}", xlabel=tr("queries, from gain to loss"), ylabel=tr("difference"))
    axes.grid(axis="y")


@styled
def plot_agreement(labels: Sequence[str], counts: np.ndarray, value: float) -> Figure:
    """Two judges' table of counts."""
    figure = new_figure(4.5 + 0.5 * len(labels), 3.5 + 0.5 * len(labels))
    axes = figure.subplots()
    heat_map(axes, counts, labels, labels, number)
    axes.set(ylabel=tr("first judge"), xlabel=tr("second judge"), title=f"κ = {fixed(value)}")
    return figure
