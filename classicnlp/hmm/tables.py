"""An HMM's four tables: their checks, and going between arrays and dictionaries of names."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from classicnlp.errors import InputError, check_limit, check_number, listing, warn
from classicnlp.report import in_python, number, tr
from classicnlp.text import Vocabulary, normalize

Row: TypeAlias = Mapping[str, float]
Rows: TypeAlias = Mapping[str, Row]

MAX_STATES = 500
MAX_CELLS = 50_000_000
ROUNDING = 1e-6


class Tables:
    """The checked, read-only data of an `HMM`: all that decoding, sampling and reports need."""

    def __init__(
        self,
        states: Iterable[str],
        symbols: Iterable[str],
        start: ArrayLike,
        transitions: ArrayLike,
        emissions: ArrayLike,
        stop: ArrayLike | None = None,
        sentence: str = "",
    ) -> None:
        self.states, names = tuple(states), tuple(symbols)
        check_names(tr("States"), self.states)
        check_names(tr("Symbols"), names)
        K, V = len(self.states), len(names)
        check_size(K, V)
        self.symbols = symbols if isinstance(symbols, Vocabulary) else Vocabulary(names)
        self.sentence = (
            " ".join(map(str, sentence)) if isinstance(sentence, list) else str(sentence)
        )
        self.start = frozen("start", start, (K,))
        self.transitions = frozen("transitions", transitions, (K, K))
        self.emissions = frozen("emissions", emissions, (K, V))
        self.stop = None if stop is None else frozen("stop", stop, (K,))
        check_totals(self.row_totals())

    def row_totals(self) -> dict[str, float]:
        """What each distribution sums to. A state's transitions include its stop."""
        leaving = self.transitions.sum(axis=1) + (0 if self.stop is None else self.stop)
        label = "transitions" if self.stop is None else "transitions+stop"
        totals = {"start": float(self.start.sum())}
        for name, sums in ((label, leaving), ("emissions", self.emissions.sum(axis=1))):
            totals |= {f"{name}.{s}": float(x) for s, x in zip(self.states, sums, strict=True)}
        return totals

    def _outgoing(self) -> np.ndarray:
        """The transitions, with stop as a last column if the model has one."""
        return self.transitions if self.stop is None else np.c_[self.transitions, self.stop]

    def _stops(self) -> np.ndarray:
        """The last factor of a path: 1 if the model has no stop."""
        return np.ones(len(self.states)) if self.stop is None else self.stop


def logs(*tables: np.ndarray) -> list[np.ndarray]:
    """Their logarithms, with −∞ for 0."""
    with np.errstate(divide="ignore"):
        return [np.log(table) for table in tables]


def check_size(states: int, symbols: int) -> None:
    advice = tr("For many tags, train an HMMTagger.") if in_python() else tr("Use fewer tags.")
    check_limit(tr("States"), states, MAX_STATES, advice)
    check_limit(tr("States × symbols"), states * symbols, MAX_CELLS, tr("Use fewer symbols."))


def check_names(what: str, names: Sequence[str]) -> None:
    if not names or not all(isinstance(name, str) and name for name in names):
        raise InputError(
            tr(
                '{what} must be non-empty strings, such as "1". Got: {names}.',
                what=what,
                names=listing(names),
            )
        )
    if len(set(names)) < len(names):
        raise InputError(
            tr("{what} must all differ. Got: {names}.", what=what, names=listing(names))
        )


def frozen(what: str, values: Any, shape: tuple[int, ...]) -> np.ndarray:
    """A read-only copy of a table of probabilities."""
    try:
        table = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            tr("{what} must be a table of numbers of shape {shape}.", what=what, shape=shape)
        ) from error
    if table.shape != shape or not ((table >= 0) & (table <= 1 + ROUNDING)).all():
        raise InputError(
            tr(
                "{what} must hold probabilities from 0 to 1, in shape {shape}.",
                what=what,
                shape=shape,
            )
        )
    table.flags.writeable = False
    return table


def check_totals(totals: Mapping[str, float]) -> None:
    """A row may be an excerpt and sum to less than 1, but never to more."""
    for row, total in totals.items():
        if total > 1 + ROUNDING:
            raise InputError(
                tr(
                    "The row {row} sums to {total}, more than 1. Lower a value.",
                    row=row,
                    total=number(total, 6),
                )
            )


def to_arrays(start: Row, transitions: Rows, emissions: Rows, stop: Row | None) -> dict[str, Any]:
    """`HMM`'s arguments from dictionaries. The states are the rows of `emissions`."""
    transitions, emissions = _named("transitions", transitions), _named("emissions", emissions)
    of = {state: tr("emissions of {state}", state=state) for state in emissions}
    rows = {state: _named(of[state], row) for state, row in emissions.items()}
    order = [*transitions, *rows]  # An instructor's order is that of the first full table.
    states = Vocabulary(state for state in order if state in rows)
    symbols = Vocabulary(symbol for row in rows.values() for symbol in row)
    if not symbols:
        raise InputError(tr("The model has no emissions. Give each state the words that it emits."))
    check_size(len(states), len(symbols))
    _vector("transitions", dict.fromkeys(transitions, 0), states)
    return {
        "states": states.words,
        "symbols": symbols,
        "start": _vector("start", start, states),
        "transitions": [
            _vector(tr("transitions of {state}", state=s), transitions.get(s, {}), states)
            for s in states
        ],
        "emissions": [_vector(of[s], rows[s], symbols) for s in states],
        "stop": None if stop is None else _vector("stop", stop, states),
    }


def to_row(names: Sequence[str], values: np.ndarray) -> dict[str, float]:
    """The nonzero values, by name."""
    return {names[i]: float(values[i]) for i in np.flatnonzero(values).tolist()}


def _named(what: str, table: Any) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(
            tr(
                "{what} must map names to values, not be {value}.",
                what=what,
                value=f"{table!r:.40}",
            )
        )
    if table:
        check_names(tr("The names in {what}", what=what), list(table))
    named = {normalize(name): value for name, value in table.items()}
    if len(named) < len(table):
        twice = Counter(map(normalize, table)).most_common(1)[0][0]
        warn(
            tr(
                "In {what}, {name} is spelt in two ways. Only the last counts: remove one.",
                what=what,
                name=repr(twice),
            )
        )
    return named


def _vector(what: str, row: Any, names: Vocabulary) -> np.ndarray:
    vector = np.zeros(len(names))
    for name, value in _named(what, row).items():
        if name not in names:
            raise InputError(
                tr(
                    "In {what}, {name} is not a state. The states are those that have emissions: "
                    "{states}.",
                    what=what,
                    name=repr(name),
                    states=listing(names),
                )
            )
        if not (isinstance(value, float) and 0 <= value <= 1):
            value = check_number(tr("In {what}, {name}", what=what, name=repr(name)), value, 0, 1)
        vector[names.ids[name]] = value
    return vector
