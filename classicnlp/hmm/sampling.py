"""Running an HMM forwards: it tells the story that decoding tries to guess."""

import numpy as np

from classicnlp.errors import InputError, check_integer, listing, warn
from classicnlp.hmm.tables import ROUNDING, Tables
from classicnlp.report import tr

MAX_LENGTH = 1_000_000


def sample(model: Tables, length: int | None, seed: int) -> tuple[list[str], list[str]]:
    """Words and their tags. With a `length`, stopping is left out of each draw."""
    if length is None and (model.stop is None or not model.stop.any()):
        raise InputError(tr("This model never stops. Give a length."))
    most = MAX_LENGTH if length is None else check_integer("length", length, 0, MAX_LENGTH)
    short = [row for row, total in model.row_totals().items() if total < 1 - ROUNDING]
    if short:
        warn(
            tr(
                "Rows that sum to less than 1 are rescaled for the draw: {rows}.",
                rows=listing(short, 4),
            )
        )
    rng = np.random.default_rng(check_integer("seed", seed))

    words: list[str] = []
    tags: list[str] = []

    def draw(cumulative: np.ndarray) -> int:
        if not cumulative[-1]:
            raise InputError(tr("Cannot draw: all the {what} are 0.", what=_next_row(words, tags)))
        return int(cumulative.searchsorted(rng.random() * cumulative[-1], side="right"))

    A = (model._outgoing() if length is None else model.transitions).cumsum(axis=1)
    E, following = model.emissions.cumsum(axis=1), model.start.cumsum()
    while len(tags) < most and (k := draw(following)) < len(model.states):
        tags.append(model.states[k])
        words.append(model.symbols[draw(E[k])])
        following = A[k]
    if length is None and len(tags) == most:
        warn(tr("The model had not stopped after {n} words, so the draw is cut there.", n=most))
    return words, tags


def _next_row(words: list[str], tags: list[str]) -> str:
    if not tags:
        return tr("start probabilities")
    if len(words) < len(tags):
        return tr("emissions of {state}", state=tags[-1])
    return tr("transitions of {state}", state=tags[-1])
