"""Pictures of decisions and models: bars of distances, of weights and of sizes.

With two measures, `plane.py` draws the points instead.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.classify.base import Classifier
from classicnlp.classify.views.wording import shown_label
from classicnlp.classify.vote import Neighbour
from classicnlp.report import number, shortened, tr
from classicnlp.report.style import BLACK, COLOURS, HATCHES, new_figure, styled

_MOST_BARS = 15


@styled
def plot_distances(
    model: Classifier,
    examples: Sequence[str],
    neighbours: Sequence[Neighbour],
    answer: Any,
    reach: float = np.inf,
) -> Figure:
    """`examples` holds a name for each training example."""
    shown = neighbours[:_MOST_BARS]
    names = [examples[n.position] for n in shown]
    figure = new_figure(10, 2.2 + 0.45 * len(shown))
    axes = figure.add_subplot(xlabel=tr("distance"))
    _bars(axes, model, names, [n.distance for n in shown], [n.label for n in shown])
    if reach < np.inf:
        axes.axvline(reach, color=BLACK, linestyle=":")
    figure.suptitle(f"{tr('Answer:')} {shown_label(model, answer)}")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


@styled
def plot_evidence(
    model: Classifier, evidence: list[tuple[str, float]], bias: float, winner: Any, second: Any
) -> Figure:
    bars = [*evidence[:_MOST_BARS], (f"({tr('bias')})", bias)]
    names, values = zip(*bars, strict=True)
    figure = new_figure(9, 2.4 + 0.4 * len(bars))
    axes = figure.add_subplot()
    _bars(axes, model, names, values, [winner if v >= 0 else second for v in values])
    axes.axvline(0, color=BLACK, linewidth=1)
    axes.set_xlabel(tr("lead of {first} over {second}", first=str(winner), second=str(second)))
    figure.suptitle(f"{tr('Answer:')} {winner}")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


@styled
def plot_telling(model: Classifier, classes: dict[Any, list[tuple[str, float]]]) -> Figure:
    columns = 2 if len(classes) in (2, 4) else 3
    rows = -(-len(classes) // columns)
    figure = new_figure(4.8 * columns, 0.6 + 4.4 * rows)
    for i, (label, words) in enumerate(classes.items(), 1):
        axes = figure.add_subplot(rows, columns, i, title=shortened(str(label), 30))
        _bars(axes, model, [w for w, _ in words], [v for _, v in words], [label] * len(words))
    figure.supxlabel(tr("weight less the best other class's"), fontsize=14)
    return figure


@styled
def plot_sizes(model: Classifier) -> Figure:
    largest = np.argsort(-model.class_sizes_, kind="stable")[:_MOST_BARS]
    classes = model.classes_[largest].tolist()
    figure = new_figure(8, 1.8 + 0.45 * len(classes))
    axes = figure.add_subplot(xlabel=tr("examples kept"))
    _bars(axes, model, list(map(str, classes)), model.class_sizes_[largest].tolist(), classes)
    return figure


def _bars(
    axes: Axes,
    model: Classifier,
    names: Sequence[str],
    values: Sequence[float],
    labels: Sequence[Any],
) -> None:
    """One bar a name, from the top, in the colour and hatch of its class."""
    classes = model.classes_.tolist()
    longest = 1.2 * max((abs(v) for v in values if np.isfinite(v)), default=0) or 1
    for label in dict.fromkeys(labels):
        at, k = [i for i, own in enumerate(labels) if own == label], classes.index(label) % 8
        lengths = np.clip([values[i] for i in at], -longest, longest)  # ln 0 is infinite.
        look: dict[str, Any] = {"color": COLOURS[k], "hatch": HATCHES[k], "edgecolor": "white"}
        bars = axes.barh(at, lengths, label=f" {shortened(str(label), 24)}", **look)
        axes.bar_label(bars, [number(values[i], 3) for i in at], padding=4, fontsize=12)
    axes.set_yticks(range(len(names)), [shortened(name, 40) for name in names])
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.use_sticky_edges = min(values, default=0) >= 0
    axes.margins(x=0.2)
