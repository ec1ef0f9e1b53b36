"""From what users give (C4.5 data, texts, rows, dictionaries) to checked columns."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from classicnlp.corpus import Attribute, AttributeData, parse_value, split_row
from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.evaluation import label_sets
from classicnlp.report import tr
from classicnlp.text import Analyzer


def as_data(examples: Any, labels: Any) -> AttributeData:
    """Training data. Undeclared columns are continuous if they hold numbers, else discrete."""
    if isinstance(examples, AttributeData) and labels is None:
        return examples
    rows, found = labelled_rows(examples, labels)
    classes = sorted({c for names in found for c in names}, key=lambda c: (isinstance(c, str), c))
    attributes = examples.attributes if isinstance(examples, AttributeData) else _infer(rows)
    return AttributeData(tuple(classes), attributes, as_rows(rows, attributes), tuple(found))


def labelled_rows(examples: Any, labels: Any) -> tuple[list[Any], list[tuple[Any, ...]]]:
    """As many examples as sets of classes, and at least one."""
    if labels is None and not isinstance(examples, AttributeData):
        raise InputError(
            tr("Give the examples and their labels, or the result of corpus.read_c45.")
        )
    rows, found = _listed(examples), label_sets(examples.labels if labels is None else labels)
    if len(rows) != len(found) or not rows:
        raise InputError(
            tr(
                "There are {rows} examples and {found} labels. Give each example a class or a "
                "list of classes, and at least one example.",
                rows=len(rows),
                found=len(found),
            )
        )
    return rows, found


def as_rows(examples: Any, attributes: Sequence[Attribute]) -> tuple[tuple[Any, ...], ...]:
    """One checked value per attribute for each example, with None where it is missing."""
    if isinstance(examples, AttributeData):
        theirs, ours = ([a.name for a in found] for found in (examples.attributes, attributes))
        if theirs != ours:
            raise InputError(
                tr(
                    "These examples have the attributes {theirs}; the tree has {ours}.",
                    theirs=theirs,
                    ours=ours,
                )
            )
    rows = []
    for position, example in enumerate(_listed(examples), start=1):
        try:
            rows.append(tuple(map(_value, attributes, _cells(example, attributes))))
        except InputError as error:
            raise InputError(
                tr("Example {position}: {error}", position=str(position), error=error)
            ) from None
    return tuple(rows)


def as_columns(
    rows: Sequence[Sequence[Any]], attributes: Sequence[Attribute], analyzer: Analyzer
) -> list[np.ndarray]:
    """Numbers with NaN where missing; values, or sets of words, with None where missing."""
    columns = []
    for j, attribute in enumerate(attributes):
        values = [None if attribute.kind == "ignore" else row[j] for row in rows]
        if attribute.kind == "text":
            values = [None if text is None else frozenset(analyzer(text)) for text in values]
        columns.append(np.array(values, dtype=float if attribute.kind == "continuous" else object))
    return columns


def _listed(examples: Any) -> list[Any]:
    if isinstance(examples, AttributeData):
        return list(examples.rows)
    if hasattr(examples, "toarray"):
        raise InputError(
            tr("A tree takes texts or dense rows, not a sparse array. Give the texts.")
        )
    if isinstance(examples, Mapping) or hasattr(examples, "columns"):  # It would yield its keys.
        raise InputError(
            tr("Give a list with one row or dictionary per example, not named columns.")
        )
    return check_many("examples", examples)


def _infer(rows: list[Any]) -> tuple[Attribute, ...]:
    if isinstance(rows[0], str):
        return (Attribute("text", "text"),)
    if isinstance(rows[0], Mapping):
        names = sorted({str(name) for row in rows if isinstance(row, Mapping) for name in row})
    else:
        names = [f"x{j + 1}" for j in range(len(_row(rows[0])))]
    untyped = [Attribute(name, "ignore") for name in names]
    attributes = []
    for name, column in zip(names, zip(*as_rows(rows, untyped), strict=True), strict=True):
        numbers = any(isinstance(x, Real) and not isinstance(x, bool) for x in column)
        attributes.append(Attribute(name, "continuous" if numbers else "discrete"))
    return tuple(attributes)


def _cells(example: Any, attributes: Sequence[Attribute]) -> list[Any]:
    names = [attribute.name for attribute in attributes]
    if isinstance(example, Mapping) or _is_named_row(example, names):
        given = {str(name): x for name, x in example.items()}
        for unknown in [name for name in given if name not in names]:
            check_choice(tr("attribute"), unknown, names)
        return [given.get(name) for name in names]
    if len(attributes) == 1 and attributes[0].kind == "text":
        is_row = isinstance(example, tuple) and len(example) == 1
        return list(example) if is_row else [example]
    cells = split_row(example) if isinstance(example, str) else _row(example)
    if len(cells) != len(names):
        raise InputError(
            tr(
                "It has {cells} values; give one for each of {names}.",
                cells=len(cells),
                names=names,
            )
        )
    return cells


def _is_named_row(example: Any, names: list[str]) -> bool:
    """A row of a data frame, whose columns may come in another order."""
    return hasattr(example, "iloc") and set(example.index) == set(names)


def _row(example: Any) -> list[Any]:
    is_plain = isinstance(example, list | tuple | np.ndarray)
    return list(example) if is_plain else check_many(tr("An example"), example)


def _value(attribute: Attribute, value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if attribute.kind == "text":
        return value
    if isinstance(value, str) and value == "?" and value not in attribute.values:
        return None
    if attribute.kind == "continuous" and isinstance(value, float) and math.isfinite(value):
        return value
    return value if attribute.kind == "ignore" else parse_value(attribute, f"{value}")
