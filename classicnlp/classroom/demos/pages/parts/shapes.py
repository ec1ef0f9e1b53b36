"""Parts of views that several demos share, in the form that `static/charts.js` draws."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from classicnlp.classroom.demos.base import Data
from classicnlp.report import fixed, tr


def two_decimals(value: float) -> str:
    return fixed(value, 2)


def rounded(value: float, decimals: int) -> float:
    """The number that a reader takes from `fixed(value, decimals)`."""
    return round(value * (1 + 1e-13), decimals)


def chance(value: float, decimals: int) -> str:
    """A probability, which never reads as 0 unless it is."""
    return (
        fixed(value, decimals) if rounded(value, decimals) else f"<{fixed(0.1**decimals, decimals)}"
    )


def with_the_rest(names: Sequence[str], rows: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Parts of distributions, with a last column for what they lack of 1, if any does."""
    rest = np.where(rows.any(axis=1), 1 - rows.sum(axis=1), 0).round(9).clip(0)
    if not rest.any():
        return list(names), rows
    return [*names, tr("(others)")], np.column_stack([rows, rest])


def heat_table(
    rows: Iterable[str],
    columns: Iterable[str],
    values: np.ndarray,
    write: Callable[[float], str] = two_decimals,
    darkest: float = 1.0,
) -> Data:
    """Each value as a text and a shade from 0 to 1. An exact zero is a dot."""

    def cell(value: float) -> Data:
        shade = round(min(1.0, max(0.0, value / (darkest or 1.0))), 3)
        return {"text": write(value) if value else "·", "shade": shade}

    named = zip(rows, values.tolist(), strict=True)
    return {
        "columns": list(columns),
        "rows": [{"name": name, "cells": list(map(cell, row))} for name, row in named],
    }


def likelihood_curve(values: Sequence[float], now: int) -> Data:
    """The log-likelihoods of an EM run. Rounding keeps a flat curve from looking jagged."""
    large = min(values) <= -1000
    return {
        "values": [round(value, 6) for value in values],
        "ends": [fixed(end(values), 0 if large else 1) for end in (min, max)],
        "now": fixed(values[now], 0 if large else 2),
    }
