"""The noisy channel: the author meant an English sentence e, and a channel turned it into f.

By Bayes' rule, and since P(f) is the same for every candidate,

    ê = argmax_e P(e | f) = argmax_e P(e) × P(f | e)

The language model P(e) asks for fluency, and the channel P(f | e) for faithfulness. Products of
many small numbers underflow, so logarithms are added instead. There are too many sentences to try
them all: `decoder` finds the few candidates that are worth comparing.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), The mathematics of statistical
machine translation.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

French = TypeVar("French")
English = TypeVar("English")

DECIMALS = 9  # Scores that differ only further on are equal.


def best_translation(
    f: French,
    candidates: Iterable[English],
    log_p_e: Callable[[English], float],
    log_p_f_given_e: Callable[[French, English], float],
) -> English:
    """The e that maximises P(e) × P(f | e); of equals, the first."""
    return max(candidates, key=lambda e: round(log_p_e(e) + log_p_f_given_e(f, e), DECIMALS))


def weighted_score(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """Σ weight × feature. With log P(e) and log P(f | e) alone, of weight 1: log P(e, f)."""
    if features["channel"] == -math.inf:  # No weight saves an e that cannot produce f.
        return -math.inf
    return sum(weight * features[name] for name, weight in weights.items() if weight)
