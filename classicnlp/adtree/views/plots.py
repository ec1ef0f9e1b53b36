"""The picture of a tree. Each branch has its own row, so its confidences line up in columns."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import TextToPath

from classicnlp.adtree.rules import ROOT, Node
from classicnlp.adtree.views.reports import rules_left_out
from classicnlp.adtree.views.wording import NamedRules, signed
from classicnlp.errors import check_integer
from classicnlp.report import number, tr
from classicnlp.report.style import BLACK, BLUE, GREY, HIGHLIGHT, VERMILION, new_figure, styled

_MOST_RULES, _MOST_CLASSES, _MOST_ROWS = 60, 10, 150
_ROW, _GAP, _PAD, _FONT = 0.42, 0.28, 0.07, 12  # Inches, but the font in points.
_PLAIN = {"color": BLUE, "linewidth": 1.6, "linestyle": "-"}
_TAKEN = {"color": VERMILION, "linewidth": 3.0, "linestyle": "-"}
_NOT_TAKEN = {"color": BLUE, "linewidth": 1.2, "linestyle": "--"}


@styled
def plot_tree(
    tree: NamedRules,
    most: int,
    path: dict[Node, float] | None = None,
    scores: Sequence[float] = (),
) -> Figure:
    """Tests are rectangles and branches are rounded. With `path`, its sum comes last."""
    sizes = np.cumsum([len(rule.shares) for rule in tree.rules])
    shown = min(check_integer("most", most, 0, _MOST_RULES) + 1, int((sizes <= _MOST_ROWS).sum()))
    nodes = list(_depth_first(tree, shown, ROOT))
    figure = new_figure()
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    ends = _draw_branches(axes, tree, nodes, path)
    right = _draw_confidences(axes, tree, nodes, ends, path, scores)
    bottom = len(nodes) * _ROW + (0 if path is None else _ROW + 0.35)
    notes = [rules_left_out(len(tree.rules) - shown)]
    if len(tree.classes) > _MOST_CLASSES:
        notes.append(tr("Only the first {n} classes are shown.", n=_MOST_CLASSES))
    for note in filter(None, notes):
        axes.text(0, bottom, note, fontsize=_FONT, style="italic", va="center")
        bottom, right = bottom + 0.3, max(right, _width(note))
    if path is not None:
        lines = [Line2D([], [], **style) for style in (_TAKEN, _NOT_TAKEN)]  # type: ignore[arg-type]
        names = [tr("the example's path"), tr("other branches")]
        place = (0, len(nodes) * _ROW + 0.5)
        where: dict[str, Any] = {"bbox_to_anchor": place, "bbox_transform": axes.transData}
        axes.legend(lines, names, loc="center left", ncols=2, frameon=False, **where)
        right = max(right, 6)
    axes.set(xlim=(-0.2, right + 0.1), ylim=(bottom, -0.85))  # One unit is one inch.
    figure.set_size_inches(right + 0.3, bottom + 0.85)
    return figure


def _depth_first(tree: NamedRules, shown: int, node: Node) -> Iterator[Node]:
    yield node
    for t, rule in enumerate(tree.rules[:shown]):
        if rule.precondition == node:
            for b in range(len(rule.shares)):
                yield from _depth_first(tree, shown, (t, b))


def _draw_branches(
    axes: Axes, tree: NamedRules, nodes: list[Node], path: dict[Node, float] | None
) -> dict[Node, float]:
    """Draw the boxes and their links; return where each row's drawing ends."""

    def style(node: Node) -> dict[str, Any]:
        return _PLAIN if path is None else _TAKEN if node in path else _NOT_TAKEN

    def link(x: float, top: float, end: float, y: float, look: dict[str, Any]) -> None:
        axes.plot([x, x, end], [top, y, y], zorder=1 + (look is _TAKEN), **look)

    y = {node: row * _ROW for row, node in enumerate(nodes)}
    left: dict[Node, float] = {}
    ends: dict[Node, float] = {}
    for node in nodes:
        t, b = node
        parent = tree.rules[t].precondition
        if parent is None:
            left[node] = 0
        else:
            if b == 0:
                x = left[parent] + 0.2
                link(x, y[parent], x + _GAP, y[node], style(parent))
                question = _wrap(f"({t}) {tree.question(t)}", 26, 2)
                end = _box(axes, x + _GAP, y[node], question, "square", style(parent))
                axes.plot([end, end + _GAP / 2], [y[node]] * 2, zorder=1, **style(parent))
                left[node] = end + _GAP
            left[node] = left[t, 0]
            link(left[node] - _GAP / 2, y[t, 0], left[node], y[node], style(node))
        share = (path or {}).get(node, 1)
        text = _wrap(tree.answer(node), 18, 2) + ("" if share == 1 else f" × {number(share, 2)}")
        ends[node] = _box(axes, left[node], y[node], text, "round", style(node))
    return ends


