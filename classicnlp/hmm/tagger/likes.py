"""The known token that stands in for an unseen mark or number: `"` for `«`, `-` for `—`.

A word's last letters hint at its tag. A mark has none, and the rare marks of a corpus are symbols
such as `&` and `±`, which say nothing of a quote. So it is read as the nearest mark that training
did meet, whose tags are those of the corpus, whatever they are called.
"""

import re
import unicodedata
from collections.abc import Iterable

# Each family is in order of preference. Quotes keep their side: some tag sets tell them apart.
_OPENING = ("«", "“", "``", "‹", "„", '"', "‘", "'")
_CLOSING = ("»", "”", "''", "›", '"', "'")
_DASHES = ("—", "–", "--", "-", "−")
_STOPS = ("!", "?", ".")
_DOTS = ("…", "...", ".")
_UNITS = ("€", "$", "£", "%", "‰", "°")
_SIGNS = ("=", "<", ">", "+", "±", "×", "&", "/", "§", "#", "@")
_FAMILIES = (_OPENING, _CLOSING, _DASHES, _STOPS, _DOTS, _UNITS, _SIGNS)
_BY_CATEGORY = {
    "Pi": _OPENING,
    "Pf": _CLOSING,
    "Pd": _DASHES,
    "Ps": ("(", "["),
    "Pe": (")", "]"),
    "Sc": _UNITS,
    "Sm": _SIGNS,
    "So": _SIGNS,
}
_ANY_PUNCTUATION = (",", ";", ":", *_DASHES, *_OPENING, *_STOPS)


def is_number(token: str) -> bool:
    """Figures and no letter: `3,14`, `10 000`, `½`."""
    return not any(map(str.isalpha, token)) and any(map(str.isnumeric, token))


def is_mark(token: str) -> bool:
    """Neither a letter nor a figure: `«`, `?!`, `€`."""
    return not any(map(str.isalnum, token))


class Likes:
    """The marks and numbers among a tagger's `known` tokens.

    >>> likes = Likes(["le", ",", '"', "12", "1789"])
    >>> [likes.nearest(token) for token in ("«", "—", "3,14", "la")]
    ['"', ',', '1789', None]
    """

    def __init__(self, known: Iterable[str]) -> None:
        self.known = {token for token in known if not any(map(str.isalpha, token))}
        # Of several numbers the longest and last is taken: `1` may also be an article or a heading.
        numbers = sorted(filter(is_number, self.known), key=lambda n: (n.isdecimal(), len(n), n))
        self._numbers = {pattern: n for n in numbers for pattern in _patterns(n)}

    def nearest(self, token: str) -> str | None:
        """A known token of the same kind. None for a word, or if training met nothing like it."""
        if not token or any(map(str.isalpha, token)):
            return None
        if token in self.known:
            return token
        if is_number(token):
            return next(filter(None, map(self._numbers.get, _patterns(token))), None)
        return next((mark for mark in _candidates(token) if mark in self.known), None)


def _patterns(number: str) -> tuple[str, ...]:
    """From close to loose: `3,14` is like `2,75`, then like `12,5`, then like any number."""
    return re.sub(r"\d", "9", number), re.sub(r"\d+", "#", number), ""


def _candidates(mark: str) -> tuple[str, ...]:
    """Its family, its first character (`?` for `?!`), and then any punctuation if it is some."""
    first = mark[0]
    category = unicodedata.category(first)
    own = next((family for family in _FAMILIES if mark in family), ())
    wider = next((f for f in _FAMILIES if first in f), _BY_CATEGORY.get(category, ()))
    punctuates = (category[0] == "P" or bool(own)) and wider not in (_UNITS, _SIGNS)
    return (*own, first, *wider, *(_ANY_PUNCTUATION if punctuates else ()))
