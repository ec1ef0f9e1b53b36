"""Checking what a classifier is given, and turning it into a matrix with one example a row."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.classify.distances import Matrix, is_sparse
from classicnlp.classify.inputs.measures import Measure, function_of
from classicnlp.classify.search import comparable
from classicnlp.errors import InputError, check_many
from classicnlp.report import shortened, tr

MAX_MEASURE = 1e100  # Squares of larger numbers would overflow.


def are_texts(examples: Any) -> bool:
    """Whether these are strings or lists of tokens, rather than rows of numbers."""
    if is_sparse(examples) or _is_numeric_array(examples):
        return False
    for example in examples:
        if isinstance(example, str):
            return True
        if not _is_row(example):
            return False
        if len(example):
            return all(isinstance(item, str) for item in example)
    return True


def as_matrix(examples: Any, width: int | None = None) -> Matrix:
    """A checked copy of rows of numbers. A bare number is a row of one."""
    if is_sparse(examples):
        X: Matrix = sparse.csr_array(
            examples.reshape(-1, examples.shape[-1]), dtype=float, copy=True
        )
        X.sum_duplicates()
        X.eliminate_zeros()
        for at in np.flatnonzero(~(abs(X.data) <= MAX_MEASURE))[:1]:
            i = int(np.searchsorted(X.indptr, at, side="right"))
            _number(float(X.data[at]), i, X.indices[at] + 1)
        _check_width(1, X.shape[1], width or X.shape[1])
        return X
    if _is_numeric_array(examples) and examples.ndim == 2 and examples.size:
        _check_width(1, examples.shape[1], width or examples.shape[1])
        numbers = np.array(examples, dtype=float)
        if (abs(numbers) <= MAX_MEASURE).all():
            return numbers
    rows = [list(row) if _is_row(row) else [row] for row in examples]
    width = width or (len(rows[0]) if rows else 0)
    for i, row in enumerate(rows, 1):
        for j, value in enumerate(row, 1):
            if type(value) not in (int, float) or not abs(value) <= MAX_MEASURE:
                _number(value, i, j)
        _check_width(i, len(row), width)
    return np.array(rows, dtype=float).reshape(len(rows), width)


def measured(messages: Sequence[Any], measures: Sequence[Measure]) -> np.ndarray:
    """Each measure of each message."""
    functions = [(name_of(measure), function_of(measure)) for measure in measures]
    rows = [
        [_number(f(message), i, name) for name, f in functions]
        for i, message in enumerate(messages, 1)
    ]
    return np.array(rows).reshape(len(rows), len(functions))


def are_numbers(examples: Any) -> bool:
    """Whether these are rows of numbers already, rather than messages to be measured."""
    if is_sparse(examples) or _is_numeric_array(examples):
        return True
    first = examples[0] if len(examples) else ""
    return _is_row(first) and len(first) > 0 and all(isinstance(x, Real) for x in first)


def name_of(measure: Measure) -> str:
    return measure if isinstance(measure, str) else getattr(measure, "__name__", "measure")


def shown_name(measure: Measure) -> str:
    """A measure's name in reports; the built-in ones are translated."""
    names = {"links": tr("links"), "capitals": tr("capitals"), "known_sender": tr("known sender")}
    return names[measure] if isinstance(measure, str) else name_of(measure).replace("_", " ")


def excerpt(example: Any, most: int = 90) -> str:
    """The start of a text on one line; nothing for a row of numbers."""
    if _is_row(example) and all(isinstance(token, str) for token in example):
        example = " ".join(example)
    return shortened(example, most) if isinstance(example, str) else ""


def row_names(examples: Any, names: Iterable[str], n: int) -> tuple[str, ...]:
    """`names` if there are any, or else those that the `n` examples carry."""
    given = check_many("names", names)
    if not given and isinstance(examples, Mapping):
        given = list(examples)
    if not given and hasattr(examples, "iloc") and examples.index.inferred_type == "string":
        given = list(examples.index)
    if len(given) not in (0, n):
        raise InputError(
            tr("There are {titles} names for {new} examples.", titles=len(given), new=n)
        )
    return tuple(map(str, given))


def content_order(X: Matrix, y: np.ndarray) -> np.ndarray:
    """The rows in an order that depends only on their values, then on their classes."""
    if not is_sparse(X):
        return np.asarray(np.lexsort((y, *comparable(X).T[::-1])))
    # Comparing long rows column by column is slow; one sum tells them apart as well.
    return np.asarray(np.lexsort((y, X @ np.cos(np.arange(X.shape[1])))))


def _number(value: Any, example: int, measure: object) -> float:
    value = value.item() if isinstance(value, np.generic) else value
    missing = isinstance(value, float) and math.isnan(value)
    if missing or value is None or (isinstance(value, str) and not value.strip()):
        fault = tr("the value is missing. Give a number, or remove the example.")
    elif not isinstance(value, Real):
        fault = tr("{value} is not a number. This model takes numbers.", value=f"{value!r:.60}")
    elif value < -MAX_MEASURE or not value <= MAX_MEASURE:
        fault = tr("the value is beyond ±{limit}. Use a larger unit.", limit=f"{MAX_MEASURE:g}")
    else:
        return float(value)
    raise InputError(
        tr("Example {i}, measure {j}: {fault}", i=str(example), j=str(measure), fault=fault)
    )


def _check_width(number: int, found: int, width: int) -> None:
    if found != width or not found:
        raise InputError(
            tr(
                "Example {i} has {found} {found:measure|measures}, but {width} {width:is|are} "
                "expected. Give every example the same measures.",
                i=str(number),
                found=found,
                width=width or tr("some"),
            )
        )


def _is_row(example: Any) -> bool:
    return isinstance(example, list | tuple) or getattr(example, "ndim", 0) == 1


def _is_numeric_array(examples: Any) -> bool:
    return isinstance(examples, np.ndarray) and examples.dtype.kind in "biuf"
