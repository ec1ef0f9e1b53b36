"""`TfIdf`: texts as bags of words, weighted by `weighting.py`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy import sparse

from classicnlp.errors import InputError, check_integer, check_many, check_number, listing
from classicnlp.estimator import Estimator
from classicnlp.report import Report, shortened
from classicnlp.text import Analyzer, Text, Vocabulary
from classicnlp.vectors import explain
from classicnlp.vectors.counting import count_known, count_terms, distinct_ids, named_rows
from classicnlp.vectors.ordering import best_first
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.weighting import Sparse, idf, normalise, smart_letters, tf_idf

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class TfIdf(Estimator):
    """Weigh each term of each document by count × ln(N / df), or by a SMART variant.

    Parameters
    ----------
    weighting : SMART letters for documents ("ltc"), or for documents and queries ("lnc.ltc");
        "sklearn" gives scikit-learn's numbers.
    base : of the logarithms.
    analyzer : turns a text into terms; `Analyzer(language)` by default.
    min_df, max_df : keep the terms of at least `min_df` documents, and of at most this share.

    `fit` learns `vocabulary_` (alphabetical), `documents_` (the ids), `counts_` and `df_`.

    >>> TfIdf().fit_transform(["le chat", "le chien"]).toarray().round(4).tolist()
    [[0.6931, 0.0, 0.0], [0.0, 0.6931, 0.0]]
    """

    def __init__(
        self,
        weighting: str = "ntn",
        *,
        base: float = np.e,
        analyzer: Analyzer | None = None,
        language: str = "fr",
        min_df: int = 1,
        max_df: float = 1.0,
    ) -> None:
        self.weighting = weighting
        self.base = base
        self.analyzer = analyzer
        self.language = language
        self.min_df = min_df
        self.max_df = max_df

    def fit(
        self,
        documents: Any,
        y: Any = None,
        *,
        terms: Iterable[str] | None = None,
        ids: Iterable[str] | None = None,
    ) -> Self:
        """Learn from texts, or from rows of counts whose columns are `terms`.

        A mapping or `ids` names the documents; otherwise they are d1, d2 …
        """
        letters = smart_letters(self.weighting)
        if check_number("base", self.base) <= 1:
            raise InputError(f"base must be greater than 1, not {self.base!r}.")
        fewest, share = check_integer("min_df", self.min_df, 1), self.max_df
        check_number("max_df", share, 0, 1)
        analyzer = Analyzer(self.language) if self.analyzer is None else self.analyzer
        if not isinstance(analyzer, Analyzer):
            raise InputError(f"analyzer must be a classicnlp.Analyzer, not {analyzer!r:.60}.")
        names, rows = named_rows(documents)
        counts, vocabulary, spellings = _counted(rows, terms, analyzer, letters)
        N, df = counts.shape[0], np.bincount(counts.indices, minlength=len(vocabulary))
        names = names if ids is None else distinct_ids(check_many("ids", ids))
        if names is not None and len(names) != N:
            raise InputError(f"There are {N} documents but {len(names)} ids.")
        kept = np.flatnonzero(((df >= fewest) | (fewest == 1)) & (df <= share * N + 1e-9))
        if len(kept) < len(df):
            if not len(kept):
                raise InputError(f"min_df={fewest} and max_df={share} leave no term. Widen them.")
            counts, df, vocabulary = counts[:, kept], df[kept], Vocabulary(vocabulary.decode(kept))
        self.letters_, self.base_, self.analyzer_ = letters, float(self.base), analyzer
        self.documents_ = Vocabulary(names or (f"d{n}" for n in range(1, N + 1)))
        self.vocabulary_, self.spellings_ = vocabulary, spellings
        self.counts_: Sparse = counts
        self.df_: np.ndarray = df
        return self

    @property
    def idf_(self) -> np.ndarray:
        """The second factor of a document's weights, by term."""
        self._check_fitted()
        return idf(self.df_, len(self.documents_), self.letters_[0][1], self.base_)

    @property
    def weights_(self) -> Sparse:
        """The weights of the fitted documents, documents by terms."""
        self._check_fitted()
        return self.weigh(self.counts_)

    def count(self, documents: Any) -> Sparse:
        """The counts of the known terms, documents by terms."""
        self._check_fitted()
        rows = named_rows(documents)[1]
        if isinstance(rows, list):
            return count_known(rows, self.analyzer_, self.vocabulary_)
        if rows.shape[1] != len(self.vocabulary_):
            raise InputError(
                f"These rows have {rows.shape[1]} columns, but there are "
                f"{len(self.vocabulary_)} terms."
            )
        _check_counts(rows, self.letters_)
        return rows

    def weigh(self, counts: Sparse, *, query: bool = False) -> Sparse:
        """The weights for rows from `count`, with the letters for documents or for queries."""
        tf, rarity, length = tuple(self.letters_[query])
        N = len(self.documents_)
        weights = tf_idf(counts, idf(self.df_, N, rarity, self.base_), tf, self.base_)
        weights = normalise(weights, length, self.counts_.nnz / N).copy()
        weights.eliminate_zeros()
        return weights

    def transform(self, documents: Any, *, query: bool = False) -> Sparse:
        """The weights of other texts, with the fitted idf. Unknown terms are left out."""
        return self.weigh(self.count(documents), query=query)

    def fit_transform(self, documents: Any, y: Any = None) -> Sparse:
        """Fit, and return the weights as a SciPy sparse array, documents by terms."""
        return self.fit(documents).weights_

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The terms in column order, as scikit-learn asks for them."""
        self._check_fitted()
        return np.array(self.vocabulary_.words, dtype=object)

    def row(self, document: str | int) -> int:
        """A fitted document's row, from its id or from its position."""
        self._check_fitted()
        if not isinstance(document, str):
            return check_integer("A document's position", document, 0, len(self.documents_) - 1)
        if document not in self.documents_:
            known = listing(self.documents_, 6)
            raise InputError(f"There is no document {document!r:.60}. The ids are: {known}.")
        return self.documents_.ids[document]

    def column(self, word: str) -> int:
        """The column of a word, or of a term as the reports print it."""
        self._check_fitted()
        terms = self.analyzer_(word) if isinstance(word, str) else []
        for term in [terms[0], word] if len(terms) == 1 else [word]:
            if term in self.vocabulary_:
                return self.vocabulary_.ids[term]
        raise InputError(f"The word {word!r:.60} is in no document, or the analyzer drops it.")

    def spelling(self, term: str) -> str:
        """The commonest word behind a stem, which reads better than the stem."""
        self._check_fitted()
        return self.spellings_.get(term, term)

    def counts_of(self, document: Text | int) -> Sparse:
        """One row of counts: a fitted document's, by id or position, or else a new text's."""
        self._check_fitted()
        if isinstance(document, Iterable) and not (
            isinstance(document, str) and document in self.documents_
        ):
            return self.count([document])
        return self.counts_[[self.row(document)]]

    def keywords(self, document: Text | int, n: int = 10) -> list[tuple[str, float]]:
        """The `n` heaviest terms of a document (id, position or new text). Ties: alphabetical."""
        weights = self.weigh(self.counts_of(document))
        return best_first(self.vocabulary_.decode(weights.indices), weights.data, n)

    def cosine(self, first: Text | int, second: Text | int) -> Similarity:
        """The cosine of two documents (ids, positions or new texts), term by term."""
        pair = self.weigh(sparse.vstack([self.counts_of(first), self.counts_of(second)], "csr"))
        used = np.unique(pair.indices)
        a, b = pair[:, used].toarray()
        names = self.label(first), self.label(second)
        return Similarity(names, tuple(self.vocabulary_.decode(used)), a, b)

    def similar_documents(self, document: Text | int, n: int = 5) -> Neighbours:
        """The fitted documents with the highest cosines, the document itself aside."""
        vector = normalise(self.weigh(self.counts_of(document)))
        cosines = normalise(self.weights_) @ vector.toarray()[0]
        return Neighbours.among(self.label(document), self.documents_.words, cosines, n)

    def label(self, document: Text | int) -> str:
        """What reports call a document: its id, or the start of its text."""
        if not isinstance(document, Iterable):
            return self.documents_[self.row(document)]
        text = document if isinstance(document, str) else " ".join(map(str, document))
        return text if text in self.documents_ else shortened(text, 30)

    def explain(
        self, documents: Iterable[str | int] | None = None, words: Iterable[str] | None = None
    ) -> Report:
        """Counts and weights side by side, for these documents and words or for the first few."""
        return explain.explain_tfidf(self, *explain.excerpt(self, documents, words))

    def plot(
        self, documents: Iterable[str | int] | None = None, words: Iterable[str] | None = None
    ) -> "Figure":
        """The same two tables, as heat maps."""
        from classicnlp.vectors.plots import plot_tfidf

        return plot_tfidf(self, *explain.excerpt(self, documents, words))


def _counted(
    rows: Any, terms: Iterable[str] | None, analyzer: Analyzer, letters: tuple[str, str]
) -> tuple[Sparse, Vocabulary, dict[str, str]]:
    if not (len(rows) if isinstance(rows, list) else rows.shape[0]):
        raise InputError("The collection is empty. Give at least one document.")
    if isinstance(rows, list):
        if terms is not None:
            raise InputError("terms names the columns of a matrix; texts bring their own terms.")
        counted = count_terms(rows, analyzer)
        if not len(counted[1]):
            raise InputError("The documents hold no term: only punctuation or stop words, if any.")
        return counted
    _check_counts(rows, letters)
    width = rows.shape[1]
    given = (f"t{n}" for n in range(1, width + 1)) if terms is None else terms
    names = distinct_ids(check_many("terms", given), "term")
    if len(names) != width or not width:
        raise InputError(f"The matrix has {width} columns, and there are {len(names)} terms.")
    return rows, Vocabulary(names), {}


def _check_counts(matrix: Sparse, letters: tuple[str, str]) -> None:
    if {letters[0][0], letters[1][0]} & set("laL") and (matrix.data < 1).any():
        raise InputError(f"The weighting {letters[0]!r} needs counts: 0, or at least 1.")
