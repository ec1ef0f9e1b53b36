"""Friendly numbers, to compute with by hand."""

from collections.abc import Mapping
from decimal import ROUND_DOWN, Context
from random import Random


def shares(random: Random, least: Mapping[str, int]) -> dict[str, float]:
    """A distribution in tenths, in which each name has at least its number of them."""
    extra = random.choices(list(least), k=10 - sum(least.values()))
    return {name: (n + extra.count(name)) / 10 for name, n in least.items()}


def two_digits(p: float) -> float:
    """Rounded down, so that a row of probabilities still sums to at most 1."""
    return float(Context(2, ROUND_DOWN).create_decimal(f"{p:.12g}"))
