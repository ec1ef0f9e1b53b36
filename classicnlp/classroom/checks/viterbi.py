"""Checks for the chapter on HMMs and Viterbi."""

import math

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.classroom.checks._trellis import column_exercise
from classicnlp.hmm import HMM
from classicnlp.report import tr


def exercises() -> dict[str, Exercise]:
    model = HMM.example("brise")
    best, other = model.readings(model.sentence, 2)
    p = other.probability
    return {
        "reading": Exercise(
            p,
            {
                tr("The last factor is missing: the probability of stopping."): p
                / (other.stop or 1),
                tr("The first factor is missing: the probability of starting."): p
                / other.factors[0].transition,
                tr("The emissions are missing: each word brings two factors."): p
                / math.prod(f.emission for f in other.factors),
                tr("That is the first reading's probability."): best.probability,
            },
            tolerance=0.01,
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
