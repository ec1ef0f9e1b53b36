"""Pictures of links, tables and their training."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from classicnlp.corpus import Link
from classicnlp.errors import InputError
from classicnlp.report import fixed, percent, tr
from classicnlp.report.style import BLUE, GREY, VERMILION, heat_map, new_figure, series, styled
from classicnlp.translation.aligners.grids import MOST_WORDS, cut_note

_LONGEST_LABEL = 24
_INCHES_A_LETTER = 0.16


def _labels(words: Sequence[str]) -> list[str]:
    return [w if len(w) <= _LONGEST_LABEL else w[:_LONGEST_LABEL] + "…" for w in words[:MOST_WORDS]]


@styled
def plot_links(source: Sequence[str], target: Sequence[str], links: Collection[Link]) -> Figure:
    """f above and e below. A word with no link is grey and in italics."""
    sides = _labels(source), _labels(target)
    widths = [np.array([len(word) + 2.0 for word in words]) for words in sides]
    full = max(widths[0].sum(), widths[1].sum(), 20)
    x = [(np.cumsum(w) - w / 2) / max(w.sum(), 1) for w in widths]
    figure = new_figure(0.8 + _INCHES_A_LETTER * full, 2.8)
    axes = figure.subplots()
    for j, i in sorted(links):
        if max(j, i) < MOST_WORDS:
            axes.plot([x[0][j], x[1][i]], [1, 0], "o-", color=BLUE, markersize=6)
    for side, (name, y) in enumerate([("f", 1.2), ("e", -0.2)]):
        linked = {link[side] for link in links}
        axes.text(-1 / full, y, name, ha="center", va="center", color=VERMILION, weight="bold")
        for k, word in enumerate(sides[side]):
            colour, style = ("black", "normal") if k in linked else (GREY, "italic")
            axes.text(x[side][k], y, word, ha="center", va="center", size=16, c=colour, style=style)
    axes.set(xlim=(-2 / full, 1), ylim=(-0.45, 1.45), title=cut_note(len(source), len(target)))
    axes.set_axis_off()
    return figure


@styled
def plot_matrix(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    title: str = "",
    boxed: Collection[Link] = (),
) -> Figure:
    if not values.size:
        raise InputError(tr("There is nothing to draw: a sentence is empty."))
    shown = values[:MOST_WORDS, :MOST_WORDS].round(2)
    figure = new_figure(max(7, 2.5 + 0.65 * shown.shape[1]), 2.4 + 0.45 * len(shown))
    axes = figure.subplots()
    heat_map(axes, shown, _labels(rows), _labels(columns), label=lambda x: fixed(x, 2))
    for j, i in boxed:
        if max(j, i) < MOST_WORDS:
            axes.add_patch(Rectangle((i - 0.5, j - 0.5), 1, 1, fill=False, lw=3, ec=VERMILION))
    axes.set(xlabel="e", ylabel="f", title=f"{title}\n{cut_note(*values.shape)}".strip())
    return figure


@styled
def plot_likelihood(log_likelihoods: Sequence[float]) -> Figure:
    figure = new_figure()
    axes = figure.subplots()
    axes.plot(log_likelihoods, markevery=1 + len(log_likelihoods) // 25, **series(0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=tr("iteration"), ylabel="log P(f | e)", title=tr("Log-likelihood"))
    return figure


@styled
def plot_translations(words: Sequence[str], given: str, curves: np.ndarray) -> Figure:
    """`curves` has one row for each word, and one column for each iteration."""
    figure = new_figure()
    axes = figure.subplots()
    for k, word in enumerate(_labels(words)):
        every = 1 + curves.shape[1] // 25
        axes.plot(curves[k], label=f"t({word} | {given})", markevery=every, **series(k))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=tr("iteration"), ylabel=tr("probability"), ylim=(-0.02, 1.02))
    figure.legend(loc="outside right center")
    return figure


@styled
def plot_bars(values: Mapping[str, float], title: str) -> Figure:
    figure = new_figure(9, 1.6 + 0.45 * len(values))
    axes = figure.subplots()
    bars = axes.barh(list(values), list(values.values()))
    axes.bar_label(bars, [fixed(value, 2) for value in values.values()], padding=4)
    axes.use_sticky_edges = min(values.values()) >= 0
    axes.margins(x=0.18)
    axes.invert_yaxis()
    axes.set(title=title)
    return figure


@styled
def plot_homographs(shares: Mapping[str, float]) -> Figure:
    figure = new_figure(9, 2 + 0.4 * len(shares))
    axes = figure.subplots()
    bars = axes.barh(list(shares), [100 * share for share in shares.values()])
    axes.bar_label(bars, [percent(share, 0) for share in shares.values()], padding=4)
    axes.invert_yaxis()
    axes.set(xlim=(0, 112), xlabel=f"{tr('translates itself')} (%)")
    axes.set_title(tr("Transfuges and false friends"))
    return figure


@styled
def plot_path(corners: np.ndarray, doubtful: Sequence[int]) -> Figure:
    """A path through two texts, with a cross in the middle of each doubtful step."""
    figure = new_figure(7.5, 6.5)
    axes = figure.subplots()
    axes.plot(*corners.T, color=BLUE, marker="o" if len(corners) < 60 else "", label=tr("beads"))
    middles = ((corners[:-1] + corners[1:]) / 2)[list(doubtful)]
    axes.scatter(*middles.T, color=VERMILION, marker="x", zorder=3, label=tr("doubtful"))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set(xlabel=tr("sentences of f"), ylabel=tr("sentences of e"))
    axes.legend(loc="upper left")
    return figure
