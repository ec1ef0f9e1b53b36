"""Reading a page's state, which may hold anything: each field is checked as it is read."""

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping, Sized
from itertools import accumulate, islice
from typing import Any, TypeVar

from classicnlp.errors import InputError, check_choice, check_integer, check_number
from classicnlp.report import tr
from classicnlp.text import Text, as_tokens

T = TypeVar("T")

MAX_LINE = 2_000
MAX_TEXT = 100_000
MAX_REQUEST_BYTES = 1_000_000


class Fields:
    """The `opening` state, with a page's `changes`."""

    def __init__(self, opening: Mapping[str, Any], changes: Any) -> None:
        if not isinstance(changes, dict):
            raise InputError(tr("A state maps field names to values."))
        for name in changes:
            check_choice(tr("field"), name[:40], opening)
        self.values = {**opening, **changes}

    def text(self, name: str, most: int = MAX_LINE) -> str:
        return typed_text(self.values[name], most)

    def lines(self, name: str, most: int) -> dict[int, str]:
        """The lines that are not blank, by their numbers on the page."""
        numbered = enumerate(self.text(name, MAX_TEXT).split("\n"), 1)
        lines = {n: line.strip() for n, line in numbered if line.strip()}
        if not lines:
            raise InputError(tr("The text is empty. Type at least one line."))
        if len(lines) > most:
            message = tr("{n} lines: this demo takes {most} at most.", n=len(lines), most=most)
            raise InputError(message)
        return lines

    def integer(self, name: str, low: int, high: int) -> int:
        return check_integer(name, self.values[name], low, high)

    def number(self, name: str, low: float, high: float) -> float:
        return check_number(name, self.values[name], low, high)

    def pair(self, name: str) -> list[float]:
        found = self.values[name]
        if not isinstance(found, list | tuple) or len(found) != 2:
            raise InputError(tr("{name} is a pair of numbers.", name=name))
        return [check_number(name, value, -1e100, 1e100) for value in found]

    def choice(self, name: str, choices: Collection[T]) -> T:
        value: T = self.values[name]
        return check_choice(name, value, choices)

    def flag(self, name: str) -> bool:
        return bool(self.choice(name, (False, True)))

    def record(self, name: str) -> dict[str, Any]:
        found = self.values[name]
        if not isinstance(found, dict):
            raise InputError(tr("{name} must map names to values.", name=name))
        return found

    def mapping(self, name: str) -> dict[str, str]:
        """A field that maps names to short texts."""
        return {typed_text(key): typed_text(value) for key, value in self.record(name).items()}


def typed_text(value: Any, most: int = MAX_LINE) -> str:
    """`value`, if it is a text of at most `most` characters."""
    if not isinstance(value, str):
        raise InputError(tr("A text was expected, not {value}.", value=repr(value)[:40]))
    if len(value) > most:
        message = tr("{n} characters: this field takes {most} at most.", n=len(value), most=most)
        raise InputError(message)
    return value.encode(errors="replace").decode()  # Browsers let half an emoji through.


def one_per_line(texts: Iterable[Text]) -> str:
    """The content of an editable list, in which each text takes one line."""
    return "\n".join(" ".join(t.split() if isinstance(t, str) else as_tokens(t)) for t in texts)


def first_that_fit(lines: Iterable[str], most: int, characters: int = MAX_TEXT) -> list[str]:
    """The first lines, up to `most` of them and to so many `characters` in all."""
    kept = list(islice(lines, most))
    return kept[: bisect(list(accumulate(len(line) + 1 for line in kept)), characters + 1)]


def too_large() -> str:
    """The message for a request past `MAX_REQUEST_BYTES`."""
    return tr("This is too much text for a demo. Shorten it.")


def check_sentence(words: Sized, most: int) -> None:
    """Refuse a sentence that is empty, or too long to draw."""
    if not len(words):
        raise InputError(tr("The sentence is empty."))
    if len(words) > most:
        raise InputError(tr("{n} words: this demo takes {most} at most.", n=len(words), most=most))
