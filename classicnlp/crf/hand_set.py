"""A field whose weights are set, not learned: an example for the board, or an HMM's logarithms."""

import math
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from classicnlp.crf import features as f
from classicnlp.crf.feature_sets import is_ready_made
from classicnlp.crf.features import Feature
from classicnlp.crf.field import clue_name, field_state
from classicnlp.crf.fitting import steps
from classicnlp.crf.likelihood import Weights
from classicnlp.errors import InputError, check_choice, check_number, listing, warn
from classicnlp.evaluation import OUTSIDE, scheme_of
from classicnlp.report import tr
from classicnlp.storage import State

Row: TypeAlias = Mapping[str, float]
_LOWEST, _HIGHEST = -750, 100  # exp of the first is 0 already; sums of the second cannot overflow.
# All that these features can answer, and only in small letters.
_VALUES: dict[Feature, str] = {
    f.bias: "",
    f.capital: "|first word",
    f.suffixes: "-.{1,5}",
    f.prefixes: ".{1,4}-",
    f.word: ".+",
    f.previous_word: ".+",
    f.next_word: ".+",
}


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
        raise InputError(
            tr("Give at least one weight: {example}.", example='{"capital": {"PER": 2, "O": -1}}')
        )
    scheme = scheme_of([tags, [OUTSIDE] * len(tags) * (OUTSIDE in tags)])  # As common as in a text.

    a_weight, a_feature = tr("A weight"), tr("feature")

    def table(rows: list[Row]) -> np.ndarray:
        cells = [_weight(a_weight, row.get(tag, 0)) for row in rows for tag in tags]
        return np.array(cells).reshape(len(rows), len(tags))

    clues: dict[str, dict[str, Row]] = {feature.__name__: {} for feature in features}
    for clue, row in weights.items():
        name, _, value = clue.partition("=")
        values = clues[check_choice(a_feature, name.strip(), clues)]
        values[value.strip()] = {**values.get(value.strip(), {}), **row}  # However it is spaced.
    first, A, last = steps(tags, scheme == "BIO", 0.0)
    found = Weights(
        first + table([start])[0],
        A + table([transitions.get(tag, {}) for tag in tags]),
        last + table([stop])[0],
        table([row for values in clues.values() for row in values.values()]),
    )
    forbidden = [
        f"{tr('start')} → {j}" for j, w in zip(tags, first, strict=True) if w and _given(start, j)
    ]
    forbidden += [
        f"{tags[i]} → {tags[j]}"
        for i, j in np.argwhere(A)
        if _given(transitions.get(tags[i], {}), tags[j])
    ]
    if forbidden:
        warn(
            tr(
                "BIO forbids these steps, so their weights have no effect: {steps}.",
                steps=listing(forbidden),
            )
        )
    _warn_of_idle_clues(features, clues)
    state = field_state(tags, [list(values) for values in clues.values()], found)
    return state | {"losses": [], "converged": True}, scheme


def _given(row: Row, tag: str) -> bool:
    return row.get(tag, -math.inf) > -math.inf


def _warn_of_idle_clues(features: list[Feature], clues: Mapping[str, Mapping[str, Row]]) -> None:
    idle = [
        clue_name(feature.__name__, value)
        for feature in features
        if is_ready_made(feature) and feature in _VALUES
        for value in clues[feature.__name__]
        if value != value.lower() or not re.fullmatch(_VALUES[feature], value)
    ]
    if idle:
        warn(
            tr(
                "These clues can never fire, so their weights have no effect: {clues}. "
                "Write them like: capital, word=paris, suffixes=-ville, prefixes=re-.",
                clues=listing(idle),
            )
        )


def _mapping(table: Any) -> Mapping[str, Any]:
    if not isinstance(table, Mapping) or not all(isinstance(key, str) and key for key in table):
        raise InputError(
            tr(
                "Weights come in dictionaries such as {example}, not {value}.",
                example='{"capital": {"PER": 2}}',
                value=f"{table!r:.60}",
            )
        )
    return table


def _weight(name: str, value: float) -> float:
    return value if value == -math.inf else check_number(name, value, _LOWEST, _HIGHEST)
