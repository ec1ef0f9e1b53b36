"""A thesaurus: the user's own, or one drawn from the words that share documents.

Two words are in df(a) and df(b) documents, and together in n of them.

    cosine = n / √(df(a) df(b))          Simpson = n / min(df(a), df(b))

Simpson's coefficient also relates a rare word to the common one that always comes with it. No table
of all pairs is built: a word's postings lead to its documents, and they to the only words that can
score above 0.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 9.2.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.corpus import read_synonyms
from classicnlp.errors import (
    InputError,
    check_choice,
    check_integer,
    check_many,
    check_number,
    listing,
    warn,
)
from classicnlp.estimator import Estimator
from classicnlp.report import Formula, Report, Table, number, tr
from classicnlp.retrieval.index import Index
from classicnlp.retrieval.query import MOST_TERMS_SHOWN, terms_left
from classicnlp.retrieval.shortcuts import column
from classicnlp.storage import FilePath
from classicnlp.text import Analyzer
from classicnlp.vectors import TfIdf, best_first
from classicnlp.vectors.weighting import Sparse

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ASSOCIATION_MEASURES: dict[str, Callable[[Any, Any, Any], Any]] = {
    "cosine": lambda n, df_a, df_b: n / np.sqrt(df_a * df_b),
    "simpson": lambda n, df_a, df_b: n / np.minimum(df_a, df_b),
}


def shared_documents(counts: Sparse, postings: Sparse, term: int) -> tuple[np.ndarray, np.ndarray]:
    """The terms that meet `term`, and in how many documents. `postings` is `counts` as CSC."""
    documents, _ = column(postings, term)
    return np.unique(counts[documents].indices, return_counts=True)


class Thesaurus(Estimator):
    """Related words. `fit` learns them; `from_mapping` and `from_file` take your own.

    Parameters
    ----------
    measure : "cosine" or "simpson".
    min_shared : the fewest documents that two related words must share.
    max_df : a word in more than this share of the documents is never suggested.
    analyzer, language : as in `TfIdf`. Fitted on an `Index`, it uses the index's.
    """

    tfidf_: TfIdf | None
    settings_: dict[str, Any]
    entries_: dict[str, dict[str, float]]

    def __init__(
        self,
        measure: str = "cosine",
        *,
        min_shared: int = 2,
        max_df: float = 1.0,
        analyzer: Analyzer | None = None,
        language: str = "fr",
    ) -> None:
        self.measure = measure
        self.min_shared = min_shared
        self.max_df = max_df
        self.analyzer = analyzer
        self.language = language

    def fit(self, documents: Any, y: Any = None) -> Self:
        """Learn from documents, or from an `Index`."""
        settings: dict[str, Any] = {
            "measure": check_choice("measure", self.measure, ASSOCIATION_MEASURES),
            "min_shared": check_integer("min_shared", self.min_shared, 1),
            "max_df": check_number("max_df", self.max_df, 0, 1),
        }
        if isinstance(documents, Index):
            tfidf = documents._scorer.tfidf
            if (self.analyzer or Analyzer(self.language)) != tfidf.analyzer_:
                self._warn_unused(tr("the index has cut its texts already"), "analyzer", "language")
        else:
            tfidf = TfIdf(analyzer=self.analyzer, language=self.language).fit(documents)
        with self._refitting() as model:
            model.tfidf_, model.settings_, model.entries_ = tfidf, settings, {}
        return self

    @classmethod
    def from_mapping(cls, entries: Mapping[str, Iterable[str] | Mapping[str, float]]) -> Self:
        """From {word: [synonyms]}, or {word: {synonym: similarity from 0 to 1}}. It is one-way."""
        if not isinstance(entries, Mapping):
            raise InputError(tr('A thesaurus maps words to synonyms: {"voiture": ["auto"]}.'))
        thesaurus = cls()
        thesaurus.tfidf_, thesaurus.settings_, thesaurus.entries_ = None, {}, {}
        for word, given in entries.items():
            words = check_many(tr("The entry {word}", word=repr(word)), given)
            similarity = given if isinstance(given, Mapping) else dict.fromkeys(words, 1.0)
            thesaurus.entries_[str(word)] = {
                str(other): check_number(
                    tr("The similarity of {other}", other=repr(other)), value, 0, 1
                )
                for other, value in similarity.items()
            }
        return thesaurus

    @classmethod
    def from_file(cls, path: FilePath, encoding: str | None = None) -> Self:
        """From a file with a group of synonyms on each line, or `word: synonym, synonym`."""
        return cls.from_mapping(read_synonyms(path, encoding))

    @cached_property
    def _postings(self) -> Sparse:
        return self.tfidf_ and self.tfidf_.counts_.tocsc()

    def related(self, word: str, n: int = 5) -> list[tuple[str, float]]:
        """Up to `n` (word, similarity), best first. Ties: more shared documents, then A to Z."""
        self._check_fitted()
        check_integer("n", n, 1)
        if self.tfidf_ is None:
            terms = self.analyzer or Analyzer(self.language)
            found = self.listed(terms).get(tuple(terms(word)), {})
            return best_first(list(found), np.array(list(found.values())), n)
        try:
            return self.cooccurring(self.tfidf_.column(word), n)
        except InputError:
            return []

    def listed(self, analyzer: Analyzer) -> dict[tuple[str, ...], dict[str, float]]:
        """The user's entries, by the terms of their headwords."""
        by_terms: dict[tuple[str, ...], dict[str, float]] = {}
        for word, synonyms in self.entries_.items():
            by_terms.setdefault(tuple(analyzer(word)), {}).update(synonyms)
        return by_terms

    def cooccurring(self, term: int, n: int) -> list[tuple[str, float]]:
        """`related`, for a column of the fitted counts."""
        assert self.tfidf_ is not None
        tfidf, settings = self.tfidf_, self.settings_
        others, shared = shared_documents(tfidf.counts_, self._postings, term)
        rare = tfidf.df_[others] <= settings["max_df"] * len(tfidf.documents_) + 1e-9
        kept = rare & (shared >= settings["min_shared"]) & (others != term)
        others, shared = others[kept], shared[kept]
        values = ASSOCIATION_MEASURES[settings["measure"]](
            shared, tfidf.df_[term], tfidf.df_[others]
        )
        words = list(map(tfidf.spelling, tfidf.vocabulary_.decode(others.tolist())))
        order = np.lexsort((np.array(words, dtype=str), -shared, -values.round(12)))[:n]
        return [(words[i], float(values[i])) for i in order]

    def _chosen(self, words: Iterable[str] | None) -> list[str]:
        """These words, or a sample."""
        self._check_fitted()
        if words is not None:
            chosen = check_many("words", words)
            if alone := [word for word in chosen if not self.related(word, 1)]:
                warn(tr("The thesaurus relates no word to {words}.", words=listing(alone)))
            return chosen
        if self.tfidf_ is None:
            return list(self.entries_)[:MOST_TERMS_SHOWN]
        df, N = self.tfidf_.df_, len(self.tfidf_.documents_)
        order = np.argsort(np.abs(df - np.sqrt(N) / 2), kind="stable")[:10]
        return list(map(self.tfidf_.spelling, self.tfidf_.vocabulary_.decode(order)))

    def explain(self, words: Iterable[str] | None = None) -> Report:
        """The related words of these words or of a sample, with the counts behind them."""
        chosen = self._chosen(words)
        if self.tfidf_ is None:
            rows = [[w, ", ".join(other for other, _ in self.related(w, 20))] for w in chosen]
            note = terms_left(len(self.entries_)) if words is None else ""
            return Report(Table([tr("word"), tr("synonyms")], rows, note=note))
        pairs = [(a, b, s) for a in chosen for b, s in self.related(a, 3 if words is None else 5)]
        table = [[a, b, *self._counts(a, b), number(s, 3)] for a, b, s in pairs]
        simpson = self.settings_["measure"] == "simpson"
        return Report(
            Formula("Simpson = n / min(df(a), df(b))" if simpson else "cos = n / √(df(a) df(b))"),
            tr("n is the number of documents that hold both words."),
            Table(["a", "b", "df(a)", "df(b)", "n", tr("similarity")], table),
        )

    def _counts(self, *words: str) -> tuple[int, int, int]:
        assert self.tfidf_ is not None
        a, b = (column(self._postings, self.tfidf_.column(word))[0] for word in words)
        return len(a), len(b), len(np.intersect1d(a, b))

    def plot(self, words: Iterable[str] | None = None) -> "Figure":
        """A bar for each of the first pairs that `explain` lists."""
        from classicnlp.report.style import plot_bars

        chosen = self._chosen(words)
        pairs = {f"{a} – {b}": s for a in chosen for b, s in self.related(a, 3)}
        names = list(pairs)[:MOST_TERMS_SHOWN]
        return plot_bars(names, [("", np.array([pairs[n] for n in names]))], tr("similarity"))
