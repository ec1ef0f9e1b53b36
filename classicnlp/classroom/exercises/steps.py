"""One numbered answer, and the judgment of what a student gives for it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, Literal, NamedTuple

from classicnlp.classroom.exercises.rules import Term, Value, Values, evaluate
from classicnlp.classroom.exercises.spelling import (
    Ambiguous,
    folded,
    option_meant,
    simplified,
    tags_meant,
)
from classicnlp.corpus import parse_number
from classicnlp.report import fixed, number, tr

TOLERANCE = 0.01
_CONSTANT_FROM = 5
Status = Literal["right", "carried", "wrong", "unreadable", "blank"]

DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{2,4}|\d\d?-[^\W\d]{3,5}\.?")


class Judgment(NamedTuple):
    """`carried` is a right step from an earlier wrong value. It earns the point."""

    step: int
    given: str
    status: Status
    message: str

    @property
    def passed(self) -> bool:
        return self.status in ("right", "carried")


@dataclass(frozen=True)
class Step:
    """A number, or words.

    A number passes within `tolerance` of the answer, as a share of it, plus `margin`. `options`
    maps the likely words to what a menu shows for them. `mistakes` maps a message to the wrong
    value, or the wrong rule, that deserves it. `tags` are those that a sequence may hold, besides
    the options' own.
    """

    number: int
    label: str
    answer: Value
    rule: "Term | None" = None
    mistakes: Mapping[str, Term] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    unordered: bool = False
    tolerance: float = TOLERANCE
    margin: float = 0.0
    tags: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        """The answer as a key prints it."""
        if isinstance(self.answer, str):
            return self.answer
        return fixed(self.answer, 1) if self.margin else number(self.answer)

    def allowance(self, value: float) -> float:
        """How far from `value` a number may be."""
        return abs(value) * self.tolerance * (1 + 1e-6) + self.margin

    def matches(self, given: Value, target: Value | None) -> bool:
        if isinstance(given, str):
            return isinstance(target, str) and self.read(given) == (self.read(target) or target)
        if not isinstance(target, int | float):
            return False
        return abs(given - target) <= self.allowance(target)

    def read(self, given: Any) -> Value | None:
        """What was typed, as a number or in the key's spelling; None if it is unreadable."""
        if not isinstance(self.answer, str):
            return as_number(given)
        try:
            return self._words(typed(given))
        except Ambiguous:
            return None

    def is_blank(self, text: str) -> bool:
        return is_blank(text) and text not in self.options

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each way to write an option: a menu's words, its name, or both."""
        both = {f"{key} {shown}": key for key, shown in self.options.items() if key != shown}
        menu = {shown: key for key, shown in self.options.items()}
        return both | menu | {key: key for key in (*self.options, str(self.answer))}

    def _words(self, text: str) -> str:
        if (found := self._option(text)) is not None:
            return found
        keys = {simplified(key) for key in self._spellings.values()}
        if (length := len(folded(str(self.answer)))) > 1 and not self.unordered:
            meant = tags_meant(text, length, set(folded(" ".join([*keys, *self.tags]))))
        else:
            meant = option_meant(simplified(text), keys)
        return self._option(meant) or simplified(meant, self.unordered)

    def _option(self, text: str) -> str | None:
        if text in self._spellings:
            return self._spellings[text]
        # Case is forgiven before accents are, since `pêche` and `péché` may both be options.
        for form in (str.casefold, lambda words: simplified(words, self.unordered)):
            wanted = form(text)
            alike = {key for spelling, key in self._spellings.items() if form(spelling) == wanted}
            if len(alike) == 1:
                return alike.pop()
        return None

    def judge(self, given: Any, key: Values, own: Values, carry: bool) -> Judgment:
        """`own` holds the student's earlier values, and the key's where they gave none."""

        def verdict(status: Status, message: str) -> Judgment:
            return Judgment(self.number, text, status, message)

        text = typed(given)
        if self.is_blank(text):
            return verdict("blank", tr("No answer."))
        value = self.read(given)
        if DATE.fullmatch(text) and value != self.answer:
            return verdict("unreadable", tr("A spreadsheet has turned this answer into a date."))
        if value is None and isinstance(self.answer, str):
            return verdict("unreadable", tr("This abbreviation could stand for several words."))
        if value is None:
            return verdict("unreadable", tr("This is not a number. Write 0.25, 1/4 or 2.5e-1."))
        if self.matches(value, self.answer):
            return verdict("right", tr("Correct."))
        # Zeros follow from zeros without any work, so they earn nothing.
        if value and self.rule is not None and self.matches(value, evaluate(self.rule, own)):
            if not carry:
                return verdict("wrong", tr("This is not the answer."))
            return verdict("carried", tr("The step is right, but it uses an earlier wrong value."))
        for message, mistake in self.mistakes.items():
            if any(self.matches(value, evaluate(mistake, values)) for values in (key, own)):
                return verdict("wrong", message)
        return verdict("wrong", self._hint(value))

    def _hint(self, value: Value) -> str:
        if not isinstance(value, str) and not isinstance(self.answer, str) and self.answer:
            if value == 0 and abs(self.answer) < 0.01:
                return tr("The value is small, but it is not 0. Keep three significant digits.")
            if (share := value / self.answer) > 0 and share < math.inf and not self.margin:
                power = round(math.log10(share))
                if power and abs(math.log10(share) - power) < math.log10(1 + self.tolerance):
                    return tr("The digits are right, but not the power of ten.")
                if abs(share - 1) < 0.05 and not float(self.answer).is_integer():
                    return tr("Close, but not close enough. Keep three significant digits.")
        return tr("This is not the answer.")


def judge_all(
    steps: Sequence[Step], answers: Mapping[int, Any], carry: bool = True
) -> Iterator[Judgment]:
    """Each step in turn, in the light of the answers before it."""
    key = {step.number: step.answer for step in steps}
    own = dict(key)
    # One number typed everywhere is no calculation, although 1 × 1 is 1.
    values = (as_number(answers.get(n)) for n in key if not isinstance(key[n], str))
    given = [value for value in values if value is not None]
    carry &= len(given) < _CONSTANT_FROM or len(set(given)) > 1
    for step in steps:
        judgment = step.judge(answers.get(step.number), key, own, carry)
        if judgment.status not in ("blank", "unreadable"):
            value = step.read(answers[step.number])
            own[step.number] = step.answer if value is None else value
        yield judgment


def typed(given: Any) -> str:
    """An answer as text. A list is its items in a row, and a notebook's `...` is no answer."""
    if isinstance(given, list | tuple | set | frozenset):
        return " ".join(map(typed, given))
    return "" if given is None or given is ... else str(given).strip()


def is_blank(text: str) -> bool:
    """Forms and people alike put a dash where there is no answer."""
    return not text.strip("-‐‑–—−_/?.… ")


def as_number(given: Any) -> float | None:
    """The number in `0,25`, `3 cm`, or at the end of `2/8 = 1/4`."""
    if isinstance(given, Real) and not isinstance(given, bool):
        return float(given) if -1e300 < given < 1e300 else None  # type: ignore[operator]
    return parse_number(re.split("[=≈≃]", typed(given)[:200])[-1].removesuffix("cm"))
