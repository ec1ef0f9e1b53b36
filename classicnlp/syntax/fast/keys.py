"""Clues as 64-bit numbers, and a hash table that looks up a whole array of them."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from classicnlp.syntax.clues import Template, Value

_ODD = 0x2545F4914F6CDD1D  # Multiplying by it spreads a number over all the bits.


@lru_cache(maxsize=2**16)
def code(value: Value) -> int:
    """A value as a number, the same on every machine. Nothing is 0."""
    if isinstance(value, str):
        return zlib.crc32(value.encode(errors="replace"))
    return sum(map(code, value)) if isinstance(value, tuple) else value


@cache
def layout(templates: tuple[Template, ...]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct paths; each template's, by number and padded with its first; its name's code."""
    paths = sorted({path for template in templates for path in template})
    width = max(map(len, templates))
    slots = [[paths.index(p) for p in (*t, *t[:1] * (width - len(t)))] for t in templates]
    return paths, np.array(slots).T, np.array([code(" ".join(t)) for t in templates])


def combine(names: np.ndarray, columns: Iterable[np.ndarray]) -> np.ndarray:
    """One key for each template's name and values. Keys are odd, so that 0 can mean none."""
    keys: np.ndarray = names * _ODD
    for column in columns:
        keys = (keys + column) * _ODD
    keys |= 1
    return keys


def keys_of(templates: Sequence[Template], clues: Sequence[tuple[Value, ...]]) -> np.ndarray:
    """The keys of one configuration's clues, as an array of one row."""
    _, slots, names = layout(tuple(templates))
    padded = [[*clue, *clue[:1] * (len(slots) - len(clue))] for clue in clues]
    return combine(names, np.array([list(map(code, clue)) for clue in padded]).T)[None]


class Rows:
    """Numbers keys from 1, in the order that they are added. An unknown key has row 0."""

    def __init__(self) -> None:
        self.keys = np.zeros(2**10, np.int64)  # By row, with room to grow.
        self.count = 1
        self._clear()

    def find(self, keys: np.ndarray) -> np.ndarray:
        return self._probe(keys.ravel())[1].reshape(keys.shape)

    def add(self, new: np.ndarray) -> None:
        """Give rows to keys, which must be distinct and unknown."""
        start, self.count = self.count, self.count + len(new)
        if self.count > len(self.keys):
            self.keys = np.pad(self.keys, (0, 2 ** self.count.bit_length() - len(self.keys)))
            self.keys[start : self.count], start = new, 1
            self._clear()
        else:
            self.keys[start : self.count] = new
        rows = np.arange(start, self.count)
        while len(rows):  # Of the keys that want the same slot, one gets it and the rest try again.
            slots, _ = self._probe(self.keys[rows])
            self.table[slots] = rows
            rows = rows[self.table[slots] != rows]

    def _clear(self) -> None:
        self.table = np.zeros(4 * len(self.keys), np.int32)

    def _probe(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Slots and their rows: from a key's own slot, move on until it or an empty one is met."""
        mask = len(self.table) - 1
        slots = (keys >> 36) & mask
        rows = self.table.take(slots)
        moving = np.flatnonzero((rows != 0) & (self.keys.take(rows) != keys))
        while len(moving):
            slots[moving] = tried = (slots.take(moving) + 1) & mask
            rows[moving] = found = self.table.take(tried)
            moving = moving[(found != 0) & (self.keys.take(found) != keys.take(moving))]
        return slots, rows
