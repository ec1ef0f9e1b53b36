"""Checks for the chapter on HMMs and Viterbi."""

import math
from typing import Any

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.classroom.checks._trellis import column_exercise
from classicnlp.hmm import HMM
from classicnlp.report import tr


def _probability(reading: Any, confusion: str, other: Any) -> Exercise:
    """`confusion` is the message for giving the probability of the `other` reading."""
    p = reading.probability
    mistakes = {
        tr("The last factor is missing: the probability of stopping."): p / reading.stop,
        tr("The first factor is missing: the probability of starting."): (
            p / reading.factors[0].transition
        ),
        tr("The emissions are missing: each word brings two factors."): (
            p / math.prod(f.emission for f in reading.factors)
        ),
        confusion: other.probability,
    }
    return Exercise(p, mistakes, tolerance=0.01)


def exercises() -> dict[str, Exercise]:
    model = HMM.example("brise")
    best, other = model.readings(model.sentence, 2)
    return {
        # Students' earlier copies ask for this one.
        "reading": _probability(other, tr("That is the first reading's probability."), best),
        "reordered": _probability(
            model.reading("la brise glace la petite", best.tags),
            tr("The tags are the same, but three words have changed, and so have their emissions."),
            best,
        ),
        "column": column_exercise(
            np.max, np.sum, tr("You add the paths up; Viterbi keeps only the best one.")
        ),
        "couvent": Exercise(
            "c",
            {
                tr("The model knows nothing about hens: it only has its tables."): "a",
                tr("Look at the emissions: 0.005 under NOM, but only 0.002 under VERBE."): "b",
            },
        ),
    }
