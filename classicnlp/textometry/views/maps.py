"""The map of a correspondence analysis, and the tree of Reinert's classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from classicnlp.corpus import alphabetical
from classicnlp.report import fixed, percent, short_names, shortened, tr
from classicnlp.report.style import BLACK, GREY, VERMILION, new_figure, place_labels, series, styled

_MOST_NAMED = 45


@styled
def plot_map(
    parts: np.ndarray,
    part_names: Sequence[str],
    groups: Sequence[str] | None,
    words: np.ndarray,
    word_names: Sequence[str],
    titles: Sequence[str],
) -> Figure:
    """With one title, there is a single axis, and the points lie on a line."""
    figure = new_figure(11, 8.5 if len(titles) > 1 else 5)
    axes = figure.subplots()
    parts, words = (np.pad(x, ((0, 0), (0, 2 - len(titles)))) for x in (parts, words))
    for line in (axes.axhline, axes.axvline):
        line(0, color=GREY, linewidth=0.8, linestyle=":")
    axes.scatter(words[:, 0], words[:, 1], s=14, color=GREY)
    names, inks = sorted(set(groups or [""]), key=alphabetical), {}
    for i, name in enumerate(names):
        members = [group == name for group in groups or [""] * len(parts)]
        inks[name] = series(i)["color"] if groups else VERMILION
        axes.scatter(
            parts[members, 0],
            parts[members, 1],
            s=90,
            color=inks[name],
            marker=series(i + i // 8)["marker"],
            zorder=3,
        )
    if groups:
        legends = short_names(names, 24)
        figure.legend(
            axes.collections[1:], legends, loc="outside lower center", ncols=min(4, len(names))
        )
    axes.set_xlabel(titles[0])
    axes.margins(0.12)
    if len(titles) > 1:
        axes.set_ylabel(titles[1])
        axes.set_aspect("equal", adjustable="datalim")
    else:
        axes.set_yticks([])
    # Of many parts, those far from the centre are named.
    named = np.argsort(-np.hypot(*parts.T), kind="stable")[:_MOST_NAMED]
    size = 14 if len(parts) <= 10 else 10
    styles: list[dict[str, Any]] = [
        {"color": inks[groups[i] if groups else ""], "weight": "bold", "size": size} for i in named
    ]
    styles += [{"color": BLACK, "size": 12}] * len(words)
    short = short_names(part_names, 26)
    labels = [*(short[i] for i in named), *short_names(word_names, 26)]
    place_labels(axes, np.vstack([parts[named], words]), labels, styles, avoid=parts)
    return figure


@styled
def plot_classes(
    splits: Sequence[Sequence[Any]], shares: np.ndarray, words: Sequence[Sequence[str]]
) -> Figure:
    """Each split is (classes on one side, classes on the other, χ²), from the root down."""
    figure = new_figure(max(7, 2.1 * len(shares)), 3.4 + 0.27 * max(map(len, words)))
    tree, lists = figure.subplots(
        2, sharex=True, height_ratios=[2.6, 0.8 + 0.27 * max(map(len, words))]
    )
    nodes = {(k,): (float(k), 0.0) for k in range(1, len(shares) + 1)}
    for left, right, chi2 in reversed(splits):
        (x1, y1), (x2, y2) = nodes[tuple(left)], nodes[tuple(right)]
        x, y = nodes[(*left, *right)] = (x1 + x2) / 2, max(y1, y2) + 1
        tree.plot([x1, x1, x2, x2], [y1, y, y, y2], "-", color=BLACK, linewidth=1.5)
        tree.annotate(
            f"χ² = {fixed(chi2, 0)}",
            (x, y),
            (0, -4),
            textcoords="offset points",
            ha="center",
            va="top",
            size=11,
        )
    for k, (share, terms) in enumerate(zip(shares, words, strict=True), 1):
        title = f"{tr('Class {k}', k=k)}\n{percent(share, 0)}"
        lists.text(k, 1, title, ha="center", va="top", weight="bold", color=series(k - 1)["color"])
        column = "\n".join(shortened(term, 18) for term in terms)
        lists.annotate(
            column,
            (k, 1),
            (0, -42),
            textcoords="offset points",
            ha="center",
            va="top",
            size=13,
            in_layout=False,
        )
    tree.set(xlim=(0.5, len(shares) + 0.5), ylim=0)
    for axes in (tree, lists):
        axes.axis("off")
    return figure
