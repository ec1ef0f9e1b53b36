"""Pictures of one sentence: its trellis, a reading, its posteriors."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report import fixed, from_log, number, tr
from classicnlp.report.style import (
    BLACK,
    BLUE,
    GREY,
    HIGHLIGHT,
    heat_map,
    new_figure,
    series,
    styled,
)

if TYPE_CHECKING:
    from classicnlp.hmm.results import Posteriors, Reading, Trellis

_MOST_COLUMNS = 12
_MOST_ROWS = 10
_MOST_POINTS = 200
_CELL = (0.29, 0.27)  # Half the width and height of a box, in columns and rows.


def _cut(words: int, shown: int) -> str:
    note = tr("Only the first {n} of {all} words are shown.", n=shown, all=words)
    return f"\n{note}" if words > shown else ""


def _short(word: str) -> str:
    return word if len(word) <= 15 else word[:14] + "…"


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
def draw_trellis(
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
    axes.set_xticks(range(T), map(_short, words[:T]), fontsize=16, fontweight="bold")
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


def plot_trellis(found: "Trellis") -> Figure:
    title = tr("Viterbi trellis: P(best path) = {p}", p=from_log(found.log_probability))
    if found.free is not None and found.free.tags != found.tags:
        ratio = from_log(found.log_ratio, 3)
        title += "\n" + tr("{ratio} times less than with no forced tag", ratio=ratio)
    scores, back = found.log_delta, found.back_pointers
    return draw_trellis(
        found.words, found.states, scores, back, found.tags, lambda x: from_log(x, 3), title
    )


@styled
def plot_reading(found: "Reading") -> Figure:
    shown = found.factors[:_MOST_COLUMNS]
    figure = new_figure(2.5 + 2.1 * len(shown), 3)
    axes = figure.subplots()
    w, h = _CELL
    steps = [factor.transition for factor in shown]
    steps += [found.stop] if found.stop is not None and len(shown) == len(found) else []
    for t, p in enumerate(steps):
        _arrow(axes, (t - 1 + w, 1), (t - w, 1), True)
        axes.text(t - 0.5, 1.35, number(p, 2), ha="center")
    for t, factor in enumerate(shown):
        _box(axes, t, 1, factor.tag, True)
        _arrow(axes, (t, 1 - h), (t, 0), False)
        axes.text(t + 0.04, 0.3, number(factor.emission, 2))
        axes.text(t, -0.05, _short(factor.word), ha="center", va="top", fontsize=16, weight="bold")
    axes.set(xlim=(-0.8, len(shown) - 0.1), ylim=(-0.5, 1.7))
    axes.set_title(f"P = {from_log(found.log_probability)}{_cut(len(found), len(shown))}")
    axes.axis("off")
    return figure


@styled
def plot_posteriors(found: "Posteriors") -> Figure:
    as_curves = len(found.words) > _MOST_COLUMNS or not found.words
    words = [_short(word) for word in found.words[:_MOST_POINTS]]
    gamma = found.gamma[:, : len(words)]
    rows = np.sort(np.argsort(-gamma.sum(axis=1), kind="stable")[: 8 if as_curves else _MOST_ROWS])
    states = [found.states[k] for k in rows]
    figure = new_figure(11, 4.5) if as_curves else new_figure(4 + len(words), 2.2 + 0.5 * len(rows))
    axes = figure.subplots()
    if as_curves:
        for i, k in enumerate(rows):
            axes.plot(gamma[k], label=states[i], markersize=6, **series(i))
        if len(words) <= 40:
            axes.set_xticks(range(len(words)), words, rotation=90 * any(w[2:] for w in words))
        axes.set(ylim=(-0.04, 1.04), xlabel=tr("observed sequence"))
        figure.legend(loc="outside right center")
    else:
        heat_map(axes, gamma[rows], states, words, label=lambda g: fixed(g, 2))
    axes.set_title(tr("P(state | whole sequence)") + _cut(len(found.words), len(words)))
    return figure
