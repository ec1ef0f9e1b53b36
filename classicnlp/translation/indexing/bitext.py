"""Sentence pairs as arrays of word numbers.

Every sentence starts with number 0, the empty word NULL, so that positions count from 1 as in the
textbook and either side can be the one that generates the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise
from typing import Any, TypeAlias

import numpy as np

from classicnlp.corpus import words_of
from classicnlp.errors import InputError, check_limit, check_many, remark
from classicnlp.report import tr
from classicnlp.text import Text, Vocabulary

Pairs: TypeAlias = Iterable[tuple[Text, Text]]

NULL = "NULL"  # As it is shown. In a vocabulary it is the empty string, which no token can be.
MAX_WORDS = 1_000
MAX_CELLS = 500_000_000


@dataclass(frozen=True, eq=False)
class Side:
    """The sentences of one language, end to end."""

    vocabulary: Vocabulary
    words: np.ndarray
    starts: np.ndarray  # Of each sentence, and one past the last.

    @cached_property
    def lengths(self) -> np.ndarray:
        """Without NULL."""
        return np.diff(self.starts) - 1

    def sentences(self) -> Iterator[list[int]]:
        """Without NULL."""
        words, starts = self.words.tolist(), self.starts.tolist()
        return (words[start + 1 : stop] for start, stop in pairwise(starts))


@dataclass(frozen=True, eq=False)
class Bitext:
    f: Side
    e: Side

    def __len__(self) -> int:
        return len(self.f.lengths)

    def swapped(self) -> "Bitext":
        return Bitext(self.e, self.f)


def check_pairs(name: str, pairs: Any) -> list[tuple[Text, Text]]:
    """`pairs` as a list, once each item is known to be a pair."""
    given = check_many(name, pairs)
    for number, pair in enumerate(given, 1):
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise InputError(
                tr(
                    "Pair {number}: {pair} is not a pair of sentences. "
                    'A corpus is a list of pairs: [("le chat", "the cat"), ...].',
                    number=str(number),
                    pair=f"{pair!r:.60}",
                )
            )
    return given


def read_words(text: Text, language: str, lowercase: bool) -> list[str]:
    """A sentence's words as the models see them."""
    words = words_of(text, language, lowercase)
    if "" in words:
        raise InputError(tr("{words} holds an empty token. Take it out.", words=f"{words!r:.60}"))
    return words


def encode(
    pairs: list[tuple[Text, Text]],
    languages: tuple[str, str],
    lowercase: bool,
    *,
    training: bool = False,
) -> Bitext:
    """Number the words of each side in alphabetical order.

    For `training`, a pair with an empty side is dropped, since it says nothing of translation.
    """
    f, e = (
        _encode_side(read_words(pair[side], language, lowercase) for pair in pairs)
        for side, language in enumerate(languages)
    )
    check_lengths(Bitext(f, e), MAX_WORDS, tr("Cut it into sentences."))
    check_limit(
        tr("Word pairs to link"), int(f.lengths @ e.lengths), MAX_CELLS, tr("Use fewer pairs.")
    )
    usable = (f.lengths > 0) & (e.lengths > 0)
    if training and not usable.any():
        raise InputError(
            tr("There is no pair to learn from. Give at least one, with both its sides.")
        )
    if training and not usable.all():
        remark(tr("Skipped, since a side is empty: {n} {n:pair|pairs}.", n=int((~usable).sum())))
        return Bitext(_select(f, usable), _select(e, usable))
    return Bitext(f, e)


def check_lengths(bitext: Bitext, most: int, advice: str) -> Bitext:
    longest = np.maximum(bitext.f.lengths, bitext.e.lengths)
    for pair in np.flatnonzero(longest > most)[:1]:
        check_limit(tr("Words in pair {number}", number=str(pair + 1)), longest[pair], most, advice)
    return bitext


def _encode_side(sentences: Iterable[list[str]]) -> Side:
    # Numbered as they come, so that the corpus is never held as millions of strings.
    ids: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    tokens = chain.from_iterable(["", *words] for words in sentences)
    words = np.fromiter(map(ids.__getitem__, tokens), np.int32)
    vocabulary = Vocabulary(sorted(ids))
    starts = np.append(np.flatnonzero(words == 0), len(words))
    return Side(vocabulary, vocabulary.encode(ids).astype(np.int32)[words], starts)


def _select(side: Side, kept: np.ndarray) -> Side:
    used, words = np.unique(side.words[np.repeat(kept, side.lengths + 1)], return_inverse=True)
    starts = np.append(np.flatnonzero(words == 0), len(words))
    return Side(Vocabulary(side.vocabulary.decode(used)), words.astype(np.int32), starts)
