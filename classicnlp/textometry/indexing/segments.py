"""Cutting a corpus into segments of a few lines, and handing them to Reinert's method."""

import re
from bisect import bisect_left
from itertools import pairwise

import numpy as np
from scipy import sparse

from classicnlp.corpus import Documents, is_title
from classicnlp.errors import InputError, warn
from classicnlp.report import option, tr
from classicnlp.text import Concordancer
from classicnlp.textometry.classes import Classes, Profiles
from classicnlp.textometry.indexing.words import Words
from classicnlp.textometry.reinert import descend

MAX_TERMS = 3000
_MOST_VALUES = 200  # A variable with more describes no class.
_OPENING = re.compile(r'([«“(\[]\s*|(?<!\S)")\Z')  # It goes with the word that follows.
_LEAST_SEGMENTS = 3  # That a term must be in.


def segment_starts(texts: Concordancer, words: Words, size: int) -> np.ndarray:
    """The first word of each segment: after the full stop, or else the comma, nearest to `size`."""
    names, ids = texts.layer("form")
    is_final = np.array([name[:1] in ".!?…" for name in names], bool)
    stops = words.positions.searchsorted(np.flatnonzero(is_final[ids])).tolist()
    pauses = np.flatnonzero(~words.follows).tolist()

    def nearest(breaks: list[int], aim: int) -> int | None:
        i = bisect_left(breaks, aim)
        near = [b for b in breaks[max(0, i - 1) : i + 1] if 2 * abs(b - aim) < size]
        return min(near, key=lambda b: abs(b - aim), default=None)

    starts = []
    for start, end in pairwise(words.positions.searchsorted(texts.edges).tolist()):
        while start < end:
            starts.append(start)
            aim = start + size
            is_last = 2 * (end - aim) < size
            start = end if is_last else nearest(stops, aim) or nearest(pauses, aim) or aim
    return np.array(starts, int)


def classed(
    texts: Concordancer,
    words: Words,
    corpus: Documents,
    classes: int,
    size: int,
) -> Classes:
    """The table of segments by terms, its classes, and what describes them."""
    ids, values = list(corpus), _values(corpus)
    starts = segment_starts(texts, words, size)
    lengths = np.diff(starts, append=len(words.ids))
    X = words.table(np.repeat(np.arange(len(starts)), lengths), len(starts)).sign().astype(float)
    is_lexical = np.array([len(term) > 1 and term[0].isalpha() for term in words.terms])
    terms = words.commonest(X.sum(axis=0) * is_lexical, _LEAST_SEGMENTS)[:MAX_TERMS]
    X = X[:, terms]
    rows = np.flatnonzero(X.sum(axis=1) >= 2)
    # Otherwise each split would only peel off a few odd segments.
    min_size = max(2, len(rows) // (4 * classes))
    leaves, splits = descend(X[rows], classes, min_size)
    if not splits:
        raise InputError(
            tr(
                "Too little varied text to form classes: {n} "
                "{n:segment shares|segments share} words with "
                "others.[[ Try a smaller {option}.]]",
                n=len(rows),
                option=option("size"),
            )
        )
    if len(leaves) < classes:
        warn(tr("The segments allow {n} classes, not {asked}.", n=len(leaves), asked=classes))
    labels = np.zeros(len(starts), int)
    for k, leaf in enumerate(leaves, 1):
        labels[rows[leaf]] = k
    members = sparse.csr_array(
        (np.ones(len(rows)), (labels[rows] - 1, rows)), (len(leaves), len(labels))
    )
    documents, sizes = words.documents[starts], np.bincount(labels)[1:].astype(float)
    by_document = np.zeros((len(leaves), len(ids)))
    np.add.at(by_document, (labels[rows] - 1, documents[rows]), 1)
    by_value = np.array([by_document[:, d].sum(axis=1) for d in values.values()])
    return Classes(
        _written(texts, words.positions[starts], documents),
        [ids[d] for d in documents.tolist()],
        labels,
        X,
        [split._replace(first=rows[split.first], second=rows[split.second]) for split in splits],
        Profiles(words.named(terms), (members @ X).toarray(), sizes),
        Profiles(list(values), by_value.reshape(-1, len(leaves)).T, sizes),
    )


def _values(corpus: Documents) -> dict[str, list[int]]:
    """The documents that have each value of each variable.

    A title, a date and a number may all name one document: of such variables, one is enough.
    """
    row = {id: d for d, id in enumerate(corpus)}
    values: dict[str, list[int]] = {}
    works, is_named = len(set(corpus.variable("document").values())), False
    for name in sorted(corpus.variables, key=lambda name: not is_title(name)):
        parts: dict[str, list[int]] = {}
        for id, value in corpus.variable(name).items():
            parts.setdefault(f"{name} = {value}", []).append(row[id])
        is_naming = len(parts) == works
        if 1 < len(parts) <= _MOST_VALUES and not (is_naming and is_named):
            values |= parts
            is_named |= is_naming
    return values


def _written(texts: Concordancer, firsts: np.ndarray, documents: np.ndarray) -> list[str]:
    """Each segment's text runs to the next one, or to the end of its document."""
    places = []
    for d, start in zip(documents.tolist(), texts.starts[firsts].tolist(), strict=True):
        opening = _OPENING.search(texts.texts[d], max(0, start - 4), start)
        places.append((d, opening.start() if opening else start))
    return [
        " ".join(texts.texts[d][start : end if d == after else None].split())
        for (d, start), (after, end) in pairwise([*places, (-1, 0)])
    ]
