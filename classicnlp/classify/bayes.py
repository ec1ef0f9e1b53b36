"""Naive Bayes: choose the class most likely to have produced the text.

    multinomial   P(c, d) = P(c) ∏ P(t | c) over the tokens of d
    Bernoulli     P(c, d) = P(c) ∏ P(t | c) over the terms in d × ∏ (1 − P(t | c)) over the others

It is naive in taking words to be independent within a class. Unknown words are left out.
X is documents by terms, and Y documents by classes, with one 1 in each row.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 13.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classicnlp.classify.base import Features, Vectorizer
from classicnlp.classify.distances import Matrix
from classicnlp.classify.inputs.measures import Measure
from classicnlp.classify.linear import ProbabilisticClassifier
from classicnlp.classify.views.scores import Rows, Working, product_rows
from classicnlp.errors import InputError, check_choice, check_number
from classicnlp.report import Formula, Report, Table, from_log, number, tr
from classicnlp.text import Analyzer
from classicnlp.vectors import FrequentWords, TfIdf


def multinomial(X: Matrix, Y: np.ndarray, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """P(t | c) = (count of t in c + α) / (tokens in c + α V), as numerators and denominators."""
    counts = (X.T @ Y).T
    return counts + alpha, counts.sum(axis=1) + alpha * X.shape[1]


def bernoulli(X: Matrix, Y: np.ndarray, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """P(t | c) = (documents of c with t + α) / (documents of c + 2 α), likewise."""
    counts = ((X > 0).T @ Y).T
    return counts + alpha, Y.sum(axis=0) + 2 * alpha


VARIANTS = {"multinomial": multinomial, "bernoulli": bernoulli}


class NaiveBayes(ProbabilisticClassifier):
    """Multinomial or Bernoulli naive Bayes, with `smoothing` added to every count.

    `fit` learns `priors_`, and `conditionals_`: P(t | c), classes by terms, which is
    `numerators_` over `denominators_`. The other options are those of `Classifier`.

    >>> model = NaiveBayes().fit(["gros lot gratuit", "à ce soir"], ["spam", "normal"])
    >>> round(model.classify("un lot").probabilities["spam"], 4)
    0.6667
    """

    def __init__(
        self,
        variant: str = "multinomial",
        *,
        smoothing: float = 1.0,
        features: Features = "counts",
        language: str = "fr",
        analyzer: Analyzer | None = None,
        measures: Sequence[Measure] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> None:
        self.variant, self.smoothing = variant, smoothing
        self.features, self.language, self.analyzer = features, language, analyzer
        self.measures, self.feature_names = measures, feature_names

    @property
    def priors_(self) -> np.ndarray:
        self._check_fitted()
        return np.asarray(self.class_sizes_ / self.class_sizes_.sum())

    @property
    def conditionals_(self) -> np.ndarray:
        self._check_fitted()
        return np.asarray(self.numerators_ / self.denominators_[:, None])

    def probability(self, word: str, given: Any) -> float:
        """P(word | class). `word` may be the name of a measure."""
        self._check_fitted()
        classes = self.classes_.tolist()
        c = classes.index(check_choice(tr("class"), given, classes))
        if isinstance(self.vectorizer_, TfIdf):
            return float(self.conditionals_[c, self.vectorizer_.column(word)])
        names = [self.feature_name(i) for i in range(self.n_features_in_)]
        return float(self.conditionals_[c, names.index(check_choice(tr("measure"), word, names))])

    def vectors(self, examples: Any) -> Matrix:
        X = _counts(super().vectors(examples))
        return (X > 0) * 1.0 if self.variant_ == "bernoulli" else X

    def _blank_vectorizer(self) -> Vectorizer:
        blank = super()._blank_vectorizer()  # The model is one of counts, never of rates.
        return blank.set_params(relative=False) if isinstance(blank, FrequentWords) else blank

    def _check_options(self) -> None:
        check_choice("variant", self.variant, VARIANTS)
        check_number("smoothing", self.smoothing, 0, 10**9)

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        Y = (y[:, None] == np.arange(len(self.classes_))) * 1.0
        self.variant_, self.smoothing_ = self.variant, float(self.smoothing)
        self.numerators_, totals = VARIANTS[self.variant](_counts(X), Y, self.smoothing_)
        self.denominators_ = np.where(totals > 0, totals, 1)  # A class with no word at all.
        present, absent = self._logarithms()
        self.weights_, self.bias_ = present - absent, np.log(self.priors_) + absent.sum(axis=1)

    def _logarithms(self) -> tuple[np.ndarray, np.ndarray]:
        """What a term adds to ln P(c, d) by being there, and by not being there."""
        P = self.conditionals_
        with np.errstate(divide="ignore"):
            return np.log(P), np.log1p(-P) if self.variant_ == "bernoulli" else np.zeros(P.shape)

    def _scores(self, X: Matrix) -> np.ndarray:
        if np.isfinite(self.weights_).all():
            return super()._scores(X)
        # Without smoothing some factors are 0. They are counted apart, since 0 × ∞ is no number.
        present, absent = self._logarithms()
        never, always = np.isinf(present) * 1.0, np.isinf(absent) * 1.0
        zeros = X @ (never - always).T + always.sum(axis=1)
        present, absent = np.where(never, 0, present), np.where(always, 0, absent)
        S = X @ (present - absent).T + absent.sum(axis=1) + np.log(self.priors_)
        return np.where(zeros > 0, -np.inf, S)

    def _shares(self, columns: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        present, absent = self._logarithms()
        others = np.delete(absent, columns, axis=1).sum(axis=1)
        return values[:, None] * present[:, columns].T, np.log(self.priors_) + others

    def _skips_zeros(self) -> bool:
        return True

    def _method(self) -> Report:
        if self.variant_ == "multinomial":
            return Report(
                tr("Multinomial naive Bayes, with smoothing α = {alpha}.", alpha=self.smoothing_),
                Formula("P(c, d) = P(c) × ∏_{t} P(t | c)^{n(t, d)}"),
                Formula("P(t | c) = (n(t, c) + α) / (n(c) + α × V)"),
            )
        return Report(
            tr("Bernoulli naive Bayes, with smoothing α = {alpha}.", alpha=self.smoothing_),
            Formula("P(c, d) = P(c) × ∏_{t ∈ d} P(t | c) × ∏_{t ∉ d} (1 − P(t | c))"),
            Formula("P(t | c) = (N(t, c) + α) / (N(c) + 2 α)"),
        )

    def _rows(self, work: Working) -> Rows:
        absent = map(from_log, work.bias - np.log(self.priors_)[work.classes])
        last = [[tr("{n} absent", n=self.n_features_in_ - len(work.columns)), "", *absent]]
        priors = self._priors(work.classes)
        return product_rows(work, priors, self._fraction, last * (self.variant_ == "bernoulli"))

    def _parameters(self, classes: range) -> Table:
        rows = [
            [self.feature_name(j), *(self._fraction(c, j) for c in classes)]
            for j in range(self.n_features_in_)
        ]
        priors = ["P(c)", *self._priors(classes)]
        return Table(self._header(classes), [priors, *rows], caption="P(t | c)")

    def _priors(self, classes: Sequence[int]) -> list[str]:
        total = number(self.class_sizes_.sum())
        return [f"{number(self.class_sizes_[c])}/{total}" for c in classes]

    def _fraction(self, c: int, column: int) -> str:
        return f"{number(self.numerators_[c, column])}/{number(self.denominators_[c])}"


def _counts(X: Matrix) -> Matrix:
    if X.shape[0] and X.min() < 0:
        raise InputError(
            tr(
                "Naive Bayes counts occurrences, and these vectors have negative values. Use "
                "counts, or another classifier."
            )
        )
    return X
