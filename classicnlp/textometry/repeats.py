"""Repeated segments: runs of words that come back, with no punctuation inside.

A run of n + 1 words can repeat only where its first n do, so each length sifts the one before. A
run that is always part of the same longer one is not listed.

Reference: Lafon and Salem (1983), L'inventaire des segments répétés d'un texte.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.report import Report, Table, tr
from classicnlp.textometry.indexing.words import Words
from classicnlp.textometry.table import Columns, Tabular, left_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_LENGTH = 20


def repeated_segments(words: Words, min_length: int, min_count: int) -> "RepeatedSegments":
    """Those that hold at least one counted word, commonest first, then longest."""
    ids, follows = words.ids, np.append(words.follows, False)
    counted = np.append(0, words.counted.cumsum(dtype=np.int32))
    found = []
    at, runs = np.arange(len(ids), dtype=np.int32), ids
    for n in range(2, MAX_LENGTH + 1):
        goes_on = follows[at + n - 1]
        at = at[goes_on]
        codes = runs[goes_on].astype(np.int64) * len(words.terms) + ids[at + n - 1]
        order = np.argsort(codes, kind="stable")
        counts = np.diff(np.flatnonzero(np.diff(codes[order], prepend=-1, append=-1)))
        at, counts = at[order[np.repeat(counts >= min_count, counts)]], counts[counts >= min_count]
        if not len(at):
            break
        runs, firsts = np.repeat(np.arange(len(counts)), counts), counts.cumsum() - counts
        if n < min_length:
            continue
        kept = np.maximum.reduceat(counted[at + n] - counted[at], firsts) > 0
        before = np.where(follows[at], ids[at - 1], -1)
        after = np.where(follows[at + n], ids.take(at + n, mode="clip"), -1)
        for neighbour in (before, after) if n < MAX_LENGTH else (before,):
            low, high = (f.reduceat(neighbour, firsts) for f in (np.minimum, np.maximum))
            kept &= (low < 0) | (low != high)
        is_new = np.diff(words.documents[at], prepend=-1) != 0
        is_new[firsts] = True
        columns = at[firsts], counts, np.add.reduceat(is_new, firsts, dtype=int)
        for i, count, documents in zip(*(column[kept].tolist() for column in columns), strict=True):
            found.append(
                (" ".join(words.named(ids[i : i + n])).replace("' ", "'"), n, count, documents)
            )
    return RepeatedSegments(sorted(found, key=lambda row: (-row[2], -row[1], row[0])))


@dataclass(frozen=True, eq=False, repr=False)
class RepeatedSegments(Tabular):
    """Each of the `segments` is (text, length in words, count, documents that hold it)."""

    segments: list[tuple[str, int, int, int]]

    def columns(self) -> Columns:
        names = ("segment", "length", "count", "documents")
        return {name: [row[j] for row in self.segments] for j, name in enumerate(names)}

    def explain(self, *, most: int = 15) -> Report:
        """The commonest, then the longest."""
        check_integer("most", most, 1)
        if not self.segments:
            return Report(tr("No run of words comes back often enough."))
        header = [tr("segment"), tr("words"), tr("count"), tr("documents")]
        note = left_out(most, len(self.segments))
        longest = sorted(self.segments[most:], key=lambda row: -row[1])[: (most + 2) // 3]
        return Report(
            Table(header, self.segments[:most], caption=tr("The commonest segments"), note=note),
            Table(header, longest, caption=tr("The longest of the others")) if longest else None,
        )

    def plot(self, *, most: int = 15) -> "Figure":
        from classicnlp.report.style import plot_bars

        top = self.segments[:most]
        return plot_bars(
            [row[0] for row in top], [("", np.array([row[2] for row in top]))], tr("count")
        )
