"""One numbered answer, and the judgment of what a student gives for it."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal, NamedTuple

from classicnlp.classroom.exercises.rules import Term, Value, Values, evaluate
from classicnlp.corpus import parse_number
from classicnlp.report import fixed, number, tr

TOLERANCE = 0.01
Status = Literal["right", "carried", "wrong", "unreadable", "blank"]

_NUMBER_SIGN = re.compile(r"(?:\bn[°ºo]s?\.?|#)\s*(?=\d)|(?<=\d)\s+(?:et|and)\s+(?=\d)", re.I)
_UNIT = re.compile(r"^\s*[=≈]|cm\s*$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{2,4}|\d\d?-[^\W\d]{3,5}\.?")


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
    value, or the wrong rule, that deserves it.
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
            return isinstance(target, str) and self._words(given) == self._words(target)
        if not isinstance(target, int | float):
            return False
        return abs(given - target) <= self.allowance(target)

    def read(self, given: Any) -> Value | None:
        """What was typed, as a number or in the key's spelling; None if a number is unreadable."""
        if isinstance(self.answer, str):
            return self._words(typed(given))
        if isinstance(given, Real) and not isinstance(given, bool):
            return float(given) if -1e300 < given < 1e300 else None  # type: ignore[operator]
        return parse_number(_UNIT.sub("", typed(given)[:200]))

    def _words(self, text: str) -> str:
        spellings = {shown: key for key, shown in self.options.items()}
        spellings |= {key: key for key in (*self.options, str(self.answer))}
        if text in spellings:
            return spellings[text]
        # Case is forgiven before accents are, since `pêche` and `péché` may both be options.
        for simplified in (str.casefold, self._key):
            wanted = simplified(text)
            alike = {key for spelling, key in spellings.items() if simplified(spelling) == wanted}
            if len(alike) == 1:
                return alike.pop()
        return " ".join(self._key(text))

    def _key(self, text: str) -> list[str]:
        words = folded(_NUMBER_SIGN.sub(" ", text[:1000]))
        return sorted(words) if self.unordered else words

    def judge(self, given: Any, key: Values, own: Values) -> Judgment:
        """`own` holds the student's earlier values, and the key's where they gave none."""

        def verdict(status: Status, message: str) -> Judgment:
            return Judgment(self.number, text, status, message)

        text = typed(given)
        if not text:
            return verdict("blank", tr("No answer."))
        value = self.read(given)
        if _DATE.fullmatch(text) and value != self.answer:
            return verdict("unreadable", tr("A spreadsheet has turned this answer into a date."))
        if value is None:
            return verdict("unreadable", tr("This is not a number. Write 0.25, 1/4 or 2.5e-1."))
        if self.matches(value, self.answer):
            return verdict("right", tr("Correct."))
        # Zeros follow from zeros without any work, so they earn nothing.
        if value and self.rule is not None and self.matches(value, evaluate(self.rule, own)):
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


def judge_all(steps: Sequence[Step], answers: Mapping[int, Any]) -> Iterator[Judgment]:
    """Each step in turn, in the light of the answers before it."""
    key = {step.number: step.answer for step in steps}
    own = dict(key)
    for step in steps:
        judgment = step.judge(answers.get(step.number), key, own)
        if judgment.status not in ("blank", "unreadable"):
            value = step.read(answers[step.number])
            own[step.number] = step.answer if value is None else value
        yield judgment


def typed(given: Any) -> str:
    """An answer as text. A list is its items in a row, and a notebook's `...` is no answer."""
    if isinstance(given, list | tuple | set | frozenset):
        return " ".join(map(typed, given))
    return "" if given is None or given is ... else str(given).strip()


def folded(text: str) -> list[str]:
    """The words of `text`, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))
