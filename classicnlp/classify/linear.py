"""What naive Bayes, maximum entropy and the SVM share: they all add up weights.

    score(c, x) = b[c] + Σᵢ W[c, i] xᵢ

The class with the highest score wins. The three differ only in how they choose W and b.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from classicnlp.classify.base import Classifier
from classicnlp.classify.distances import Matrix, dense
from classicnlp.classify.inputs import examples as rows
from classicnlp.classify.search import comparable
from classicnlp.classify.views import scores as tables
from classicnlp.classify.views.wording import class_sizes, has_few_measures, scales_table
from classicnlp.errors import InputError, check_choice, check_integer, check_limit, warn
from classicnlp.report import (
    Explained,
    Mark,
    Paragraph,
    Report,
    Table,
    in_python,
    percent,
    quoted,
    tr,
)
from classicnlp.vectors import FrequentWords, TfIdf

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_CELLS = 10_000_000


class LinearClassifier(Classifier):
    """`weights_` is W, classes by features, and `bias_` is b, in the order of `classes_`.

    Equal scores go to the larger class, then to the first in alphabetical order.
    """

    weights_: np.ndarray
    bias_: np.ndarray

    def classify(self, example: Any) -> "LinearDecision":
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
        c = classes.index(check_choice(tr("class"), label, classes))
        with np.errstate(invalid="ignore"):
            lead = self.weights_[c] - np.delete(self.weights_, c, axis=0).max(axis=0)
        best = np.argsort(-comparable(lead), kind="stable")[: check_integer("n", n, 1)]
        return [(self.feature_name(i), float(lead[i])) for i in best if lead[i] > 1e-12]

    def explain(self) -> Report:
        """The method, and each class's most telling words."""
        words = self._telling()
        is_telling = any(words.values()) and not has_few_measures(self)
        return Report(
            self._method(),
            self._summary(),
            scales_table(self),
            self._parameters(range(len(words)))
            if self.n_features_in_ <= tables.MOST_FEATURES
            else None,
            tables.telling_table(words, len(self.classes_) - len(words)) if is_telling else None,
        )

    def plot(self, examples: Any = None, labels: Any = None) -> "Figure":
        """The most telling words; or, given examples with two measures, the classes' regions."""
        from classicnlp.classify.views import bars, plane

        self._check_fitted()
        if examples is not None and plane.is_plane(self):
            return plane.plot_linear_regions(self, examples, labels, self._margin())
        if examples is not None or labels is not None:
            plane.warn_of_no_map()
        return bars.plot_telling(self, self._telling())

    def _learn_features(self, examples: Any) -> Matrix:
        if len(self.classes_) < 2:
            raise InputError(
                tr(
                    "Every example is of class {label}. Give examples of at least two classes.",
                    label=repr(self.classes_.tolist()[0]),
                )
            )
        X = super()._learn_features(examples)
        cells = len(self.classes_) * max(X.shape)
        check_limit(
            tr("Classes × features or examples"),
            cells,
            MAX_CELLS,
            tr("Check the labels, or drop rare words."),
        )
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
            advice = tr("Raise iterations, or set rescale.") if in_python() else ""
            warn(f"{tr('Training stopped before it settled.')} {advice}".rstrip())

    def _method(self) -> Report:
        """The method's name and formulas."""
        raise NotImplementedError

    def _summary(self) -> Report:
        return Report(class_sizes(self))

    def _rows(self, work: tables.Working) -> tables.Rows:
        return tables.sum_rows(work, self.weights_)

    def _parameters(self, classes: range) -> Table:
        """All of a small model."""
        weights = self.weights_[classes].T
        rows = [[self.feature_name(j), *row] for j, row in enumerate(weights)]
        rows.append([tr("bias"), *self.bias_[classes]])
        return Table(self._header(classes), rows, caption=tr("Weights"))

    def _header(self, classes: Iterable[int], *before: str) -> list[str]:
        feature = (
            tr("word") if isinstance(self.vectorizer_, TfIdf | FrequentWords) else tr("measure")
        )
        return [feature, *before, *(str(self.classes_[c]) for c in classes)]

    def _telling(self) -> dict[Any, list[tuple[str, float]]]:
        self._check_fitted()
        return {c: self.telling_words(c) for c in self.classes_.tolist()[: tables.MOST_CLASSES]}

    def _margin(self) -> np.ndarray | None:
        """w and b, if the lines where w · x + b = ±1 mean something."""
        return None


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


