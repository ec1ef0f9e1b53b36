"""A CKY chart as a staircase: a cell's row is its first word, and its column its last."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from classicnlp.report.style import GREY, HIGHLIGHT, VERMILION, styled
from classicnlp.syntax.views.layout import LETTER, sheet

_LINE = 0.24  # Inches.

Span = tuple[int, int]


@styled
def plot_chart(
    words: Sequence[str],
    cells: Mapping[Span, Sequence[tuple[str, bool]]],
    pointers: Sequence[tuple[Span, Span]],
) -> Figure:
    """Each cell has lines of (text, whether it is in the best tree)."""
    texts = [*words, *(text for lines in cells.values() for text, _ in lines)]
    w = 0.6 + 0.8 * LETTER * max(map(len, texts))
    h = 0.5 + _LINE * max(1, *map(len, cells.values()))
    figure, axes = sheet(w * len(words), -h * len(words) - 0.1, 0.5)
    for j, word in enumerate(words):
        axes.text((j + 0.5) * w, 0.2, word, ha="center", va="center", style="italic")
    for (i, j), lines in cells.items():
        x, y = (j - 1) * w, -i * h
        fill = HIGHLIGHT if any(used for _, used in lines) else "white"
        axes.add_patch(Rectangle((x, y - h), w, h, facecolor=fill, edgecolor=GREY))
        axes.text(x + 0.05, y - 0.05, f"{i}–{j}", va="top", color=GREY, fontsize=9)
        for k, (text, used) in enumerate(lines):
            style = {"fontsize": 11, "weight": "bold" if used else "normal"}
            axes.text(x + w / 2, y - 0.35 - k * _LINE, text, style, ha="center", va="center")
    for (i, j), (a, b) in pointers:
        # They run along the cells' lower and right edges, clear of the text.
        ends = [(column * w - 0.12, -(row + 1) * h + 0.12) for row, column in ((i, j), (a, b))]
        arrow = FancyArrowPatch(*ends, arrowstyle="-|>", mutation_scale=16, color=VERMILION, lw=1.5)
        axes.add_patch(arrow)
    return figure
