"""Pictures of the measures. Each takes arrays and labels."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report import fixed, number, percent, tr
from classicnlp.report.style import (
    BLUE,
    COLOURS,
    HATCHES,
    VERMILION,
    heat_map,
    new_figure,
    series,
    styled,
)

_LEVELS = np.linspace(0, 1, 11)
_MOST_NAMED = 25


def _frame(axes: Axes) -> None:
    axes.set(xlabel=tr("recall"), ylabel=tr("precision"), xlim=(-0.02, 1.02), ylim=(-0.02, 1.04))
    axes.grid()


@styled
def plot_ranking(relevant: np.ndarray, R: int, interpolated: Sequence[float], title: str) -> Figure:
    """One list's sawtooth, under the precision `interpolated` at recall 0, 1/R, 2/R …"""
    figure = new_figure(8, 5.5)
    axes = figure.subplots()
    found = np.cumsum(relevant)
    precision = found / np.arange(1, len(found) + 1)
    axes.plot(found / R, precision, **series(0), markevery=relevant.tolist() or None)
    axes.step(
        np.arange(len(interpolated)) / R, interpolated, where="pre", color=VERMILION, linestyle="--"
    )
    _frame(axes)
    axes.set_title(title)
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


@styled
def plot_confusion(names: list[str], counts: np.ndarray, note: str) -> Figure:
    side = 3.5 + 0.5 * len(names)
    figure = new_figure(side + 1.5, 0.85 * side)
    axes = figure.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    heat_map(axes, counts, names, names, label=str, shades=shares)
    axes.set(xlabel=tr("predicted class"), ylabel=tr("true class"), title=note)
    return figure


@styled
def plot_outcomes(classes: list[str], outcomes: np.ndarray) -> Figure:
    """Counts of shape (classes, 4), one row per class."""
    figure = new_figure(8, min(2 + 0.45 * len(classes), 40))
    columns = [tr("true +"), tr("false +"), tr("false −"), tr("true −")]
    heat_map(figure.add_subplot(), outcomes, classes, columns, label=number)
    return figure


@styled
def plot_shares(shares: Mapping[str, float], title: str) -> Figure:
    figure = new_figure(7, 4.5)
    axes = figure.subplots()
    bars = axes.bar(list(shares), [100 * share for share in shares.values()])
    axes.bar_label(bars, list(map(percent, shares.values())), padding=3)
    axes.set(ylim=(0, 110), ylabel="%", title=title)
    return figure


@styled
def plot_entity_scores(types: Sequence[str], shares: np.ndarray, note: str) -> Figure:
    """`shares` has a row for each of `types`: precision, recall and F."""
    figure = new_figure(max(7, 2 + 1.5 * len(types)), 4.8)
    axes = figure.subplots()
    x = np.arange(len(types))
    for i, name in enumerate([tr("precision"), tr("recall"), "F"]):
        values = 100 * shares[:, i]
        bars = axes.bar(x + 0.28 * (i - 1), values, 0.28, label=name, color=COLOURS[i])
        for bar in bars:
            bar.set(hatch=HATCHES[i], edgecolor="white")
        axes.bar_label(bars, [fixed(value, 0) for value in values], padding=2, fontsize=12)
    axes.set_xticks(x, [name[:12] for name in types])
    axes.set(ylim=(0, 110), ylabel="%", xlabel=note, title=tr("Scores on whole entities"))
    figure.legend(loc="outside lower center", ncols=3)
    return figure
