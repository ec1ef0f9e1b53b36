"""What the labs' checks share. A step is written once, with its usual faults as branches."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from classicnlp.classroom.checks._exercise import Exercise

START, END = "<s>", "</s>"


def step(
    function: Callable[..., Any],
    draw: Callable[[Random], Any],
    faults: Mapping[str, str],
    **options: Any,
) -> Exercise:
    """`faults` maps each value of the function's argument `fault` to its message."""
    mistakes = {message: partial(function, fault=fault) for fault, message in faults.items()}
    return Exercise(function, mistakes, draw=draw, **options)


def texts(random: Random, words: str, most: int = 4) -> list[list[str]]:
    """A few short texts, in which words repeat."""
    lengths = [random.randint(2, most) for _ in range(random.randint(2, 4))]
    return [random.choices(words.split(), k=length) for length in lengths]


def apart(scores: Any) -> bool:
    """No two scores are equal, so no answer hangs on a tie or on rounding."""
    return all(b - a > 1e-9 * max(abs(a), abs(b)) for a, b in pairwise(sorted(scores)))


def without_zeros(table: Any) -> Any:
    """In a sparse table, a zero and an absent entry say the same."""
    if not isinstance(table, dict):
        return table
    kept = {key: without_zeros(value) for key, value in table.items()}
    return {key: value for key, value in kept.items() if value not in (0, {})}
