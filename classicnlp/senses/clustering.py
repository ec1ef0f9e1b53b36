"""Clustering a graph by shared nearest neighbours.

Two nodes of one group have many neighbours in common, while a bridge between two groups has few.
So keep an edge u–v if each end is among the other's nearest neighbours N, and

    |N(u) ∩ N(v)| ≥ shared.

The clusters are what stays connected. Each is named after its head, the node with most links in it.

References: Jarvis and Patrick 1973; Ferret 2004 for word senses.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import networkx as nx

from classicnlp.errors import InputError, check_integer, check_limit, check_number, warn
from classicnlp.report import Explained, Mark, Report, Table, tr
from classicnlp.senses.views.notes import MOST_CLUSTERS, clusters_left_out, some_members

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_EDGES = 500_000
_MOST_EDGES = 30


def nearest(graph: Any, node: Hashable, k: int | None) -> set[Hashable]:
    """The `k` neighbours with the heaviest edges, and any that tie with the last; all if None."""
    weights = {other: edge["weight"] for other, edge in graph[node].items()}
    if k is None or len(weights) <= k:
        return set(weights)
    lightest = sorted(weights.values())[-k]
    return {other for other, weight in weights.items() if weight >= lightest}


def shared_nearest_neighbours(
    graph: Any,
    shared: int = 2,
    *,
    neighbours: int | None = None,
    min_size: int = 2,
    weight: str = "weight",
) -> "Clustering":
    """Cluster a NetworkX graph, whose edge attribute `weight` is a similarity (1 by default).

    `neighbours` limits each node to its nearest ones. Groups under `min_size` are outliers.

    >>> shared_nearest_neighbours(nx.barbell_graph(4, 0), shared=2).clusters
    {0: (0, 1, 2, 3), 4: (4, 5, 6, 7)}
    """
    check_integer("shared", shared)
    check_integer("min_size", min_size, 1)
    if neighbours is not None:
        check_integer("neighbours", neighbours, 1)
    graph = _simple(graph, weight)
    N = {node: nearest(graph, node, neighbours) for node in graph}
    for u, v, edge in graph.edges(data=True):
        edge["shared"] = len(N[u] & N[v])
        edge["kept"] = u in N[v] and v in N[u] and edge["shared"] >= shared
    return Clustering(_clusters(graph, min_size), shared, neighbours, graph)


def _clusters(graph: Any, min_size: int) -> dict[Any, tuple[Any, ...]]:
    """Largest first. Inside one: most links first, then the heaviest links, then by name."""
    kept: Any = nx.Graph()
    kept.add_nodes_from(graph)
    kept.add_edges_from(edge for edge in graph.edges(data=True) if edge[2]["kept"])

    def rank(node: Any) -> tuple[int, float, str]:
        weights = [edge["weight"] for edge in kept[node].values()]
        return -len(weights), -math.fsum(weights), str(node)

    groups = [sorted(g, key=rank) for g in nx.connected_components(kept) if len(g) >= min_size]
    return {g[0]: tuple(g) for g in sorted(groups, key=lambda g: (-len(g), str(g[0])))}


def _simple(graph: Any, weight: str) -> Any:
    """An undirected copy without loops, where edges between the same two nodes add up."""
    if not isinstance(graph, nx.Graph):
        raise InputError(
            tr(
                "Expected a NetworkX graph, such as nx.Graph(edges), not {graph}.",
                graph=f"{graph!r:.60}",
            )
        )
    check_limit(tr("Edges"), graph.number_of_edges(), MAX_EDGES, tr("Drop the lightest ones."))
    simple: Any = nx.Graph()
    simple.add_nodes_from(graph.nodes(data=True))
    if weight not in ("weight", None) and not any(weight in e for *_, e in graph.edges(data=True)):
        warn(tr("No edge has the attribute {name}, so each one weighs 1.", name=repr(weight)))
    name = tr("The weight of the edge")
    for u, v, value in graph.edges(data=weight, default=1):
        size = check_number(f"{name} {u!r}–{v!r}", value, -math.inf)
        if u != v:
            earlier = simple[u][v]["weight"] if simple.has_edge(u, v) else 0
            simple.add_edge(u, v, weight=earlier + size)
    return simple


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Explained):
    """`clusters` maps each head to its cluster's nodes, the best linked first."""

    clusters: dict[Any, tuple[Any, ...]]
    shared: int
    neighbours: int | None
    _graph: Any

    @property
    def heads(self) -> dict[Any, Any]:
        """The head of each node that is in a cluster."""
        return {node: head for head, nodes in self.clusters.items() for node in nodes}

    @property
    def outliers(self) -> list[Any]:
        """The nodes that are in no cluster."""
        return sorted(set(self._graph) - set(self.heads), key=str)

    def to_networkx(self) -> Any:
        """The graph: edges have `weight`, `shared` and `kept`, and clustered nodes `cluster`."""
        graph = self._graph.copy()
        for _, attributes in graph.nodes(data=True):
            attributes.pop("cluster", None)  # Left by an earlier clustering of the same graph.
        nx.set_node_attributes(graph, self.heads, "cluster")
        return graph

    def explain(self) -> Report:
        """The rule, the fate of each edge, and the clusters."""
        graph = self.to_networkx()
        edges = sorted(graph.edges(data=True), key=lambda edge: -edge[2]["weight"])
        rule = tr(
            "An edge is kept if its ends share at least {n} {n:neighbour|neighbours}.",
            n=self.shared,
        )
        if self.neighbours:
            rule += " " + tr(
                "Only each node's {k} nearest count, and each end must be among the other's.",
                k=self.neighbours,
            )
        rows = [
            [f"{u} – {v}", e["weight"], e["shared"], Mark(tr("yes")) if e["kept"] else tr("no")]
            for u, v, e in edges[:_MOST_EDGES]
        ]
        caption = tr(
            "Edges kept: {n} of {total}", n=sum(e["kept"] for *_, e in edges), total=len(edges)
        )
        note = tr("Only the {n} heaviest are shown.", n=len(rows)) if len(edges) > len(rows) else ""
        header = [tr("edge"), tr("weight"), tr("shared neighbours"), tr("edge kept")]
        groups = [
            [
                str(head),
                sum(e["kept"] for e in graph[head].values()),
                len(nodes),
                some_members(nodes),
            ]
            for head, nodes in list(self.clusters.items())[:MOST_CLUSTERS]
        ]
        return Report(
            rule,
            Table(header, rows, caption=caption, note=note),
            Table(
                [tr("head"), tr("its links"), tr("size"), tr("members")],
                groups,
                note=clusters_left_out(len(self.clusters) - len(groups)),
            ),
            tr("In no cluster: {nodes}.", nodes=some_members(self.outliers))
            if self.outliers
            else None,
        )

    def plot(self) -> "Figure":
        """The largest clusters, each around its head."""
        from classicnlp.senses.views.graph_plot import plot_clustering

        return plot_clustering(self.to_networkx(), self.clusters, self.outliers)

    def __repr__(self) -> str:
        return f"<Clustering of {len(self._graph):,} nodes in {len(self.clusters):,} clusters>"
