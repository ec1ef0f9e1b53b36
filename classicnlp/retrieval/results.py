"""What a search gives: hits that explain their scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.report import (
    Explained,
    Line,
    Paragraph,
    Report,
    Table,
    fixed,
    number,
    quoted,
    shortened,
    tr,
)
from classicnlp.retrieval import snippets
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.engine.search import Ranked
from classicnlp.retrieval.proximity import Window
from classicnlp.retrieval.query import MOST_TERMS_SHOWN, Query
from classicnlp.retrieval.shortcuts import Savings
from classicnlp.retrieval.views.reports import explain_savings, score_formulas

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HITS_DRAWN = 12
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
        """The score as a sum over the query's terms."""
        shown, rest = self.contributions[:MOST_TERMS_SHOWN], self.contributions[MOST_TERMS_SHOWN:]
        rows: list[list[Any]] = [[*part, part.product] for part in shown]
        if rest:
            others = tr("{n} {n:other|others}", n=len(rest))
            rows.append([others, *"…" * 4, sum(part.product for part in rest)])
        rows.append([tr("sum"), *[None] * 4, self.score / self.boost])
        sizes = f"N = {number(len(self._scorer.tie_order))}"
        if self._scorer.ranking == "bm25":
            sizes += f", L = {number(self._scorer.tfidf.counts_of(self.id).sum())}"
        return Report(
            tr("Rank {rank}: {id}, score {score}.", rank=self.rank, id=self.id, score=self.score),
            Paragraph(*self.snippet()) if self.text else None,
            score_formulas(self._scorer, self.query.is_log_odds),
            Table([tr("term"), "tf", "df", "q", "w", "q × w"], rows, note=sizes),
            self._bonus(),
        )

    def _bonus(self) -> str | None:
        if self.window is None or self.boost == 1:
            return None
        m, n, width = self.window
        bonus = f"{number(self._proximity)} × {m - 1}/{n - 1} × {m}/{width}"
        return tr(
            "{m} of the query's {n} terms stand within {width} terms, so the sum is multiplied by "
            "{working}.",
            m=m,
            n=n,
            width=width,
            working=f"1 + {bonus} = {number(self.boost)}",
        )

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
        shown = self.hits[: check_integer("most", most, 1)]
        header = [tr("rank"), tr("document"), "score", tr("snippet"), tr("summary")]
        width = 4 + summaries if any(hit.text for hit in shown) else 3
        rows = [[hit.rank, hit.id, fixed(hit.score), hit.snippet(), hit.summary()] for hit in shown]
        table = Table(
            header[:width],
            [row[:width] for row in rows],
            caption=tr("Results for {query}", query=quoted(shortened(self.query.text, 120))),
            note=tr("Results not shown: {n}.", n=len(self) - most) if len(self) > most else "",
        )
        return Report(
            table if rows else None, self.note, self.savings and explain_savings(self.savings)
        )

    def plot(self) -> "Figure":
        """The best scores, each split into its terms' parts."""
        from classicnlp.retrieval.views.plots import plot_hits

        shown = self.hits[:_HITS_DRAWN]
        parts = {h.id: {c.term: c.product * h.boost for c in h.contributions} for h in shown}
        return plot_hits(parts, [h.score for h in shown], self.query.text if shown else self.note)

    def __repr__(self) -> str:
        shown = ", ".join(f"{hit.id} {hit.score:.3g}" for hit in self.hits[:5])
        return f"<Hits: {shown or self.note}{' …' * (len(self) > 5)}>"
