"""A field whose weights are set, not learned: an example for the board, or an HMM's logarithms."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from classicnlp.crf.features import Feature
from classicnlp.crf.field import field_state
from classicnlp.crf.fitting import steps
from classicnlp.crf.likelihood import Weights
from classicnlp.errors import InputError, check_choice, check_number
from classicnlp.evaluation import OUTSIDE, scheme_of
from classicnlp.storage import State

Row: TypeAlias = Mapping[str, float]
_LOWEST, _HIGHEST = -750, 100  # exp of the first is 0 already; sums of the second cannot overflow.


def hand_set_field(
    features: list[Feature],
    weights: Mapping[str, Row],
    transitions: Mapping[str, Row],
    start: Row,
    stop: Row,
) -> tuple[State, str | None]:
    """The field and its scheme. The tags are all those named; a weight left out is 0."""
    tables = [_mapping(weights), _mapping(transitions), {"start": start, "stop": stop}]
    rows = [_mapping(row) for table in tables for row in table.values()]
    tags = sorted({*transitions, *(tag for row in rows for tag in row)})
    if not tags:
        raise InputError('Give at least one weight: {"capital": {"PER": 2, "O": -1}}.')
    scheme = scheme_of([tags, [OUTSIDE] * len(tags) * (OUTSIDE in tags)])  # As common as in a text.

    def table(rows: list[Row]) -> np.ndarray:
        cells = [_weight(row.get(tag, 0)) for row in rows for tag in tags]
        return np.array(cells).reshape(len(rows), len(tags))

    clues: dict[str, dict[str, Row]] = {feature.__name__: {} for feature in features}
    for clue, row in weights.items():
        name, _, value = clue.partition("=")
        clues[check_choice("feature", name.strip(), clues)][value.strip()] = row
    first, A, last = steps(tags, scheme == "BIO", 0.0)
    found = Weights(
        first + table([start])[0],
        A + table([transitions.get(tag, {}) for tag in tags]),
        last + table([stop])[0],
        table([row for values in clues.values() for row in values.values()]),
    )
    state = field_state(tags, [list(values) for values in clues.values()], found)
    return state | {"losses": [], "converged": True}, scheme


def _mapping(table: Any) -> Mapping[str, Any]:
    if not isinstance(table, Mapping) or not all(isinstance(key, str) and key for key in table):
        raise InputError(
            f'Weights come in dictionaries such as {{"capital": {{"PER": 2}}}}, not {table!r:.60}.'
        )
    return table


def _weight(value: float) -> float:
    return value if value == -math.inf else check_number("A weight", value, _LOWEST, _HIGHEST)
