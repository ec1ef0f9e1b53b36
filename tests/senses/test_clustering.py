"""Shared nearest neighbours on planted graphs and against a plain count."""

import itertools

import networkx as nx
import numpy as np
import pytest

from classicnlp import InputError, ModelWarning
from classicnlp.senses import shared_nearest_neighbours


def planted(seed):
    """Three wheels of heavy edges, whose hubs are the heads, under light edges at random."""
    random, graph = np.random.default_rng(seed), nx.Graph()
    groups = {f"{name}0": {f"{name}{i}" for i in range(9)} for name in "abc"}
    nodes = sorted(set().union(*groups.values()))
    for u, v in random.choice(nodes, (10, 2)).tolist():
        if u[0] != v[0]:
            graph.add_edge(u, v, weight=random.uniform(0, 0.4))
    for name, (u, v) in itertools.product("abc", nx.wheel_graph(9).edges):
        graph.add_edge(f"{name}{u}", f"{name}{v}", weight=random.uniform(0.5, 1))
    return graph, groups


@pytest.mark.parametrize("seed", range(10))
def test_planted_clusters_and_heads(seed):
    graph, groups = planted(seed)
    assert nx.number_connected_components(graph) < 3
    found = shared_nearest_neighbours(graph, 2, neighbours=8)
    assert {head: set(nodes) for head, nodes in found.clusters.items()} == groups


@pytest.mark.parametrize("seed", range(5))
def test_against_networkx_and_whatever_the_order(seed):
    graph = nx.gnp_random_graph(20, 0.25, seed=seed)
    found = shared_nearest_neighbours(graph, 2)
    for u, v, edge in found.to_networkx().edges(data=True):
        n = len(set(nx.common_neighbors(graph, u, v)))
        assert (edge["shared"], edge["kept"]) == (n, n >= 2)
    backwards = nx.Graph(list(graph.edges)[::-1])
    assert shared_nearest_neighbours(backwards, 2, neighbours=2).clusters == found.clusters
    assert all(edge == {} for *_, edge in graph.edges(data=True))


def test_nearness_must_be_mutual():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("a", "b", 3), ("b", "c", 2), ("c", "c", 9)])
    found = shared_nearest_neighbours(graph, 0, neighbours=1)
    assert (found.clusters, found.outliers) == ({"a": ("a", "b")}, ["c"])
    assert dict(found.to_networkx().nodes(data="cluster")) == {"a": "a", "b": "a", "c": None}
    assert "Edges kept: 1 of 2" in found.explain().to_text()


def test_arcs_and_parallel_edges_add_up():
    graph = nx.MultiDiGraph([(1, 2, {"n": 2}), (2, 1, {"n": 3}), (1, 2, {})])
    assert shared_nearest_neighbours(graph, weight="n").to_networkx()[1][2]["weight"] == 6
    with pytest.warns(ModelWarning, match="No edge has the attribute 'm'"):
        shared_nearest_neighbours(graph, weight="m")


@pytest.mark.parametrize(
    ("graph", "message"),
    [([(1, 2)], "NetworkX graph"), (nx.Graph([(1, 2, {"weight": "3"})]), "edge 1–2")],
)
def test_bad_graphs(graph, message):
    with pytest.raises(InputError, match=message):
        shared_nearest_neighbours(graph)


@pytest.mark.parametrize("graph", [nx.les_miserables_graph(), nx.path_graph(3), nx.Graph()])
def test_no_label_overlaps_or_leaves_the_picture(graph):
    figure = shared_nearest_neighbours(graph, 3, neighbours=8).plot()
    figure.canvas.draw()
    assert len(figure.axes[0].texts) > min(len(graph), 20)
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
