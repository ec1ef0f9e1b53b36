"""`Index`: an inverted index of documents, ranked by cosine, BM25 or LSA."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from classicnlp.errors import (
    InputError,
    check_choice,
    check_integer,
    check_many,
    check_number,
    warn,
)
from classicnlp.estimator import Estimator
from classicnlp.progress import progress
from classicnlp.report import Report, tr
from classicnlp.retrieval.boolean import Plan
from classicnlp.retrieval.engine.expressions import parse, warn_of_operators
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.engine.search import rank, rank_many, savings
from classicnlp.retrieval.matches import Matches
from classicnlp.retrieval.query import AnyQuery, Query
from classicnlp.retrieval.ranking import BM25_IDF
from classicnlp.retrieval.results import Hit, Hits
from classicnlp.retrieval.shortcuts import Shortcuts, column
from classicnlp.retrieval.views.reports import explain_index
from classicnlp.text import Analyzer, as_tokens
from classicnlp.vectors import (
    Ngrams,
    TfIdf,
    column_names,
    decompose,
    distinct_ids,
    ids_of,
    in_order,
    named_rows,
    rows_of,
    usual_dimensions,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_WEIGHTING = {"tfidf": "ntc", "bm25": "nnn", "lsa": "ltc"}
_BM25 = ("k1", "b", "bm25_idf")
_UNUSED = {
    "tfidf": (*_BM25, "dimensions"),
    "bm25": ("weighting", "base", "dimensions"),
    "lsa": _BM25,
}


class Posting(NamedTuple):
    """One document in a term's list."""

    id: str
    tf: float
    weight: float


