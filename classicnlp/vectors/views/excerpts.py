"""Choosing the part of a large TF-IDF matrix that a report or a figure shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classicnlp.errors import InputError, check_limit
from classicnlp.report import tr
from classicnlp.text import Vocabulary
from classicnlp.vectors.ordering import best_first
from classicnlp.vectors.weighting import Sparse

FEW_DOCUMENTS, FEW_TERMS, MAX_SHOWN = 10, 24, 60


class Excerpt(NamedTuple):
    """Some `terms` of some documents. `counts` and `weights` are terms by documents."""

    terms: Sequence[str]
    ids: Sequence[str]
    counts: np.ndarray
    weights: np.ndarray
    df: np.ndarray
    idf: np.ndarray
    whole: tuple[int, int]  # All the documents and terms.

    @property
    def note(self) -> str:
        """What is left out, if anything is."""
        (N, M), rows, columns = self.whole, len(self.ids), len(self.terms)
        if rows >= N and columns >= M:
            return ""
        return tr(
            "Shown: {rows} of {N} documents, {columns} of {M} terms.",
            rows=rows,
            N=N,
            columns=columns,
            M=M,
        )


def first_documents(N: int) -> list[int]:
    return list(range(N if N <= FEW_DOCUMENTS else 5))


def telling_terms(counts: Sparse, weights: Sparse, vocabulary: Vocabulary) -> list[int]:
    """All the terms of these rows if they are few; otherwise each row's heaviest."""
    columns: list[int] = np.unique(counts.indices).tolist()
    if len(columns) <= FEW_TERMS:
        return columns
    # The commonest terms are there to show what the weighting does to them.
    columns = np.argsort(-counts.sum(axis=0), kind="stable")[:3].tolist()
    each = max(1, (FEW_TERMS - 3) // counts.shape[0])
    for row in (weights[[n]] for n in range(counts.shape[0])):
        heaviest = best_first(vocabulary.decode(row.indices), row.data, each)
        columns += [vocabulary.ids[term] for term, _ in heaviest]
    return list(dict.fromkeys(columns))[:MAX_SHOWN]


def check_size(rows: Sequence[int], columns: Sequence[int]) -> None:
    if not rows or not columns:
        raise InputError(tr("There is nothing to show. Give at least one document and one word."))
    size = max(len(rows), len(columns))
    check_limit(tr("Documents or words to show"), size, MAX_SHOWN, tr("Pick some."))
