"""Index building: which pair of words stands in each cell (j, i) of each sentence pair.

Only words that share a sentence pair can translate each other, so a table t is one vector with an
entry for each such pair of words. Hansard has 62 million cells, and sorting them to number the
pairs would cost more than EM itself. Instead the cells are visited French word by French word,
where a small dense array can do the numbering.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import numpy as np
from scipy import sparse

from classicnlp.threads import in_threads
from classicnlp.translation.indexing.bitext import Bitext, Side

_SCRATCH_CELLS = 1 << 20
_FEW_CELLS = 1 << 10
_BATCH_CELLS = 1 << 17
_BLOCK_CELLS = 1 << 19


class WordPairs(NamedTuple):
    """The word numbers of each entry of a table, sorted by f and then e."""

    f: np.ndarray
    e: np.ndarray


class Batch(NamedTuple):
    """Sentence pairs of the same lengths m and l. Position 0 is NULL on both sides."""

    pairs: np.ndarray  # (B,) their numbers in the corpus.
    cells: np.ndarray  # (m + 1, B, l + 1) the table's entry for (f_j, e_i).


class Block(NamedTuple):
    """M and n as `model1` defines them, for a few French words and their `entries` of the table."""

    entries: slice
    M: sparse.csr_array
    n: np.ndarray


def model1_blocks(bitext: Bitext, null: bool) -> tuple[WordPairs, list[Block]]:
    """The word pairs, and M in blocks: its counts are widened one block at a time."""
    F, E = _counts(bitext.f, null=False).T.tocsr(), _counts(bitext.e, null)
    cells_before = np.r_[0, np.diff(E.indptr)[F.indices].cumsum()][F.indptr[:-1]]
    firsts = np.unique(cells_before // _BLOCK_CELLS, return_index=True)[1].tolist()
    parts = [F[low:high] for low, high in pairwise([*firsts, F.shape[0]])]
    pairs, matrices = zip(*in_threads(lambda part: _number(part, E), parts), strict=True)
    edges = accumulate((M.shape[1] for M in matrices), initial=0)
    blocks = map(Block, starmap(slice, pairwise(edges)), matrices, (part.data for part in parts))
    for low, some in zip(firsts, pairs, strict=True):
        some.f[:] += low
    return WordPairs(*map(np.concatenate, zip(*pairs, strict=True))), list(blocks)


def batches(bitext: Bitext) -> tuple[WordPairs, list[Batch]]:
    """The word pairs, and the cells of every sentence pair that has both its sides."""
    f, e = bitext.f, bitext.e
    by_word = np.argsort(f.words, kind="stable")
    sentence = np.repeat(np.arange(len(bitext), dtype=np.int32), f.lengths + 1)
    first = np.r_[0, np.cumsum(np.bincount(f.words))].astype(np.int32)
    F = sparse.csr_array((np.ones(len(sentence), bool), sentence[by_word], first))
    pairs, M = _number(F, _tokens(e))
    row_start = np.empty(len(sentence), np.intp)
    row_start[by_word] = M.indptr[:-1]

    found = []
    for numbers, m, l in _same_lengths(bitext):
        rows = row_start[f.starts[numbers] + np.arange(m + 1)[:, None]]
        found.append(Batch(numbers, M.indices[rows[:, :, None] + np.arange(l + 1)]))
    return pairs, found


def cell_values(found: list[Batch], tables: list[np.ndarray]) -> Iterator[list[np.ndarray]]:
    """For each batch, each table's value in each cell."""
    side_by_side = np.column_stack(tables)  # One trip to memory then serves both directions.
    for batch in found:
        values = side_by_side.take(batch.cells, axis=0)
        yield [values[..., k] for k in range(len(tables))]


def _same_lengths(bitext: Bitext) -> Iterator[tuple[np.ndarray, int, int]]:
    m, l = bitext.f.lengths, bitext.e.lengths
    order = np.lexsort((m, l))
    changes = np.flatnonzero(np.diff(m[order]) | np.diff(l[order])) + 1
    for group in np.split(order, changes):
        if len(group) and (cells := m[group[0]] * l[group[0]]):
            parts = min(len(group), 1 + len(group) * cells // _BATCH_CELLS)  # To stay in cache.
            for numbers in np.array_split(group, parts):
                yield numbers, int(m[group[0]]), int(l[group[0]])


def _tokens(side: Side) -> sparse.csr_array:
    """Sentences by words, with one entry for each token, in the sentence's order."""
    parts = np.ones(len(side.words), bool), side.words.copy(), side.starts.astype(np.int32)
    return sparse.csr_array(parts, shape=(len(side.lengths), len(side.vocabulary)))


def _counts(side: Side, null: bool) -> sparse.csr_array:
    """Sentences by words, with each word's count."""
    counts = _tokens(side)
    counts.data = ((counts.indices > 0) | null).astype(np.int32)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    counts.data = counts.data.astype(np.min_scalar_type(counts.data.max(initial=0)))  # Often bytes.
    return counts


def _number(F: sparse.csr_array, E: sparse.csr_array) -> tuple[WordPairs, sparse.csr_array]:
    """For each entry (f, sentence) of F, that sentence's row of E with pairs in place of words."""
    words, size = F.shape[0], E.shape[1]
    M = E[F.indices]
    block = max(1, min(words, _SCRATCH_CELLS // size))
    seen, number = np.zeros(block * size, bool), np.empty(block * size, np.int32)
    f, e, total = [], [], 0
    for low in range(0, words, block):
        edges = M.indptr[F.indptr[low : low + block + 1]]
        cells = M.indices[edges[0] : edges[-1]]
        places = np.repeat(np.arange(len(edges) - 1) * size, np.diff(edges)) + cells
        found = _distinct(places, seen)
        number[found] = np.arange(total, total + len(found))
        number.take(places, out=cells, mode="clip")
        total += len(found)
        row, column = np.divmod(found.astype(np.int32), size)
        f.append(low + row)
        e.append(column)
    M = sparse.csr_array((M.data, M.indices, M.indptr), shape=(F.nnz, total))
    return WordPairs(np.concatenate(f), np.concatenate(e)), M


def _distinct(places: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """In order. Ticking them in `seen`, which is left blank, beats sorting unless they are few."""
    if len(places) < _FEW_CELLS:
        return np.unique(places)
    seen[places] = True
    found = np.flatnonzero(seen)
    seen[found] = False
    return found
