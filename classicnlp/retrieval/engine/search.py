"""A search, from a query to ranked rows, with any shortcuts and proximity boost."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classicnlp.retrieval.engine.batch import best_of_many
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.proximity import Window, narrowest_window
from classicnlp.retrieval.query import AnyQuery, Query
from classicnlp.retrieval.ranking import top
from classicnlp.retrieval.shortcuts import Savings, Shortcuts, column

PROXIMITY_DEPTH = 100  # Only the best documents are read again to find their windows.


class Ranked(NamedTuple):
    """The best `rows` and their `scores`; the `terms` that were read and their weights `q`."""

    rows: np.ndarray
    scores: np.ndarray
    terms: np.ndarray
    q: np.ndarray
    windows: dict[int, Window]


def rank(scorer: Scorer, query: Query, k: int, shortcuts: Shortcuts, proximity: float) -> Ranked:
    """The k best documents."""
    terms, q = scorer.vector(query)
    if shortcuts:
        kept = shortcuts.kept_terms(scorer, terms)
        terms, q = terms[kept], q[kept]
        rows = np.unique(shortcuts.postings(scorer, terms, k))
        scores = np.zeros(len(scorer.tie_order))
        scores[rows] = scorer.factors(rows, terms, q, query.is_log_odds) @ q
    else:
        scores = scorer.scores(terms, q, query.is_log_odds)
    windows = {}
    if proximity and scorer.texts:
        wanted = set(query.terms) - set(query.unknown)
        for row in top(scores, PROXIMITY_DEPTH, scorer.tie_order)[0].tolist():
            windows[row] = narrowest_window(scorer.tfidf.analyzer_(scorer.texts[row]), wanted)
            scores[row] *= 1 + proximity * windows[row].closeness
    rows, best = top(scores, k, scorer.tie_order)
    if not len(rows) and not shortcuts:
        rows = _weightless_matches(scorer, query, k)
        best = np.zeros(len(rows))
    return Ranked(rows, best, terms, q, windows)


def rank_many(
    scorer: Scorer, given: Sequence[AnyQuery], k: int, shortcuts: Shortcuts, proximity: float
) -> Iterator[tuple[list[int], list[float]]]:
    """The rows and scores that `rank` gives each query. Exact searches for texts are batched."""

    def one(query: Query) -> tuple[list[int], list[float]]:
        found = rank(scorer, query, k, shortcuts, proximity)
        return found.rows.tolist(), found.scores.tolist()

    texts = [query for query in given if not isinstance(query, Query | Mapping)]
    if shortcuts or proximity or scorer.ranking == "lsa" or not 0 < len(texts) == len(given):
        yield from map(one, scorer.queries(given))
        return
    best = best_of_many(scorer.postings, scorer.matrix(texts), k, scorer.tie_order)
    for text, (rows, scores) in zip(texts, best, strict=True):
        yield (rows, scores) if rows else one(*scorer.queries([text]))


def _weightless_matches(scorer: Scorer, query: Query, k: int) -> np.ndarray:
    """A term found everywhere weighs 0, but its documents match: with nothing better, list them."""
    holds = np.zeros(len(scorer.tie_order))
    if type(query) is Query and min(query.weights.values(), default=1) > 0:
        terms = scorer.tfidf.vocabulary_.encode(query.terms)
        for term in terms[terms >= 0]:
            holds[column(scorer.posting_counts, term)[0]] = 1
    return top(holds, k, scorer.tie_order)[0]


def savings(
    scorer: Scorer, query: Query, k: int, shortcuts: Shortcuts, proximity: float, found: Ranked
) -> Savings:
    """Run the exact search too, and compare."""
    exact = rank(scorer, query, k, Shortcuts(), proximity)
    read = shortcuts.postings(scorer, found.terms, k)
    every = Shortcuts().postings(scorer, exact.terms, k)
    scores_all = scorer.ranking == "lsa" and not query.is_log_odds
    return Savings(
        len(read),
        len(every),
        len(np.unique(read)),
        len(scorer.tie_order) if scores_all else len(np.unique(every)),
        tuple(scorer.tfidf.vocabulary_.decode(np.setdiff1d(exact.terms, found.terms))),
        tuple(scorer.tfidf.documents_.decode(exact.rows[~np.isin(exact.rows, found.rows)])),
    )
