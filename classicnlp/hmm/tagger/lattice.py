"""Viterbi for a tagger, on the few states that each word allows.

A trigram model is a bigram model whose states are pairs of tags, so the recurrence is that of
`best_path`. But hundreds of states make a full trellis too large, while a word allows two or
three. So the trellis is kept as a graph: a node is one live cell, and an edge one way into it.
"""

from dataclasses import dataclass

import numpy as np

from classicnlp.hmm.batch import Batch
from classicnlp.hmm.viterbi import TIE


@dataclass(frozen=True)
class Lattice:
    """Nodes in the order of the batch's columns, and edges in the order of the node they enter."""

    nodes: np.ndarray  # (N + 1,) where each column's nodes begin.
    state: np.ndarray  # (nodes,) the word's state.
    emission: np.ndarray  # (nodes,) log b(word | state).
    edges: np.ndarray  # (nodes + 1,) where each node's edges begin.
    source: np.ndarray  # (edges,) the node that an edge leaves.
    transition: np.ndarray  # (edges,) log a(state | the source's history).


def viterbi(lattice: Lattice, batch: Batch) -> np.ndarray:
    """log δ of each node: the best of its edges, times its emission."""
    delta = lattice.emission.copy()
    for _, now in batch.steps:
        a, b = lattice.nodes[now.start], lattice.nodes[now.stop]
        edges = slice(lattice.edges[a], lattice.edges[b])
        arrivals = delta[lattice.source[edges]] + lattice.transition[edges]
        delta[a:b] += np.maximum.reduceat(arrivals, lattice.edges[a:b] - edges.start)
    return delta


def back_pointers(lattice: Lattice, delta: np.ndarray) -> np.ndarray:
    """Each node's best edge. A tie goes to the first."""
    arrivals = delta[lattice.source] + lattice.transition
    best = np.maximum.reduceat(arrivals, lattice.edges[:-1])
    winners = np.flatnonzero(arrivals >= np.repeat(best, np.diff(lattice.edges)) - TIE)
    return winners[np.searchsorted(winners, lattice.edges[:-1])]


def backtrack(lattice: Lattice, delta: np.ndarray, batch: Batch) -> np.ndarray:
    """The best node of each column. Every sentence ends with a column of one node."""
    origin = lattice.source[back_pointers(lattice, delta)]
    path = lattice.nodes[:-1].copy()
    for before, now in reversed(batch.steps):
        path[before] = origin[path[now]]
    return path


def build(
    options: np.ndarray,
    states: np.ndarray,
    emissions: np.ndarray,
    histories: np.ndarray,
    A: np.ndarray,
    batch: Batch,
) -> Lattice:
    """The graph for words whose choices are `states[options[n, 0] : options[n, 1]]`.

    `histories` gives the row of `A` that follows one state, (S,), or two, (S, S). Each sentence
    is framed by boundary words, which have a single choice.
    """
    before = np.concatenate([np.arange(batch.first.stop), batch.previous])
    begin, choices = options[:, 0], options[:, 1] - options[:, 0]
    # A trigram's node is (this word's choice, the previous word's choice).
    remembered = choices[before] if histories.ndim == 2 else np.ones_like(choices)
    nodes, column, rank = _spread(choices * remembered)
    choice, previous_choice = np.divmod(rank, remembered[column])
    option, previous = begin[column] + choice, before[column]
    state = states[option]
    if histories.ndim == 2:
        history = histories[states[begin[previous] + previous_choice], state]
        degree = remembered[previous]  # The nodes that agree on the previous word's choice.
    else:
        history, degree = histories[state], choices[previous]
    edges, target, rank = _spread(degree)
    source = (nodes[previous] + previous_choice * degree)[target] + rank
    return Lattice(
        nodes, state, emissions[option], edges, source, A[history[source], state[target]]
    )


def _spread(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For groups laid end to end: where each begins, and each member's group and rank in it."""
    bounds = np.concatenate([[0], sizes.cumsum()])
    group = np.repeat(np.arange(len(sizes)), sizes)
    return bounds, group, np.arange(bounds[-1]) - bounds[group]
