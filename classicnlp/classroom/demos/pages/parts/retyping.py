"""Retyping a probability: where its distribution would pass 1, the other values make room."""

import math
from collections.abc import Mapping

from classicnlp.corpus import parse_number
from classicnlp.errors import InputError
from classicnlp.report import from_log, quoted, tr


def probability(label: str, text: str) -> float:
    """What was typed for `label`, as `0,03`, `1/30` or `3 %`."""
    value = parse_number(text)
    if value is None or not 0 <= value <= 1:
        shown = quoted(text[:30])
        raise InputError(
            tr("{name} must be a number from 0 to 1, not {text}.", name=label, text=shown)
        )
    return value


def room_left(typed: Mapping[str, float]) -> float:
    """What the values typed in one distribution, by label, leave to the others."""
    room = 1 - sum(typed.values())
    if room < -1e-9:
        names = " + ".join(typed)
        raise InputError(tr("{names} is more than 1. Lower one of them.", names=names))
    return max(room, 0)


def ratio(log_ratio: float) -> str:
    """How far a rival is from winning. Near 1, it takes more digits to show that it is not 1."""
    return from_log(log_ratio, max(3, 2 - math.floor(math.log10(log_ratio))))
