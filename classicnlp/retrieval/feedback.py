"""Rocchio's relevance feedback: move the query towards the documents that the user liked.

    q = α q₀ + β centroid(relevant) − γ centroid(nonrelevant)

Negative weights are dropped. Documents are weighed as queries are, so `Index(weighting="nnn")`
gives the textbook's exercises on raw counts. Under BM25 every vector is first scaled to length 1.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 9.1.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_integer, check_many, check_number
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, tr
from classicnlp.retrieval.engine.scorer import Scorer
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
from classicnlp.vectors.weighting import Sparse, unit_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def centroid(documents: Sparse) -> np.ndarray:
    """The mean of the rows, (terms,); 0 if there are none."""
    mean: np.ndarray = documents.sum(axis=0) / max(1, documents.shape[0])
    return mean


def move_query(
    q0: np.ndarray, relevant: Sparse, nonrelevant: Sparse, alpha: float, beta: float, gamma: float
) -> np.ndarray:
    """Rocchio's formula, before negative weights are dropped. Documents are rows."""
    q: np.ndarray = alpha * q0 + beta * centroid(relevant) - gamma * centroid(nonrelevant)
    return q


def rocchio(
    index: Index,
    query: AnyQuery,
    relevant: Iterable[str | Hit] = (),
    nonrelevant: Iterable[str | Hit] = (),
    *,
    alpha: float = 1.0,
    beta: float = 0.75,
    gamma: float = 0.15,
    max_new_terms: int | None = None,
    top_nonrelevant_only: bool = False,
) -> "Feedback":
    """A better query, from the ids of documents marked as relevant or not.

    `max_new_terms` keeps only the heaviest of the terms that were not in the query.
    `top_nonrelevant_only` subtracts only the nonrelevant document that the query ranks highest.

    >>> index = Index(weighting="nnn").fit({"d1": "jaguar jungle", "d2": "jaguar moteur"})
    >>> rocchio(index, "jaguar", relevant=["d1"], nonrelevant=["d2"]).weights
    {'jaguar': 1.6, 'jungle': 0.75}
    """
    for name, value in {"alpha": alpha, "beta": beta, "gamma": gamma}.items():
        check_number(name, value, 0, 1e6)
    scorer, start = index._scorer, index.query(query)
    good, bad = marked_rows(scorer, relevant, nonrelevant)
    if top_nonrelevant_only and bad:
        scores = scorer.scores(*scorer.vector(start), start.is_log_odds).round(12)
        bad = [min(bad, key=lambda row: (-scores[row], scorer.tie_order[row]))]
    vocabulary = scorer.tfidf.vocabulary_
    q0 = np.zeros(len(vocabulary))
    terms, weights = scorer.vector(start)
    q0[terms] = unit_rows(weights) if scorer.ranking == "bm25" else weights
    liked, disliked = scorer.feedback_vectors(good), scorer.feedback_vectors(bad)

    def named(vector: np.ndarray) -> dict[str, float]:
        used = np.flatnonzero(np.abs(vector) > 1e-12)
        return dict(zip(vocabulary.decode(used.tolist()), vector[used].tolist(), strict=True))

    outside = {term: w for term, w in start.weights.items() if term not in vocabulary}
    before = named(q0) | outside
    moved = named(move_query(q0, liked, disliked, alpha, beta, gamma))
    moved = heaviest_first(moved | {term: alpha * w for term, w in outside.items()})
    return Feedback(
        text=start.text,
        terms=start.terms,
        weights=capped({term: w for term, w in moved.items() if w > 0}, before, max_new_terms),
        unknown=start.unknown,
        before=heaviest_first(before),
        relevant_centroid=named(centroid(liked)),
        nonrelevant_centroid=named(centroid(disliked)),
        moved=moved,
        relevant=tuple(scorer.tfidf.documents_.decode(good)),
        nonrelevant=tuple(scorer.tfidf.documents_.decode(bad)),
        alpha=alpha,
        beta=beta,
        gamma=gamma,
        _scorer=scorer,
    )


def pseudo_feedback(
    index: Index,
    query: AnyQuery,
    documents: int = 10,
    *,
    alpha: float = 1.0,
    beta: float = 0.75,
    max_new_terms: int | None = None,
) -> "Feedback":
    """Rocchio with no user: the first `documents` results are taken to be relevant."""
    best = index.search(query, check_integer("documents", documents, 1))
    return rocchio(index, best.query, best, alpha=alpha, beta=beta, max_new_terms=max_new_terms)


