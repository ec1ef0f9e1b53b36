"""Pictures of a concordance, a decision and a pseudo-word's scores."""

from collections import Counter
from typing import TYPE_CHECKING

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import number, percent, tr
from classicnlp.report.style import BLACK, BLUE, COLOURS, PALE, heat_map, new_figure, styled
from classicnlp.senses.explain import clusters_left_out, method_names, strongest

if TYPE_CHECKING:
    from classicnlp.senses.clues import SenseDecision
    from classicnlp.senses.concordance import Concordance
    from classicnlp.senses.pseudo import PseudoWordScores

_MOST_SENSES = 20


@styled
def plot_dispersion(found: "Concordance") -> Figure:
    """One row per sense, one stroke per occurrence."""
    counts = Counter(found.senses)
    senses = [sense for sense, _ in counts.most_common(_MOST_SENSES)]
    figure = new_figure(9, 1.6 + 0.5 * len(senses))
    axes = figure.add_subplot()
    for row, sense in enumerate(senses):
        lines = [o.line + 1 for o in found.occurrences if o.sense == sense]
        axes.vlines(lines, row - 0.35, row + 0.35, color=COLOURS[row % len(COLOURS)], linewidth=1.2)
    names = [f"{found.word if s is None else s} ({number(counts[s])})" for s in senses]
    axes.set_yticks(range(len(senses)), names)
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    note = clusters_left_out(len(counts) - len(senses))
    axes.set(title=found.word, xlabel=f"{tr('line')}\n{note}".strip())
    return figure


@styled
def plot_clues(result: "SenseDecision") -> Figure:
    """Words by senses, darker where a word speaks for the sense."""
    names, weights = strongest(result)
    figure = new_figure(4 + 1.1 * min(len(result.scores), _MOST_SENSES), 1.8 + 0.42 * len(names))
    axes = figure.add_subplot()
    heat_map(axes, weights.round(2), names, list(result.scores), number, shades=weights.clip(0))
    axes.set_title(tr("Sense: {sense}.", sense=result.label).rstrip("."))
    return figure


@styled
def plot_accuracies(result: "PseudoWordScores") -> Figure:
    """The two methods in full bars, their controls hatched."""
    figure = new_figure(9, 4)
    axes = figure.add_subplot()
    for row, (method, name) in enumerate(method_names().items()):
        value = result.accuracy[method]
        colour, hatch = (BLUE, "") if row < 2 else (PALE, "//")
        bar = axes.barh(name, 100 * value, color=colour, hatch=hatch, edgecolor=BLACK)
        axes.bar_label(bar, [percent(value)], padding=4)
    axes.invert_yaxis()
    axes.set(xlim=(0, 116), xticks=range(0, 101, 25), title=result.concordance.word)
    axes.set_xlabel(f"{tr('accuracy')} (%)")
    return figure
