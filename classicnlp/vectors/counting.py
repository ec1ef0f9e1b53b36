"""From texts to a sparse matrix of counts, analysing each distinct chunk once.

A chunk is what stands between two spaces, and most chunks of a corpus are repeats. So

    (documents × terms) = (documents × chunks) @ (chunks × terms)

and only the second matrix, which is small, needs the tokenizer and the stemmer.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from numbers import Real
from struct import Struct
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.errors import InputError, check_many
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.text import Analyzer, Text, Vocabulary, as_tokens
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
    """A token that was given already cut is held in a tuple, so that it is not cut again."""
    # Ids are kept as four bytes, because joining bytes is the quickest way to fill an array.
    ids: dict[Any, bytes] = defaultdict(map(Struct("i").pack, count()).__next__)
    columns, ends = array("i"), array("i", [0])
    for text in progress(texts, tr("Counting words")):
        chunks = analyzer.chunks(text) if isinstance(text, str) else zip(as_tokens(text))
        columns.frombytes(b"".join(map(ids.__getitem__, chunks)))
        ends.append(len(columns))
    parts = np.ones(len(columns), np.int32), np.asarray(columns), np.asarray(ends)
    return sparse.csr_array(parts, shape=(len(texts), len(ids))), list(ids)


def _terms(chunk: Any, analyzer: Analyzer) -> Sequence[str]:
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


def named_rows(data: Any) -> tuple[list[str] | None, Any]:
    """The ids, if `data` has any, and its rows: a list of texts, or a sparse matrix of numbers."""
    data = getattr(data, "documents", data)  # A corpus.Collection.
    if sparse.issparse(data):
        return None, _numbers(data)
    if isinstance(data, Mapping):
        return distinct_ids(data), named_rows(list(data.values()))[1]
    rows = check_many("A list of documents", np.asarray(data) if hasattr(data, "columns") else data)
    first = rows[0] if rows else None
    if rows and all(map(_is_pair, rows)) and any(" " in text for _, text in rows):
        return distinct_ids(id for id, _ in rows), [text for _, text in rows]
    if isinstance(first, Collection) and isinstance(next(iter(first), None), Real | np.bool_):
        return None, _numbers(rows)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Iterable) or isinstance(row, bytes | Mapping):
            raise InputError(
                f"Document {number} is {row!r:.60}. Give strings, token lists or rows of counts."
            )
    return None, rows


def _is_pair(row: object) -> bool:
    """Could it be (id, text)? A space in some text tells such pairs from lists of two tokens."""
    return isinstance(row, tuple) and len(row) == 2 and isinstance(row[1], str)


def distinct_ids(names: Iterable[object], what: str = "document id") -> list[str]:
    """Names as strings; a repeated one is an error."""
    ids = [str(name) for name in names]
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        raise InputError(f"The {what} {repeated!r} is used twice. Give each its own.")
    return ids


def _numbers(rows: Any) -> Sparse:
    try:
        given: Any = rows if sparse.issparse(rows) else np.array(rows, dtype=float)
        matrix = sparse.csr_array(given, dtype=float, copy=True)
    except (TypeError, ValueError) as error:
        raise InputError("A matrix needs rows of numbers, all of the same length.") from error
    if matrix.ndim != 2 or not (np.abs(matrix.data) < 1e100).all():
        raise InputError("A matrix needs two axes, documents by terms, and finite numbers.")
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix
