"""The picture of a translation's candidates."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import fixed, tr
from classicnlp.report.style import BLUE, VERMILION, new_figure, styled


@styled
def plot_candidates(texts: Sequence[str], logs: np.ndarray) -> Figure:
    """Each row of `logs`, log P(e) and log P(f | e), as two costs end to end."""
    costs = -logs / math.log(10)
    finite = np.where(np.isfinite(costs), costs, 0)
    figure = new_figure(11, 2.2 + 0.5 * len(texts))
    axes = figure.subplots()
    y = range(len(texts))
    axes.barh(y, finite[:, 0], label="−log₁₀ P(e)", color=BLUE)
    bars = axes.barh(
        y, finite[:, 1], left=finite[:, 0], label="−log₁₀ P(f | e)", color="white", hatch="//"
    )
    for bar in bars:
        bar.set_edgecolor(VERMILION)
    axes.bar_label(bars, [fixed(total, 1) for total in costs.sum(axis=1)], padding=4)
    axes.set_yticks(y, [text if len(text) < 48 else text[:47] + "…" for text in texts])
    axes.set(xlim=(0, 1.12 * finite.sum(axis=1).max() or 1), ylim=(len(texts) - 0.4, -0.6))
    axes.set_xlabel(tr("cost: the shorter the bar, the higher the product"))
    figure.legend(loc="outside upper right", ncols=2)
    return figure
