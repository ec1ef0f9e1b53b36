"""Measures of a message. Any function from a message to a number is one; these are built in."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr
from classicnlp.resources import bundled
from classicnlp.text import as_tokens, normalize

Measure: TypeAlias = str | Callable[[Any], float]

_LINK = re.compile(r"\b(?:https?://|www\.)[^\s<>,;]+", re.IGNORECASE)
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_ELIDED = re.compile(r"^[^\W\d_][a-z]*'(?=..)")  # The l' of l'ONU.
_SENDER = re.compile(r"\s*(?:de|from)\s*:(.*)", re.IGNORECASE)


def links(message: str) -> int:
    """The number of addresses that start with `http://`, `https://` or `www.`.

    >>> links("Voir https://www.a.example et www.b.example, ou écrire à lea@example.org")
    2
    """
    return len(_LINK.findall(_text(message)))


def capitals(message: str) -> int:
    """The number of words in capitals, of two letters or more, outside addresses.

    >>> capitals("À saisir : C’EST GRATUIT, dit Léa")
    2
    """
    prose = _ADDRESS.sub(" ", _LINK.sub(" ", _text(message)))
    words = (_ELIDED.sub("", word) for word in _WORD.findall(prose))
    return sum(len(word) > 1 and word.isupper() for word in words)


def known_sender(message: str, contacts: Iterable[str] | None = None) -> int:
    """10 if the first line is `De : ADDRESS` or `From: ADDRESS` with a known address, else 0.

    It gives 10 rather than 1 to weigh as much as the other measures, which run from 0 to 10.
    `contacts` is by default the address book of the corpus `spam-lesson`.
    """
    header = _SENDER.match(_text(message))
    known = _lesson_contacts() if contacts is None else {address.lower() for address in contacts}
    return 10 if header and set(_ADDRESS.findall(header[1].lower())) & known else 0


BUILT_IN_MEASURES: dict[str, Callable[[Any], float]] = {
    "links": links,
    "capitals": capitals,
    "known_sender": known_sender,
}


def function_of(measure: Measure) -> Callable[[Any], float]:
    """A measure given as a function, or by its built-in name."""
    if isinstance(measure, str):
        return BUILT_IN_MEASURES[check_choice(tr("measure"), measure, BUILT_IN_MEASURES)]
    if not callable(measure):
        raise InputError(
            tr("A measure is a function of a message, not {measure}.", measure=f"{measure!r:.60}")
        )
    return measure


def portable(measure: Measure) -> Measure:
    """A built-in measure as its name, so that a saved model needs no function to be loaded."""
    return next(
        (name for name, function in BUILT_IN_MEASURES.items() if function is measure), measure
    )


def _text(message: str) -> str:
    return normalize(message if isinstance(message, str) else " ".join(as_tokens(message)))


@cache
def _lesson_contacts() -> set[str]:
    return set(bundled("corpora", "spam-lesson", "contacts.txt").read_text("utf-8").split())
