"""What a fitted index computes with: the postings, and the score of each ranking.

None of it is saved, since it follows quickly from the counts. Results keep their scorer, so they
still explain themselves after the index is fitted again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from classicnlp.errors import InputError, check_number
from classicnlp.report import tr
from classicnlp.retrieval.query import AnyQuery, Query, heaviest_first
from classicnlp.retrieval.ranking import BM25_IDF, accumulate, bm25
from classicnlp.text import Text, as_tokens
from classicnlp.vectors import TfIdf, bags_of_terms, count_known
from classicnlp.vectors.weighting import Sparse, normalise, unit_rows, with_values


@dataclass(eq=False, repr=False)
class Scorer:
    """`U` is the terms' LSA axes, (terms, k), for that ranking only."""

    ranking: str
    tfidf: TfIdf
    texts: Sequence[Text]
    U: np.ndarray
    k1: float
    b: float
    bm25_idf: str

    @cached_property
    def mean_length(self) -> float:
        return float(self.tfidf.counts_.sum() / len(self.tfidf.documents_)) or 1.0

    @cached_property
    def idf(self) -> np.ndarray:
        """By term: BM25's, or else ln(N / df)."""
        formula = BM25_IDF[self.bm25_idf if self.ranking == "bm25" else "textbook"]
        return formula(np.maximum(self.tfidf.df_, 1), len(self.tfidf.documents_))

    def weigh(self, counts: Sparse, log_odds: bool = False) -> Sparse:
        """w[d, t] for rows of counts. Against log odds, the idf is left out."""
        if self.ranking == "bm25":
            idf = np.ones_like(self.idf) if log_odds else self.idf
            return bm25(counts, idf, self.k1, self.b, self.mean_length)
        return with_values(counts, np.ones(counts.nnz)) if log_odds else self.tfidf.weigh(counts)

    @cached_property
    def postings(self) -> Sparse:
        """The inverted index: w in CSC form, where a column lists one term's documents."""
        return self.weigh(self.tfidf.counts_).tocsc()

    @cached_property
    def posting_counts(self) -> Sparse:
        """The counts in the same form."""
        return self.tfidf.counts_.tocsc()

    @cached_property
    def _odds_postings(self) -> Sparse:
        return self.weigh(self.tfidf.counts_, log_odds=True).tocsc()

    @cached_property
    def _latent(self) -> np.ndarray:
        return unit_rows(self.postings @ self.U)

    @cached_property
    def tie_order(self) -> np.ndarray:
        """Each row's place among equal scores: ids in reverse order, as in trec_eval."""
        ids = self.tfidf.documents_.words
        return np.argsort(sorted(range(len(ids)), key=ids.__getitem__, reverse=True))

    def text(self, row: int) -> str:
        """A document as it was given; nothing for a row of counts."""
        text = self.texts[row] if self.texts else ""
        return text if isinstance(text, str) else " ".join(text)

    def queries(self, given: Sequence[AnyQuery]) -> list[Query]:
        """Each query as weights. Texts are weighed together, which is much quicker."""
        texts = [
            query if isinstance(query, str) else as_tokens(query)
            for query in given
            if not isinstance(query, Query | Mapping)
        ]
        weighed = iter(self._from_texts(texts))
        return [
            query
            if isinstance(query, Query)
            else self._from_weights(query)
            if isinstance(query, Mapping)
            else next(weighed)
            for query in given
        ]

    def _from_texts(self, texts: Sequence[Text]) -> list[Query]:
        if not texts:
            return []
        tfidf, queries = self.tfidf, []
        analysed = list(map(tfidf.analyzer_, texts))
        matrix = tfidf.weigh(bags_of_terms(analysed, tfidf.vocabulary_), query=True)
        known = tfidf.vocabulary_.decode(matrix.indices.tolist())
        values, ends = matrix.data.tolist(), matrix.indptr.tolist()
        for text, found, start, stop in zip(texts, analysed, ends, ends[1:], strict=False):
            terms = dict.fromkeys(found)
            weights = dict(zip(known[start:stop], values[start:stop], strict=True))
            unknown = tuple(term for term in terms if term not in tfidf.vocabulary_.ids)
            if self.ranking == "tfidf" and tfidf.letters_[1] == "nnn":  # A count needs no idf.
                weights |= {term: float(found.count(term)) for term in unknown}
            shown = text if isinstance(text, str) else " ".join(text)
            queries.append(Query(shown, tuple(terms), heaviest_first(weights), unknown))
        return queries

    def _from_weights(self, given: Mapping[str, float]) -> Query:
        weights: dict[str, float] = {}
        for word, value in given.items():
            if not isinstance(word, str):
                raise InputError(
                    tr(
                        "A weighted query maps words to numbers; {word} is no word.",
                        word=repr(word),
                    )
                )
            weight = check_number(tr("The weight of {word}", word=repr(word)), value, -1e9, 1e9)
            for term in [word] if word in self.tfidf.vocabulary_ else self.tfidf.analyzer_(word):
                weights[term] = weights.get(term, 0.0) + weight
        unknown = tuple(term for term in weights if term not in self.tfidf.vocabulary_)
        return Query(" ".join(given), tuple(weights), heaviest_first(weights), unknown)

    def vector(self, query: Query) -> tuple[np.ndarray, np.ndarray]:
        """The columns of the query's known terms, and the weights that multiply them."""
        terms = self.tfidf.vocabulary_.encode(query.weights)
        weights = np.fromiter(query.weights.values(), float)[terms >= 0]
        if self.tfidf.letters_[1][2] == "c" and not query.is_log_odds:
            weights = unit_rows(weights)
        return terms[terms >= 0], weights

    def matrix(self, texts: Sequence[Text]) -> Sparse:
        """The `vector` of each text, (texts, terms)."""
        tfidf = self.tfidf
        return tfidf.weigh(count_known(texts, tfidf.analyzer_, tfidf.vocabulary_), query=True)

    def scores(self, terms: np.ndarray, q: np.ndarray, log_odds: bool) -> np.ndarray:
        """Every document's score."""
        if log_odds or self.ranking != "lsa":
            return accumulate(self._odds_postings if log_odds else self.postings, terms, q)
        cosines: np.ndarray = self._latent @ unit_rows(q @ self.U[terms])
        return cosines

    def factors(self, rows: np.ndarray, terms: np.ndarray, q: np.ndarray, log_odds: bool) -> Sparse:
        """w[d, t] for a few documents and the query's terms, so that their scores are w @ q."""
        if log_odds or self.ranking != "lsa":
            return self.weigh(self.tfidf.counts_[rows], log_odds)[:, terms]
        length = np.linalg.norm(q @ self.U[terms]) or 1.0
        return sparse.csr_array(self._latent[rows] @ self.U[terms].T / length)

    def feedback_vectors(self, rows: Sequence[int]) -> Sparse:
        """Documents weighed like a query, so that they can be added to one."""
        counts = self.tfidf.counts_[list(rows)]
        if self.ranking == "bm25":
            return normalise(self.weigh(counts))
        return self.tfidf.weigh(counts, query=True)
