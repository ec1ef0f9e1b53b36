"""Many sentences at once, so that a recurrence loops over positions and not over words.

Sentences are sorted from the longest down. Their first words take the first columns of an array,
their second words the next columns, and so on. One step of a recurrence then goes from one slice
of columns to another, and no cell is padding. A single sentence is simply its words in order.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar

import numpy as np

T = TypeVar("T")

_WORDS_PER_BATCH = 12_000
_CELLS_PER_BATCH = 1 << 19  # Small enough for a step to stay in the processor's cache.


class Batch:
    """The layout of N words from sentences of the given `lengths`: longest first, none empty.

    Attributes
    ----------
    first : the slice of columns that start a sentence; `rest` is the others.
    steps : for each later position, the slices (before, now) of the sentences that reach it.
    last : the column of each sentence's last word.
    previous : for each column of `rest`, the column of the word before it.
    words : (N,) where each column's word is, given where each sentence `starts` in the corpus.
    """

    def __init__(self, lengths: np.ndarray | Sequence[int], starts: np.ndarray | None = None):
        lengths = np.asarray(lengths)
        starts = np.cumsum(lengths) - lengths if starts is None else starts
        widths = np.bincount(lengths)[::-1].cumsum()[::-1][1:]  # Sentences that reach a position.
        edges = np.concatenate([[0], widths.cumsum()])
        self.first, self.rest = slice(0, len(lengths)), slice(len(lengths), None)
        bounds = edges.tolist()
        self.steps = [
            (slice(a, a + c - b), slice(b, c))
            for a, b, c in zip(bounds, bounds[1:], bounds[2:], strict=False)
        ]
        position = np.repeat(np.arange(len(widths)), widths)
        sentence = np.arange(edges[-1]) - edges[position]
        self.last = edges[lengths - 1] + np.arange(len(lengths))
        self.previous = (edges[position - 1] + sentence)[self.rest]
        self.words = starts[sentence] + position


def batches(lengths: np.ndarray, states: int = 1, size: int | None = None) -> Iterator[Batch]:
    """Cut a corpus into batches of about `size` words at most. Empty sentences are in none."""
    starts = np.cumsum(lengths) - lengths
    order = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    words = np.concatenate([[0], lengths[order].cumsum()])
    most_sentences = max(1, _CELLS_PER_BATCH // states**2)
    most_words = min(size or _WORDS_PER_BATCH, 8 * _CELLS_PER_BATCH // states)
    i = 0
    while i < len(order):
        fitting = int(np.searchsorted(words, words[i] + most_words, side="right")) - 1
        chosen = order[i : min(max(fitting, i + 1), i + most_sentences)]
        yield Batch(lengths[chosen], starts[chosen])
        i += len(chosen)


@contextmanager
def short_rows() -> Iterator[None]:
    """NumPy copies rows shorter than its buffer into it. A step's rows are best left in place."""
    with np.errstate():  # Restores the size afterwards.
        np.setbufsize(256)
        yield


def in_sentences(items: list[T], lengths: np.ndarray) -> list[list[T]]:
    """Items laid end to end, back in their sentences."""
    return [items[a:b] for a, b in pairwise([0, *lengths.cumsum().tolist()])]
