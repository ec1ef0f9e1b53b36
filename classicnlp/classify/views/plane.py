"""Pictures for two measures: labelled points, lines to the neighbours, and each class's region.

Both axes have the same unit, after any rescaling, so a ruler gives the model's own distances.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, RegularPolygon
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from classicnlp.classify.base import Classifier
from classicnlp.classify.distances import dense
from classicnlp.classify.views.neighbours import Memory
from classicnlp.classify.views.wording import shown_label
from classicnlp.classify.vote import Poll
from classicnlp.corpus import as_labelled
from classicnlp.errors import InputError, check_choice, check_many, warn
from classicnlp.report import in_python, shortened, tr
from classicnlp.report.style import BLACK, COLOURS, GREY, HIGHLIGHT, MARKERS, new_figure, styled

_MOST_NUMBERED = 30
_STEPS = 130
_HALO = [patheffects.withStroke(linewidth=3, foreground="white")]


def is_plane(model: Classifier) -> bool:
    return model.n_features_in_ == 2 and model.vectorizer_ is None


def warn_of_no_map() -> None:
    if in_python():
        warn(tr("Examples are drawn only if they are given and have two measures, so none is."))


@styled
def plot_neighbours(model: Classifier, kept: Memory, poll: Poll, point: np.ndarray) -> Figure:
    X, q = model._rescaled(dense(kept.examples)), model._rescaled(point)
    figure, axes = _plane(model, X, kept.labels, q[None])
    for neighbour in poll.neighbours:
        (x0, y0), (x1, y1) = q, X[neighbour.position]
        corner = [(x1, y0)] if kept.distance == "manhattan" else []
        axes.plot(*np.transpose([(x0, y0), *corner, (x1, y1)]), ":", color=BLACK, linewidth=2)
    if kept.rules.max_distance < np.inf and kept.distance != "cosine":
        look: dict[str, Any] = {"fill": False, "color": GREY, "linestyle": "--", "linewidth": 1.5}
        is_round, radius = kept.distance == "euclidean", kept.rules.max_distance
        axes.add_patch(
            Circle(q, radius, **look) if is_round else RegularPolygon(q, 4, radius=radius, **look)
        )
    _number(axes, X, model.names_, [n.position for n in poll.neighbours])
    _stars(axes, q[None], [""])
    axes.set_title(f"k = {kept.rules.k}. {tr('Answer:')} {shown_label(model, poll.label)}")
    return _with_legend(figure, axes)


@styled
def plot_knn_regions(
    model: Classifier, kept: Memory, examples: Any, names: Iterable[str] | None
) -> Figure:
    X = model._rescaled(dense(kept.examples))
    new = model._rescaled(dense(model.vectors(examples)))
    titles = [""] * len(new) if names is None else list(map(str, check_many("names", names)))
    if len(titles) != len(new):
        raise InputError(
            tr("There are {titles} names for {new} examples.", titles=len(titles), new=len(new))
        )
    figure, axes = _plane(model, X, kept.labels, new)
    _regions(axes, model, _STEPS if len(X) < 3000 else _STEPS // 3)
    _number(axes, X, model.names_, [])
    _stars(axes, new, titles)
    axes.set_title(f"k = {kept.rules.k}")
    if kept.rules.max_distance == np.inf:
        return _with_legend(figure, axes)
    return _with_legend(figure, axes, Patch(fc="white", ec=GREY, label=tr("I don't know")))


@styled
def plot_linear_regions(
    model: Classifier, examples: Any, labels: Any, margin: np.ndarray | None
) -> Figure:
    labels = as_labelled(examples, model.predict(examples) if labels is None else labels).labels
    X = model._rescaled(dense(model.vectors(examples)))
    figure, axes = _plane(model, X, labels, X[:0])
    x, y = _regions(axes, model, 3 * _STEPS)
    if margin is not None:
        w1, w2, b = margin
        axes.contour(
            x, y, w1 * x + w2 * y + b, [-1, 1], colors=GREY, linestyles="--", linewidths=1.5
        )
        axes.plot([], [], "--", color=GREY, linewidth=1.5, label=tr("margin"))
    return _with_legend(figure, axes)


def _plane(
    model: Classifier, X: np.ndarray, labels: Sequence[Any], new: np.ndarray
) -> tuple[Figure, Axes]:
    figure = new_figure(7, 7.6)
    axes = figure.add_subplot(aspect=1)
    classes = model.classes_.tolist()
    for label in sorted(set(labels)):
        k = classes.index(check_choice(tr("class"), label, classes)) % len(COLOURS)
        own = [other == label for other in labels]
        axes.scatter(
            X[own, 0],
            X[own, 1],
            s=110 if len(X) < 200 else 25,
            color=COLOURS[k],
            marker=MARKERS[k],
            edgecolors="white",
            zorder=3,
            label=f" {shortened(str(label), 20)}",
        )
    everything = np.vstack([X, new])
    low, high = everything.min(axis=0), everything.max(axis=0)
    half = 0.58 * ((high - low).max() or 1)
    for j, axis in enumerate((axes.xaxis, axes.yaxis)):
        name = shortened(model.feature_name(j), 40)
        axis.set_label_text(name if model.scales_ is None else tr("{name}, rescaled", name=name))
        axis.set_major_locator(MaxNLocator(12 if 3 < half < 8 else 6, steps=[1, 2, 5, 10]))
    (x, y) = (low + high) / 2
    axes.set(xlim=(x - half, x + half), ylim=(y - half, y + half))
    axes.grid(color="#CCCCCC")
    return figure, axes


def _regions(axes: Axes, model: Classifier, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Tint each class's region, with a line between regions for a grey photocopy."""
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), steps), np.linspace(*axes.get_ylim(), steps))
    grid: np.ndarray = np.column_stack([x.ravel(), y.ravel()])
    if getattr(model, "variant_", "") == "bernoulli":
        grid = (grid > 0.5) * 1.0
    index = {label: k for k, label in enumerate(model.classes_.tolist())}
    labels = model._predict(sparse.csr_array(grid) if model.sparse_ else grid)
    Z = np.array([index.get(label, -1) for label in labels]).reshape(x.shape)
    for k in np.unique(Z[Z >= 0]):
        tint = 1 - 0.2 * (1 - np.array(to_rgb(COLOURS[k % len(COLOURS)])))
        axes.contourf(x, y, k == Z, [0.5, 1.5], colors=[tuple(tint)], zorder=0)
        if (k != Z).any():
            axes.contour(x, y, k == Z, [0.5], colors=GREY, linewidths=1, zorder=1)
    return x, y


