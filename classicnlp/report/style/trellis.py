"""A trellis with its back-pointers, and one path through it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report.style.theme import BLACK, BLUE, GREY, HIGHLIGHT, new_figure, styled
from classicnlp.wording import number, shortened, tr

_MOST_COLUMNS = 12
_MOST_ROWS = 10
_CELL = (0.29, 0.27)  # Half the width and height of a box, in columns and rows.


def _cut(words: int, shown: int) -> str:
    note = tr("Only the first {n} of {all} words are shown.", n=shown, all=words)
    return f"\n{note}" if words > shown else ""


def _box(axes: Axes, x: float, y: float, text: str, chosen: bool) -> None:
    face, edge, width = (HIGHLIGHT, BLACK, 2.2) if chosen else ("white", GREY, 1)
    w, h = _CELL
    corners = [x - w, x + w, x + w, x - w], [y - h, y - h, y + h, y + h]
    axes.fill(*corners, facecolor=face, edgecolor=edge, linewidth=width, linestyle="-", zorder=3)
    weight = "bold" if chosen else "normal"
    axes.text(x, y, text, ha="center", va="center", fontsize=12, fontweight=weight, zorder=4)


def _arrow(axes: Axes, tail: tuple[float, float], head: tuple[float, float], chosen: bool) -> None:
    look: dict[str, Any] = {"color": BLUE, "lw": 3} if chosen else {"color": GREY, "lw": 1.2}
    style = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, **look}
    axes.annotate("", head, tail, arrowprops=style, zorder=2.5 if chosen else 2)


@styled
def plot_trellis(
    words: Sequence[str],
    states: Sequence[str],
    scores: np.ndarray,
    back_pointers: np.ndarray,
    tags: Sequence[str],
    label: Callable[[float], str],
    title: str,
) -> Figure:
    """Any (K, T) table of scores with its back-pointers and best path. −∞ leaves a cell empty."""
    T = min(len(words), _MOST_COLUMNS)
    path = [states.index(tag) for tag in tags[:T]]
    rows = _rows_to_show(scores[:, :T], path)
    y = {k: row for row, k in enumerate(rows)}
    figure = new_figure(max(7, 1.4 + 2.1 * T), 1.9 + 0.62 * len(rows))
    axes = figure.subplots()
    for k in rows:
        for t in np.flatnonzero(np.isfinite(scores[k, :T])).tolist():
            chosen, back = path[t] == k, back_pointers[k, t]
            _box(axes, t, y[k], label(scores[k, t]).replace("\u00a0", ""), chosen)
            back = path[t - 1] if chosen and t else back
            if back in y:
                _arrow(axes, (t - _CELL[0], y[k]), (t - 1 + _CELL[0], y[back]), chosen)
    axes.set_xticks(range(T), [shortened(w, 15) for w in words[:T]], fontsize=16, fontweight="bold")
    axes.set_yticks(range(len(rows)), [states[k] for k in rows])
    axes.set(xlim=(-0.4, max(T, 1) - 0.6), ylim=(max(len(rows), 1) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.grid(axis="y")
    axes.spines[:].set_visible(False)
    notes = tr("Arrows point back to the best previous cell.") + _cut(len(words), T)
    if len(rows) < len(states):
        notes += "\n" + tr("Only {n} of {all} states are shown.", n=len(rows), all=len(states))
    axes.set_xlabel(notes, fontsize=12)
    figure.suptitle(title)
    return figure


def _rows_to_show(scores: np.ndarray, path: list[int]) -> list[int]:
    """All the states of a small model; otherwise the path's and its closest rivals."""
    if len(scores) <= _MOST_ROWS:
        return list(range(len(scores)))
    closeness = (scores - scores.max(axis=0)).max(axis=1, initial=-np.inf)
    rivals = [k for k in np.argsort(-closeness).tolist() if np.isfinite(closeness[k])]
    return sorted(list(dict.fromkeys(path + rivals))[: max(_MOST_ROWS, len(set(path)))])


@styled
def plot_path(
    words: Sequence[str],
    tags: Sequence[str],
    steps: Sequence[float],
    emissions: Sequence[float],
    title: str,
) -> Figure:
    """A chain of tags over their words, with a factor on each arrow. A last step is the stop."""
    T = min(len(words), _MOST_COLUMNS)
    figure = new_figure(2.5 + 2.1 * T, 3)
    axes = figure.subplots()
    w, h = _CELL
    for t, p in enumerate(steps[:T] if len(words) > T else steps):
        _arrow(axes, (t - 1 + w, 1), (t - w, 1), True)
        axes.text(t - 0.5, 1.35, number(p, 2), ha="center")
    for t, word in enumerate(words[:T]):
        _box(axes, t, 1, tags[t], True)
        _arrow(axes, (t, 1 - h), (t, 0), False)
        axes.text(t + 0.04, 0.3, number(emissions[t], 2))
        axes.text(t, -0.05, shortened(word, 15), ha="center", va="top", fontsize=16, weight="bold")
    axes.set(xlim=(-0.8, T - 0.1), ylim=(-0.5, 1.7))
    axes.set_title(title + _cut(len(words), T))
    axes.axis("off")
    return figure
