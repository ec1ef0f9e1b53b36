"""Checks for the chapter on Baum-Welch."""

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.classroom.checks._trellis import column_exercise
from classicnlp.report import tr


def _soft_count(gamma: list[float], seen: list[str], symbol: str) -> float:
    return sum(weight for weight, other in zip(gamma, seen, strict=True) if other == symbol)


def exercises() -> dict[str, Exercise]:
    return {
        "forward": column_exercise(
            np.sum, np.max, tr("You keep the best path, as Viterbi does; forward adds them all up.")
        ),
        "reestimate": Exercise(
            lambda gamma, seen, symbol: _soft_count(gamma, seen, symbol) / sum(gamma),
            {
                tr("That is the count: divide it by the state's total count."): _soft_count,
                tr(
                    "Divide by the sum of the γ, not by the number of days."
                ): lambda gamma, seen, symbol: _soft_count(gamma, seen, symbol) / len(seen),
                tr("Each day counts for its γ, not for 1."): lambda _, seen, symbol: (
                    seen.count(symbol) / len(seen)
                ),
            },
            cases=[([0.9, 0.5, 0.6], list("313"), "3"), ([0.2, 0.1, 0.4, 0.9], list("1221"), "2")],
        ),
        "accuracy": Exercise(
            "b",
            {
                tr("EM only promises a higher likelihood. It never sees the true tags."): "a",
                tr(
                    "More iterations raise the likelihood, but nothing pulls towards the tags."
                ): "c",
            },
        ),
    }
