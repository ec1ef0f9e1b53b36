"""Dependency arcs over a sentence, and a parser's progress in training."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from classicnlp.report import tr
from classicnlp.report.style import BLUE, GREY, VERMILION, new_figure, series, styled
from classicnlp.syntax.views.layout import LETTER, centres, sheet

_LEVEL = 0.42  # Inches between two nested arcs.


@styled
def plot_arcs(
    words: Sequence[str], tags: Sequence[str], heads: Sequence[int], relations: Sequence[str]
) -> Figure:
    """An arrow from each head to its dependent, above the arcs that it encloses."""
    x, width = centres(zip(words, tags, strict=True), [0.85 * LETTER * len(r) for r in relations])
    spans = {i: sorted((i, head - 1)) for i, head in enumerate(heads) if head}
    levels: dict[int, int] = {}
    for i, (a, b) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        under = (level for j, level in levels.items() if spans[j][0] < b and a < spans[j][1])
        levels[i] = 1 + max(under, default=0)
    top = _LEVEL * (max(levels.values(), default=0) + 1)
    figure, axes = sheet(width, -0.7, top + 0.3)
    for i, (word, tag, head, relation) in enumerate(
        zip(words, tags, heads, relations, strict=True)
    ):
        axes.text(x[i], -0.2, word, ha="center", va="center")
        axes.text(x[i], -0.5, tag, ha="center", va="center", color=GREY, fontsize=11)
        if head:
            # Arcs leave a head side by side, the highest nearest to its middle.
            start = x[head - 1] + (0.06 + 0.12 / levels[i]) * (1 if i >= head else -1)
            y = _LEVEL * levels[i]
            corners = [(start, 0), (start, y), (x[i], y), (x[i], 0)]
        else:
            start, y, corners = x[i], top, [(x[i], top), (x[i], 0)]
        colour = BLUE if head else VERMILION
        style = {"arrowstyle": "-|>", "mutation_scale": 14, "linewidth": 1.5, "color": colour}
        axes.add_patch(FancyArrowPatch(path=Path(corners), **style))  # type: ignore[arg-type]
        axes.text((start + x[i]) / 2, y + 0.03, relation, ha="center", va="bottom", fontsize=11)
    return figure


@styled
def plot_training(shares: Sequence[float]) -> Figure:
    """`shares` start at the second pass."""
    figure = new_figure(8, 5)
    axes = figure.subplots()
    axes.plot(range(2, len(shares) + 2), shares, **series(0))
    axes.set(xlabel=tr("pass"), ylabel=tr("right heads in training"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid()
    return figure
