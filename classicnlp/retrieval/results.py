"""What a search gives: hits that explain their scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.report import Explained, Line, Report, tr
from classicnlp.retrieval import snippets
from classicnlp.retrieval.explain import explain_hit, explain_hits
from classicnlp.retrieval.proximity import Window
from classicnlp.retrieval.query import MOST_TERMS_SHOWN, Query
from classicnlp.retrieval.scorer import Scorer
from classicnlp.retrieval.search import Ranked
from classicnlp.retrieval.shortcuts import Savings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ADDED_TERMS = 6  # Feedback adds every word of a document, which cannot all be highlighted.


class Contribution(NamedTuple):
    """One query term's part in a score. `tf` is its count in the document."""

    term: str
    tf: float
    df: int
    query_weight: float
    document_weight: float

    @property
    def product(self) -> float:
        return self.query_weight * self.document_weight


@dataclass(frozen=True, eq=False, repr=False)
class Hit(Explained):
    """A document that was found. Its `score` is the sum of its `contributions`, times `boost`."""

    id: str
    score: float
    rank: int
    query: Query
    _scorer: Scorer
    _ranked: Ranked
    _proximity: float

    @property
    def _row(self) -> int:
        return self._scorer.tfidf.documents_.ids[self.id]

    @property
    def text(self) -> str:
        return self._scorer.text(self._row)

    @cached_property
    def contributions(self) -> tuple[Contribution, ...]:
        """One for each known term of the query, largest first."""
        tfidf, terms, q = self._scorer.tfidf, self._ranked.terms, self._ranked.q
        rows = np.array([self._row])
        w = self._scorer.factors(rows, terms, q, self.query.is_log_odds).toarray()[0]
        columns = tfidf.counts_[rows].toarray()[0, terms], tfidf.df_[terms], q, w
        found = map(Contribution, tfidf.vocabulary_.decode(terms), *(c.tolist() for c in columns))
        return tuple(sorted(found, key=lambda part: (-round(part.product, 12), part.term)))

    @property
    def window(self) -> Window | None:
        """How close the query's terms stand, if the search had a proximity bonus."""
        return self._ranked.windows.get(self._row)

    @property
    def boost(self) -> float:
        return 1 + self._proximity * (self.window.closeness if self.window else 0.0)

    def snippet(self, words: int = 24) -> Line:
        """The passage richest in query terms: strings, with a `Mark` for each such word."""
        added = [t for t, w in self.query.weights.items() if w > 0 and t not in self.query.terms]
        ids, idf = self._scorer.tfidf.vocabulary_.ids, self._scorer.idf
        worth = {
            t: idf[ids[t]] + 1e-3 for t in (*self.query.terms, *added[:_ADDED_TERMS]) if t in ids
        }
        return snippets.keyword_in_context(self.text, worth, self._scorer.tfidf.analyzer_, words)

    def summary(self, words: int = 24) -> str:
        """The document's opening, which is the same whatever the query."""
        return snippets.opening(self.text, words)

    def explain(self) -> Report:
        return explain_hit(self, self._scorer)

    def plot(self) -> "Figure":
        """A bar for each term's part in the score."""
        from classicnlp.report.style import plot_bars

        parts = self.contributions[:MOST_TERMS_SHOWN]
        bars = [("", np.array([part.product for part in parts]))]
        return plot_bars([part.term for part in parts], bars, tr("part of the score"), self.id)

    def __repr__(self) -> str:
        return f"<Hit {self.rank}: {self.id!r}, score {self.score:.4g}>"


@dataclass(frozen=True, eq=False, repr=False)
class Hits(Sequence[Hit], Explained):
    """The hits of one search, best first. `savings` is there if it took a shortcut."""

    query: Query
    hits: tuple[Hit, ...]
    savings: Savings | None = None

    @property
    def ids(self) -> list[str]:
        return [hit.id for hit in self.hits]

    @property
    def scores(self) -> dict[str, float]:
        return {hit.id: hit.score for hit in self.hits}

    @property
    def note(self) -> str:
        """Why there is no hit, or why some of the query's words did not count."""
        notes = [self.query.unknown_note()]
        if not self.query.terms and not self.query.weights:
            notes.append(tr("The query has no term: only punctuation or stop words, if any."))
        if not self.hits:
            notes.append(tr("No document matches."))
        elif not self.hits[0].score:
            notes.append(tr("These documents hold the query's terms, but the terms weigh 0 here."))
        return " ".join(filter(None, notes))

    def __getitem__(self, position: Any) -> Any:
        return self.hits[position]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def explain(self, *, summaries: bool = False, most: int = 20) -> Report:
        """The first `most` hits with their snippets, and beside them their `summaries`."""
        return explain_hits(self, summaries, most)

    def plot(self) -> "Figure":
        """The best scores, each split into its terms' parts."""
        from classicnlp.retrieval.plots import plot_hits

        return plot_hits(self)

    def __repr__(self) -> str:
        shown = ", ".join(f"{hit.id} {hit.score:.3g}" for hit in self.hits[:5])
        return f"<Hits: {shown or self.note}{' …' * (len(self) > 5)}>"
