"""Finding a word's senses with no labels: they are the clusters of its co-occurrence graph.

The graph is built in `cooccurrence.py` and cut in `clustering.py`; `clues.py` then gives each
occurrence a sense.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

import networkx as nx
import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer
from classicnlp.report import Report, Table, percent, quoted, tr
from classicnlp.senses.clues import SenseDecision, clue_weights, sense_scores
from classicnlp.senses.clustering import Clustering, shared_nearest_neighbours
from classicnlp.senses.concordance import Concordance
from classicnlp.senses.contexts import MAX_WINDOW, Word, find_occurrences
from classicnlp.senses.cooccurrence import cooccurrences, presence, typical_words
from classicnlp.senses.disambiguator import Disambiguator
from classicnlp.senses.views.notes import MOST_CLUSTERS, clusters_left_out, some_members
from classicnlp.text import Analyzer, Text, Vocabulary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_CONTEXT_WORDS = 1000
_SHARED = (5, 4, 3, 2, 1)


class NoClusterError(InputError):
    """The contexts are too few or too scattered to show any sense."""


class SenseInducer(Disambiguator):
    """Induce the senses of `word`, a form or a list of forms.

    Parameters
    ----------
    window : lines of context on each side of an occurrence's own.
    context_words : the number of nodes in the graph.
    neighbours, shared, min_size : as in `shared_nearest_neighbours`. By default `shared` is 5,
        lowered if that parts no two senses, as in a small corpus.
    refine : whether every context word learns weights, or only the clustered words vote.
    analyzer : gives the context words; `Analyzer(stop_words=True)` by default.

    `senses_` maps each sense's name to its words, and `counts_` to its number of occurrences.
    """

    def __init__(
        self,
        word: Word,
        *,
        window: int = 2,
        context_words: int = 100,
        neighbours: int | None = 10,
        shared: int | None = None,
        min_size: int = 3,
        refine: bool = True,
        analyzer: Analyzer | None = None,
    ) -> None:
        self.word, self.window, self.context_words = word, window, context_words
        self.neighbours, self.shared, self.min_size = neighbours, shared, min_size
        self.refine, self.analyzer = refine, analyzer

    def fit(self, corpus: Any) -> Self:
        """Learn from a corpus, as `find_occurrences` takes it, or from its result."""
        size = check_integer("context_words", self.context_words, 2, MAX_CONTEXT_WORDS)
        window = check_integer("window", self.window, 0, MAX_WINDOW)
        refine = bool(check_choice("refine", self.refine, (False, True)))
        found = corpus
        if not isinstance(corpus, Concordance):
            found = find_occurrences(self.word, corpus, window=window, analyzer=self.analyzer)
        self._check_word(found)
        contexts = [occurrence.terms for occurrence in found.occurrences]
        nodes = typical_words(found, size)
        edges = cooccurrences(presence(contexts, Vocabulary(nodes)))
        graph = _graph(nodes, edges)
        limits: dict[str, Any] = {"neighbours": self.neighbours, "min_size": self.min_size}
        best = _most_telling(graph, _SHARED if self.shared is None else [self.shared], limits)
        clusters, options = best.clusters, {"shared": best.shared, **limits}
        if not clusters:
            raise NoClusterError(
                tr(
                    "The {n} context(s) of {word} give no cluster. Use a larger corpus or window, "
                    "or ask for fewer shared neighbours.",
                    n=len(found),
                    word=repr(found.word),
                )
            )
        clues, weights = clue_weights(list(clusters.values()), contexts, refine)
        scores = sense_scores(contexts, clues, weights)
        wins = (scores == scores.max(axis=1, keepdims=True)).sum(axis=0)
        order, heads = np.argsort(-wins, kind="stable"), list(clusters)
        counts = np.bincount(scores[:, order].argmax(axis=1), minlength=len(order))
        self._remember(window)
        self.senses_ = {heads[s]: clusters[heads[s]] for s in order}
        self.counts_ = dict(zip(self.senses_, counts.tolist(), strict=True))
        self.clues_, self.weights_ = clues, weights[:, order]
        self.nodes_, self.edges_, self.graph_options_ = nodes, edges, options
        return self

    def classify(self, text: Text) -> SenseDecision:
        """The word's sense in one context, with the weight of each word of it."""
        terms = self._target().context(text)
        scores = sense_scores([terms], self.clues_, self.weights_)[0]
        ids, names = self.clues_.ids, list(self.senses_)
        clues = {t: tuple(self.weights_[ids[t]].tolist()) for t in terms if t in ids}
        totals = dict(zip(names, scores.tolist(), strict=True))
        return SenseDecision(names[scores.argmax()], totals, clues)

    def clustering(self) -> Clustering:
        """The co-occurrence graph and its clusters."""
        self._check_fitted()
        return shared_nearest_neighbours(_graph(self.nodes_, self.edges_), **self.graph_options_)

    def explain(self) -> Report:
        """Each sense with its number of occurrences and its words."""
        self._check_fitted()
        words, counts = self.senses_, self.counts_
        total = sum(counts.values())
        rows = [[s, counts[s], percent(counts[s] / total), some_members(words[s])] for s in words]
        return Report(
            tr(
                "{word}: {total} {total:occurrence|occurrences}, {nodes} context words, "
                "{n} {n:sense|senses}.",
                word=quoted(self.forms_[0]),
                total=total,
                nodes=len(self.nodes_),
                n=len(words),
            ),
            Table(
                [tr("sense"), tr("count"), tr("share"), tr("words")],
                rows[:MOST_CLUSTERS],
                note=clusters_left_out(len(rows) - MOST_CLUSTERS),
            ),
        )

    def plot(self) -> "Figure":
        """The graph's clusters."""
        return self.clustering().plot()

    def _senses(self, contexts: Sequence[Sequence[str]]) -> list[Any]:
        names = list(self.senses_)
        return [names[s] for s in sense_scores(contexts, self.clues_, self.weights_).argmax(axis=1)]


def _graph(nodes: list[str], edges: np.ndarray) -> Any:
    return nx.relabel_nodes(nx.from_numpy_array(edges), dict(enumerate(nodes)))


def _most_telling(graph: Any, thresholds: Sequence[int], options: dict[str, Any]) -> Clustering:
    """The first clustering with two clusters or more; failing that, the first with one."""
    tried = []
    for shared in thresholds:
        tried.append(shared_nearest_neighbours(graph, shared, **options))
        if len(tried[-1].clusters) >= 2:
            break
    return max(tried, key=lambda clustering: len(clustering.clusters))
