"""Pictures of a pipeline: a document's layers, and the ceiling analysis."""

from collections.abc import Sequence
from itertools import groupby

from matplotlib.figure import Figure

from classicnlp.report import fixed, percent, shortened, tr
from classicnlp.report.style import BLUE, GREY, HIGHLIGHT, PALE, VERMILION, new_figure, styled


@styled
def plot_document(
    layers: Sequence[str], sentence_of: Sequence[int], cells: Sequence[Sequence[str]], note: str
) -> Figure:
    """For each token, its sentence's number from 0 and its `cells`: its text, then its labels."""
    columns = [[shortened(text, 14) for text in column] for column in cells]
    edges = [0.0]
    for column in columns:
        edges.append(edges[-1] + 0.3 + 0.115 * max(map(len, column)))
    figure = new_figure(max(6, 1.8 + edges[-1]), 1 + 0.55 * len(layers))
    axes = figure.subplots()

    def box(row: int, start: int, stop: int, text: str, colour: str) -> None:
        left, right = edges[start] + 0.03, edges[stop] - 0.03
        axes.barh(row, right - left, 0.8, left, color=colour, edgecolor=GREY)
        axes.text((left + right) / 2, row, text, ha="center", va="center", fontsize=12)

    for s, group in groupby(range(len(columns)), lambda t: sentence_of[t]):
        places = list(group)
        box(0, places[0], places[-1] + 1, str(s + 1), PALE)
    for t, column in enumerate(columns):
        for row, text in enumerate(column, 1):
            box(row, t, t + 1, text, HIGHLIGHT if row > 1 and text != "O" else "white")
    axes.set_yticks(range(len(layers)), layers)
    axes.set(xticks=[], xlim=(0, edges[-1] or 1), ylim=(len(layers) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_xlabel(note, fontsize=12)
    return figure


@styled
def plot_ceiling(
    steps: Sequence[str],
    own: Sequence[float],
    cumulative: Sequence[float],
    gains: Sequence[float],
    labels: Sequence[str],
    best: str,
    score: float,
) -> Figure:
    """Each step's own score; and its gain, as a labelled bar that ends at its cumulative score."""
    rows = range(len(steps))
    figure = new_figure(12, 2.2 + 0.6 * len(steps))
    left, right = figure.subplots(1, 2, sharey=True)
    bars = left.barh(rows, [100 * share for share in own], color=GREY)
    left.bar_label(bars, [fixed(100 * share, 1) for share in own], padding=3)
    left.set_yticks(rows, [shortened(name, 20) for name in steps])
    left.set(title=tr("Each step's own F (%)"), xlim=(0, 118), ylim=(len(steps) - 0.4, -0.6))
    left.set_xticks(range(0, 101, 20))
    starts = [100 * (end - gain) for end, gain in zip(cumulative, gains, strict=True)]
    bars = right.barh(rows, [100 * gain for gain in gains], left=starts, color=BLUE)
    bars[steps.index(best)].set(facecolor=VERMILION, hatch="//")
    for row in rows:
        right.text(max(starts[row], 100 * cumulative[row]), row, f" {labels[row]}", va="center")
    low = min(starts)
    room = max(100 - low, 1)
    right.set(title=tr("Final F (%) as each step becomes perfect"))
    right.set_xlim(low - 0.05 * room, 100 + 0.22 * room)
    right.set_xticks([x for x in right.get_xticks() if low - 0.05 * room <= x <= 100])
    right.grid(axis="x")
    figure.suptitle(tr("Ceiling analysis, from F = {score}", score=percent(score, 2)))
    return figure