def _number(axes: Axes, X: np.ndarray, own: Sequence[str], chosen: Sequence[int]) -> None:
    """Write each example's name or number, as reports do. Examples at one point share a label."""
    numbers: dict[tuple[float, float], list[str]] = {}
    for i in range(len(X)) if len(X) <= _MOST_NUMBERED else chosen[:9]:
        numbers.setdefault((X[i, 0], X[i, 1]), []).append(
            shortened(own[i], 14) if own else str(i + 1)
        )
    for point, names in numbers.items():
        _write(axes, ", ".join(names), point, (6, 6), fontsize=11, color="#333333")


def _stars(axes: Axes, points: np.ndarray, names: Sequence[str]) -> None:
    if len(points):
        look: dict[str, Any] = {"color": HIGHLIGHT, "edgecolors": BLACK, "zorder": 4}
        axes.scatter(
            points[:, 0], points[:, 1], s=420, marker="*", label=f" {tr('to classify')}", **look
        )
    for point, name in zip(points[:_MOST_NUMBERED], names, strict=False):
        _write(axes, shortened(name, 16), point, (-9, 8), ha="right", fontweight="bold")


def _write(axes: Axes, text: str, point: Any, offset: tuple[int, int], **look: Any) -> None:
    axes.annotate(
        text, point, offset, textcoords="offset points", path_effects=_HALO, zorder=5, **look
    )


def _with_legend(figure: Figure, axes: Axes, *extra: Any) -> Figure:
    handles = [*axes.get_legend_handles_labels()[0][-14:], *extra]
    figure.legend(
        handles=handles,
        loc="outside lower center",
        ncols=4 if len(handles) == 4 else 3,
        columnspacing=1,
        frameon=False,
    )
    return figure
