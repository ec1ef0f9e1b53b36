"""From tokens back to a sentence as people write it."""

import re
from collections.abc import Sequence

_NO_BREAK_SPACE = "\u00a0"
_OPENING = frozenset("([{“¿¡")
_CLOSING = re.compile(r"[,.…)\]}”]+")
_HIGH = re.compile(r"[;:!?%»]+")  # French puts a space before these.
_CLITIC = re.compile(r"(?i)n't|'(s|m|d|re|ve|ll)|-[^\W\d_].*")
_ELIDED = re.compile(r".*[^\W\d_]'")


def detokenize(tokens: Sequence[str], language: str = "fr") -> str:
    """Join tokens with the language's spacing.

    >>> detokenize(["I", "do", "n't", "know", ",", "Tom", "."], "en")
    "I don't know, Tom."
    """
    pieces: list[str] = []
    previous, glued, in_quotes = "", True, False
    for token in tokens:
        closes = token == '"' and in_quotes
        in_quotes ^= token == '"'
        pieces += ["" if glued or closes else _space(previous, token, language), token]
        glued = token in _OPENING or (token == '"' and in_quotes)
        previous = token
    return "".join(pieces)


def _space(previous: str, token: str, language: str) -> str:
    if _CLOSING.fullmatch(token) or _CLITIC.fullmatch(token):
        return ""
    if language == "fr":
        if _HIGH.fullmatch(token) or previous == "«":
            return _NO_BREAK_SPACE
        return "" if _ELIDED.fullmatch(previous) else " "
    joined = (
        (previous.lower(), token) == ("can", "not")
        or (previous in ("$", "£", "€") and token[:1].isdigit())
        or (token == "'" and previous.endswith("s"))  # The dogs' bowls.
    )
    return "" if joined or _HIGH.fullmatch(token) or previous == "«" else " "
