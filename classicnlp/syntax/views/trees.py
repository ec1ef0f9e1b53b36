"""Phrase-structure trees."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report.style import BLUE, GREY, styled
from classicnlp.syntax.views.layout import centres, sheet

if TYPE_CHECKING:
    from nltk import Tree

_LEVEL, _GAP, _WIDEST = 0.65, 0.7, 14  # Inches.


@styled
def plot_trees(trees: Sequence["Tree"], titles: Sequence[str]) -> Figure:
    """Trees of one sentence, side by side as far as there is room."""
    labels = zip(*([tag for _, tag in tree.pos()] for tree in trees), strict=True)
    x, width = centres([word, *tags] for word, tags in zip(trees[0].leaves(), labels, strict=True))
    width, height = max(width, 2) + _GAP, _LEVEL * (max(tree.height() for tree in trees) + 0.7)
    across = max(1, min(len(trees), int(_WIDEST // width)))
    rows = -(-len(trees) // across)
    figure, axes = sheet(across * width - _GAP, -(rows - 1) * height - 0.35, height - 0.35)
    for k, (tree, title) in enumerate(zip(trees, titles, strict=True)):
        left, bottom = k % across * width, -(k // across) * height
        top = _draw(axes, tree, (left + place for place in x), bottom)
        axes.text(top[0], top[1] + 0.45, title, ha="center", va="center")
    return figure


def _draw(
    axes: Axes, node: "Tree | str", places: Iterator[float], bottom: float
) -> tuple[float, float]:
    """Words lie on one line, and a label one level above its highest child. Gives its place."""
    if isinstance(node, str):
        x, y = next(places), bottom
        axes.text(x, y, node, ha="center", va="center", style="italic")
        return x, y
    below = [_draw(axes, child, places, bottom) for child in node]
    x, y = (below[0][0] + below[-1][0]) / 2, max(y for _, y in below) + _LEVEL
    axes.text(x, y, node.label(), ha="center", va="center", color=BLUE, weight="bold")
    for a, b in below:  # A branch bends, so as not to cross the subtree beside it.
        heights = [y - 0.15, y - _LEVEL + 0.17, b + 0.17]
        axes.plot([x, a, a], heights, "-", color=GREY, linewidth=1.3)
    return x, y