@dataclass(frozen=True, eq=False, repr=False)
class LinearDecision(Explained):
    """The score of the class `classes[c]` is `bias[c] + contributions[:, c].sum()`.

    `features` are the example's words or measures, in the model's `columns`, with their `values`.
    For naive Bayes a score is ln P(class, example). An SVM has no `probabilities`. `tied` holds
    the classes that share the best score, if several do.
    """

    label: Any
    scores: dict[Any, float]
    probabilities: dict[Any, float] | None
    tied: tuple[Any, ...]
    columns: np.ndarray
    values: np.ndarray
    contributions: np.ndarray
    bias: np.ndarray
    text: str
    model: LinearClassifier

    @property
    def classes(self) -> list[Any]:
        return list(self.scores)

    @property
    def features(self) -> list[str]:
        return [self.model.feature_name(column) for column in self.columns]

    @property
    def runner_up(self) -> Any:
        """The best of the other classes."""
        return max((c for c in self.scores if c != self.label), key=self.scores.__getitem__)

    @property
    def evidence(self) -> list[tuple[str, float]]:
        """How far each feature favours `label` over `runner_up`; the largest, either way, first."""
        lead, order = self._leads()
        return [(self.model.feature_name(self.columns[i]), float(lead[i])) for i in order]

    def explain(self) -> Report:
        """What each word or measure brought to each class."""
        model, order, classes = self.model, self._leads()[1], self.classes
        by_score = sorted(classes, key=lambda c: (c != self.label, -self.scores[c]))
        shown = sorted(map(classes.index, by_score[: tables.MOST_CLASSES]))
        columns, scores = self.columns[order], np.array(list(self.scores.values()))
        names = [model.feature_name(column) for column in columns[: tables.MOST_FEATURES]]
        parts = self.values[order], self.contributions[order][:, shown], self.bias[shown]
        rows = model._rows(tables.Working(shown, columns, names, *parts, scores[shown]))
        if P := self.probabilities:
            rows.append([tr("probability"), "", *(percent(P[classes[c]]) for c in shown)])
        header, left = model._header(shown, tr("value")), len(classes) - len(shown)
        note = tr("Classes left out, with lower scores: {n}.", n=left) if left else ""
        return Report(
            tr("To classify: {text}", text=quoted(self.text)) if self.text else None,
            model._method(),
            scales_table(model),
            None if len(order) else tr("None of its words was seen in training."),
            Table(header, rows, caption=tr("The most decisive first"), note=note),
            tables.tie_note(self.tied, self.scores[self.label]),
            Paragraph(tr("Answer:"), " ", Mark(str(self.label))),
        )

    def plot(self) -> "Figure":
        """The same evidence, as bars for and against the answer."""
        from classicnlp.classify.views.bars import plot_evidence

        rivals = self.label, self.runner_up
        a, b = (self.bias[self.classes.index(c)] for c in rivals)
        return plot_evidence(self.model, self.evidence, a - b if a != b else 0, *rivals)

    def _leads(self) -> tuple[np.ndarray, np.ndarray]:
        """What each feature gives the answer more than the runner-up, and their order by size."""
        first, second = (self.classes.index(c) for c in (self.label, self.runner_up))
        a, b = self.contributions[:, first], self.contributions[:, second]
        lead = np.subtract(a, b, out=np.zeros(len(a)), where=a != b)
        return lead, np.argsort(-comparable(abs(lead)), kind="stable")

    def __repr__(self) -> str:
        return f"<LinearDecision {self.label!r}, from {len(self.columns)} features>"


def _leaders(S: np.ndarray) -> np.ndarray:
    return np.asarray(np.isclose(S, S.max(axis=1, keepdims=True), rtol=1e-12, atol=1e-12))
