"""The square in which the neighbours demo draws, and distances that can be redone from the page."""

import math
from typing import NamedTuple

import numpy as np

from classicnlp.classroom.demos.base import Data
from classicnlp.report import get_locale, number


class Square(NamedTuple):
    """Its lower corner, and its sides in each measure's own unit."""

    corner: tuple[float, ...]
    sides: tuple[float, ...]


def square(points: np.ndarray, units: np.ndarray | None) -> Square:
    """One that holds the points, and in which a circle is a circle of equal distance."""
    low, spread = points.min(axis=0), np.ptp(points, axis=0)
    if units is None:
        tick = round_step(spread.max())
        corner = np.floor(low / tick) * tick
        sides = np.full(2, tick * max(10.0, np.ceil((points - corner).max() / tick - 1e-9)))
    else:
        sides = 1.1 * units * max(1.0, (spread / units).max())
        corner = low - sides / 22
    return Square(tuple(corner.tolist()), tuple(sides.tolist()))


def round_step(spread: float) -> float:
    """1, 2 or 5 times a power of ten, of which `spread` holds ten at most."""
    power = 10.0 ** math.floor(math.log10((spread or 1.0) / 10))
    return next(m * power for m in (1, 2, 5, 10) if (spread or 1.0) <= 10.001 * m * power)


def axis(name: str, low: float, side: float) -> Data:
    """Its range, its ticks, and the step by which the star moves along it."""
    tick = round_step(side / 1.1)
    counts = range(math.ceil(low / tick - 1e-9), math.floor((low + side) / tick + 1e-9) + 1)
    ticks = [[n * tick, number(n * tick, 12)] for n in counts]
    return {"name": name, "range": [low, low + side], "ticks": ticks, "step": tick / 10}


def digits_for(q: np.ndarray, others: np.ndarray, units: np.ndarray | None) -> int:
    """The fewest digits with which the coordinates, as written, give the distances as written."""

    def distances(digits: int) -> list[str]:
        cut = np.vectorize(lambda x: float(f"{x * (1 + 1e-14):.{digits}g}"), otypes=[float])
        gaps = (cut(q) - cut(others)) / (1.0 if units is None else cut(units))
        return [number(d, 3) for d in np.hypot(*gaps.T)]

    exact = distances(13)
    return next((digits for digits in range(4, 12) if distances(digits) == exact), 12)


def written_point(q: np.ndarray, digits: int) -> str:
    return f"({(' ; ' if get_locale() == 'fr' else ', ').join(number(x, digits) for x in q)})"


def written_distance(q: np.ndarray, x: np.ndarray, units: np.ndarray | None, digits: int) -> str:
    def gap(j: int) -> str:
        mine, other = number(q[j], digits), number(x[j], digits)
        text = f"({mine} − {f'({other})' if x[j] < 0 else other})"
        return text if units is None else f"({text} / {number(units[j], digits)})"

    return f"√({gap(0)}² + {gap(1)}²)"
