"""Finding the words within two edits of a typed one, without trying them all.

An edit removes at most one letter and adds at most one. Each word's letters are bits of one number,
so a whole lexicon is screened at once, and only what remains is compared letter by letter.
"""

from collections.abc import Sequence

import numpy as np

MOST_EDITS = 2


class Nearby:
    """Call it on a typed word to get its neighbours among `words`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = sorted(words, key=len)
        self.lengths = np.fromiter(map(len, self.words), int)
        self.letters = _codes(self.words)
        self.bits = _bits(self.letters)

    def __call__(self, typed: str) -> list[str]:
        n = len(typed)
        first, stop = np.searchsorted(self.lengths, [n - MOST_EDITS, n + MOST_EDITS + 1])
        bits, mine = self.bits[first:stop], _bits(codes := _codes([typed]))[0]
        few = (np.bitwise_count(bits & ~mine) <= MOST_EDITS) & (
            np.bitwise_count(mine & ~bits) <= MOST_EDITS
        )
        kept = first + np.flatnonzero(few)
        D = _distances(codes[0], self.letters[kept, : n + MOST_EDITS].T)
        near = D[self.lengths[kept], np.arange(len(kept))] <= MOST_EDITS
        return [self.words[i] for i in kept[near].tolist()]


def _codes(words: Sequence[str]) -> np.ndarray:
    """A row of code points for each word, padded with 0."""
    return np.array(words).view(np.uint32).reshape(len(words), -1)


def _bits(letters: np.ndarray) -> np.ndarray:
    """One bit for each letter, and another for its second occurrence. Some letters share theirs."""
    bits = np.zeros(len(letters), np.uint64)
    for column in letters.T:
        bit = (column > 0).astype(np.uint64) << np.where(
            column < 123, column % 32, 27 + column % 5
        ).astype(np.uint64)
        bits |= (bits & bit) << np.uint64(32) | bit
    return bits


def _distances(a: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The last row of `distance.fill_table`, with swaps, from `a` to each column of `B` at once."""
    j = np.arange(len(B) + 1, dtype=np.int8)[:, None]
    earlier = row = j.repeat(B.shape[1], axis=1)
    same = a[:, None, None] == B
    for i in range(len(a)):
        new = row + 1  # Deletion.
        np.minimum(new[1:], row[:-1] + ~same[i], out=new[1:])
        if i:
            np.minimum(new[2:], earlier[:-2] + 1, out=new[2:], where=same[i, :-1] & same[i - 1, 1:])
        earlier, row = row, np.minimum.accumulate(new - j) + j  # Insertions.
    return row
