"""The probabilities that a sentence uses in an HMM, and the model once some are retyped."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from classicnlp.corpus import parse_number
from classicnlp.errors import InputError
from classicnlp.hmm import HMM
from classicnlp.report import quoted, tr

EMISSIONS, TRANSITIONS = 0, 1


class Entry(NamedTuple):
    """A place in `tables_of`, and its name on the page."""

    table: int
    row: int
    column: int
    key: str  # Names, not numbers, so that it means the same in another sentence's model.
    label: str


def tables_of(model: HMM) -> tuple[np.ndarray, np.ndarray]:
    """Emissions, and transitions with start as a last row and stop as a last column."""
    stop = np.zeros(len(model.states)) if model.stop is None else model.stop
    leaving = np.vstack([np.c_[model.transitions, stop], np.append(model.start, 0)])
    return model.emissions.copy(), leaving


def entries(model: HMM, words: Sequence[str]) -> list[Entry]:
    """Each word's emissions, then the transitions between the tags of neighbouring words."""
    states, edge = model.states, len(model.states)
    columns = model.symbols.encode(words).tolist()
    allowed = [np.flatnonzero(model.emissions[:, w]).tolist() for w in columns]
    found = [
        Entry(EMISSIONS, k, w, f"{states[k]} emits {word}", f"P({word} | {states[k]})")
        for word, w, tags in zip(words, columns, allowed, strict=True)
        for k in tags
    ]
    keys, before, after = ((*states, last) for last in ("", tr("start"), tr("stop")))
    for left, right in pairwise([[edge], *allowed, [] if model.stop is None else [edge]]):
        found += [
            Entry(TRANSITIONS, i, j, f"{keys[i]} to {keys[j]}", f"P({after[j]} | {before[i]})")
            for i, j in product(left, right)
        ]
    return list(dict.fromkeys(found))


def edited(model: HMM, typed: Mapping[Entry, str]) -> HMM:
    """Where a row would sum to more than 1, its other values shrink in proportion."""
    if not typed:
        return model
    tables = tables_of(model)
    for table, row in sorted({entry[:2] for entry in typed}):
        mine = {e: _probability(e, text) for e, text in typed.items() if e[:2] == (table, row)}
        room, values = 1 - sum(mine.values()), tables[table][row]
        if room < -1e-9:
            names = " + ".join(entry.label for entry in mine)
            raise InputError(tr("{names} is more than 1. Lower one of them.", names=names))
        columns = [entry.column for entry in mine]
        values[columns] = 0
        if values.sum() > max(room, 0):
            values *= max(room, 0) / values.sum()
        values[columns] = list(mine.values())
    emissions, leaving = tables
    stop = None if model.stop is None else leaving[:-1, -1]
    return HMM(model.states, model.symbols, leaving[-1, :-1], leaving[:-1, :-1], emissions, stop)


def _probability(entry: Entry, text: str) -> float:
    value = parse_number(text)
    if value is None or not 0 <= value <= 1:
        shown = quoted(text[:30])
        raise InputError(
            tr("{name} must be a number from 0 to 1, not {text}.", name=entry.label, text=shown)
        )
    return value