@dataclass(frozen=True, eq=False, repr=False)
class Feedback(Query):
    """A query moved by Rocchio's formula. Its vectors map terms to weights and omit zeros.

    `moved` is the formula's result; `weights` is what remains once negative weights, and new terms
    past the cap, are dropped.
    """

    before: dict[str, float]
    relevant_centroid: dict[str, float]
    nonrelevant_centroid: dict[str, float]
    moved: dict[str, float]
    relevant: tuple[str, ...]
    nonrelevant: tuple[str, ...]
    alpha: float
    beta: float
    gamma: float
    _scorer: Scorer

    @property
    def new_terms(self) -> list[str]:
        """The terms that feedback brought in, heaviest first."""
        return [term for term in self.weights if term not in self.before]

    def explain(self) -> Report:
        """Each term's weight before, in each centroid, and after."""
        terms = self._telling_terms(MOST_TERMS_SHOWN)
        vectors = self.before, self.relevant_centroid, self.nonrelevant_centroid, self.moved
        rows = [
            [
                Mark(term) if term in self.weights and term not in self.before else term,
                *(fixed(vector[term]) if term in vector else "·" for vector in vectors),
                fixed(self.weights.get(term, 0)),
            ]
            for term in terms
        ]
        header = [tr("term"), tr("before (q₀)"), "R", "NR", tr("formula"), tr("after")]
        total = len({*self.before, *self.moved, *self.relevant_centroid})
        over = sum(weight > 0 for weight in self.moved.values()) - len(self.weights)
        alpha, beta, gamma = map(number, (self.alpha, self.beta, self.gamma))
        return Report(
            Formula(f"q = {alpha} × q_{{0}} + {beta} × R − {gamma} × NR"),
            tr(
                "R is the centroid of the relevant documents ({good}), and NR that of the "
                "nonrelevant ones ({bad}). Negative weights become 0. New terms are "
                "highlighted.",
                good=listed_ids(self.relevant),
                bad=listed_ids(self.nonrelevant),
            ),
            Table(header, rows, note=terms_left(total, len(terms))),
            tr("New terms dropped by the cap: {n}.", n=over) if over else None,
            self.unknown_note(),
        )

    def plot(self) -> "Figure":
        """The query moving among the documents, and each term's weight before and after."""
        from classicnlp.retrieval.views.feedback_plot import plot_rocchio

        marked = self.relevant, self.nonrelevant
        return plot_rocchio(self.before, self, self._telling_terms(14), marked, self._scorer)

    def _telling_terms(self, most: int) -> list[str]:
        """The query's own terms, then the heaviest new ones, then a few that were pushed out."""
        every = list(dict.fromkeys([*self.before, *self.moved, *self.relevant_centroid]))
        if len(every) <= most:
            return every
        negative = [term for term, weight in self.moved.items() if weight < 0][-(most // 7) :]
        first = dict.fromkeys([*list(self.before)[: most // 2], *self.weights])
        return list(dict.fromkeys([*list(first)[: most - len(negative)], *negative]))


def marked_rows(
    scorer: Scorer, relevant: Iterable[str | Hit], nonrelevant: Iterable[str | Hit]
) -> tuple[list[int], list[int]]:
    """The rows of the marked documents, each once."""

    def rows(name: str, marked: Iterable[Any]) -> list[int]:
        ids = (item.id if isinstance(item, Hit) else str(item) for item in check_many(name, marked))
        return [scorer.tfidf.row(id) for id in dict.fromkeys(ids)]

    good, bad = rows("relevant", relevant), rows("nonrelevant", nonrelevant)
    if both := set(good) & set(bad):
        id = scorer.tfidf.documents_[min(both)]
        raise InputError(
            tr("The document {id} is marked both relevant and nonrelevant. Pick one.", id=repr(id))
        )
    return good, bad


def capped(weights: dict[str, float], old: Iterable[str], most: int | None) -> dict[str, float]:
    """The `old` terms, and the first `most` of the others."""
    if most is None:
        return weights
    kept = set(old)
    kept.update([t for t in weights if t not in kept][: check_integer("max_new_terms", most)])
    return {term: weight for term, weight in weights.items() if term in kept}
