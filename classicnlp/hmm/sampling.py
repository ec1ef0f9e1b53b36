"""Running an HMM forwards: it tells the story that decoding tries to guess."""

import warnings
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.errors import InputError, ModelWarning, check_integer, listing
from classicnlp.hmm.tables import ROUNDING

if TYPE_CHECKING:
    from classicnlp.hmm.model import HMM

MAX_LENGTH = 1_000_000


def sample(model: "HMM", length: int | None, seed: int) -> tuple[list[str], list[str]]:
    """Words and their tags. With a `length`, stopping is left out of each draw."""
    if length is None and (model.stop is None or not model.stop.any()):
        raise InputError("This model never stops. Give a length.")
    most = MAX_LENGTH if length is None else check_integer("length", length, 0, MAX_LENGTH)
    short = [row for row, total in model.row_totals().items() if total < 1 - ROUNDING]
    if short:
        message = f"Rows that sum to less than 1 are rescaled for the draw: {listing(short, 4)}."
        warnings.warn(message, ModelWarning, stacklevel=3)
    rng = np.random.default_rng(check_integer("seed", seed))

    def draw(cumulative: np.ndarray, what: str) -> int:
        if not cumulative[-1]:
            raise InputError(f"Cannot draw: all the {what} are 0.")
        return int(cumulative.searchsorted(rng.random() * cumulative[-1], side="right"))

    A = (model._outgoing() if length is None else model.transitions).cumsum(axis=1)
    E = model.emissions.cumsum(axis=1)
    words, tags = [], []
    following, what = model.start.cumsum(), "start probabilities"
    for _ in range(most):
        k = draw(following, what)
        if k == len(model.states):
            break
        tags.append(model.states[k])
        words.append(model.symbols[draw(E[k], f"emissions of {tags[-1]}")])
        following, what = A[k], f"transitions of {tags[-1]}"
    return words, tags
