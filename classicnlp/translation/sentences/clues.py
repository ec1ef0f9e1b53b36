"""What tells that sentences translate each other: their lengths, and their words.

A word's partners are the words that look like it, and its translations in Model 1's lexicon. In
a true bead a word finds a partner with probability r, or else by chance. Its evidence is the log of

    P(found | true bead) / P(found | any sentences) = (r + (1 − r) × chance) / chance

if it finds one, and the log of 1 − r if not. A word with no partner in the other text says nothing.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classicnlp.text import Vocabulary, unaccented
from classicnlp.translation import gale_church
from classicnlp.translation.gale_church import PRIORS, VARIANCE
from classicnlp.translation.sentences.lattice import LONGEST_BEAD, Scores

# Translators of novels cut and join more freely than Gale and Church's bankers.
_LONGER = {(3, 1): 0.01, (1, 3): 0.01, (3, 2): 0.002, (2, 3): 0.002, (4, 1): 0.002, (1, 4): 0.002}
_FOUND = 0.6  # r
_FREE_TRANSLATION = 0.002  # The chance that lengths are no guide.
_ALONE, _OPENING = -1.5, -2.5
_LETTERS = 5
_RARE = 3
_WORD = re.compile(r"\d+|[^\W\d_]+|[?!:(%]")


def stems(sentence: str) -> list[str]:
    """Numbers, a few marks, and the first letters of each word, without accents or case.

    >>> stems("Une économie de 1872 ?")
    ['une', 'econo', 'de', '1872', '?']
    """
    bare = unaccented(unicodedata.normalize("NFKC", sentence.lower()))
    return [word[:_LETTERS] for word in _WORD.findall(bare)]


class Side(NamedTuple):
    lengths: np.ndarray  # In characters.
    words: sparse.csr_array  # Sentences by stems: 1 where the sentence has it.
    vocabulary: Vocabulary

    @classmethod
    def of(cls, sentences: Sequence[str], stemmed: list[list[str]]) -> Self:
        distinct = [sorted(set(words)) for words in stemmed]
        flat = [word for words in distinct for word in words]
        vocabulary, starts = Vocabulary(flat), np.cumsum([0, *map(len, distinct)])
        parts = np.ones(len(flat), np.float32), vocabulary.encode(flat), starts
        words = sparse.csr_array(parts, shape=(len(distinct), len(vocabulary) + 1))
        return cls(np.array(list(map(len, sentences))), words, vocabulary)

    def backwards(self) -> "Side":
        return Side(self.lengths[::-1], self.words[::-1], self.vocabulary)


def look_alikes(source: Side, target: Side) -> list[str]:
    """The stems of both texts, but for short words such as `on` and `a`."""
    shared = (word for word in source.vocabulary if word in target.vocabulary)
    return [word for word in shared if len(word) > 3 or not word.isalpha()]


def anchors(source: Side, target: Side) -> Iterable[tuple[int, int]]:
    """The pairs of sentences that share a rare stem."""
    shared = look_alikes(source, target)
    columns = [side.words[:, side.vocabulary.encode(shared)].tocsc() for side in (source, target)]
    for f, e in zip(*(np.split(c.indices, c.indptr[1:-1]) for c in columns), strict=True):
        if max(len(f), len(e)) <= _RARE:
            yield from product(f.tolist(), e.tolist())


@dataclass(frozen=True)
class Clues:
    """With no `partners`, the scores are Gale and Church's own."""

    ratio: float  # c
    variance: float = VARIANCE
    partners: Sequence[tuple[str, str]] | None = None
    seen: Sequence[tuple[int, int]] = ()  # The kinds of an earlier pass, which adjust the priors.

    def scores(self, source: Side, target: Side) -> Scores:
        seen, lexical = Counter(self.seen), self.partners is not None
        priors = PRIORS | _LONGER if lexical else PRIORS
        kinds = [kind for kind in priors if all(kind)]
        log_priors = np.log([(seen[k] + 100 * priors[k]) / (seen.total() + 100) for k in kinds])
        words = self._evidence(source, target) if lexical else None
        sums = _last_sums(source.lengths), _last_sums(target.lengths)

        def beads(rows: range, columns: range) -> np.ndarray:
            l1, l2 = sums[0][:, rows, None], sums[1][:, columns]
            found = -np.stack([self._cost(l1[a], l2[b]) for a, b in kinds], axis=1)
            if words:
                f, e = words[0].of(rows, columns), words[1].of(columns, rows)
                found = np.log(np.exp(found) + _FREE_TRANSLATION)
                # Each link is seen from both its ends.
                found += np.stack([f[a - 1, b - 1] + e[b - 1, a - 1].T for a, b in kinds], 1) / 2
            return np.asarray(found + log_priors[:, None])

        if lexical:
            f, e = (np.full(len(side.lengths), _ALONE) for side in (source, target))
            return Scores(kinds, beads, f, e, _OPENING)
        alone = np.log(PRIORS[1, 0])
        f, e = alone - self._cost(source.lengths, 0), alone - self._cost(0, target.lengths)
        return Scores(kinds, beads, f, e, 0)

    def _cost(self, l1: np.ndarray | int, l2: np.ndarray | int) -> np.ndarray:
        return np.asarray(gale_church.length_cost(l1, l2, self.ratio, self.variance))

    def _evidence(self, source: Side, target: Side) -> tuple["_Evidence", "_Evidence"]:
        pairs = self.partners or ()
        f = source.vocabulary.encode(f for f, _ in pairs)
        e = target.vocabulary.encode(e for _, e in pairs)
        shape = source.words.shape[1], target.words.shape[1]
        partners = sparse.csr_array((np.ones(len(f), np.float32), (f, e)), shape=shape)
        return _Evidence(source, target, partners), _Evidence(target, source, partners.T.tocsr())


