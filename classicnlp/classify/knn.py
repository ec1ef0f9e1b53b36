"""k nearest neighbours: a new example takes the class of those it resembles most.

Nothing is learned: the examples are kept. To classify q, measure its distance to each of them
(`distances.py`), keep the k nearest (`search.py`) and let them vote (`vote.py`).

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 14.3.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify import examples as rows
from classicnlp.classify.base import Classifier, Features
from classicnlp.classify.decisions import NeighbourDecision
from classicnlp.classify.distances import DISTANCES, Matrix, dense
from classicnlp.classify.explain_knn import explain_knn
from classicnlp.classify.measures import Measure
from classicnlp.classify.search import nearest
from classicnlp.classify.vote import TIE_RULES, VOTES, Neighbour, Poll, Rules
from classicnlp.errors import InputError, check_choice, check_integer, check_number
from classicnlp.report import Report
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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

    def classify(self, example: Any) -> NeighbourDecision:
        """One example's class, with its neighbours and their vote."""
        point = self._one(example)
        (poll,) = self._polls(self._rescaled(point))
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
        return explain_knn(self)

    def plot(self, examples: Any = (), names: Iterable[str] | None = None) -> "Figure":
        """With two measures: the examples, each class's region, and new `examples` with `names`.

        With any other number there is no map to draw, and it shows the size of each class.
        """
        from classicnlp.classify import plane, plots

        self._check_fitted()
        if plane.is_plane(self):
            return plane.plot_knn_regions(self, examples, names)
        return plots.plot_sizes(self)

    def _check_options(self) -> None:
        check_integer("k", self.k, 1)
        check_integer("seed", self.seed)
        check_choice("distance", self.distance, (None, *DISTANCES))
        check_choice("vote", self.vote, VOTES)
        check_choice("tie rule", self.ties, TIE_RULES)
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

    def _predict(self, X: Matrix) -> list[Any]:
        return [poll.label for poll in self._polls(X)]

    def _polls(self, Q: Matrix) -> Iterator[Poll]:
        rules, X = self._rules(), self._rescaled(self.examples_)
        # One neighbour beyond k shows whether the k-th place was itself a tie.
        enough = min(self.k + (9 if self.ties == "more" else 1), X.shape[0])
        for i, found in enumerate(nearest(Q, X, enough, self.distance_name, self.rank_)):
            poll = rules.poll(self._neighbours(*found), self.rank_)
            if self.ties == "more" and len(poll.neighbours) == enough < X.shape[0]:
                (found,) = nearest(Q[[i]], X, X.shape[0], self.distance_name, self.rank_)
                poll = rules.poll(self._neighbours(*found), self.rank_)
            yield poll

    def _neighbours(self, found: np.ndarray, distances: np.ndarray) -> list[Neighbour]:
        return [
            Neighbour(index, self.labels_[index], distance)
            for index, distance in zip(found.tolist(), distances.tolist(), strict=True)
        ]

    def _rules(self) -> Rules:
        self._check_options()
        if self.k > len(self.labels_):
            raise InputError(
                f"k is {self.k}, but there are only {len(self.labels_)} examples. "
                "Lower k, or add examples."
            )
        sizes = dict(zip(self.classes_.tolist(), self.class_sizes_.tolist(), strict=True))
        valid = isinstance(self.unknown, str | int) and self.unknown not in sizes
        if self.max_distance is not None and not valid:
            raise InputError(f"unknown must be a label that no class has, not {self.unknown!r}.")
        reach = np.inf if self.max_distance is None else float(self.max_distance)
        return Rules(self.k, self.vote, self.ties, reach, self.unknown, self.seed, sizes)
