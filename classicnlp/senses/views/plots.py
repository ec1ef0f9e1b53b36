"""Pictures of a concordance, a decision and a pseudo-word's scores."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import number, percent, tr
from classicnlp.report.style import BLACK, BLUE, COLOURS, PALE, heat_map, new_figure, styled
from classicnlp.senses.views.notes import clusters_left_out

_MOST_SENSES = 20


@styled
def plot_dispersion(word: str, lines: list[int], given: list[Any]) -> Figure:
    """One row per sense, one stroke per occurrence."""
    counts = Counter(given)
    senses = [sense for sense, _ in counts.most_common(_MOST_SENSES)]
    figure = new_figure(9, 1.6 + 0.5 * len(senses))
    axes = figure.add_subplot()
    for row, sense in enumerate(senses):
        own = [line for line, s in zip(lines, given, strict=True) if s == sense]
        axes.vlines(own, row - 0.35, row + 0.35, color=COLOURS[row % len(COLOURS)], linewidth=1.2)
    names = [f"{word if s is None else s} ({number(counts[s])})" for s in senses]
    axes.set_yticks(range(len(senses)), names)
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    note = clusters_left_out(len(counts) - len(senses))
    axes.set(title=word, xlabel=f"{tr('line')}\n{note}".strip())
    return figure


@styled
def plot_clues(names: list[str], weights: np.ndarray, senses: list[str], label: str) -> Figure:
    """Words by senses, darker where a word speaks for the sense."""
    figure = new_figure(4 + 1.1 * min(len(senses), _MOST_SENSES), 1.8 + 0.42 * len(names))
    axes = figure.add_subplot()
    heat_map(axes, weights.round(2), names, senses, number, shades=weights.clip(0))
    axes.set_title(tr("Sense: {sense}.", sense=label).rstrip("."))
    return figure


@styled
def plot_accuracies(accuracy: dict[str, float], word: str) -> Figure:
    """The two methods in full bars, their controls hatched."""
    figure = new_figure(9, 4)
    axes = figure.add_subplot()
    for row, (name, value) in enumerate(accuracy.items()):
        colour, hatch = (BLUE, "") if row < 2 else (PALE, "//")
        bar = axes.barh(name, 100 * value, color=colour, hatch=hatch, edgecolor=BLACK)
        axes.bar_label(bar, [percent(value)], padding=4)
    axes.invert_yaxis()
    axes.set(xlim=(0, 116), xticks=range(0, 101, 25), title=word)
    axes.set_xlabel(f"{tr('accuracy')} (%)")
    return figure
