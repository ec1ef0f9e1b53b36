"""The instructor's own questions: with a right answer, with choices, or marked by hand."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from classicnlp.classroom.exercises.pages import Lines
from classicnlp.classroom.exercises.rules import Value
from classicnlp.classroom.exercises.steps import DATE, TOLERANCE, Step, as_number, is_blank
from classicnlp.report import (
    Block,
    Bullets,
    Mark,
    Paragraph,
    number,
    quoted,
    shortened,
    tr,
)

_IGNORED = re.compile(r"[\s\u0300-\u036f'’\"«»“”^]|(?<=[^\W\d]{2})-(?=[^\W\d]{2})|[.!]+$")


@dataclass(frozen=True)
class OwnQuestion:
    """Any of `answers` is right; with none, it is marked by hand, and `key` says what is expected.

    With `choices`, each booklet has its own order of them, as positions in that list.
    """

    text: str
    points: float
    answers: Sequence[Value] = ()
    choices: Sequence[str] = ()
    tolerance: float | None = None
    lines: int = 1
    key: str = ""

    def asked(self, n: int, order: Sequence[int]) -> Iterator[Block]:
        yield from self._prompt(n)
        if self.choices:
            yield Bullets(f"{letter}) {text}" for letter, text in self._menu(order).items())
        yield Lines(self.lines, tr("Letter chosen:") * bool(self.choices))

    def solved(self, n: int, order: Sequence[int]) -> Iterator[Block]:
        yield from self._prompt(n)
        shown = [a if isinstance(a, str) else number(a, 6) for a in self.answers]
        if self.choices:
            shown = [f"{c}) {text}" for c, text in self._menu(order).items() if text in shown]
        yield Paragraph(tr("Answer:"), " ", Mark(" ; ".join(shown) or tr("marked by hand")))
        yield from paragraphs(self.key)

    def right_answer(self, order: Sequence[int]) -> Value:
        """What earns all the points, in the table of answers."""
        letters = [letter for letter, text in self._menu(order).items() if text in self.answers]
        return [*letters, *self.answers, self.points][0]

    def fault(self, given: str, order: Sequence[int]) -> str:
        """What is wrong with an answer; nothing if it is right."""
        menu = self._menu(order)
        spellings = {comparable(f"{c}{s}{t}"): t for c, t in menu.items() for s in ").:"}
        spellings |= {comparable(f"{c}{s}"): t for c, t in menu.items() for s in ("", ")")}
        given = spellings.get(comparable(given), given)
        if any(self._accepts(answer, given) for answer in self.answers):
            return ""
        if self.is_unreadable(given):
            return tr("A spreadsheet has turned this answer into a date.")
        return tr("Answered {text}.", text=quoted(shortened(given, 60)))

    def is_unreadable(self, given: str) -> bool:
        """Whether a date stands where a number is asked for, as a spreadsheet makes of `3/4`."""
        return bool(DATE.fullmatch(given)) and not all(isinstance(a, str) for a in self.answers)

    def is_blank(self, given: str) -> bool:
        return is_blank(given) and given not in self.answers

    def _accepts(self, answer: Value, given: str) -> bool:
        if isinstance(answer, str):
            return comparable(answer) == comparable(given)
        usual = 0 if float(answer).is_integer() else TOLERANCE
        step = Step(0, "", answer, tolerance=usual if self.tolerance is None else self.tolerance)
        return (value := as_number(given)) is not None and step.matches(value, answer)

    def _menu(self, order: Sequence[int]) -> dict[str, str]:
        return dict(zip(ascii_lowercase, (self.choices[i] for i in order), strict=False))

    def _prompt(self, n: int) -> Iterator[Block]:
        first, *rest = self.text.strip().splitlines()
        yield Paragraph(Mark(f"({n})"), f" {first} ({worth(self.points)})")
        yield from paragraphs("\n".join(rest))


def comparable(text: str) -> str:
    """Without case, accents or spacing. Signs stay, since `n + 1` is not `n − 1`."""
    letters = text.casefold().replace("œ", "oe").replace("−", "-").strip()
    return _IGNORED.sub("", unicodedata.normalize("NFKD", letters))


def paragraphs(text: str) -> list[Paragraph]:
    return [Paragraph(line.strip()) for line in text.splitlines() if line.strip()]


def worth(points: float) -> str:
    return tr("{points} {n:point|points}", points=number(points), n=max(1, int(points)))