class Index(Estimator):
    """Search a collection. Equal scores are listed in reverse order of id, as trec_eval does.

    Parameters
    ----------
    ranking : "tfidf" (cosine), "bm25" or "lsa".
    analyzer : turns a text into terms; `Analyzer(language)` by default.
    weighting, base : as in `TfIdf`; "ntc" for "tfidf" and "ltc" for "lsa" by default. BM25
        has weights of its own.
    k1, b, bm25_idf : BM25's saturation, its length discount, and its idf: "textbook" or "lucene".
    dimensions : of LSA; by default one for six documents, from 2 to 200.

    >>> index = Index().fit({"a": "le chat dort", "b": "le chien dort", "c": "un chat, un rat"})
    >>> [(hit.id, round(hit.score, 3)) for hit in index.search("chat")]
    [('a', 0.577), ('c', 0.163)]
    """

    settings_: dict[str, Any]
    tfidf_: TfIdf
    texts_: list[Any]
    U_: np.ndarray

    def __init__(
        self,
        ranking: str = "tfidf",
        *,
        analyzer: Analyzer | None = None,
        language: str = "fr",
        weighting: str | None = None,
        base: float = np.e,
        k1: float = 1.5,
        b: float = 0.75,
        bm25_idf: str = "textbook",
        dimensions: int | None = None,
    ) -> None:
        self.ranking = ranking
        self.analyzer = analyzer
        self.language = language
        self.weighting = weighting
        self.base = base
        self.k1 = k1
        self.b = b
        self.bm25_idf = bm25_idf
        self.dimensions = dimensions

    def fit(self, documents: Any, y: Any = None, *, terms: Iterable[str] | None = None) -> Self:
        """Index texts, or counts of `terms`, given as to `TfIdf.fit`."""
        ranking = check_choice("ranking", self.ranking, DEFAULT_WEIGHTING)
        settings: dict[str, Any] = {
            "ranking": ranking,
            "k1": check_number("k1", self.k1, 0, 1000),
            "b": check_number("b", self.b, 0, 1),
            "bm25_idf": check_choice("bm25_idf", self.bm25_idf, BM25_IDF),
        }
        k = None if self.dimensions is None else check_integer("dimensions", self.dimensions, 1)
        self._warn_unused(tr("the ranking is {ranking}", ranking=ranking), *_UNUSED[ranking])
        if terms is not None:
            terms = check_many("terms", terms)
            documents = in_order(documents, list(map(str, terms)))
        ids, rows = named_rows(documents)
        texts = []
        if isinstance(rows, list):
            rows = texts = [text if isinstance(text, str) else as_tokens(text) for text in rows]
        elif terms is None:
            terms = column_names(documents)
        letters = self.weighting if self.weighting and ranking != "bm25" else None
        tfidf = TfIdf(
            letters or DEFAULT_WEIGHTING[ranking],
            base=np.e if ranking == "bm25" else self.base,
            analyzer=self.analyzer,
            language=self.language,
        ).fit(rows, terms=terms, ids=ids)
        U = np.empty((0, 0))
        if ranking == "lsa":
            usual = usual_dimensions(len(tfidf.documents_))
            U = decompose(tfidf.weights_, k or usual, asked=k is not None)[0]
        with self._refitting() as model:
            model.settings_, model.tfidf_, model.texts_, model.U_ = settings, tfidf, texts, U
        return self

    @cached_property
    def _scorer(self) -> Scorer:
        self._check_fitted()
        return Scorer(tfidf=self.tfidf_, texts=self.texts_, U=self.U_, **self.settings_)

    @property
    def ids(self) -> tuple[str, ...]:
        """The documents' ids."""
        return self._scorer.tfidf.documents_.words

    def text(self, id: str) -> str:
        """A document's text."""
        return self._scorer.text(self._scorer.tfidf.row(str(id)))

    def postings(self, word: str) -> list[Posting]:
        """The documents that hold a word, in the collection's order."""
        scorer = self._scorer
        term = scorer.tfidf.column(word)
        rows, counts = column(scorer.posting_counts, term)
        weights = scorer.postings[:, [term]].toarray()[rows, 0]
        return list(
            map(Posting, self.tfidf_.documents_.decode(rows), counts.tolist(), weights.tolist())
        )

    def query(self, query: AnyQuery) -> Query:
        """The weights that a text stands for in this index."""
        if isinstance(query, str):
            warn_of_operators(query)
        return self._scorer.queries([query])[0]

    def boolean(self, query: str) -> Matches:
        """All the documents that satisfy a query of words, "phrases", brackets and operators.

        The operators are AND, OR and NOT, or ET, OU and SAUF. Nothing is ranked.

        >>> Index().fit({"a": "thé vert", "b": "thé noir"}).boolean("thé SAUF vert").ids
        ['b']
        """
        plan = Plan(self._scorer)
        if not isinstance(query, str) or isinstance(self.tfidf_.analyzer_, Ngrams):
            raise InputError(tr("A Boolean query is a string, put to an index of single words."))
        plan.run(tree := parse(query))
        return Matches(tree, tuple(plan.steps), plan.scorer)

    def search(
        self,
        query: AnyQuery,
        k: int = 10,
        *,
        min_idf: float | None = None,
        champions: int | None = None,
        tiers: Sequence[int] | None = None,
        proximity: float = 0.0,
    ) -> Hits:
        """The `k` best documents for a text, a `Query`, or a mapping of word to weight.

        Shortcuts, which report their `savings`: `min_idf` skips the commoner terms; `champions`
        reads that many postings of each term; `tiers=[3, 2]` reads the postings with a count of
        at least 3, then 2, then 1, until there are `k` documents. `proximity` is the bonus for
        having the query's terms side by side: 0.5 adds up to 50 %.
        """
        scorer, weighed = self._scorer, self.query(query)
        options = self._options(k, Shortcuts(min_idf, champions, tiers), proximity)
        found = rank(scorer, weighed, *options)
        pairs = zip(found.rows.tolist(), found.scores.tolist(), strict=True)
        hits = [
            Hit(self.ids[row], score, place, weighed, scorer, found, proximity)
            for place, (row, score) in enumerate(pairs, 1)
        ]
        saved = savings(scorer, weighed, *options, found) if options[1] else None
        return Hits(weighed, tuple(hits), saved)

    def search_many(
        self,
        queries: Mapping[str, AnyQuery] | Iterable[AnyQuery],
        k: int = 10,
        *,
        min_idf: float | None = None,
        champions: int | None = None,
        tiers: Sequence[int] | None = None,
        proximity: float = 0.0,
    ) -> dict[str, dict[str, float]]:
        """A run: for each query id, {document id: score}, best first. A list's ids are q1, q2 …"""
        scorer, ids = self._scorer, self.ids
        options = self._options(k, Shortcuts(min_idf, champions, tiers), proximity)
        if isinstance(queries, Mapping):
            names, given = distinct_ids(queries, tr("query id")), list(queries.values())
        else:
            is_table = hasattr(queries, "columns")
            given = rows_of(queries) if is_table else check_many("search_many", queries)
            names = ids_of(queries) or [f"q{n}" for n in range(1, len(given) + 1)]
        found = progress(rank_many(scorer, given, *options), tr("Searching"), len(given))
        return {
            name: dict(zip(map(ids.__getitem__, rows), scores, strict=True))
            for name, (rows, scores) in zip(names, found, strict=True)
        }

    def explain(self, words: Iterable[str] | None = None) -> Report:
        """The ranking's formula, and the postings of these words or of a sample."""
        return explain_index(self._scorer, None if words is None else check_many("words", words))

    def plot(self) -> "Figure":
        """The lengths of the posting lists: a few are very long, and most are very short."""
        from classicnlp.retrieval.views.plots import plot_index

        return plot_index(self._scorer.tfidf)

    def _options(self, k: int, cuts: Shortcuts, proximity: float) -> tuple[int, Shortcuts, float]:
        if check_number("proximity", proximity, 0, 1000) and not self.texts_:
            warn(tr("proximity has no effect here: counts do not say where the words stand."))
        return check_integer("k", k, 1), cuts, float(proximity)
