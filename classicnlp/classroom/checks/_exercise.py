"""A notebook exercise: its right answer, and the wrong ones that students usually give."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from classicnlp.corpus import parse_number
from classicnlp.report import Explained, Mark, Paragraph, Report, tr


@dataclass(frozen=True)
class Verdict(Explained):
    """Whether an answer is right, and why not."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✔' if self.passed else '✘'} {self.message}"

    def explain(self) -> Report:
        return Report(Paragraph(Mark("✔" if self.passed else "✘"), " ", self.message))


@dataclass(frozen=True)
class Exercise:
    """With `cases`, the answer is a function, tried on each tuple of arguments; else a value.

    `mistakes` maps a message to the wrong answer (function or value) that deserves it.
    `tolerance` is relative. `praise` is added to a success, to say what was learned.
    """

    solution: Any
    mistakes: Mapping[str, Any]
    cases: Sequence[tuple[Any, ...]] = ()
    tolerance: float = 1e-6
    praise: str = ""

    def judge(self, answer: Any) -> Verdict:
        if self.cases and not callable(answer) and not _is_blank(answer):
            return Verdict(False, tr("Give the function itself, without calling it."))
        given = self._results(answer)
        if _is_blank(answer) or all(map(_is_blank, given)):
            hint = tr("A function must end with return.") if self.cases else ""
            return Verdict(False, f"{tr('No answer yet: complete the cell above.')} {hint}".strip())
        expected = self._results(self.solution)
        if self._same(given, expected):
            return Verdict(True, f"{tr('Correct.')} {self.praise}".strip())
        for message, mistake in self.mistakes.items():
            if self._same(given, self._results(mistake)):
                return Verdict(False, message)
        for case, got, right in zip(self.cases, given, expected, strict=False):
            if not self._same(got, right):
                message = tr(
                    "With the arguments {case}, your function gives {got}; it should give {right}.",
                    case=", ".join(map(_short, case)),
                    got=_short(got),
                    right=_short(right),
                )
                return Verdict(False, message)
        return Verdict(False, tr("{got} is not the answer. Try again.", got=_short(answer)))

    def _results(self, answer: Any) -> list[Any]:
        return [_attempt(answer, case) for case in self.cases] if self.cases else [answer]

    def _same(self, got: Any, right: Any) -> bool:
        """Equality that forgives rounding, list against tuple or array, and a choice's case."""
        got, right = _plain(got), _plain(right)
        if isinstance(right, Exception):
            return type(got) is type(right)
        if isinstance(right, Real):
            got = parse_number(got) if isinstance(got, str) and not self.cases else got
            if not isinstance(got, Real):
                return False
            noise = 1e-12 if right == 0 else 0
            return math.isclose(got, right, rel_tol=self.tolerance, abs_tol=noise)
        if isinstance(right, Mapping):
            same_keys = isinstance(got, Mapping) and set(got) == set(right)
            return same_keys and all(self._same(got[key], right[key]) for key in right)
        if isinstance(right, list | tuple):
            same_size = isinstance(got, list | tuple) and len(got) == len(right)
            return same_size and all(map(self._same, got, right))
        if isinstance(right, str) and isinstance(got, str) and not self.cases:
            return got.strip().casefold() == right.casefold()
        return bool(got == right)


def _attempt(function: Any, case: tuple[Any, ...]) -> Any:
    try:
        return function(*copy.deepcopy(case))  # A student's function may change its arguments.
    except Exception as error:  # The verdict reports it, and the notebook goes on.
        return error


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _is_blank(value: Any) -> bool:
    return value is None or value is ... or (isinstance(value, str) and value in ("?", "..."))


def _short(value: Any) -> str:
    text = repr(_plain(value))
    return text if len(text) <= 160 else text[:160] + "…"
