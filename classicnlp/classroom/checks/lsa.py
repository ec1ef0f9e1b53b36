"""Checks for the chapter on latent semantic analysis."""

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

_U = [[0.8, 0.0], [0.6, 0.0], [0.0, 1.0]]


def exercises() -> dict[str, Exercise]:
    return {
        "share": Exercise(
            lambda s, k: np.square(s[:k]).sum() / np.square(s).sum(),
            {
                tr("Square the singular values before adding them."): lambda s, k: (
                    sum(s[:k]) / sum(s)
                ),
                tr("Add up the first k axes, not the k-th alone."): (
                    lambda s, k: s[k - 1] ** 2 / np.square(s).sum()
                ),
            },
            cases=[([4, 2, 1], 1), ([4, 2, 1], 2), ([3, 3], 2)],
        ),
        "fold_in": Exercise(
            lambda q, U: np.dot(q, U),
            {
                tr("Multiply each word's row by its count in the text."): (
                    lambda q, U: np.dot(np.sign(q), U)
                ),
                tr("Add the words' rows; do not take their mean."): lambda q, U: (
                    np.dot(q, U) / sum(q)
                ),
            },
            cases=[([1, 0, 0], _U), ([2, 1, 3], _U), ([1, 2], [[0.6, 0.8], [0.8, -0.6]])],
        ),
        "neighbours": Exercise(
            "c",
            {
                tr("Look at the counts: no document holds both words."): "a",
                tr("LSA has no dictionary: it sees only the counts."): "b",
            },
            praise=tr(
                "Words that keep the same company get close, whether or not they are synonyms."
            ),
        ),
    }
