"""Precision, recall and F of each type of entity, as bars."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import fixed, tr
from classicnlp.report.style import COLOURS, HATCHES, new_figure, styled

if TYPE_CHECKING:
    from classicnlp.evaluation.entities import EntityScores

_MOST_TYPES = 8


@styled
def plot_entity_scores(scores: "EntityScores") -> Figure:
    commonest = sorted(scores.by_type, key=lambda label: -scores.by_type[label].gold)[:_MOST_TYPES]
    groups = [
        *((x[:12], scores.by_type[x]) for x in sorted(commonest)),
        (tr("total"), scores.total),
    ]
    figure = new_figure(max(7, 2 + 1.5 * len(groups)), 4.8)
    axes = figure.subplots()
    x = np.arange(len(groups))
    measures = {tr("precision"): "precision", tr("recall"): "recall", "F": "f1"}
    for i, (name, measure) in enumerate(measures.items()):
        values = [100 * getattr(matches, measure) for _, matches in groups]
        bars = axes.bar(x + 0.28 * (i - 1), values, 0.28, label=name, color=COLOURS[i])
        for bar in bars:
            bar.set(hatch=HATCHES[i], edgecolor="white")
        axes.bar_label(bars, [fixed(value, 0) for value in values], padding=2, fontsize=12)
    axes.set_xticks(x, [name for name, _ in groups])
    axes.set(ylim=(0, 110), ylabel="%", title=tr("Scores on whole entities"))
    if len(commonest) < len(scores.by_type):
        axes.set_xlabel(tr("Only the {n} commonest types are shown.", n=_MOST_TYPES))
    figure.legend(loc="outside lower center", ncols=3)
    return figure
