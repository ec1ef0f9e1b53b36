"""The exercise that two chapters share: one column of a trellis."""

from collections.abc import Callable
from typing import Any

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

_CASES = [
    ([0.2, 0.1], [[0.6, 0.4], [0.1, 0.9]], [0.5, 0.3]),
    ([0.1, 0.0, 0.3], [[0.1, 0.7, 0.2], [0.5, 0.3, 0.2], [0.4, 0.1, 0.5]], [0.2, 0.6, 0.1]),
]


def column_exercise(right: Any, wrong: Any, confusion: str) -> Exercise:
    """Arrivals are combined by `right`; `confusion` is the message for using `wrong`."""

    def column(combine: Any, swap: bool = False, emit: bool = True) -> Callable[..., Any]:
        def compute(before: Any, transitions: Any, emission: Any) -> Any:
            A = np.transpose(transitions) if swap else np.array(transitions)
            return combine(np.c_[before] * A, axis=0) * np.array(emission if emit else 1)

        return compute

    mistakes = {
        confusion: column(wrong),
        tr("The emission is missing: multiply by the new word's probability."): column(
            right, emit=False
        ),
        tr("The transition is reversed: from i to j is transitions[i][j]."): column(
            right, swap=True
        ),
    }
    return Exercise(column(right), mistakes, _CASES)
