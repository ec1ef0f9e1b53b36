"""The working of the linear classifiers: which words weighed how much."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from classicnlp.classify.views.wording import operand
from classicnlp.report import Mark, Table, fixed, from_log, number, tr

Rows: TypeAlias = list[list[Any]]

MOST_FEATURES, MOST_CLASSES = 15, 6
SCORE = "score(c) = b_{c} + Σ_{i} x_{i} × w_{c, i}"


class Working(NamedTuple):
    """One example's features, the most decisive first, for the `classes` that are shown."""

    classes: list[int]
    columns: np.ndarray
    names: list[str]
    values: np.ndarray
    contributions: np.ndarray  # (features, classes)
    bias: np.ndarray
    scores: np.ndarray


def sum_rows(work: Working, weights: np.ndarray) -> Rows:
    """Rows that add up to the scores."""

    def cell(i: int, k: int) -> str:
        weight, part = weights[work.classes[k], work.columns[i]], fixed(work.contributions[i, k])
        is_wide = len(work.classes) > 3
        return part if is_wide else f"{number(work.values[i])} × {operand(weight)} = {part}"

    return [
        *_feature_rows(work, cell, fixed),
        [tr("bias"), "", *map(fixed, work.bias)],
        [tr("score"), "", *_best(list(map(fixed, work.scores)), work.scores)],
    ]


def product_rows(
    work: Working, priors: list[str], fraction: Callable[[int, int], str], last: Rows
) -> Rows:
    """Rows that multiply to P(c, d). `fraction` writes P(t | c) for a class and a column."""

    def cell(i: int, k: int) -> str:
        x, factor = work.values[i], fraction(work.classes[k], work.columns[i])
        return factor if x == 1 else f"({factor})^{number(x)}"

    return [
        ["P(c)", "", *priors],
        *_feature_rows(work, cell, from_log),
        *last,
        [tr("product"), "", *_best(list(map(from_log, work.scores)), work.scores)],
    ]


def telling_table(words: dict[Any, list[tuple[str, float]]], left_out: int) -> Table:
    """A column for each class."""
    columns = [[f"{word} ({fixed(lead, 2)})" for word, lead in found] for found in words.values()]
    return Table(
        map(str, words),
        zip_longest(*columns, fillvalue=""),
        caption=tr("Most telling for each class (its weight less the best other class's)"),
        note=tr("{n} more {n:class is|classes are} left out.", n=left_out) if left_out else "",
    )


def tie_note(tied: Sequence[Any], score: float) -> str | None:
    if not tied:
        return None
    if score == -np.inf:
        return tr("Every product is 0, so only the classes' sizes remain. Smoothing prevents this.")
    tie = tr("There was a tie: {classes}.", classes=", ".join(map(str, tied)))
    return f"{tie} {tr('The class with most examples wins, then the first in the alphabet.')}"


def _feature_rows(
    work: Working, cell: Callable[[int, int], str], total: Callable[..., str]
) -> Rows:
    rows: Rows = []
    for i, name in enumerate(work.names):
        cells = [cell(i, k) for k in range(len(work.classes))]
        rows.append([name, work.values[i], *_best(cells, work.contributions[i])])
    if len(rest := work.contributions[len(rows) :]):
        rows.append([tr("{n} {n:other|others}", n=len(rest)), "", *map(total, rest.sum(axis=0))])
    return rows


def _best(cells: list[str], values: np.ndarray) -> list[str | Mark]:
    """The cells, with the largest highlighted if it stands alone."""
    top = np.isclose(values, values.max(), rtol=1e-12, atol=1e-12)
    return [
        Mark(c) if is_top and top.sum() == 1 else c for c, is_top in zip(cells, top, strict=True)
    ]