class _Evidence:
    """What the words of one text say about the sentences of the other."""

    def __init__(self, own: Side, other: Side, partners: sparse.csr_array) -> None:
        self.words = own.words.multiply(np.diff(partners.indptr) > 0).tocsr()
        self.words.eliminate_zeros()
        self.offered = other.words @ partners.T  # The other's sentences by our words.
        self.rate = partners @ other.words.sum(axis=0) / max(other.words.nnz, 1)
        self.sizes = _last_sums(np.diff(other.words.indptr))[1:].clip(1).astype(np.float32)

    def of(self, rows: range, columns: range) -> np.ndarray:
        """At [a − 1, b − 1, i, j]: for the a sentences before row i and the b before column j."""
        K = LONGEST_BEAD
        own, other = _before(self.words, rows), _before(self.offered, columns)
        used = np.unique(own.indices)
        own, present = own[:, used], other[:, used].toarray().T > 0
        found, rate = np.zeros((len(used), len(columns)), bool), self.rate[used, None]
        by_sentence = []
        for b in range(1, K + 1):
            found |= present[:, K - b : K - b + len(columns)]
            word, j = found.nonzero()
            chance = -np.expm1(-rate[word, 0] * self.sizes[b - 1, j + columns.start])
            evidence = np.full(found.shape, np.log(1 - _FOUND), np.float32)
            evidence[word, j] = np.log(_FOUND / chance + 1 - _FOUND)
            by_sentence.append(own @ evidence)
        stacked = np.stack(by_sentence)
        return np.cumsum([stacked[:, K - a : K - a + len(rows)] for a in range(1, K + 1)], axis=0)


def _before(sentences: sparse.csr_array, cells: range) -> sparse.csr_array:
    """The sentences of the beads that end in these cells. No path uses those before the text."""
    return sentences[np.arange(cells.start - LONGEST_BEAD, cells.stop - 1).clip(0)]


def _last_sums(values: np.ndarray) -> np.ndarray:
    """At [a, i]: the sum of the a values before position i."""
    sums, i = np.r_[0, values.cumsum()], np.arange(len(values) + 1)
    return np.asarray(sums - sums[(i - np.arange(LONGEST_BEAD + 1)[:, None]).clip(0)])
