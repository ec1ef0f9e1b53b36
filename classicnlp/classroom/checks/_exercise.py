"""A notebook exercise: its right answer, and the wrong ones that students usually give."""

import copy
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from numbers import Real
from random import Random
from typing import Any, TypeAlias

import numpy as np

from classicnlp.corpus import parse_number
from classicnlp.report import Explained, Mark, Paragraph, Report, tr

Case: TypeAlias = tuple[Any, ...]

_DRAWS, _MOST_DRAWS = 10, 300
_MOST_SHOWN = 400
_LONG_DECIMAL = re.compile(r"\d+\.\d{8,}(?:e-?\d+)?")


@dataclass(frozen=True)
class Verdict(Explained):
    """Whether an answer is right, and why not. `blank` says that there was none to judge."""

    passed: bool
    message: str
    blank: bool = False

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✔' if self.passed else '✘'} {self.message}"

    def explain(self) -> Report:
        return Report(Paragraph(Mark("✔" if self.passed else "✘"), " ", self.message))


@dataclass(frozen=True)
class Exercise:
    """With `cases` or `draw`, the answer is a function, tried on tuples of arguments; else a value.

    `mistakes` maps a message to the wrong answer (function or value) that deserves it.
    `draw` makes one fresh case from a `random.Random`. `view` is applied to results before they
    are compared, to set aside what does not matter, such as an order or a sign.
    `tolerance` is relative. `praise` is added to a success, to say what was learned.

    >>> mean = Exercise(
    ...     lambda values: sum(values) / len(values),
    ...     {"Divide by the number of values.": sum},
    ...     draw=lambda random: random.sample(range(20), 4),
    ... )
    >>> mean.judge(lambda values: sum(values))
    ✘ Divide by the number of values.
    """

    solution: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    cases: Sequence[Case] = ()
    tolerance: float = 1e-6
    praise: str = ""
    draw: Callable[[Random], Any] | None = None
    view: Callable[[Any], Any] | None = None

    @property
    def takes_function(self) -> bool:
        return bool(self.cases or self.draw)

    def judge(self, answer: Any, seed: int | None = None) -> Verdict:
        """Without a `seed`, each call draws other cases."""
        if self.takes_function and not callable(answer) and not _is_blank(answer):
            return Verdict(False, tr("Give the function itself, without calling it."))
        cases = self._cases(Random(seed))
        given = self._results(answer, cases)
        if _is_blank(answer) or all(map(_is_blank, given)):
            hint = tr("A function must end with return.") if cases else ""
            message = f"{tr('No answer yet: complete the cell above.')} {hint}".strip()
            return Verdict(False, message, blank=True)
        expected = self._results(self.solution, cases)
        if self._same(given, expected):
            return Verdict(True, f"{tr('Correct.')} {self.praise}".strip())
        for message, mistake in self.mistakes.items():
            if self._same(given, self._results(mistake, cases)):
                return Verdict(False, message)
        for case, got, right in zip(cases, given, expected, strict=False):
            if not self._same(got, right):
                message = tr(
                    "With the arguments {case}, your function gives {got}; it should give {right}.",
                    case=", ".join(map(_short, case)),
                    got=_short(got),
                    right=_short(right),
                )
                return Verdict(False, message)
        return Verdict(False, tr("{got} is not the answer. Try again.", got=_short(answer)))

    def _cases(self, random: Random) -> list[Case]:
        """Drawn cases come shortest first, since the first that fails is shown."""
        cases = list(map(_arguments, self.cases))
        if not self.draw:
            return cases
        drawn = [_arguments(self.draw(random)) for _ in range(_DRAWS)]
        # Luck must neither let a known mistake through, nor give it another's name.
        answers = [self.solution, *self.mistakes.values()]
        results = [self._results(answer, cases + drawn) for answer in answers]
        pairs = combinations(range(len(answers)), 2)
        for i, j in [(i, j) for i, j in pairs if self._same(results[i], results[j])]:
            for _ in range(_MOST_DRAWS):
                case = [_arguments(self.draw(random))]
                if not self._same(self._results(answers[i], case), self._results(answers[j], case)):
                    drawn += case
                    break
        return sorted(drawn, key=lambda case: len(repr(case))) + cases

    def _results(self, answer: Any, cases: list[Case]) -> list[Any]:
        results = [_attempt(answer, case) for case in cases] if cases else [answer]
        return list(map(self._viewed, results))

    def _viewed(self, result: Any) -> Any:
        """A result of the wrong shape has no view, and is shown as it is."""
        viewed = _attempt(self.view, (plain(result),)) if self.view else result
        return result if isinstance(viewed, Exception) else viewed

    def _same(self, got: Any, right: Any) -> bool:
        """Equality that forgives rounding, list against tuple or array, and a choice's case."""
        got, right = _listed(got), _listed(right)
        if isinstance(right, Exception):
            return type(got) is type(right)
        if isinstance(right, Real):
            got = parse_number(got) if isinstance(got, str) and not self.takes_function else got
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
        if isinstance(right, str) and isinstance(got, str) and not self.takes_function:
            return got.strip().casefold() == right.casefold()
        return bool(got == right)


def plain(value: Any) -> Any:
    """`value` in Python's own types, where it has the like: lists for arrays, and so on."""
    value = _listed(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    for kind in (list, tuple, set, frozenset, str, bool, int):
        if isinstance(value, kind):
            return kind(value if kind in (str, bool, int) else map(plain, value))  # type: ignore[arg-type]
    return float(value) if isinstance(value, Real) else value


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _arguments(case: Any) -> Case:
    return case if isinstance(case, tuple) else (case,)


def _attempt(function: Any, case: Case) -> Any:
    try:
        return function(*copy.deepcopy(case))  # A student's function may change its arguments.
    except Exception as error:  # The verdict reports it, and the notebook goes on.
        return error


def _is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return value in ("?", "...")
    return value is None or value is ... or isinstance(value, NotImplementedError)


def _short(value: Any) -> str:
    text = _LONG_DECIMAL.sub(lambda found: f"{float(found[0]):.7g}", repr(plain(value)))
    return text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "…"
