"""A trained tagger's tables, and decoding with them."""

from itertools import chain

import numpy as np

from classicnlp.corpus import Lexicon
from classicnlp.hmm.batch import Batch, batches, in_sentences
from classicnlp.hmm.tagger import lattice, transitions
from classicnlp.hmm.tagger.counting import Counts
from classicnlp.hmm.tagger.emissions import Emissions


class Chain:
    """The Markov chain that one set of counts gives."""

    def __init__(
        self,
        counts: Counts,
        order: int,
        smoothing: float,
        suffix_length: int,
        lexicon: Lexicon | None,
    ) -> None:
        self.tags, self.order, own = counts["tags"], order, counts["own"]
        K = len(self.tags)
        self.tag_of = np.concatenate([np.arange(K), own[:, 1], [K]])  # The boundary's tag is K.
        self.names = [*self.tags, *(f"{self.tags[t]}:{counts['words'][w]}" for w, t in own)]
        self.histories, self.A = transitions.estimate(
            counts["trigrams"], self.tag_of, order, smoothing
        )
        self.emissions = Emissions(counts, suffix_length, lexicon)

    def framed_options(self, sentences: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
        """Each word's range of choices, and the lengths, with boundaries around each sentence.

        One boundary starts it. Two end it, so that a trigram's last column has a single node.
        """
        lengths = np.array([len(sentence) for sentence in sentences])
        ends = lengths.cumsum()
        rows = self.emissions.rows(list(chain.from_iterable(sentences)), ends - lengths)
        frames = np.concatenate([ends - lengths, *[ends] * (self.order - 1)])
        framed = np.insert(rows, frames, self.emissions.boundary)
        return self.emissions.options[framed], lengths + self.order

    def lattice(self, options: np.ndarray, batch: Batch) -> lattice.Lattice:
        states, emissions = self.emissions.states, self.emissions.log_probabilities
        graph = lattice.build(options, states, emissions, self.histories, self.A, batch)
        if self.order == 3:  # The second closing boundary only gathers the paths.
            graph.transition[_edges_into(graph, graph.nodes[batch.last])] = 0
        return graph

    def decode(self, sentences: list[list[str]]) -> list[list[str]]:
        """The best tags of each non-empty sentence."""
        options, lengths = self.framed_options(sentences)
        tags = np.empty(len(options), dtype=np.intp)
        for batch in batches(lengths):
            graph = self.lattice(options[batch.words], batch)
            path = lattice.backtrack(graph, lattice.viterbi(graph, batch), batch)
            tags[batch.words] = self.tag_of[graph.state[path]]
        found: list[str] = np.array(self.tags, dtype=object)[tags[tags < len(self.tags)]].tolist()
        return in_sentences(found, lengths - self.order)


def _edges_into(graph: lattice.Lattice, nodes: np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(graph.state), dtype=bool)
    chosen[nodes] = True
    return np.repeat(chosen, np.diff(graph.edges))
