"""k nearest neighbours: a new example takes the class of those it resembles most.

Nothing is learned: the examples are kept. To classify q, measure its distance to each of them
(`distances.py`), sort them, take the k nearest and let them vote (`vote.py`). For many examples at
once, `search.py` finds the same neighbours without sorting them all.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 14.3.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify.base import Classifier, Features
from classicnlp.classify.distances import DISTANCES, Matrix, dense
from classicnlp.classify.inputs import examples as rows
from classicnlp.classify.inputs.measures import Measure
from classicnlp.classify.search import comparable, nearest_many
from classicnlp.classify.views.neighbours import Memory, explain_decision, explain_knn
from classicnlp.classify.vote import TIE_RULES, VOTES, Neighbour, Poll, Rules
from classicnlp.errors import InputError, check_choice, check_integer, check_number
from classicnlp.report import Explained, Report, tr
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def k_nearest_neighbours(
    q: Matrix,
    X: Matrix,
    labels: Sequence[Any],
    distance: Callable[..., Any],
    rules: Rules,
    rank: Any,
) -> Poll:
    """The vote on the one row of `q`. At equal distance, the lowest `rank` comes first."""
    d = distance(q, X)[0]  # Measure.
    order = np.lexsort((rank, comparable(d)))  # Sort.
    queue = (Neighbour(int(i), labels[i], float(d[i])) for i in order)
    nearest = list(islice(queue, rules.k))  # Take k.
    return rules.poll(nearest, rank, others=queue)  # Vote.


class KNN(Classifier):
    """Classify by the vote of the `k` nearest examples.

    Parameters
    ----------
    distance : "euclidean", "manhattan" or "cosine". By default cosine for texts and sparse rows,
        and Euclidean for measures.
    vote : "majority", or "weighted" by 1 / distance.
    ties : who wins a tied vote: the class of the "nearest" neighbour; that of one "more"
        neighbour; the "commonest" class in training; or a "random" one, drawn from `seed`.
    max_distance : farther examples do not vote. If none is left, the label is `unknown`.

    These options may be changed without fitting again. The others are those of `Classifier`.
    Among examples at the same distance, those of larger classes come first, then those with
    smaller coordinates; words and sparse rows take a fixed order of their contents instead.

    >>> KNN(k=3).fit([[0, 0], [1, 1], [8, 9], [9, 7]], "a a b b".split()).classify([2, 2]).votes
    {'a': 2, 'b': 1}
    """

    def __init__(
        self,
        k: int = 3,
        *,
        distance: str | None = None,
        vote: str = "majority",
        ties: str = "nearest",
        max_distance: float | None = None,
        unknown: Any = "?",
        seed: int = 0,
        rescale: str | None = None,
        measures: Sequence[Measure] | None = None,
        feature_names: Sequence[str] | None = None,
        features: Features = "tfidf",
        language: str = "fr",
        analyzer: Analyzer | None = None,
    ) -> None:
        self.k, self.distance, self.vote, self.ties = k, distance, vote, ties
        self.max_distance, self.unknown, self.seed = max_distance, unknown, seed
        self.rescale, self.measures, self.feature_names = rescale, measures, feature_names
        self.features, self.language, self.analyzer = features, language, analyzer

    def classify(self, example: Any) -> "NeighbourDecision":
        """One example's class, with its neighbours and their vote."""
        point = self._one(example)
        poll = self._poll(self._rescaled(point))
        return NeighbourDecision(*poll, dense(point)[0], rows.excerpt(example), self._frozen())

    @property
    def distance_name(self) -> str:
        """The distance in use."""
        self._check_fitted()
        usual = "cosine" if self.sparse_ or self.vectorizer_ is not None else "euclidean"
        return usual if self.distance is None else self.distance

    def explain(self) -> Report:
        """The rule, and the examples that the model keeps."""
        self._check_fitted()
        return explain_knn(self, self._memory())

    def plot(self, examples: Any = (), names: Iterable[str] | None = None) -> "Figure":
        """With two measures: the examples, each class's region, and new `examples` with `names`.

        With any other number there is no map to draw, and it shows the size of each class.
        """
        from classicnlp.classify.views import bars, plane

        self._check_fitted()
        if plane.is_plane(self):
            return plane.plot_knn_regions(self, self._memory(), examples, names)
        if not (isinstance(examples, tuple) and not examples and names is None):
            plane.warn_of_no_map()
        return bars.plot_sizes(self)

    def _check_options(self) -> None:
        check_integer("k", self.k, 1)
        check_integer("seed", self.seed)
        check_choice("distance", self.distance, (None, *DISTANCES))
        check_choice("vote", self.vote, VOTES)
        check_choice(tr("tie rule"), self.ties, TIE_RULES)
        if self.max_distance is not None:
            check_number("max_distance", self.max_distance)

    def _learn_features(self, examples: Any) -> Matrix:
        X = super()._learn_features(examples)
        is_text = not rows.are_numbers(examples)
        self.excerpts_ = [rows.excerpt(example) for example in examples] if is_text else []
        return X

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        self.examples_, self.labels_ = X, self.classes_[y].tolist()
        by_content = rows.content_order(X, y)
        order = by_content[np.argsort(-self.class_sizes_[y[by_content]], kind="stable")]
        self.rank_ = np.argsort(order)
        self._rules()
        if self.max_distance is None and self.unknown:
            self._warn_unused(tr("without max_distance, every example gets a class"), "unknown")

    def _poll(self, q: Matrix) -> Poll:
        X, distance, rules = self._rescaled(self.examples_), self.distance_name, self._rules()
        return k_nearest_neighbours(q, X, self.labels_, DISTANCES[distance], rules, self.rank_)

    def _polls(self, Q: Matrix) -> Iterator[Poll]:
        """The same as `_poll` for each row, and much quicker."""
        rules, X = self._rules(), self._rescaled(self.examples_)
        # One neighbour beyond k shows whether the k-th place was itself a tie.
        enough = min(self.k + (9 if self.ties == "more" else 1), X.shape[0])
        for i, (found, d) in enumerate(nearest_many(Q, X, enough, self.distance_name, self.rank_)):
            pairs = zip(found.tolist(), d.tolist(), strict=True)
            poll = rules.poll([Neighbour(j, self.labels_[j], d) for j, d in pairs], self.rank_)
            yield self._poll(Q[[i]]) if len(poll.neighbours) == enough < X.shape[0] else poll

    def _predict(self, X: Matrix) -> list[Any]:
        return [poll.label for poll in self._polls(X)]

    def _memory(self) -> Memory:
        rules = self._rules()
        return Memory(self.examples_, self.labels_, self.excerpts_, self.distance_name, rules)

    def _rules(self) -> Rules:
        self._check_options()
        if self.k > len(self.labels_):
            raise InputError(
                tr(
                    "k is {k}, but there are only {n} examples. Lower k, or add examples.",
                    k=self.k,
                    n=len(self.labels_),
                )
            )
        sizes = dict(zip(self.classes_.tolist(), self.class_sizes_.tolist(), strict=True))
        valid = isinstance(self.unknown, str | int) and self.unknown not in sizes
        if self.max_distance is not None and not valid:
            raise InputError(
                tr(
                    "unknown must be a label that no class has, not {unknown}.",
                    unknown=repr(self.unknown),
                )
            )
        reach = np.inf if self.max_distance is None else self.max_distance
        return Rules(self.k, self.vote, self.ties, reach, self.unknown, self.seed, sizes)


