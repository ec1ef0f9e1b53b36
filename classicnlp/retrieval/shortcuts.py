"""Inexact top-k: score only the documents that are likely to win.

High-idf terms: skip the query's common terms, whose postings are the longest.
Champion lists: consider only each term's r documents of highest weight.
Tiers: consider the documents where a term is frequent, and go down a tier while fewer than k are.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, sections 7.1, 7.2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from classicnlp.errors import InputError, check_integer, check_many, check_number
from classicnlp.report import tr
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.vectors.weighting import Sparse


class Savings(NamedTuple):
    """What a shortcut did beside the exact search, and the exact hits that it `lost`."""

    postings_read: int
    postings_in_all: int
    documents_scored: int
    documents_in_all: int
    skipped_terms: tuple[str, ...]
    lost: tuple[str, ...]


@dataclass(frozen=True)
class Shortcuts:
    """The options of one search. They combine; with none, the search is exact."""

    min_idf: float | None = None
    champions: int | None = None
    tiers: Sequence[int] | None = None

    def __post_init__(self) -> None:
        if self.min_idf is not None:
            check_number("min_idf", self.min_idf)
        if self.champions is not None:
            check_integer("champions", self.champions, 1)
        if self.tiers is not None:
            floors = [check_integer(tr("A tier"), n, 1) for n in check_many("tiers", self.tiers)]
            if not floors:
                raise InputError(tr("tiers lists each tier's lowest count, such as [3, 2]."))
            object.__setattr__(self, "tiers", sorted({*floors, 1}, reverse=True))

    def __bool__(self) -> bool:
        return (self.min_idf, self.champions, self.tiers) != (None, None, None)

    def kept_terms(self, scorer: Scorer, terms: np.ndarray) -> np.ndarray:
        """Which of the query's terms are rare enough to be read."""
        return np.asarray(scorer.idf[terms] >= (self.min_idf or 0))

    def postings(self, scorer: Scorer, terms: np.ndarray, k: int) -> np.ndarray:
        """The row of each posting that is read."""
        read = np.empty(0, np.intp)
        for floor in self.tiers or [1]:
            read = np.concatenate([read[:0], *(self._list(scorer, t, floor) for t in terms)])
            if len(np.unique(read)) >= k:
                break
        return read

    def _list(self, scorer: Scorer, term: int, floor: int) -> np.ndarray:
        rows, counts = column(scorer.posting_counts, term)
        rows = rows[counts >= floor] if floor > 1 else rows
        if self.champions is None or len(rows) <= self.champions:
            return rows
        weights = scorer.postings[:, [term]].toarray()[rows, 0].round(12)
        return rows[np.lexsort((scorer.tie_order[rows], -weights))[: self.champions]]


def column(postings: Sparse, term: int) -> tuple[np.ndarray, np.ndarray]:
    """One term's rows and values in a CSC matrix."""
    start, stop = postings.indptr[term : term + 2]
    return postings.indices[start:stop], postings.data[start:stop]