def _draw_confidences(
    axes: Axes,
    tree: NamedRules,
    nodes: list[Node],
    ends: dict[Node, float],
    path: dict[Node, float] | None,
    scores: Sequence[float],
) -> float:
    """Draw one column per class; return the right edge."""
    names = [_wrap(name, 12, 2) for name in tree.classes[:_MOST_CLASSES]]
    start = max(ends.values()) + _GAP
    edges = start + np.cumsum([max(0.75, 1.15 * _width(name) + 0.15) for name in names])

    def cells(y: float, texts: Sequence[str], **look: Any) -> None:
        for x, text in zip(edges, texts, strict=False):
            axes.text(x - 0.08, y, text, ha="right", va="center", fontsize=_FONT, **look)

    cells(-0.52, names, weight="bold")
    for row, (t, b) in enumerate(nodes):
        y, taken = row * _ROW, path is not None and (t, b) in path
        axes.plot([ends[t, b] + 0.05, start], [y, y], ":", color=GREY, linewidth=0.8)
        if taken:
            axes.fill_between([start, edges[-1]], y - 0.17, y + 0.17, color=HIGHLIGHT, linewidth=0)
        ink = BLACK if taken or path is None else GREY
        cells(y, [signed(c) for c in tree.rules[t].confidences[b]], color=ink)
    if path is not None:
        y = len(nodes) * _ROW
        axes.plot([start, edges[-1]], [y - 0.2] * 2, "-", color=BLACK, linewidth=1)
        axes.text(start - 0.1, y, tr("score"), ha="right", va="center", weight="bold", size=_FONT)
        cells(y, list(map(signed, scores)), weight="bold")
    return float(edges[-1])


def _box(axes: Axes, x: float, y: float, text: str, shape: str, look: dict[str, Any]) -> float:
    """Draw a box from `x`; return where it ends."""
    frame = {"boxstyle": f"{shape},pad=0.25", "edgecolor": look["color"]}
    frame |= {"facecolor": HIGHLIGHT if look is _TAKEN and shape == "round" else "white"}
    frame |= {"linewidth": min(look["linewidth"], 2), "linestyle": look["linestyle"]}
    axes.text(x + _PAD / 2, y, text, va="center", fontsize=_FONT, linespacing=1, bbox=frame)
    return x + _width(text) + _PAD


def _wrap(text: str, width: int, lines: int) -> str:
    if len(text) > width * lines:  # The end is kept, as a test's value stands there.
        text = f"{text[: width - 1]}…{text[-width + 3 :]}"
    if len(text) <= width:
        return text
    tries = (textwrap.wrap(text, size) for size in range(width, len(text) + 1))
    return "\n".join(next(wrapped for wrapped in tries if len(wrapped) <= lines))


def _width(text: str) -> float:
    font, measure = FontProperties(size=_FONT), TextToPath().get_text_width_height_descent
    return max(measure(line, font, ismath=False)[0] for line in text.split("\n")) / 72
