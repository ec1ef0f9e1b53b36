"""The picture of a clustered graph.

Each cluster gets a spring layout, whose nodes then move to the nearest free cells of a staggered
grid. So linked nodes stay close, and no two labels can overlap.
"""

import math
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from classicnlp.report import shortened, tr
from classicnlp.report.style import BLACK, COLOURS, GREY, new_figure, styled
from classicnlp.senses.views.notes import clusters_left_out

_MOST_CLUSTERS, _MOST_NODES, _MOST_LETTERS, _SMALL_GRAPH = 8, 18, 20, 80
_WIDTH, _ROW, _LETTER = 12.0, 0.62, 0.115  # Inches.
# A straight edge would hide behind the labels of its row, and seem to join them.
_ARC: dict[str, Any] = {"arrowstyle": "-", "connectionstyle": "arc3,rad=0.18"}


@styled
def plot_clustering(
    graph: Any, clusters: dict[Any, tuple[Any, ...]], outliers: list[Any]
) -> Figure:
    """Heads are filled. A graph of few edges also shows its outliers and the edges that went."""
    groups = [_core(graph, nodes) for nodes in list(clusters.values())[:_MOST_CLUSTERS]]
    colour = {node: COLOURS[i] for i, nodes in enumerate(groups) for node in nodes}
    small = graph.number_of_edges() <= _SMALL_GRAPH
    if outliers and (small or not groups):
        groups.append(tuple(outliers[:_MOST_NODES]))
    place, width, height = _shelves([_layout(graph, nodes) for nodes in groups])
    hidden = len(graph) - len(place)
    notes = [
        tr("Filled: the heads. Dashed: the edges that were cut.")
        if small
        else tr("Filled: the heads."),
        tr("{n} {n:node is|nodes are} left out.", n=hidden) if hidden else "",
        clusters_left_out(len(clusters) - _MOST_CLUSTERS),
    ]
    notes = list(filter(None, notes))
    width, bottom = max(width, 6), height + 0.28 * len(notes)
    figure = new_figure(width, bottom + 0.1)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, width), ylim=(bottom, -0.1))  # One unit is one inch.
    axes.set_axis_off()
    for u, v, kept in graph.subgraph(place).edges(data="kept"):
        if kept or small:
            look: dict[str, Any] = {"color": colour.get(u, GREY), "linewidth": 1.3, "alpha": 0.6}
            look = look if kept else {"color": GREY, "linewidth": 1, "linestyle": "--"}
            axes.add_patch(FancyArrowPatch(tuple(place[u]), tuple(place[v]), **_ARC, **look))
    for node, (x, y) in place.items():
        ink, is_head = colour.get(node, GREY), node in clusters
        frame = {"boxstyle": "round", "edgecolor": ink, "facecolor": ink if is_head else "white"}
        text: dict[str, Any] = {"color": "white", "weight": "bold"} if is_head else {"color": BLACK}
        axes.text(x, y, _label(node), ha="center", va="center", fontsize=13, bbox=frame, **text)
    for row, note in enumerate(notes):
        axes.text(0.15, height + 0.28 * row, note, va="top", fontsize=12, style="italic")
    return figure


def _core(graph: Any, nodes: tuple[Any, ...]) -> tuple[Any, ...]:
    """A cluster's best-linked nodes, taken outwards from the head so that they stay connected."""
    chosen, linked = [nodes[0]], set()
    while len(chosen) < min(len(nodes), _MOST_NODES):
        linked |= {other for other, edge in graph[chosen[-1]].items() if edge["kept"]}
        chosen.append(next(node for node in nodes if node in linked and node not in chosen))
    return tuple(chosen)


def _label(node: Any) -> str:
    return shortened(str(node), _MOST_LETTERS)


def _layout(graph: Any, nodes: tuple[Any, ...]) -> tuple[dict[Any, np.ndarray], np.ndarray]:
    """Positions in inches inside a block, and the block's size."""
    cell = np.array([max(0.9, _LETTER * max(len(_label(node)) for node in nodes) + 0.3), _ROW])
    columns = min(len(nodes), max(2, round(math.sqrt(len(nodes) / 2))))
    rows = math.ceil(len(nodes) / columns) + (len(nodes) > 3)
    grid = np.array([(c + r % 2 / 2, r) for r in range(rows) for c in range(columns)])
    links: Any = nx.Graph()
    links.add_nodes_from(nodes)
    links.add_edges_from((u, v) for u in nodes for v in nodes if graph[u].get(v, {}).get("kept"))
    springs = np.array(list(nx.spring_layout(links, seed=0).values()))
    wanted = (springs - springs.min(axis=0)) / np.maximum(np.ptp(springs, axis=0), 1e-9)
    _, cells = linear_sum_assignment(cdist(wanted * grid.max(axis=0), grid, "sqeuclidean"))
    spots = (grid[cells] - grid[cells].min(axis=0) + 0.5) * cell
    return dict(zip(nodes, spots, strict=True)), spots.max(axis=0) + cell / 2


def _shelves(
    blocks: list[tuple[dict[Any, np.ndarray], np.ndarray]],
) -> tuple[dict[Any, np.ndarray], float, float]:
    """Lay the blocks left to right, then below; return the positions, width and height."""
    place: dict[Any, np.ndarray] = {}
    x = top = width = height = 0.0
    for spots, (across, down) in blocks:
        if x and x + across > _WIDTH:
            x, top = 0.0, height + 0.3
        place |= {node: spot + np.array([x, top]) for node, spot in spots.items()}
        width, height = max(width, x + across), max(height, top + down)
        x += across + 0.3
    return place, width, height + 0.1
