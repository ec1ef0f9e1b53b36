"""The picture of Rocchio's feedback: the query moving, and its weights before and after."""

from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report import shortened, tr
from classicnlp.report.style import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    VERMILION,
    new_figure,
    place_labels,
    styled,
)
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.query import Query
from classicnlp.retrieval.ranking import top
from classicnlp.vectors.svd import axis_signs
from classicnlp.vectors.weighting import unit_rows

Weights: TypeAlias = dict[str, float]
Marked: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]]  # Relevant and nonrelevant ids.

_OTHERS, _MOST_NAMED = 8, 24


@styled
def plot_rocchio(
    old: Weights, new: Query, terms: list[str], marked: Marked, scorer: Scorer
) -> Figure:
    """Left: the queries, the marked documents and the new query's best hits. Right: weights."""
    figure = new_figure(13.5, 7)
    space, bars = figure.subplots(1, 2, width_ratios=[3, 2])
    y = np.arange(len(terms))
    before, after = ([w.get(t, 0) for t in terms] for w in (old, new.weights))
    bars.barh(y - 0.2, before, 0.4, color="white", edgecolor=BLACK, label=tr("before"))
    bars.barh(y + 0.2, after, 0.4, color=BLUE, label=tr("after"))
    bars.set_yticks(y, [shortened(term, 20) for term in terms])
    bars.invert_yaxis()
    bars.set_xlabel(tr("weight"))
    if terms:
        figure.legend(*bars.get_legend_handles_labels(), loc="outside lower right", ncols=2)
    _draw_space(figure, space, old, new, marked, scorer)
    return figure


def _draw_space(
    figure: Figure, axes: Axes, old: Weights, new: Query, marks: Marked, scorer: Scorer
) -> None:
    tfidf, marked = scorer.tfidf, {*marks[0], *marks[1]}
    scores = scorer.scores(*scorer.vector(new), False)
    best = tfidf.documents_.decode(top(scores, len(marked) + _OTHERS, scorer.tie_order)[0])
    groups = [
        (tr("relevant"), marks[0][:_MOST_NAMED], GREEN, "P"),
        (tr("nonrelevant"), marks[1][:_MOST_NAMED], VERMILION, "X"),
        (tr("not marked"), tuple(id for id in best if id not in marked)[:_OTHERS], GREY, "o"),
    ]
    ids = [id for _, found, _, _ in groups for id in found]
    points, names = _plane(old, new, scorer, ids)
    start = 2
    for label, found, colour, marker in groups:
        if found:
            group = points[start : start + len(found)]
            axes.scatter(
                group[:, 0], group[:, 1], s=110, color=colour, marker=marker, label=label, zorder=3
            )
        start += len(found)
    axes.scatter(
        points[0, 0], points[0, 1], s=200, marker="*", color="white", edgecolor=BLACK, zorder=3
    )
    axes.scatter(points[1, 0], points[1, 1], s=200, marker="*", color=BLUE, zorder=3)
    arrow = {"arrowstyle": "-|>", "color": BLUE, "linewidth": 2.5, "shrinkA": 8, "shrinkB": 8}
    axes.annotate("", tuple(points[1]), tuple(points[0]), arrowprops=arrow)
    axes.set(xlabel=names[0], ylabel=names[1], title=shortened(new.text, 50))
    axes.update_datalim([(0, 0)])
    axes.margins(0.18)
    if ids:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower left", ncols=3)
    labels = [tr("query"), tr("new query"), *(shortened(id, 18) for id in ids[:_MOST_NAMED])]
    styles = [{"weight": "bold"}] * 2 + [{"fontsize": 12}] * (len(labels) - 2)
    shaft = np.linspace(points[0], points[1], 20)
    place_labels(axes, points[: len(labels)], labels, styles, avoid=shaft)


def _plane(
    old: Weights, new: Query, scorer: Scorer, ids: list[str]
) -> tuple[np.ndarray, list[str]]:
    """The two queries, then the documents, in two dimensions; and the names of the axes.

    With two terms the picture is exact. Otherwise it shows directions, which are all that a cosine
    sees: the first axis is the query's move, and the second the widest spread that remains.
    """
    vocabulary = scorer.tfidf.vocabulary_
    documents = scorer.feedback_vectors([scorer.tfidf.row(id) for id in ids])
    terms = {*old, *new.weights, *vocabulary.decode(documents.indices)}
    names = sorted(term for term in terms if term in vocabulary)
    queries = [[w.get(term, 0.0) for term in names] for w in (old, new.weights)]
    vectors = np.vstack([queries, documents[:, vocabulary.encode(names)].toarray()])
    if len(names) <= 2:
        return np.pad(vectors, ((0, 0), (0, 2 - len(names)))), [*names, "", ""]
    vectors = unit_rows(vectors)
    vectors -= vectors[0].copy()
    move = vectors[1] / (np.linalg.norm(vectors[1]) or 1)
    rest = vectors - np.outer(vectors @ move, move)
    spread = np.linalg.svd(rest - rest.mean(axis=0), full_matrices=False)[2][:1].T
    points = np.column_stack([vectors @ move, rest @ spread * axis_signs(spread)])
    return points, [tr("direction of the move"), tr("widest other direction")]
