"""A trained tagger's working on one sentence: its trellis, and the part of the model it needs."""

import math

import numpy as np

from classicnlp.errors import InputError, check_limit, listing
from classicnlp.hmm.batch import Batch
from classicnlp.hmm.model import HMM
from classicnlp.hmm.results.reading import Factor
from classicnlp.hmm.results.trellis import Arrival, Trellis
from classicnlp.hmm.tables import MAX_CELLS
from classicnlp.hmm.tagger import lattice
from classicnlp.hmm.tagger.chain import Chain
from classicnlp.report import in_python, tr
from classicnlp.text import Vocabulary


def trellis(chain: Chain, words: list[str], forced: dict[int, str]) -> Trellis:
    """One row per tag. A trigram has a cell for each pair of tags; a row shows its best."""
    tags, T = tuple(chain.tags), len(words)
    advice = tr("Use tag_sents, on sentences.") if in_python() else tr("Split it into sentences.")
    check_limit(tr("Words × tags"), T * len(tags), MAX_CELLS, advice)
    node_at = np.full((len(tags), T), -1)
    if not words:
        return Trellis((), None, tags, node_at * 0.0, node_at, {}, None, lambda t, k: ([], 0.0))
    options, lengths = chain.framed_options([words])
    for t, tag in forced.items():
        options[t + 1] = _only(chain, options[t + 1], words[t], tag)
    batch = Batch(lengths)
    graph = chain.lattice(options, batch)
    delta = lattice.viterbi(graph, batch)
    best_edge = lattice.back_pointers(graph, delta)
    origin, tag_of = graph.source[best_edge], chain.tag_of[graph.state]
    nodes = np.arange(graph.nodes[1], graph.nodes[T + 1])
    nodes = nodes[np.argsort(delta[nodes], kind="stable")]  # The best is written last.
    node_at[tag_of[nodes], np.searchsorted(graph.nodes, nodes, side="right") - 2] = nodes

    def history(node: int) -> str:
        remembered = graph.state[[origin[node], node][3 - chain.order :]]
        return " ".join(chain.names[state] for state in remembered if state < len(chain.names))

    def arrival(edge: int) -> Arrival:
        node = graph.source[edge]
        return Arrival(history(node), float(delta[node]), math.exp(graph.transition[edge]))

    def working(t: int, k: int) -> tuple[list[Arrival], float]:
        column = range(graph.nodes[t + 1], graph.nodes[t + 2])
        cell = [node for node in column if tag_of[node] == k]
        edges = [edge for node in cell for edge in range(graph.edges[node], graph.edges[node + 1])]
        return list(map(arrival, edges)), math.exp(graph.emission[cell[0]]) if cell else 0.0

    path = lattice.backtrack(graph, delta, batch)[1:]
    *steps, stop = (arrival(edge) for edge in best_edge[path[: T + 1]])
    factors = tuple(
        Factor(word, tags[tag_of[n]], step.history, step.transition, math.exp(graph.emission[n]))
        for word, n, step in zip(words, path, steps, strict=False)
    )
    alive = node_at >= 0
    back = np.where(alive & (np.arange(T) > 0), tag_of[origin[node_at]], -1)
    free = trellis(chain, words, {}) if forced else None
    log_delta = np.where(alive, delta[node_at], -np.inf)
    return Trellis(factors, stop.transition, tags, log_delta, back, forced, free, working)


def _only(chain: Chain, options: np.ndarray, word: str, tag: str) -> tuple[int, int]:
    """A word's range of choices, narrowed to one tag."""
    begin, end = options
    allowed = [chain.tags[k] for k in chain.tag_of[chain.emissions.states[begin:end]]]
    if tag not in allowed:
        raise InputError(
            tr(
                "This tagger gives {word} no chance of being {tag}. It allows: {allowed}.",
                word=repr(word),
                tag=tag,
                allowed=listing(allowed),
            )
        )
    return begin + allowed.index(tag), begin + allowed.index(tag) + 1


def excerpt(chain: Chain, words: list[str]) -> HMM:
    """The states that the words allow, with the bigram tagger's own probabilities."""
    options = chain.framed_options([words])[0][1:-1]
    found, symbols = chain.emissions, Vocabulary(words)
    states = np.unique(np.concatenate([found.states[a:b] for a, b in options]))
    states = states[np.argsort([chain.names[state] for state in states])]
    emissions = np.zeros((len(chain.A), len(symbols)))
    for word, (a, b) in zip(words, options, strict=True):
        emissions[:, symbols.ids[word]] = 0
        emissions[found.states[a:b], symbols.ids[word]] = np.exp(found.log_probabilities[a:b])
    # Unknown words share one occurrence, and `La` shares the count of `la`. Where that would
    # overfill a row, all emissions shrink alike, which changes no reading's rank.
    emissions = emissions[states] / max(1.0, emissions.sum(axis=1).max())
    A = np.exp(chain.A)
    start, transitions, stop = A[-1, states], A[np.ix_(states, states)], A[states, -1]
    names = [chain.names[state] for state in states]
    return HMM(names, symbols, start, transitions, emissions, stop, " ".join(words))
