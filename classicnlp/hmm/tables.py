"""An HMM's four tables: checking them, and going between arrays and dictionaries of names."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from classicnlp.errors import InputError, check_limit, check_number, listing
from classicnlp.text import Vocabulary, normalize

Row: TypeAlias = Mapping[str, float]
Rows: TypeAlias = Mapping[str, Row]

MAX_STATES = 500
MAX_CELLS = 50_000_000
ROUNDING = 1e-6


def check_size(states: int, symbols: int) -> None:
    check_limit("States", states, MAX_STATES, "For many tags, train an HMMTagger.")
    check_limit("States × symbols", states * symbols, MAX_CELLS, "Use fewer symbols.")


def check_names(what: str, names: Sequence[str]) -> None:
    if not names or not all(isinstance(name, str) and name for name in names):
        raise InputError(f'{what} must be non-empty strings, such as "1". Got: {listing(names)}.')
    if len(set(names)) < len(names):
        raise InputError(f"{what} must all differ. Got: {listing(names)}.")


def frozen(what: str, values: Any, shape: tuple[int, ...]) -> np.ndarray:
    """A read-only copy of a table of probabilities."""
    try:
        table = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be a table of numbers of shape {shape}.") from error
    if table.shape != shape or not ((table >= 0) & (table <= 1 + ROUNDING)).all():
        raise InputError(f"{what} must hold probabilities from 0 to 1, in shape {shape}.")
    table.flags.writeable = False
    return table


def check_totals(totals: Mapping[str, float]) -> None:
    """A row may be an excerpt and sum to less than 1, but never to more."""
    for row, total in totals.items():
        if total > 1 + ROUNDING:
            raise InputError(f"The row {row} sums to {total:.6g}, more than 1. Lower a value.")


def to_arrays(start: Row, transitions: Rows, emissions: Rows, stop: Row | None) -> dict[str, Any]:
    """`HMM`'s arguments from dictionaries. The states are the rows of `emissions`."""
    transitions, emissions = _named("transitions", transitions), _named("emissions", emissions)
    rows = {state: _named(f"emissions of {state}", row) for state, row in emissions.items()}
    order = [*transitions, *rows]  # An instructor's order is that of the first full table.
    states = Vocabulary(state for state in order if state in rows)
    symbols = Vocabulary(symbol for row in rows.values() for symbol in row)
    if not symbols:
        raise InputError("The model has no emissions. Give each state the words that it emits.")
    check_size(len(states), len(symbols))
    _vector("transitions", dict.fromkeys(transitions, 0), states)
    return {
        "states": states.words,
        "symbols": symbols,
        "start": _vector("start", start, states),
        "transitions": [
            _vector(f"transitions of {s}", transitions.get(s, {}), states) for s in states
        ],
        "emissions": [_vector(f"emissions of {s}", rows[s], symbols) for s in states],
        "stop": None if stop is None else _vector("stop", stop, states),
    }


def to_row(names: Sequence[str], values: np.ndarray) -> dict[str, float]:
    """The nonzero values, by name."""
    return {names[i]: float(values[i]) for i in np.flatnonzero(values).tolist()}


def _named(what: str, table: Any) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"{what} must map names to values, not be {table!r:.40}.")
    if table:
        check_names(f"The names in {what}", list(table))
    return {normalize(name): value for name, value in table.items()}


def _vector(what: str, row: Any, names: Vocabulary) -> np.ndarray:
    vector = np.zeros(len(names))
    for name, value in _named(what, row).items():
        if name not in names:
            raise InputError(
                f"In {what}, {name!r} is not a state. The states are those that have emissions: "
                f"{listing(names)}."
            )
        vector[names.ids[name]] = check_number(f"In {what}, {name!r}", value, 0, 1)
    return vector
