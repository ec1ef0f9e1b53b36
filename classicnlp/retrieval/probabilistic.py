"""Probabilistic relevance feedback: weigh a term by how much likelier it is in relevant documents.

Of N documents, R are marked relevant; df hold the term, r of them among the relevant.

    p = P(term | relevant) = r / R
    u = P(term | nonrelevant) = (df − r) / (N − R)
    weight = ln [p (1 − u) / (u (1 − p))]

Smoothing adds s to each of the four counts behind p and u, so that neither is 0 or 1. A document's
score is the sum of its terms' weights; under BM25 the weight takes the place of the idf.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, 9.1.2 and 11.3.4.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, tr
from classicnlp.retrieval.feedback import marked_rows
from classicnlp.retrieval.index import Index
from classicnlp.retrieval.query import (
    MOST_TERMS_SHOWN,
    AnyQuery,
    Query,
    heaviest_first,
    listed_ids,
    terms_left,
)
from classicnlp.retrieval.results import Hit

SMOOTHING = {"half": 0.5, "laplace": 1.0, "none": 0.0}


def term_odds(
    r: np.ndarray, df: np.ndarray, R: int, N: int, s: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """p, u and the weight of each term. Without smoothing a weight may be infinite."""
    with np.errstate(divide="ignore", invalid="ignore"):
        p = (r + s) / (R + 2 * s)
        u = (df - r + s) / (N - R + 2 * s)
        return p, u, np.log(p * (1 - u)) - np.log(u * (1 - p))


class Estimate(NamedTuple):
    """One term's counts, its two probabilities, and its weight."""

    r: int
    df: int
    p: float
    u: float
    weight: float


@dataclass(frozen=True, eq=False, repr=False)
class ProbabilisticFeedback(Query):
    """A query weighed by log odds ratios, with each term's `estimates`."""

    estimates: dict[str, Estimate]
    relevant: tuple[str, ...]
    N: int
    smoothing: str

    is_log_odds: ClassVar[bool] = True

    def explain(self) -> Report:
        """Each term's counts, probabilities and weight."""
        s = SMOOTHING[self.smoothing]
        rows = [
            [term if term in self.terms else Mark(term), r, df, p, u, fixed(weight)]
            for term, (r, df, p, u, weight) in self.estimates.items()
        ]
        top, bottom = f" + {number(s)}", f" + {number(2 * s)}"
        p, u = (f"(r{top}) / (R{bottom})", f"(df − r{top}) / (N − R{bottom})")
        if not s:
            p, u = "r / R", "(df − r) / (N − R)"
        return Report(
            Formula(f"p = P({tr('term')} | {tr('relevant')}) = {p}"),
            Formula(f"u = P({tr('term')} | {tr('nonrelevant')}) = {u}"),
            Formula(f"{tr('weight')} = ln [p (1 − u) / (u (1 − p))]"),
            tr(
                "Of N = {N} documents, the relevant ones are R = {R} ({ids}); r of these hold the "
                "term. New terms are highlighted.",
                N=self.N,
                R=len(self.relevant),
                ids=listed_ids(self.relevant),
            ),
            Table(
                [tr("term"), "r", "df", "p", "u", tr("weight")],
                rows[: 2 * MOST_TERMS_SHOWN],
                note=terms_left(len(rows), 2 * MOST_TERMS_SHOWN),
            ),
            self.unknown_note(),
        )


def probabilistic_feedback(
    index: Index,
    query: AnyQuery,
    relevant: Iterable[str | Hit] = (),
    *,
    smoothing: str = "half",
    max_new_terms: int = 10,
) -> ProbabilisticFeedback:
    """Weigh the query's terms anew, and add the terms with the highest r × weight.

    `smoothing` is "half" (s = 0.5, Robertson and Spärck Jones), "laplace" (s = 1) or "none".
    Every document that is not marked relevant counts as nonrelevant.
    """
    s = SMOOTHING[check_choice("smoothing", smoothing, SMOOTHING)]
    check_integer("max_new_terms", max_new_terms)
    tfidf, start = index._scorer.tfidf, index.query(query)
    vocabulary, N = tfidf.vocabulary_, len(tfidf.documents_)
    rows, _ = marked_rows(index._scorer, relevant, ())
    r = np.bincount(tfidf.counts_[rows].indices, minlength=len(vocabulary))
    p, u, weight = term_odds(r, tfidf.df_, len(rows), N, s)
    old = [
        vocabulary.ids[t] for t in dict.fromkeys([*start.terms, *start.weights]) if t in vocabulary
    ]
    for t in old:
        if not np.isfinite(weight[t]):
            raise InputError(
                tr(
                    "Without smoothing, {term} has p = {p} and u = {u}, so its weight is not a "
                    "finite number. Use smoothing='half'.",
                    term=repr(vocabulary[t]),
                    p=number(p[t], 3),
                    u=number(u[t], 3),
                )
            )
    offered = np.setdiff1d(np.flatnonzero((r > 0) & (weight > 0) & np.isfinite(weight)), old)
    best = sorted(offered, key=lambda t: (-round(r[t] * weight[t], 12), vocabulary[t]))
    estimates = {
        vocabulary[t]: Estimate(*(x[t].item() for x in (r, tfidf.df_, p, u, weight)))
        for t in [*old, *best[:max_new_terms]]
    }
    weights = heaviest_first({term: found.weight for term, found in estimates.items()})
    ids = tuple(tfidf.documents_.decode(rows))
    return ProbabilisticFeedback(
        start.text, start.terms, weights, start.unknown, estimates, ids, N, smoothing
    )
