"""Pictures of links, tables and candidates."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from classicnlp.corpus import Link
from classicnlp.errors import InputError
from classicnlp.report import fixed, percent, tr
from classicnlp.report.style import BLUE, GREY, VERMILION, heat_map, new_figure, series, styled
from classicnlp.translation.bitext import NULL
from classicnlp.translation.explain_alignment import MOST_WORDS, commonest_words, cut_note
from classicnlp.translation.explain_translation import feature_names

if TYPE_CHECKING:
    from classicnlp.translation.aligner import Aligner
    from classicnlp.translation.alignment import Alignment
    from classicnlp.translation.lexicon import Homograph
    from classicnlp.translation.results import Candidate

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


def plot_posteriors(found: Alignment) -> Figure:
    first = 0 if found.null else 1
    boxed = {(j, i + 1 - first) for j, i in found.links}
    given, title = [NULL, *found.target][first:], tr("Probability of each link")
    return plot_matrix(found.posteriors[:, first:], found.source, given, title, boxed)


@styled
def plot_likelihood(model: Aligner) -> Figure:
    if not model.log_likelihoods_:
        f, e, note = commonest_words(model)
        return plot_matrix(model.table(f, e), f, e, f"t(f | e)\n{note}")
    figure = new_figure()
    axes = figure.subplots()
    axes.plot(model.log_likelihoods_, markevery=1 + len(model.log_likelihoods_) // 25, **series(0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=tr("iteration"), ylabel="log P(f | e)", title=tr("Log-likelihood"))
    return figure


@styled
def plot_translations(model: Aligner, given: str) -> Figure:
    best = model.translations(given)
    if not best:
        raise InputError(
            tr("{word} is not a word of the target side. Give a word of e.", word=repr(given))
        )
    if len(model.history_) < 2:
        return _bars({f"t({f} | {given})": t for f, t in best.items()}, "")
    curves = np.hstack(
        [model.table(best, [given], iteration=k) for k in range(len(model.history_))]
    )
    figure = new_figure()
    axes = figure.subplots()
    for k, word in enumerate(_labels(list(best))):
        every = 1 + len(model.history_) // 25
        axes.plot(curves[k], label=f"t({word} | {given})", markevery=every, **series(k))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=tr("iteration"), ylabel=tr("probability"), ylim=(-0.02, 1.02))
    figure.legend(loc="outside right center")
    return figure


def _bars(values: Mapping[str, float], title: str) -> Figure:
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
def plot_weights(weights: Mapping[str, float]) -> Figure:
    names = feature_names()
    return _bars({names[name]: weight for name, weight in weights.items()}, tr("Feature weights"))


@styled
def plot_homographs(transfuges: list[Homograph], false_friends: list[Homograph]) -> Figure:
    found = transfuges + false_friends
    figure = new_figure(9, 2 + 0.4 * len(found))
    axes = figure.subplots()
    labels = [h.word for h in transfuges] + [f"{h.word} → {h.as_source}" for h in false_friends]
    bars = axes.barh(labels, [100 * h.share for h in found])
    axes.bar_label(bars, [percent(h.share, 0) for h in found], padding=4)
    axes.invert_yaxis()
    axes.set(xlim=(0, 112), xlabel=f"{tr('translates itself')} (%)")
    axes.set_title(tr("Transfuges and false friends"))
    return figure


@styled
def plot_candidates(candidates: Sequence[Candidate]) -> Figure:
    """Two costs end to end: the shortest bar has the highest product."""
    shown = candidates[:10]
    costs = -np.array([[c.log_p_e, c.log_p_f_given_e] for c in shown]) / math.log(10)
    finite = np.where(np.isfinite(costs), costs, 0)
    figure = new_figure(11, 2.2 + 0.5 * len(shown))
    axes = figure.subplots()
    y = range(len(shown))
    axes.barh(y, finite[:, 0], label="−log₁₀ P(e)", color=BLUE)
    bars = axes.barh(
        y, finite[:, 1], left=finite[:, 0], label="−log₁₀ P(f | e)", color="white", hatch="//"
    )
    for bar in bars:
        bar.set_edgecolor(VERMILION)
    axes.bar_label(bars, [fixed(total, 1) for total in costs.sum(axis=1)], padding=4)
    axes.set_yticks(y, [c.text if len(c.text) < 48 else c.text[:47] + "…" for c in shown])
    axes.set(xlim=(0, 1.12 * finite.sum(axis=1).max() or 1), ylim=(len(shown) - 0.4, -0.6))
    axes.set_xlabel(tr("cost: the shorter the bar, the higher the product"))
    figure.legend(loc="outside upper right", ncols=2)
    return figure
