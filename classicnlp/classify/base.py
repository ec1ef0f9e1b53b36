"""What the classifiers share: how examples become vectors, and the list of classes."""

import copy
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeAlias, get_args

import numpy as np
from scipy import sparse

from classicnlp import evaluation
from classicnlp.classify.distances import Matrix, dense, is_sparse, scales
from classicnlp.classify.inputs import examples as rows
from classicnlp.classify.inputs.measures import Measure, portable
from classicnlp.corpus import as_examples, as_labelled, count_examples
from classicnlp.errors import InputError, ModelWarning, check_choice, check_many
from classicnlp.estimator import Estimator, clone
from classicnlp.report import tr
from classicnlp.storage import State
from classicnlp.text import Analyzer
from classicnlp.vectors import LSA, FrequentWords, TfIdf, column_names, in_order

Vectorizer: TypeAlias = TfIdf | LSA | FrequentWords
Features: TypeAlias = str | Vectorizer

WEIGHTINGS = {"counts": "nnn", "binary": "bnn", "tfidf": "ltc", "lsa": "ltc"}
_LSA_DIMENSIONS = 100
_BATCH = 10_000


class Classifier(Estimator):
    """A model of rows of numbers, sparse rows, or texts.

    Options that every classifier has
    ---------------------------------
    features : how texts become vectors: "counts", "binary", "tfidf" (SMART `ltc`), "lsa" (100
        dimensions), "frequent" (the rates of the 300 commonest terms), or a `TfIdf`, `LSA` or
        `FrequentWords` whose options are copied.
    language, analyzer : how texts become terms, when `features` is a name. `vectors.Ngrams` is
        the analyzer for word and character n-grams.
    measures : functions from a message to a number, used in place of its words.
    feature_names : what reports call the columns of numbers.
    rescale : None, "range" (0 to 1) or "standard" (mean 0, standard deviation 1).

    Vocabulary, idf and scales come from the examples given to `fit`, and from nothing else.
    """

    features: Features
    language: str
    analyzer: Analyzer | None
    measures: Sequence[Measure] | None
    feature_names: Sequence[str] | None
    rescale: str | None = None
    classes_: np.ndarray
    class_sizes_: np.ndarray
    names_: Sequence[str] = ()

    def fit(self, examples: Any, labels: Iterable[Any], *, names: Iterable[str] = ()) -> Self:
        """Learn from examples and their classes. After an error, the model is as it was.

        Reports call the examples by `names`, or by a mapping's keys or a pandas index of words.
        """
        headers, given = column_names(examples), examples
        if headers and self.feature_names is not None:
            examples = in_order(examples, list(map(str, self.feature_names)))
        examples, classes = as_labelled(examples, labels)
        with self._refitting() as model:
            model._check_options()
            if names := rows.row_names(given, names, len(classes)):
                model.names_ = names
            model.classes_, y, model.class_sizes_ = np.unique(
                classes, return_inverse=True, return_counts=True
            )
            X = model._learn_features(examples)
            if headers and rows.are_numbers(examples) and not model.measures_:
                model.feature_names_ = model.feature_names_ or tuple(headers)
            model._learn(X, y)
        return self

    def set_params(self, **params: Any) -> Self:
        """As for any model; `features__min_df=2` also works where `features` is a name."""
        if any(name.startswith("features__") for name in params):
            whole = {name: x for name, x in params.items() if not name.startswith("features__")}
            params["features"] = clone(self, **whole)._blank_vectorizer()
        return super().set_params(**params)

    def predict(self, examples: Any) -> list[Any]:
        """The class of each example, with no working kept."""
        self._check_fitted()
        given, labels = as_examples(in_order(examples, self.feature_names_), "predict"), []
        # In batches, so that memory does not grow with the number of examples.
        for start in range(0, count_examples(given), _BATCH):
            try:
                X = self.vectors(given[start : start + _BATCH])
            except InputError as error:
                if not start:
                    raise
                message = tr("After the first {n} examples: {error}", n=start, error=error)
                raise InputError(message) from error
            labels += self._predict(self._rescaled(X))
        return labels

    def score(self, examples: Any, labels: Iterable[Any]) -> float:
        """The share of these examples that get their true class."""
        return evaluation.confusion(labels, self.predict(examples)).accuracy

    def vectors(self, examples: Any) -> Matrix:
        """The numbers that stand for each example, before any rescaling."""
        self._check_fitted()
        given = as_examples(in_order(examples, self.feature_names_), "predict")
        if self.measures_ and not rows.are_numbers(given):
            return rows.measured(given, self.measures_)
        if self.vectorizer_ is not None:
            if not rows.are_texts(given):
                raise InputError(
                    tr("This model was trained on texts. Give strings or token lists.")
                )
            vectors = self.vectorizer_.transform(given)
            return vectors.astype(float) if is_sparse(vectors) else vectors
        X = rows.as_matrix(given, self.n_features_in_)
        return sparse.csr_array(X) if self.sparse_ else dense(X)

    def feature_name(self, column: int) -> str:
        """The word or measure in a column of the vectors."""
        self._check_fitted()
        if self.feature_names_:
            return self.feature_names_[column]
        if isinstance(self.vectorizer_, TfIdf):
            return self.vectorizer_.spelling(self.vectorizer_.vocabulary_[column])
        if isinstance(self.vectorizer_, FrequentWords):
            return self.vectorizer_.vocabulary_[column]
        if self.vectorizer_ is not None:
            return tr("axis {n}", n=column + 1)
        return rows.shown_name(self.measures_[column]) if self.measures_ else f"x{column + 1}"

    def example_names(self) -> Sequence[str]:
        """What reports call the training examples: their names, or else their numbers from 1."""
        self._check_fitted()
        number = tr("no.")
        return self.names_ or [f"{number} {n + 1}" for n in range(self.class_sizes_.sum())]

    def to_state(self) -> State:
        state = super().to_state()
        if self.measures is not None:
            state["options"]["measures"] = [portable(measure) for measure in self.measures]
        if not isinstance(self.features, str):  # Only its options count, and it may be unfitted.
            state["options"]["features"] = (
                type(self.features).__name__,
                self.features.get_params(),
            )
        return state

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = super().from_state(state)
        if not isinstance(saved := state["options"].get("features", ""), str):
            kinds = {kind.__name__: kind for kind in get_args(Vectorizer)}
            model.features = kinds[saved[0]](**saved[1])
        return model

    def __repr__(self) -> str:
        return re.sub(r"<function (?:\S+\.)?(\S+) at \w+>", r"\1", super().__repr__())

    def _check_options(self) -> None:
        raise NotImplementedError

    def _learn(self, X: Matrix, y: np.ndarray) -> None:
        """`X` is not rescaled yet, and `y` holds positions in `classes_`."""
        raise NotImplementedError

    def _predict(self, X: Matrix) -> list[Any]:
        raise NotImplementedError

    def _learn_features(self, examples: Any) -> Matrix:
        check_choice("rescale", self.rescale, (None, "range", "standard"))
        vectorizer = self._blank_vectorizer()
        measures = () if self.measures is None else check_many("measures", self.measures)
        self.measures_ = tuple(map(portable, measures))
        self.vectorizer_: Vectorizer | None = None
        if self.measures_ and not rows.are_numbers(examples):
            X = rows.measured(examples, self.measures_)
        elif rows.are_texts(examples):
            X = self._learn_terms(vectorizer, examples)
        else:
            X = rows.as_matrix(examples, len(self.measures_))
        if self.vectorizer_ is None:
            self._warn_unused(tr("no words are counted"), "features", "language", "analyzer")
        self.n_features_in_, self.sparse_ = int(X.shape[1]), is_sparse(X)
        names = () if self.feature_names is None else self.feature_names
        self.feature_names_ = tuple(map(str, check_many("feature_names", names)))
        if len(self.feature_names_) not in (0, X.shape[1]):
            raise InputError(
                tr(
                    "There are {names} feature_names for {n} measures.",
                    names=len(self.feature_names_),
                    n=X.shape[1],
                )
            )
        if self.rescale and self.sparse_:
            raise InputError(
                tr("rescale is for measures. Words and sparse rows are weighted instead.")
            )
        self.scales_ = scales(X, self.rescale) if self.rescale else None
        return X

    def _blank_vectorizer(self) -> Vectorizer:
        if isinstance(self.features, Vectorizer):
            return clone(self.features)
        if check_choice("features", self.features, [*WEIGHTINGS, "frequent"]) == "frequent":
            return FrequentWords(language=self.language, analyzer=self.analyzer)
        weighting = WEIGHTINGS[self.features]
        blank = LSA(_LSA_DIMENSIONS) if self.features == "lsa" else TfIdf()
        return blank.set_params(weighting=weighting, language=self.language, analyzer=self.analyzer)

    def _learn_terms(self, vectorizer: Vectorizer, texts: Sequence[Any]) -> Matrix:
        with warnings.catch_warnings():
            if isinstance(self.features, str):
                # A small corpus has fewer dimensions than a name asks for, which is nobody's fault.
                warnings.simplefilter("ignore", ModelWarning)
            X = vectorizer.fit_transform(texts).astype(float)
        self.vectorizer_ = vectorizer
        used = (vectorizer.tfidf_ if isinstance(vectorizer, LSA) else vectorizer).analyzer_
        if self.analyzer not in (None, used):
            self._warn_unused(tr("features has an analyzer of its own"), "analyzer")
        if self.language != used.language:
            self._warn_unused(tr("the analyzer has a language of its own"), "language")
        return X

    def _rescaled(self, X: Matrix) -> Matrix:
        return X if self.scales_ is None else (X - self.scales_[0]) / self.scales_[1]

    def _one(self, example: Any) -> Matrix:
        """The vector of one example, as a matrix of one row."""
        is_series = hasattr(example, "iloc") and example.ndim == 1
        if is_series and example.index.inferred_type == "string":  # A row of a data frame.
            example = example.to_frame().T.infer_objects()
        if is_sparse(example):
            example = example.reshape(-1, example.shape[-1])
        X = self.vectors(example if getattr(example, "ndim", 0) == 2 else [example])
        if count_examples(X) != 1:
            raise InputError(tr("classify takes one example. For several, use predict."))
        return X

    def _frozen(self) -> Self:
        """This model as it is now, for a decision to keep whatever happens to it later."""
        return copy.copy(self)
