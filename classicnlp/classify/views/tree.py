"""The tree of texts that resemble each other."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram

from classicnlp.report import short_names, tr
from classicnlp.report.style import BLACK, COLOURS, MARKERS, new_figure, styled


@styled
def plot_tree(linkage: np.ndarray, names: Sequence[str], labels: Sequence[str]) -> Figure:
    """One leaf a line, with its class's marker. Two branches meet at their mean distance."""
    tree = dendrogram(linkage, no_plot=True)
    leaves = tree["leaves"] or []
    figure = new_figure(10, 2 + 0.27 * len(leaves))
    axes = figure.subplots()
    for x, y in zip(tree["dcoord"], tree["icoord"], strict=True):  # SciPy's leaves are at 5, 15…
        axes.plot(x, (np.array(y) - 5) / 10, "-", color=BLACK, linewidth=1.2)
    classes = sorted(set(labels))
    legends = short_names(classes, 24)
    for k, (label, legend) in enumerate(zip(classes, legends, strict=True)):
        rows = [row for row, leaf in enumerate(leaves) if labels[leaf] == label]
        colour, marker = COLOURS[k % 8], MARKERS[(k + k // 8) % 8]
        axes.scatter([0] * len(rows), rows, c=colour, marker=marker, label=f" {legend}", zorder=3)
    axes.set_yticks(range(len(leaves)), short_names((names[i] for i in leaves), 44), fontsize=12)
    axes.set(xlabel=tr("mean Δ between the two branches"), ylim=(len(leaves), -1))
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    columns = 4 if max(map(len, legends)) <= 10 else 2
    figure.legend(loc="outside upper center", ncols=columns, frameon=False)
    return figure
