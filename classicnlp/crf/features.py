"""Features: plain functions of a sentence and a position.

    def ends_in_ville(words, i):
        return words[i].endswith("ville")

True or False makes one clue. A string makes a clue of each value, and a list of strings several
at once. None and "" fire nothing. Saved models name the functions below, so their answers must
never change: a better idea takes a new name.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

EDGE = "∅"  # What lies beyond either end of the sentence.


class Feature(Protocol):
    """A named function of (words, i)."""

    @property
    def __name__(self) -> str: ...

    def __call__(self, words: Any, i: int, /) -> Any: ...


def bias(words: Sequence[str], i: int) -> bool:
    """Always fires, and so learns how common each tag is."""
    return True


def word(words: Sequence[str], i: int) -> str:
    """The word, in lower case."""
    return words[i].lower()


def exact_word(words: Sequence[str], i: int) -> str:
    """The word as it is: all that an HMM sees."""
    return words[i]


def capital(words: Sequence[str], i: int) -> bool | str:
    """A capital letter. The sentence's first word has one anyway, so it is a clue apart."""
    return words[i][:1].isupper() and (i > 0 or "first word")


def previous_word(words: Sequence[str], i: int) -> str:
    """The word before: `m.` announces a person."""
    return word_at(words, i - 1)


def next_word(words: Sequence[str], i: int) -> str:
    """The word after."""
    return word_at(words, i + 1)


def neighbours(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The words two places away."""
    return f"{word_at(words, i - 2)} · _", f"_ · {word_at(words, i + 2)}"


def suffixes(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The last one to five letters: `-e`, `-le` … `-ville`."""
    return _endings(words[i])


def prefixes(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The first one to four letters."""
    return _beginnings(words[i])


def stem(words: Sequence[str], i: int) -> str:
    """The word without the e and s of agreement, so that `petites` learns from `petit`."""
    return words[i].lower().rstrip("s").rstrip("e")


def shape(words: Sequence[str], i: int) -> str:
    """Capitals, small letters and digits as X, x and 9, without repeats: `Saint-Malo` is Xx-Xx."""
    return shape_of(words[i])


def neighbour_shapes(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The shapes of the words on either side."""
    return f"{shape_at(words, i - 1)} _", f"_ {shape_at(words, i + 1)}"


def neighbour_suffixes(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The last two letters of the words on either side."""
    return f"-{word_at(words, i - 1)[-2:]} _", f"_ -{word_at(words, i + 1)[-2:]}"


def word_pairs(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The word together with each neighbour, which a sum of their weights cannot express."""
    here = f"[{words[i].lower()}]"
    return f"{word_at(words, i - 1)} {here}", f"{here} {word_at(words, i + 1)}"


def word_at(words: Sequence[str], i: int) -> str:
    """A word in lower case, or `EDGE`: `words[-1]` would wrap round to the last word."""
    return words[i].lower() if 0 <= i < len(words) else EDGE


def shape_at(words: Sequence[str], i: int) -> str:
    return shape_of(words[i]) if 0 <= i < len(words) else EDGE


@lru_cache(maxsize=1 << 16)
def shape_of(text: str) -> str:
    marks = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in text
    )
    return re.sub(r"(.)\1+", r"\1", "".join(marks))


@lru_cache(maxsize=1 << 16)
def _endings(text: str) -> tuple[str, ...]:
    return tuple(f"-{text[-n:].lower()}" for n in range(1, min(5, len(text)) + 1))


@lru_cache(maxsize=1 << 16)
def _beginnings(text: str) -> tuple[str, ...]:
    return tuple(f"{text[:n].lower()}-" for n in range(1, min(5, len(text))))
