"""Latent semantic analysis: keep the k strongest directions of the term-document matrix.

    A ≈ Aₖ = U Σ Vᵀ

A word is its row of U Σ, and a document its row of V Σ. A new text q is folded in as Uᵀ q, which
gives a fitted document its own vector back. Words that keep the same company end up close together,
even if they never meet. The papers write A as terms by documents; arguments and results here are
documents by terms, like every matrix of the toolkit.

Reference: Deerwester, Dumais, Furnas, Landauer and Harshman (1990), Indexing by Latent Semantic
Analysis.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.errors import InputError, check_integer, check_limit, check_many, warn
from classicnlp.estimator import Estimator
from classicnlp.report import Report, in_python, option, tr
from classicnlp.text import Analyzer, Text
from classicnlp.vectors.documents import values_by_id
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.svd import truncated_svd
from classicnlp.vectors.tfidf import TfIdf
from classicnlp.vectors.views import excerpts, reports
from classicnlp.vectors.weighting import Sparse, unit_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_COORDINATES = 60_000_000
MAX_DIMENSIONS = 2_000
_MAP_WORDS, _MAP_DOCUMENTS, _MAP_COLOURS = 30, 12, 24


class LSA(Estimator):
    """Place words and documents in a space of a few dimensions.

    The matrix holds raw counts, as in the original paper; `weighting="ltc"` suits real corpora.
    The other options are those of `TfIdf`. If the rank is below `dimensions`, a warning says so
    and the model keeps that many.

    `fit` learns `singular_values_`, `shares_` (of the matrix's squared norm), `U_`, `V_`, and
    `tfidf_`, which holds the terms and the documents' ids.

    >>> LSA(dimensions=2).fit([[3, 1, 0], [3, 0, 1]]).document_vectors_.round(4).tolist()
    [[3.0822, 0.7071], [3.0822, -0.7071]]
    """

    def __init__(
        self,
        dimensions: int = 2,
        *,
        weighting: str = "nnn",
        base: float = np.e,
        analyzer: Analyzer | None = None,
        language: str = "fr",
        min_df: int = 1,
        max_df: float = 1.0,
    ) -> None:
        self.dimensions = dimensions
        self.weighting = weighting
        self.base = base
        self.analyzer = analyzer
        self.language = language
        self.min_df = min_df
        self.max_df = max_df

    def fit(self, documents: Any, y: Any = None, *, terms: Iterable[str] | None = None) -> Self:
        """Learn from texts, or from a matrix of documents by `terms`."""
        options = self.get_params()
        k = check_integer("dimensions", options.pop("dimensions"), 1)
        tfidf = TfIdf(**options).fit(documents, terms=terms)
        weights = tfidf.weights_
        U, s, V = decompose(weights, k)
        self.tfidf_, self.U_, self.singular_values_, self.V_ = tfidf, U, s, V
        self.shares_ = s**2 / (weights.data @ weights.data)
        return self

    @property
    def word_vectors_(self) -> np.ndarray:
        """U Σ: a row for each term of `tfidf_.vocabulary_`."""
        self._check_fitted()
        return self.U_ * self.singular_values_  # type: ignore[no-any-return]

    @property
    def document_vectors_(self) -> np.ndarray:
        """V Σ: a row for each fitted document."""
        self._check_fitted()
        return self.V_ * self.singular_values_  # type: ignore[no-any-return]

    def transform(self, documents: Any, *, query: bool = False) -> np.ndarray:
        """Fold texts or rows of counts into the space: Uᵀ q for each, (documents, k)."""
        self._check_fitted()
        vectors: np.ndarray = self.tfidf_.transform(documents, query=query) @ self.U_
        return vectors

    def fit_transform(self, documents: Any, y: Any = None) -> np.ndarray:
        """Fit, and return the documents' vectors."""
        return self.fit(documents).document_vectors_

    def word_vector(self, word: str) -> np.ndarray:
        """One word's row of U Σ."""
        self._check_fitted()
        return self.U_[self.tfidf_.column(word)] * self.singular_values_  # type: ignore[no-any-return]

    def fold_in(self, document: Text | int, *, scaled: bool = True) -> np.ndarray:
        """Uᵀ q for a text, id or position. Unscaled it is Σ⁻¹ Uᵀ q, comparable with rows of V."""
        self._check_fitted()
        vector: np.ndarray = (self.tfidf_.weigh(self.tfidf_.counts_of(document)) @ self.U_)[0]
        return vector if scaled else vector / self.singular_values_

    def approximation(self) -> np.ndarray:
        """The matrix of rank k nearest to the original, documents by terms. It is dense."""
        self._check_fitted()
        advice = tr("Multiply the rows of document_vectors_ that you need by U_.T instead.")
        check_limit(tr("Cells of the matrix"), len(self.U_) * len(self.V_), MAX_COORDINATES, advice)
        return self.document_vectors_ @ self.U_.T  # type: ignore[no-any-return]

    def neighbours(self, word: str, n: int = 5) -> Neighbours:
        """The words with the highest cosines. A stem is shown as its commonest word."""
        cosines = unit_rows(self.word_vectors_) @ unit_rows(self.word_vector(word))
        words = list(map(self.tfidf_.spelling, self.tfidf_.vocabulary_))
        found = Neighbours.among(words[self.tfidf_.column(word)], words, cosines, n)
        return replace(found, target=word)  # Asked for mer, it must not answer for mère.

    def similar_documents(self, document: Text | int, n: int = 5) -> Neighbours:
        """The fitted documents nearest to a text, id or position, itself aside."""
        cosines = unit_rows(self.document_vectors_) @ unit_rows(self.fold_in(document))
        return Neighbours.among(
            self.tfidf_.label(document), self.tfidf_.documents_.words, cosines, n
        )

    def similarity(self, first: str, second: str) -> Similarity:
        """The cosine of two words, axis by axis."""
        a, b = self.word_vector(first), self.word_vector(second)
        return Similarity((first, second), reports.axis_names(len(a)), a, b)

    def cosine(self, first: Text | int, second: Text | int) -> Similarity:
        """The cosine of two documents (ids, positions or new texts), axis by axis."""
        a, b = self.fold_in(first), self.fold_in(second)
        names = self.tfidf_.label(first), self.tfidf_.label(second)
        return Similarity(names, reports.axis_names(len(a)), a, b)

    def explain(self, *, brief: bool = False) -> Report:
        """The axes and their words; unless `brief`, the vectors and the rank-k matrix if small."""
        self._check_fitted()
        tfidf, U, s = self.tfidf_, self.U_, self.singular_values_
        words = list(map(tfidf.spelling, tfidf.vocabulary_))
        return Report(
            reports.matrix_size(tfidf.counts_),
            reports.weight_formula(tfidf.letters_[0], tfidf.base_, "A"),
            reports.explain_axes(words, U, s, self.shares_),
            None
            if brief
            else reports.explain_vectors(words, tfidf.documents_.words, U, s, self.V_),
        )

    def plot(
        self,
        words: Iterable[str] | None = None,
        documents: Iterable[str | int] | None = None,
        axes: tuple[int, int] = (1, 2),
        by: Any = None,
    ) -> "Figure":
        """A map of words and documents on two axes, numbered from 1; the strongest by default.

        It shows the words farthest from the origin, and every document, by name if they are few.
        `by` colours the documents: a value for each, in order or by id.
        """
        from classicnlp.vectors.views.plots import plot_map

        self._check_fitted()
        tfidf, plane, title = self.tfidf_, _plane(axes, len(self.shares_)), ""
        # A space of one dimension is drawn on a line.
        W, D = (
            np.pad(vectors, ((0, 0), (0, 1)))[:, plane]
            for vectors in (self.word_vectors_, self.document_vectors_)
        )
        if words is None:
            columns = np.argsort(-np.hypot(*W.T).round(9), kind="stable")[:_MAP_WORDS].tolist()
            if len(W) > _MAP_WORDS:
                title = tr("The {n} words farthest from the origin, of {M}", n=_MAP_WORDS, M=len(W))
        else:
            columns = [tfidf.column(word) for word in check_many("words", words)]
        rows = list(range(len(D))) if words is None or by is not None else []
        if documents is not None:
            rows = [tfidf.row(document) for document in check_many("documents", documents)]
        ids = tfidf.documents_.decode(rows)
        values = None if by is None else values_by_id(by, tfidf.documents_.words)
        groups = [tr("documents")] * len(ids) if values is None else [values[id] for id in ids]
        check_limit(tr("Colours on the map"), len(set(groups)), _MAP_COLOURS, tr("Pick fewer."))
        if documents is None and len(ids) > _MAP_DOCUMENTS:
            ids = []
        check_limit(
            tr("Labels on the map"), len(ids) + len(columns), excerpts.MAX_SHOWN, tr("Pick fewer.")
        )
        names = list(map(tfidf.spelling, tfidf.vocabulary_.decode(columns)))
        shares = {j + 1: np.append(self.shares_, 0)[j] for j in plane}
        return plot_map(names, W[columns], ids, D[rows], groups, shares, title)

    def plot_scree(self) -> "Figure":
        """The singular values, and the share of the matrix that the first k axes keep."""
        from classicnlp.vectors.views.plots import plot_scree

        self._check_fitted()
        return plot_scree(self.singular_values_, self.shares_)


def usual_dimensions(documents: int) -> int:
    """A first choice of k: one dimension for six documents, from 2 to 200."""
    return min(200, max(2, documents // 6))


def decompose(weights: Sparse, k: int, asked: bool = True) -> tuple[np.ndarray, ...]:
    """U, s and V for a matrix of documents by terms, within the limits. `k` may be a default."""
    if not weights.nnz:
        raise InputError(
            tr(
                "Every weight is 0, so there is nothing to decompose. A term that is in every "
                "document has an idf of 0: add documents, or use raw counts (weighting 'nnn')."
            )
        )
    most = min(k, *weights.shape)
    check_limit(
        tr("Dimensions"), most, MAX_DIMENSIONS, tr("LSA works best with a few hundred at most.")
    )
    advice = tr(
        "Ask for fewer dimensions[[, or drop rare terms with {option}]].",
        option="min_df" if in_python() else option("min_df"),
    )
    size = most * sum(weights.shape)
    check_limit(tr("Dimensions × (documents + terms)"), size, MAX_COORDINATES, advice)
    U, s = truncated_svd(weights.T, most)[:2]
    # What lies outside the k axes must be exactly 0, or its cosines would be rounding noise.
    U[np.einsum("ij,ij->i", U, U) < 1e-14] = 0
    if asked and len(s) < k:
        warn(
            tr(
                "The matrix has rank {rank}, so LSA keeps that many dimensions, not {k}.",
                rank=len(s),
                k=k,
            )
        )
    return U, s, weights @ U / s


def _plane(axes: tuple[int, int], k: int) -> list[int]:
    plane = [check_integer(tr("An axis"), n, 1, max(k, 2)) - 1 for n in check_many("axes", axes)]
    if len(plane) != 2 or plane[0] == plane[1]:
        raise InputError(
            tr("A map needs two different axes, such as (1, 2), not {axes}.", axes=repr(axes))
        )
    return plane
