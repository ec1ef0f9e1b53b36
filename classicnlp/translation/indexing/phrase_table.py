"""The phrase table: extracted phrase pairs, counted and scored, in a few arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from classicnlp.corpus import Link
from classicnlp.text import Vocabulary
from classicnlp.translation.indexing.bitext import Bitext
from classicnlp.translation.phrases import (
    MAX_PHRASE_LENGTH,
    Spans,
    consistent_spans,
    link_positions,
    log_lexical_weights,
)


class PhrasePair(NamedTuple):
    source: str
    target: str
    occurrences: int
    channel: float  # φ(f | e)
    direct: float  # φ(e | f)
    lexical_channel: float  # lex(f | e)
    lexical_direct: float  # lex(e | f)


@dataclass(frozen=True, eq=False, repr=False)
class PhraseTable:
    """A phrase is a row of word numbers, padded with 0."""

    source_words: Vocabulary
    target_words: Vocabulary
    sources: np.ndarray  # (S, L) the distinct source phrases, sorted.
    starts: np.ndarray  # (S + 1,) where each one's pairs start below.
    targets: np.ndarray  # (N, L)
    counts: np.ndarray  # (N,)
    scores: np.ndarray  # (N, 4) the logarithms of `PhrasePair`'s four scores.
    links: np.ndarray  # (N,) bit 7 j + i links the phrases' words j and i.

    def rows(self, words: Sequence[str]) -> slice:
        """The pairs whose source is `words`."""
        ids = [self.source_words.ids.get(word, 0) for word in words]
        padding = self.sources.shape[1] - len(ids)
        if padding < 0 or 0 in ids:
            return slice(0, 0)
        key = _keys(np.array([ids + [0] * padding]))[0]
        first, stop = self._keys.searchsorted(key), self._keys.searchsorted(key, "right")
        return slice(int(self.starts[first]), int(self.starts[stop]))

    def target(self, row: int) -> tuple[str, ...]:
        return tuple(self.target_words.decode(filter(None, self.targets[row].tolist())))

    def links_of(self, row: int) -> tuple[Link, ...]:
        bits = int(self.links[row])
        return tuple(
            divmod(b, MAX_PHRASE_LENGTH) for b in range(bits.bit_length()) if bits >> b & 1
        )

    def pairs(self, words: Sequence[str]) -> list[PhrasePair]:
        """The translations of a phrase, commonest first, then in alphabetical order."""
        rows = self.rows(words)
        found = [
            PhrasePair(
                " ".join(words),
                " ".join(self.target(row)),
                int(self.counts[row]),
                *np.exp(self.scores[row].astype(float)).tolist(),
            )
            for row in range(rows.start, rows.stop)
        ]
        return sorted(found, key=lambda pair: -pair.occurrences)

    @cached_property
    def _keys(self) -> np.ndarray:
        return _keys(self.sources)


def _keys(phrases: np.ndarray) -> np.ndarray:
    """Each row as one string of bytes. Big-endian, so that they sort as the rows do."""
    return phrases.astype(">u4").view(f"S{4 * phrases.shape[1]}").ravel()


def build_phrase_table(bitext: Bitext, links: list[set[Link]], L: int) -> PhraseTable:
    """Extract and score. A pair keeps the links of its occurrence with the best lexical weights."""
    f, e = bitext.f.words, bitext.e.words
    j, i = link_positions(bitext, links)
    spans = _with_lone_words(consistent_spans(f, e, j, i, L), f, j, i)
    lexical = np.column_stack(
        [
            _span_sums(log_lexical_weights(f, e, j, i), spans.f_start, spans.f_length),
            _span_sums(log_lexical_weights(e, f, i, j), spans.e_start, spans.e_length),
        ]
    )
    sources, targets = _phrases(f, *spans[:2], L), _phrases(e, *spans[2:], L)
    source, target = _ranks(sources), _ranks(targets)

    best_first = np.argsort(-lexical.sum(axis=1), kind="stable")
    pairs = (source * len(target) + target)[best_first]
    _, first, counts = np.unique(pairs, return_index=True, return_counts=True)
    kept = best_first[first]
    channel = counts / np.bincount(target)[target[kept]]
    direct = counts / np.bincount(source)[source[kept]]
    starts = np.flatnonzero(np.diff(source[kept], prepend=-1, append=-1))
    return PhraseTable(
        bitext.f.vocabulary,
        bitext.e.vocabulary,
        sources[kept[starts[:-1]]],
        starts if len(kept) else np.zeros(1, int),
        targets[kept],
        counts.astype(np.int32),
        np.column_stack([np.log(channel), np.log(direct), lexical[kept]]).astype(np.float32),
        _link_bits(Spans(*(column[kept] for column in spans)), j, i),
    )


def _with_lone_words(spans: Spans, f: np.ndarray, j: np.ndarray, i: np.ndarray) -> Spans:
    """A word seen only inside longer phrases gets its links as phrases, so it can stand alone."""
    lone = ~np.isin(f[j], f[spans.f_start[spans.f_length == 1]])
    ones = np.ones(lone.sum(), int)
    return Spans(*np.hstack([spans, [j[lone], ones, i[lone], ones]]))


def _span_sums(values: np.ndarray, start: np.ndarray, length: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(start))
    for k in range(length.max(initial=0)):
        sums += values.take(start + k, mode="clip") * (k < length)
    return sums


def _phrases(words: np.ndarray, start: np.ndarray, length: np.ndarray, L: int) -> np.ndarray:
    return np.column_stack([words.take(start + k, mode="clip") * (k < length) for k in range(L)])


def _ranks(phrases: np.ndarray) -> np.ndarray:
    """Equal rows get the same number, in sorted order."""
    ranks = np.zeros(len(phrases), np.int64)
    for column in phrases.T:
        ranks = np.unique(ranks << 32 | column, return_inverse=True)[1]
    return ranks


def _link_bits(spans: Spans, j: np.ndarray, i: np.ndarray) -> np.ndarray:
    order = np.argsort(j, kind="stable")
    j, i = j[order], i[order]
    link, stop = (np.searchsorted(j, at) for at in (spans.f_start, spans.f_start + spans.f_length))
    bits = np.zeros(len(link), np.int64)
    while len(rows := np.flatnonzero(link < stop)):  # Each span's first link, then its second …
        a, b = j[link[rows]] - spans.f_start[rows], i[link[rows]] - spans.e_start[rows]
        inside = (b >= 0) & (b < spans.e_length[rows])
        bits[rows[inside]] |= 1 << (MAX_PHRASE_LENGTH * a + b)[inside]
        link += 1
    return bits