@dataclass(frozen=True, eq=False, repr=False)
class NeighbourDecision(Explained):
    """The `neighbours` that voted, nearest first, and their `votes` by class.

    `tied` holds the classes that the first k left level, if any, and `left_out` the nearest
    example that did not vote. `point` is the new example's vector, before any rescaling, and
    `text` its start if it is a text.
    """

    label: Any
    neighbours: tuple[Neighbour, ...]
    votes: dict[Any, float]
    tied: tuple[Any, ...]
    left_out: Neighbour | None
    point: np.ndarray
    text: str
    model: KNN

    @property
    def tied_for_last(self) -> bool:
        """Whether an example that did not vote is as near as the last one that did."""
        return self._poll.tied_for_last

    @property
    def _poll(self) -> Poll:
        return Poll(self.label, self.neighbours, self.votes, self.tied, self.left_out)

    def explain(self) -> Report:
        """Each distance written out, then the vote."""
        return explain_decision(self.model, self.model._memory(), self._poll, self.point, self.text)

    def plot(self) -> "Figure":
        """With two measures, the points and lines to the neighbours; else their distances."""
        from classicnlp.classify.views import bars, plane

        if plane.is_plane(self.model):
            return plane.plot_neighbours(self.model, self.model._memory(), self._poll, self.point)
        model, shown = self.model, self.neighbours or tuple(filter(None, [self.left_out]))
        names = model.names_ or model.excerpts_ or model.example_names()
        return bars.plot_distances(model, names, shown, self.label, model._rules().max_distance)

    def __repr__(self) -> str:
        return f"<NeighbourDecision {self.label!r}, votes {self.votes}>"
