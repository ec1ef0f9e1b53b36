"""From texts to a sparse matrix of counts, analysing each distinct chunk once.

A chunk is what stands between two spaces, and most chunks of a corpus are repeats. So

    (documents × terms) = (documents × chunks) @ (chunks × terms)

and only the second matrix, which is small, needs the tokenizer and the stemmer.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from struct import Struct
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.errors import InputError, check_many
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.text import Analyzer, Text, Vocabulary, as_tokens
from classicnlp.vectors.documents import distinct_ids
from classicnlp.vectors.ngrams import Ngrams
from classicnlp.vectors.weighting import Sparse

_FEW_TEXTS = 8  # Up to here, the analyzer's own memory is quicker than a matrix product.


def count_terms(
    texts: Sequence[Text], analyzer: Analyzer
) -> tuple[Sparse, Vocabulary, dict[str, str]]:
    """The counts, their terms in alphabetical order, and the commonest word for each stem."""
    by_chunk, chunks = _count_chunks(texts, analyzer)
    terms = [_terms(chunk, analyzer) for chunk in chunks]
    vocabulary = Vocabulary(sorted({term for found in terms for term in found}))
    spellings = {}
    if analyzer.stem or analyzer.fold_accents:
        spellings = _spellings(chunks, terms, by_chunk.sum(axis=0).tolist(), analyzer)
    return _product(by_chunk, bags_of_terms(terms, vocabulary)), vocabulary, spellings


def count_known(texts: Sequence[Text], analyzer: Analyzer, vocabulary: Vocabulary) -> Sparse:
    """The counts of the vocabulary's terms. Other terms are left out."""
    if len(texts) <= _FEW_TEXTS:
        return bags_of_terms([analyzer(text) for text in texts], vocabulary)
    by_chunk, chunks = _count_chunks(texts, analyzer)
    return _product(
        by_chunk, bags_of_terms([_terms(chunk, analyzer) for chunk in chunks], vocabulary)
    )


def _count_chunks(texts: Sequence[Text], analyzer: Analyzer) -> tuple[Sparse, list[Any]]:
    # Ids are kept as four bytes, because joining bytes is the quickest way to fill an array.
    ids: dict[Any, bytes] = defaultdict(map(Struct("i").pack, count()).__next__)
    columns, ends = array("i"), array("i", [0])
    for text in progress(texts, tr("Counting words")):
        columns.frombytes(b"".join(map(ids.__getitem__, _chunks(text, analyzer))))
        ends.append(len(columns))
    parts = np.ones(len(columns), np.int32), np.asarray(columns), np.asarray(ends)
    return sparse.csr_array(parts, shape=(len(texts), len(ids))), list(ids)


def _chunks(text: Text, analyzer: Analyzer) -> Iterable[Any]:
    """A token that was given already cut is held in a tuple, so that it is not cut again."""
    if isinstance(analyzer, Ngrams):  # They straddle the spaces, so each is a chunk of its own.
        return analyzer(text)
    return analyzer.chunks(text) if isinstance(text, str) else zip(as_tokens(text))


def _terms(chunk: Any, analyzer: Analyzer) -> Sequence[str]:
    if isinstance(analyzer, Ngrams):
        return (chunk,)
    return analyzer.chunk_terms(chunk) if isinstance(chunk, str) else analyzer(chunk)


def bags_of_terms(term_lists: Sequence[Sequence[str]], vocabulary: Vocabulary) -> Sparse:
    """The counts for texts that are already analysed."""
    ids, sizes = vocabulary.encode_many(term_lists)
    known = ids >= 0
    ends = np.append(0, np.cumsum(known))[np.append(0, np.cumsum(sizes))]
    parts = np.ones(known.sum(), np.int32), ids[known].astype(np.int32), ends.astype(np.int32)
    bags = sparse.csr_array(parts, shape=(len(term_lists), len(vocabulary)))
    bags.sum_duplicates()
    return bags


def _product(by_chunk: Sparse, chunk_terms: Sparse) -> Sparse:
    # Two transpositions sort each row's terms in linear time.
    return (by_chunk @ chunk_terms).tocsc().tocsr()


def _spellings(
    chunks: list[Any], terms: list[Sequence[str]], totals: list[int], analyzer: Analyzer
) -> dict[str, str]:
    plain = replace(analyzer, stem=False, fold_accents=False, stop_words=analyzer.stop_list)
    seen: Counter[tuple[str, str]] = Counter()
    for chunk, found, total in zip(chunks, terms, totals, strict=True):
        if len(words := _terms(chunk, plain)) == len(found):
            for pair in zip(found, words, strict=True):
                seen[pair] += total
    commonest = dict(sorted(seen, key=lambda pair: (seen[pair], -len(pair[1]), pair)))
    return {term: word for term, word in commonest.items() if word != term}


def count_rows(
    rows: Any, terms: Iterable[str] | None, analyzer: Analyzer, letters: tuple[str, str]
) -> tuple[Sparse, Vocabulary, dict[str, str]]:
    """As `count_terms`, for texts or for rows that are counts of `terms` already."""
    if not (len(rows) if isinstance(rows, list) else rows.shape[0]):
        raise InputError(tr("The collection is empty. Give at least one document."))
    if isinstance(rows, list):
        if terms is not None:
            raise InputError(
                tr("terms names the columns of a matrix; texts bring their own terms.")
            )
        counted = count_terms(rows, analyzer)
        if not len(counted[1]):
            raise InputError(
                tr("The documents hold no term: only punctuation or stop words, if any.")
            )
        return counted
    check_counts(rows, letters)
    width = rows.shape[1]
    terms = (f"t{n}" for n in range(1, width + 1)) if terms is None else terms
    names = distinct_ids(check_many("terms", terms), tr("term"))
    if len(names) != width or not width:
        raise InputError(
            tr(
                "The matrix has {width} columns, and there are {names} terms.",
                width=width,
                names=len(names),
            )
        )
    return rows, Vocabulary(names), {}


def check_counts(matrix: Sparse, letters: tuple[str, str]) -> None:
    """A logarithm needs real counts."""
    if {letters[0][0], letters[1][0]} & set("laL") and (matrix.data < 1).any():
        raise InputError(
            tr("The weighting {letters} needs counts: 0, or at least 1.", letters=repr(letters[0]))
        )
