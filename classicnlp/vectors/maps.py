"""The map of an LSA space: words and documents on two of its axes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure

from classicnlp.errors import InputError, check_integer, check_limit, check_many
from classicnlp.report import percent, shortened, tr
from classicnlp.report.style import BLUE, GREY, VERMILION, new_figure, place_labels, styled
from classicnlp.vectors.explain import MAX_SHOWN

if TYPE_CHECKING:
    from classicnlp.vectors.lsa import LSA

_WORDS, _DOCUMENTS = 30, 12


@styled
def plot_map(
    model: "LSA",
    words: Iterable[str] | None,
    documents: Iterable[str | int] | None,
    axes: tuple[int, int],
) -> Figure:
    """By default, the words farthest from the origin, and the documents if they are few."""
    tfidf, k = model.tfidf_, len(model.singular_values_)
    plane = _plane(axes, k)
    # A space of one dimension is drawn on a line.
    word_points, document_points = (
        np.pad(vectors, ((0, 0), (0, 1)))[:, plane]
        for vectors in (model.word_vectors_, model.document_vectors_)
    )
    if words is None:
        columns = np.argsort(-np.hypot(*word_points.T).round(9), kind="stable")[:_WORDS].tolist()
    else:
        columns = [tfidf.column(word) for word in check_many("words", words)]
    if documents is None:
        few = words is None and len(document_points) <= _DOCUMENTS
        rows = list(range(len(document_points))) if few else []
    else:
        rows = [tfidf.row(document) for document in check_many("documents", documents)]
    check_limit("Labels on the map", len(rows) + len(columns), MAX_SHOWN, "Pick fewer.")

    figure = new_figure(10, 7.5)
    ax = figure.subplots()
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.scatter(*word_points[columns].T, color=BLUE, marker="o", label=tr("words"), zorder=3)
    if rows:
        ax.scatter(*document_points[rows].T, color=VERMILION, marker="s", label=tr("documents"))
        figure.legend(loc="outside upper center", ncols=2)
    if words is None and len(word_points) > _WORDS:
        title = tr("The {n} words farthest from the origin, of {M}", n=_WORDS, M=len(word_points))
        ax.set_title(title)
    names = [
        f"{tr('axis {n}', n=j + 1)} ({percent(model.shares_[j])})" if j < k else "" for j in plane
    ]
    ax.set(xlabel=names[0], ylabel=names[1])
    ax.margins(0.16)
    labels = [*map(tfidf.spelling, tfidf.vocabulary_.decode(columns))]
    labels += tfidf.documents_.decode(rows)
    styles: list[dict[str, Any]] = [{"fontsize": 13}] * len(columns)
    styles += [{"fontsize": 12, "color": VERMILION, "style": "italic"}] * len(rows)
    points = np.vstack([word_points[columns], document_points[rows]])
    place_labels(ax, points, [shortened(label, 24) for label in labels], styles)
    return figure


def _plane(axes: tuple[int, int], k: int) -> list[int]:
    plane = [check_integer("An axis", n, 1, max(k, 2)) - 1 for n in check_many("axes", axes)]
    if len(plane) != 2 or plane[0] == plane[1]:
        raise InputError(f"A map needs two different axes, such as (1, 2), not {axes!r}.")
    return plane
