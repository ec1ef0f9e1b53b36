"""What naive Bayes, maximum entropy and the SVM share: they all add up weights.

    score(c, x) = b[c] + Σᵢ W[c, i] xᵢ

The class with the highest score wins. The three differ only in how they choose W and b.
"""

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from classicnlp.classify import examples as rows
from classicnlp.classify.base import Classifier
from classicnlp.classify.decisions import LinearDecision
from classicnlp.classify.distances import Matrix, dense
from classicnlp.classify.explain_linear import explain_model
from classicnlp.classify.search import comparable
from classicnlp.errors import InputError, ModelWarning, check_choice, check_integer, check_limit
from classicnlp.report import Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_CELLS = 10_000_000


class LinearClassifier(Classifier):
    """`weights_` is W, classes by features, and `bias_` is b, in the order of `classes_`.

    Equal scores go to the larger class, then to the first in alphabetical order.
    """

    weights_: np.ndarray
    bias_: np.ndarray

    def classify(self, example: Any) -> LinearDecision:
        """One example's class, with what each of its words or measures brought."""
        X = self._rescaled(self._one(example))
        x, S, classes = dense(X)[0], self._scores(X), self.classes_.tolist()
        columns = np.flatnonzero(x) if self._skips_zeros() else np.arange(len(x))
        contributions, bias = self._shares(columns, x[columns])
        P, best = self._probabilities(S), self.classes_[_leaders(S)[0]].tolist()
        return LinearDecision(
            label=self._predict(X)[0],
            scores=dict(zip(classes, S[0].tolist(), strict=True)),
            probabilities=None if P is None else dict(zip(classes, P[0].tolist(), strict=True)),
            tied=tuple(best) if len(best) > 1 else (),
            columns=columns,
            values=x[columns],
            contributions=contributions,
            bias=bias,
            text=rows.excerpt(example),
            model=self._frozen(),
        )

    def decision_function(self, examples: Any) -> np.ndarray:
        """The scores, examples by classes; with two classes, the second one's lead."""
        S = self._scores(self._rescaled(self.vectors(examples)))
        return S if S.shape[1] > 2 else self._lead(S)

    def telling_words(self, label: Any, n: int = 10) -> list[tuple[str, float]]:
        """The features that speak most for a class: its weight less the best other class's."""
        self._check_fitted()
        classes = self.classes_.tolist()
        c = classes.index(check_choice("class", label, classes))
        with np.errstate(invalid="ignore"):
            lead = self.weights_[c] - np.delete(self.weights_, c, axis=0).max(axis=0)
        best = np.argsort(-comparable(lead), kind="stable")[: check_integer("n", n, 1)]
        return [(self.feature_name(i), float(lead[i])) for i in best if lead[i] > 1e-12]

    def explain(self) -> Report:
        """The method, and each class's most telling words."""
        self._check_fitted()
        return explain_model(self)

    def plot(self, examples: Any = None, labels: Any = None) -> "Figure":
        """The most telling words; or, given examples with two measures, the classes' regions."""
        from classicnlp.classify import plane, plots

        self._check_fitted()
        if examples is not None and plane.is_plane(self):
            return plane.plot_linear_regions(self, examples, labels)
        return plots.plot_telling(self)

    def _learn_features(self, examples: Any) -> Matrix:
        if len(self.classes_) < 2:
            raise InputError(
                f"Every example is of class {self.classes_.tolist()[0]!r}. "
                "Give examples of at least two classes."
            )
        X = super()._learn_features(examples)
        cells, advice = len(self.classes_) * max(X.shape), "Check the labels, or drop rare words."
        check_limit("Classes × features or examples", cells, MAX_CELLS, advice)
        return X

    def _scores(self, X: Matrix) -> np.ndarray:
        return np.asarray(X @ self.weights_.T + self.bias_)

    def _predict(self, X: Matrix) -> list[Any]:
        winners = (_leaders(self._scores(X)) * self.class_sizes_).argmax(axis=1)
        return list(self.classes_[winners].tolist())

    def _shares(self, columns: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return values[:, None] * self.weights_[:, columns].T, self.bias_

    def _skips_zeros(self) -> bool:
        return self.sparse_

    def _probabilities(self, S: np.ndarray) -> np.ndarray | None:
        return None

    def _lead(self, S: np.ndarray) -> np.ndarray:
        return S[:, 1]

    def _warn_unless(self, converged: bool) -> None:
        self.converged_ = converged
        if not converged:
            message = "Training stopped before it settled. Raise iterations, or set rescale."
            warnings.warn(message, ModelWarning, stacklevel=4)


class ProbabilisticClassifier(LinearClassifier):
    """A linear classifier whose scores are logarithms: P(c | x) is proportional to exp score."""

    def predict_proba(self, examples: Any) -> np.ndarray:
        """P(class | example), examples by `classes_`."""
        return self._probabilities(self._scores(self._rescaled(self.vectors(examples))))

    def _probabilities(self, S: np.ndarray) -> np.ndarray:
        return np.asarray(special.softmax(self._possible(S), axis=1)) if len(S) else S

    def _lead(self, S: np.ndarray) -> np.ndarray:
        return np.diff(self._possible(S))[:, 0]

    def _possible(self, S: np.ndarray) -> np.ndarray:
        """An example that every class finds impossible is left with the classes' sizes."""
        return np.where(np.isneginf(S).all(axis=1, keepdims=True), np.log(self.class_sizes_), S)


def _leaders(S: np.ndarray) -> np.ndarray:
    return np.asarray(np.isclose(S, S.max(axis=1, keepdims=True), rtol=1e-12, atol=1e-12))
