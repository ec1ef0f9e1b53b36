"""Pictures of a pipeline: a document's layers, and the ceiling analysis."""

from itertools import groupby
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from classicnlp.pipeline.explain import points
from classicnlp.report import fixed, percent, shortened, tr
from classicnlp.report.style import BLUE, GREY, HIGHLIGHT, PALE, VERMILION, new_figure, styled

if TYPE_CHECKING:
    from classicnlp.pipeline.ceiling import Ceiling
    from classicnlp.pipeline.document import Document

_MOST_TOKENS = 14


@styled
def plot_document(document: "Document") -> Figure:
    sentences = document.head(_MOST_TOKENS).words()
    words = [(s, word) for s, row in enumerate(sentences) for word in row][:_MOST_TOKENS]
    columns = [[shortened(x, 14) for x in (word, *word.labels.values())] for _, word in words]
    edges = [0.0]
    for column in columns:
        edges.append(edges[-1] + 0.3 + 0.115 * max(map(len, column)))
    figure = new_figure(max(6, 1.8 + edges[-1]), 1 + 0.55 * len(document.layers))
    axes = figure.subplots()

    def box(row: int, start: int, stop: int, text: str, colour: str) -> None:
        left, right = edges[start] + 0.03, edges[stop] - 0.03
        axes.barh(row, right - left, 0.8, left, color=colour, edgecolor=GREY)
        axes.text((left + right) / 2, row, text, ha="center", va="center", fontsize=12)

    for s, group in groupby(range(len(words)), lambda t: words[t][0]):
        places = list(group)
        box(0, places[0], places[-1] + 1, str(s + 1), PALE)
    for t, column in enumerate(columns):
        for row, text in enumerate(column, 1):
            box(row, t, t + 1, text, HIGHLIGHT if row > 1 and text != "O" else "white")
    axes.set_yticks(range(len(document.layers)), document.layers)
    axes.set(xticks=[], xlim=(0, edges[-1] or 1), ylim=(len(document.layers) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if (total := sum(map(len, document.tokens))) > len(words):
        note = tr("Only the first {n} of {all} words are shown.", n=len(words), all=total)
        axes.set_xlabel(note, fontsize=12)
    return figure


@styled
def plot_ceiling(found: "Ceiling") -> Figure:
    steps, rows = list(found.steps.values()), range(len(found.steps))
    figure = new_figure(12, 2.2 + 0.6 * len(steps))
    left, right = figure.subplots(1, 2, sharey=True)
    own = left.barh(rows, [100 * step.own for step in steps], color=GREY)
    left.bar_label(own, [fixed(100 * step.own, 1) for step in steps], padding=3)
    left.set_yticks(rows, [shortened(name, 20) for name in found.steps])
    left.set(title=tr("Each step's own F (%)"), xlim=(0, 118), ylim=(len(steps) - 0.4, -0.6))
    left.set_xticks(range(0, 101, 20))
    starts = [100 * (step.cumulative - step.gain) for step in steps]
    gains = right.barh(rows, [100 * step.gain for step in steps], left=starts, color=BLUE)
    gains[list(found.steps).index(found.best)].set(facecolor=VERMILION, hatch="//")
    for row, start, step in zip(rows, starts, steps, strict=True):
        end = max(start, 100 * step.cumulative)
        right.text(end, row, f" {points(step.gain)}", va="center")
    low = min(starts)
    room = max(100 - low, 1)
    right.set(title=tr("Final F (%) as each step becomes perfect"))
    right.set_xlim(low - 0.05 * room, 100 + 0.22 * room)
    right.set_xticks([x for x in right.get_xticks() if low - 0.05 * room <= x <= 100])
    right.grid(axis="x")
    figure.suptitle(tr("Ceiling analysis, from F = {score}", score=percent(found.score, 2)))
    return figure
