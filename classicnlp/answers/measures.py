"""How near an answer is to the expected one: exact match and word F₁, as for SQuAD."""

import re
import unicodedata
from collections import Counter

IGNORED = frozenset(["le", "la", "les", "l", "un", "une", "des", "de", "d", "du", "au", "aux"])
_WORD = re.compile(r"[^\W_]+")


def scored_words(answer: str) -> list[str]:
    """In lower case, without punctuation, articles, `de`, `du` or `au`."""
    words = _WORD.findall(unicodedata.normalize("NFC", answer).lower())
    return [word for word in words if word not in IGNORED]


def exact_match(answer: str, expected: str) -> bool:
    """Whether the scored words are the same, in the same order.

    >>> exact_match("L’île Feydeau.", "île Feydeau")
    True
    """
    return scored_words(answer) == scored_words(expected)


def word_f1(answer: str, expected: str) -> float:
    """2 × words in common / (the answer's words + the expected words).

    >>> word_f1("le port de Nantes", "à Nantes")
    0.5
    """
    a, b = Counter(scored_words(answer)), Counter(scored_words(expected))
    return 2 * (a & b).total() / (a.total() + b.total()) if a or b else 1.0
