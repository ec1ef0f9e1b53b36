"""`TfIdf`: texts as bags of words, weighted by `weighting.py`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy import sparse

from classicnlp.errors import (
    InputError,
    check_integer,
    check_many,
    check_number,
    warn,
)
from classicnlp.estimator import Estimator, check_analyzer
from classicnlp.report import Report, option, shortened, tr
from classicnlp.text import Analyzer, Text, Vocabulary
from classicnlp.vectors import documents as given
from classicnlp.vectors.counting import check_counts, count_known, count_rows
from classicnlp.vectors.ordering import best_first
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.views import excerpts, reports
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

        A mapping, a pandas index or `ids` names the documents; otherwise they are d1, d2 …
        """
        letters = smart_letters(self.weighting)
        if check_number("base", self.base) <= 1:
            raise InputError(tr("base must be greater than 1, not {base}.", base=repr(self.base)))
        fewest, share = check_integer("min_df", self.min_df, 1), self.max_df
        check_number("max_df", share, 0, 1)
        analyzer = check_analyzer(self.analyzer or Analyzer(self.language))
        if analyzer.language != self.language:
            self._warn_unused(tr("the analyzer has a language of its own"), "language")
        if not set("".join(letters)) & set("lLtps"):
            self._warn_unused(tr("this weighting takes no logarithm"), "base")
        if terms is not None:
            terms = check_many("terms", terms)
            documents = given.in_order(documents, list(map(str, terms)))
        names, rows = (
            given.named_rows(documents) if ids is None else (None, given.rows_of(documents))
        )
        if terms is None and not isinstance(rows, list):
            terms = given.column_names(documents)
        counts, vocabulary, spellings = count_rows(rows, terms, analyzer, letters)
        N, df = counts.shape[0], np.bincount(counts.indices, minlength=len(vocabulary))
        names = names if ids is None else given.distinct_ids(check_many("ids", ids))
        if names is not None and len(names) != N:
            raise InputError(tr("There are {N} documents but {names} ids.", N=N, names=len(names)))
        kept = np.flatnonzero(((df >= fewest) | (fewest == 1)) & (df <= share * N + 1e-9))
        if len(kept) < len(df):
            if not len(kept):
                limits = option("min_df", fewest), option("max_df", share)
                names = list(filter(None, limits)) or [f"min_df={fewest}"]
                raise InputError(
                    tr(
                        "{limits} {n:leaves|leave} no term. Widen {n:it|them}.",
                        limits=f" {tr('and')} ".join(names),
                        n=len(names),
                    )
                )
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
        rows = given.rows_of(given.in_order(documents, self.vocabulary_.words))
        if isinstance(rows, list):
            return count_known(rows, self.analyzer_, self.vocabulary_)
        if rows.shape[1] != len(self.vocabulary_):
            raise InputError(
                tr(
                    "These rows have {columns} columns, but there are {terms} terms.",
                    columns=rows.shape[1],
                    terms=len(self.vocabulary_),
                )
            )
        check_counts(rows, self.letters_)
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
            row = self._position(document)
            if self.documents_.ids.get(str(row), row) != row:
                warn(
                    tr(
                        "{n} is taken as a position from 0, which is the document {id}. For the "
                        'document whose id is {n}, write "{n}".',
                        n=str(row),
                        id=repr(self.documents_[row]),
                    )
                )
            return row
        if document not in self.documents_:
            raise InputError(given.no_such_id(document, self.documents_.words))
        return self.documents_.ids[document]

    def column(self, word: str) -> int:
        """The column of a word, or of a term as the reports print it."""
        self._check_fitted()
        terms = self.analyzer_(word) if isinstance(word, str) else []
        for term in [terms[0], word] if len(terms) == 1 else [word]:
            if term in self.vocabulary_:
                return self.vocabulary_.ids[term]
        raise InputError(
            tr("The word {word} is in no document, or the analyzer drops it.", word=f"{word!r:.60}")
        )

    def spelling(self, term: str) -> str:
        """The commonest word behind a stem, which reads better than the stem."""
        self._check_fitted()
        return self.spellings_.get(term, term)

    def counts_of(self, document: Text | int) -> Sparse:
        """One row of counts: a fitted document's, by id or position, or else a new text's."""
        self._check_fitted()
        if not isinstance(document, Iterable) or self._is_id(document):
            return self.counts_[[self.row(document)]]  # type: ignore[arg-type]
        counts = self.count([document])
        if isinstance(document, str):
            is_no_word = len(document.split()) == 1 and not counts.nnz
            if is_no_word or given.resembles_an_id(document, self.documents_.words):
                given.warn_of_text(document, self.documents_.words)
        return counts

    def keywords(self, document: Text | int, n: int = 10) -> list[tuple[str, float]]:
        """The `n` heaviest terms of a document (id, position or new text). Ties: alphabetical."""
        if isinstance(document, str) and len(document.split()) == 1 and not self._is_id(document):
            # Nobody asks for the keywords of one word.
            given.warn_of_text(document, self.documents_.words)
            return self._heaviest(self.count([document]), n)
        return self._heaviest(self.counts_of(document), n)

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
            return self.documents_[self._position(document)]
        text = document if isinstance(document, str) else " ".join(map(str, document))
        return text if text in self.documents_ else shortened(text, 30)

    def explain(
        self, documents: Iterable[str | int] | None = None, words: Iterable[str] | None = None
    ) -> Report:
        """Counts and weights side by side, for these documents and words or for the first few."""
        part = self._excerpt(documents, words)
        return Report(
            reports.matrix_size(self.counts_),
            reports.weight_formula(self.letters_[0], self.base_),
            tr("tf is a term's count in a document, and df the number of documents that hold it."),
            reports.weights_table(part),
        )

    def plot(
        self, documents: Iterable[str | int] | None = None, words: Iterable[str] | None = None
    ) -> "Figure":
        """The same two tables, as heat maps."""
        from classicnlp.vectors.views.plots import plot_tfidf

        return plot_tfidf(self._excerpt(documents, words), self.letters_[0])

    def _position(self, document: object) -> int:
        return check_integer(tr("A document's position"), document, 0, len(self.documents_) - 1)

    def _is_id(self, document: object) -> bool:
        self._check_fitted()
        return isinstance(document, str) and document in self.documents_

    def _heaviest(self, counts: Sparse, n: int) -> list[tuple[str, float]]:
        weights = self.weigh(counts)
        return best_first(self.vocabulary_.decode(weights.indices), weights.data, n)

    def _excerpt(
        self, documents: Iterable[str | int] | None, words: Iterable[str] | None
    ) -> excerpts.Excerpt:
        """The rows and columns asked for, or the first documents and their keywords."""
        self._check_fitted()
        N, M = self.counts_.shape
        rows = excerpts.first_documents(N)
        if documents is not None:
            rows = [self.row(document) for document in check_many("documents", documents)]
        counts = self.counts_[rows]
        weighted = self.weigh(counts)
        if words is not None:
            columns = [self.column(word) for word in check_many("words", words)]
        elif documents is None and not counts.nnz:
            columns = list(range(min(excerpts.FEW_TERMS, M)))
        else:
            columns = excerpts.telling_terms(counts, weighted, self.vocabulary_)
        excerpts.check_size(rows, columns)
        tf, weights = (matrix[:, columns].toarray().T for matrix in (counts, weighted))
        names = self.vocabulary_.decode(columns), self.documents_.decode(rows)
        rarity = self.df_[columns], self.idf_[columns]
        return excerpts.Excerpt(*names, tf, weights, *rarity, (N, M))
