"""The probabilities that a sentence uses in an HMM, and the model once some are retyped."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple, Self

import numpy as np

from classicnlp.classroom.demos.pages.parts.retyping import probability, room_left
from classicnlp.errors import InputError
from classicnlp.hmm import HMM
from classicnlp.report import quoted, tr

EMITS, TO, EDGE = "emits", "to", ""  # The edge is the start as `given`, and the stop as `outcome`.


class Entry(NamedTuple):
    """One probability, by names, so that it means the same whatever the sentence."""

    given: str
    kind: str
    outcome: str

    @classmethod
    def from_key(cls, key: str) -> Self:
        if found := re.fullmatch(f"(.*?) ({EMITS}|{TO}) (.*)", key):
            return cls(*found.groups())
        raise _unknown(key)

    @property
    def key(self) -> str:
        return " ".join(self)

    @property
    def label(self) -> str:
        return f"P({self.outcome or tr('stop')} | {self.given or tr('start')})"


def rows_of(model: HMM) -> dict[tuple[str, str], dict[str, float]]:
    """Each distribution, under its entries' `given` and `kind`."""
    rows = {(EDGE, TO): dict(zip(model.states, model.start.tolist(), strict=True))}
    for k, state in enumerate(model.states):
        rows[state, EMITS] = dict(zip(model.symbols, model.emissions[k].tolist(), strict=True))
        rows[state, TO] = dict(zip(model.states, model.transitions[k].tolist(), strict=True))
        if model.stop is not None:
            rows[state, TO][EDGE] = float(model.stop[k])
    return rows


def entries(model: HMM, words: Sequence[str]) -> list[Entry]:
    """Each word's emissions, then the transitions between the tags of neighbouring words."""
    columns = model.emissions[:, model.symbols.encode(words)].T
    allowed = [[model.states[k] for k in np.flatnonzero(column)] for column in columns]
    found = [Entry(tag, EMITS, w) for w, tags in zip(words, allowed, strict=True) for tag in tags]
    for left, right in pairwise([[EDGE], *allowed, [] if model.stop is None else [EDGE]]):
        found += [Entry(given, TO, outcome) for given, outcome in product(left, right)]
    return list(dict.fromkeys(found))


def value_in(model: HMM, entry: Entry) -> float:
    try:
        return rows_of(model)[entry[:2]][entry.outcome]
    except KeyError:
        raise _unknown(entry.key) from None


def edited(
    model: HMM, typed: Mapping[Entry, str], whole: Callable[[Entry], float] | None = None
) -> HMM:
    """Where a row would sum to more than 1, its other values shrink in proportion.

    An excerpt holds only part of each row, so `whole` gives the values of the model it comes from:
    the row then shrinks alike whichever of its tags and words the sentence has.
    """
    if not typed:
        return model
    rows, by_row = rows_of(model), defaultdict[tuple[str, str], list[Entry]](list)
    for entry in typed:
        by_row[entry[:2]].append(entry)
    for name, mine in by_row.items():
        before = sum(whole(entry) if whole else value_in(model, entry) for entry in mine)
        values = {entry.outcome: probability(entry.label, typed[entry]) for entry in mine}
        room = room_left({entry.label: values[entry.outcome] for entry in mine})
        row = rows.get(name, {})
        seen = sum(p for outcome, p in row.items() if outcome not in values)
        others = max(seen, 1 - before) if whole else seen
        for outcome, p in row.items():
            row[outcome] = values.get(outcome, p * room / others if others > room else p)
    states = list(model.states)
    start = list(rows[EDGE, TO].values())
    emissions, leaving = (np.array([[*rows[s, k].values()] for s in states]) for k in (EMITS, TO))
    stop = None if model.stop is None else leaving[:, -1]
    return HMM(states, model.symbols, start, leaving[:, : len(states)], emissions, stop)


def _unknown(key: str) -> InputError:
    return InputError(tr("The model has no probability {name}.", name=quoted(key[:60])))
