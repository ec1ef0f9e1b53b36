"""Burrows's Delta: a text is by the author of the text that uses common words most like it.

    z[i]    = (rate of word i − its mean over the corpus) / its standard deviation
    Δ(a, b) = 1/n Σᵢ |z_a[i] − z_b[i]|          Burrows
    Δ(a, b) = 1 − cos(z_a, z_b)                 the cosine variant

The z-scores give each of the n words the same voice; without them `de` would decide alone. The
standard deviation divides by the number of texts.

References: Burrows (2002), Delta: a Measure of Stylistic Difference and a Guide to Likely
Authorship; Smith and Aldridge (2011), Improving Authorship Attribution.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify.base import Classifier
from classicnlp.classify.distances import Matrix, cosine, dense, manhattan
from classicnlp.classify.inputs.examples import row_names
from classicnlp.classify.views import style
from classicnlp.classify.vote import Neighbour
from classicnlp.errors import InputError, check_choice, check_limit, remark, warn
from classicnlp.report import Explained, Mark, Paragraph, Report, to_frame, tr
from classicnlp.text import Analyzer
from classicnlp.vectors import FrequentWords

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def burrows(Q: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """The mean of |z_q − z| over the words, for each row of Q and each row of Z."""
    return np.asarray(manhattan(Q, Z) / Z.shape[1])


DELTAS = {"burrows": burrows, "cosine": cosine}
MAX_COMPARED, MAX_LEAVES = 5000, 200


class Delta(Classifier):
    """Attribute a text by Delta on the `words` most frequent terms: "burrows" or "cosine".

    `fit` keeps the texts' `z_scores_`, `labels_` and `names_`; `scales_` holds each word's mean and
    standard deviation. Among texts at the same distance, classes come in alphabetical order.

    >>> texts = ["et le vent et la mer", "mais le roi, mais la loi", "et la nuit et le jour"]
    >>> Delta(words=4).fit(texts, ["poète", "juge", "poète"]).predict(["mais la foi"])
    ['juge']
    """

    features, rescale, measures, feature_names = "frequent", "standard", None, None

    def __init__(
        self,
        words: int = 300,
        *,
        distance: str = "burrows",
        language: str = "fr",
        analyzer: Analyzer | None = None,
    ) -> None:
        self.words, self.distance = words, distance
        self.language, self.analyzer = language, analyzer

    def classify(self, example: Any) -> "DeltaDecision":
        """One text's class, with its distance from each known text."""
        rates = self._one(example)
        d = self._deltas(self._rescaled(rates), self.z_scores_)[0]
        ranked = (Neighbour(i, self.labels_[i], float(d[i])) for i in self._order(d).tolist())
        return DeltaDecision(tuple(ranked), rates[0], self._frozen())

    def distances(self, examples: Any = ()) -> np.ndarray:
        """Δ between every two texts: the known ones, then any other `examples`."""
        new = self._rescaled(self.vectors(examples))
        Z = np.vstack([self.z_scores_, new])
        check_limit(tr("Texts to compare"), len(Z), MAX_COMPARED, tr("Use whole works."))
        return self._deltas(Z, Z)

    def nearest(self) -> list[Neighbour]:
        """For each known text, the nearest of the others."""
        D = self.distances()
        np.fill_diagonal(D, np.inf)
        found = [int(self._order(d)[0]) for d in D]
        return [Neighbour(j, self.labels_[j], float(D[i, j])) for i, j in enumerate(found)]

    def tree(self, examples: Any = ()) -> np.ndarray:
        """The texts joined two by two, by the mean Δ between groups, as SciPy's linkage matrix."""
        from scipy.cluster.hierarchy import linkage

        D = self.distances(examples)
        return np.asarray(linkage(D[np.triu_indices(len(D), 1)], "average"))

    def to_frame(self) -> Any:
        """Each known text with its nearest other."""
        nearest, names = self.nearest(), self.example_names()
        own = {"text": names, "label": self.labels_}
        return to_frame(own | style.columns(nearest, names, "nearest", "nearest_label"))

    def explain(self) -> Report:
        """The rule, and whether each known text's nearest other is of its class."""
        return style.explain_delta(self, self.distance, self.labels_, self.nearest())

    def plot(self, examples: Any = (), names: Iterable[str] = ()) -> "Figure":
        """The tree of the texts, each marked with its class, and of new `examples` with `names`."""
        from classicnlp.classify.views.tree import plot_tree

        tree, known = self.tree(examples), self.example_names()
        check_limit(tr("Texts in the tree"), len(tree) + 1, MAX_LEAVES, tr("Use whole works."))
        n = len(tree) + 1 - len(known)
        new = row_names(examples, names, n) or ["?"] * n
        labels = [*map(str, self.labels_), *[tr("to classify")] * n]
        return plot_tree(tree, [*known, *new], labels)

    def _blank_vectorizer(self) -> FrequentWords:
        return FrequentWords(self.words, language=self.language, analyzer=self.analyzer)

    def _check_options(self) -> None:
        check_choice("distance", self.distance, DELTAS)

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        if len(y) < 2:
            raise InputError(tr("Delta needs at least two texts, to see how each word varies."))
        if self.vectorizer_ is None:
            self._warn_unused(tr("no words are counted"), "words")
        elif X.shape[1] < self.words:
            found, n = X.shape[1], self.words
            remark(tr("The texts hold only {found} different terms, not {n}.", found=found, n=n))
        self.z_scores_, self.labels_ = self._rescaled(dense(X)), self.classes_[y].tolist()

    def _predict(self, X: Matrix) -> list[Any]:
        return [self.labels_[self._order(d)[0]] for d in self._deltas(X, self.z_scores_)]

    def vectors(self, examples: Any) -> Matrix:
        X = dense(super().vectors(examples))
        if blank := int((~X.any(axis=1)).sum()):
            warn(tr("Texts with none of the words, whose class means nothing: {n}.", n=blank))
        return X

    def _deltas(self, Q: np.ndarray, Z: np.ndarray) -> np.ndarray:
        self._check_options()
        return DELTAS[self.distance](Q, Z)

    def _order(self, d: np.ndarray) -> np.ndarray:
        return np.asarray(np.lexsort((self.labels_, d.round(12))))


@dataclass(frozen=True, eq=False, repr=False)
class DeltaDecision(Explained):
    """Every known text in `neighbours`, nearest first, and the new text's `rates` per thousand."""

    neighbours: tuple[Neighbour, ...]
    rates: np.ndarray
    model: Delta

    @property
    def label(self) -> Any:
        return self.neighbours[0].label

    def to_frame(self) -> Any:
        return to_frame(style.columns(self.neighbours, self.model.example_names(), "text", "label"))

    def explain(self) -> Report:
        """The nearest texts, then Δ from the first of them, word by word."""
        model, first = self.model, self.neighbours[0]
        return Report(
            style.rule(model, model.distance),
            style.ranking(model, self.neighbours),
            style.working(
                model, model.distance, self.rates, model.z_scores_[first.position], first
            ),
            Paragraph(tr("Answer:"), " ", Mark(str(self.label))),
            tr("Delta always names one of the known classes, even if the true one is missing."),
        )

    def plot(self) -> "Figure":
        """Δ from the nearest texts."""
        from classicnlp.classify.views.bars import plot_distances

        return plot_distances(self.model, self.model.example_names(), self.neighbours, self.label)

    def __repr__(self) -> str:
        return f"<DeltaDecision {self.label!r}, Δ {self.neighbours[0].distance:.4g}>"
