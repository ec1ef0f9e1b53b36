"""Every n-gram of a corpus, up to some order, as one tree held in arrays.

Node 0 is the empty n-gram. Any other node is `h w`: its history h, which is a node too, and one
more word w. Nodes are sorted by (h, w), so short n-grams come first and the continuations of a
history lie side by side.
"""

from typing import NamedTuple

import numpy as np

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
START_ID, END_ID, UNKNOWN_ID = range(3)
MAX_ORDER = 8


class Ngrams(NamedTuple):
    """One entry for each node."""

    history: np.ndarray  # The node without its last word.
    word: np.ndarray  # The last word.
    shorter: np.ndarray  # The node without its first word.
    length: np.ndarray
    occurrences: np.ndarray

    def continuations(self, node: int) -> slice:
        """The nodes whose history is `node`."""
        first, stop = np.searchsorted(self.history, [node, node + 1])
        return slice(max(int(first), 1), int(stop))

    def find(self, words: list[int]) -> int | None:
        """The node of these words, if they were ever seen in a row."""
        node = 0
        for word in words:
            span = self.continuations(node)
            node = span.start + int(np.searchsorted(self.word[span], word))
            if node >= span.stop or self.word[node] != word:
                return None
        return node

    def words(self, node: int) -> list[int]:
        """The inverse of `find`."""
        return [*self.words(self.history[node]), int(self.word[node])] if node else []


def count_ngrams(words: np.ndarray, lengths: np.ndarray, order: int, size: int) -> Ngrams:
    """Count in sentences laid end to end, each put between `order − 1` STARTs and one END."""
    padded = lengths + order
    place = np.arange(padded.sum()) - np.repeat(np.cumsum(padded) - padded, padded)
    text = np.where(place < order - 1, START_ID, END_ID)
    text[(place >= order - 1) & (place < np.repeat(padded - 1, padded))] = words
    return grow_tree(text, place, place >= order - 1, order, size)


def grow_tree(
    text: np.ndarray, place: np.ndarray, counted: np.ndarray, order: int, size: int
) -> Ngrams:
    """The n-grams of `text`, whose words are below `size`.

    `place` is each word's position in its sentence. An n-gram counts where its last word is
    `counted`. Every word of the vocabulary gets a node, seen or not.
    """
    zeros = np.zeros(size + 1, np.intp)
    occurrences = np.r_[0, np.bincount(text[counted], minlength=size)]
    levels = [(zeros, np.r_[0, :size], zeros, np.r_[0, zeros[1:] + 1], occurrences)]
    node, total = text + 1, size + 1  # The node of the n-gram that ends at each position.
    for n in range(2, order + 1):
        ends = np.flatnonzero(place >= n - 1)
        keys, which = np.unique(node[ends - 1] * size + text[ends], return_inverse=True)
        shorter = np.zeros_like(keys)
        shorter[which] = node[ends]
        occurrences = np.bincount(which[counted[ends]], minlength=len(keys))
        levels.append((keys // size, keys % size, shorter, np.full(len(keys), n), occurrences))
        node[ends] = total + which
        total += len(keys)
    return Ngrams(*(np.concatenate(column) for column in zip(*levels, strict=True)))
