"""Checks for the chapter on relevance feedback and query expansion."""

import numpy as np
from scipy import sparse

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.retrieval import ASSOCIATION_MEASURES
from classicnlp.retrieval.feedback import move_query

Rows = list[list[float]]


def _moved(
    q: list[float], good: Rows, bad: Rows, beta: float = 0.75, gamma: float = 0.15
) -> np.ndarray:
    return move_query(np.array(q), sparse.csr_array(good), sparse.csr_array(bad), 1, beta, gamma)


def exercises() -> dict[str, Exercise]:
    return {
        "rocchio": Exercise(
            lambda q, good, bad: _moved(q, good, bad).clip(0),
            {
                tr("A centroid is a mean: divide by the number of documents."): (
                    lambda q, good, bad: _moved(
                        q, good, bad, 0.75 * len(good), 0.15 * len(bad)
                    ).clip(0)
                ),
                tr("Negative weights must become 0."): _moved,
                tr("The nonrelevant centroid is subtracted, not added."): (
                    lambda q, good, bad: _moved(q, good, bad, gamma=-0.15)
                ),
            },
            cases=[
                ([1, 0, 0], [[1, 1, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 1], [0, 0, 1]]),
                ([0, 2], [[4, 0]], [[0, 2]]),
            ],
        ),
        "naive": Exercise(
            "a",
            {
                tr(
                    "Both protocols use the same judgments; only the documents measured differ."
                ): "b",
                tr("The query moves in the same way under both protocols."): "c",
            },
            praise=tr("Ranking again what the user has just marked teaches them nothing."),
        ),
        "simpson": Exercise(
            lambda a, b: ASSOCIATION_MEASURES["simpson"](len(a & b), len(a), len(b)),
            {
                tr("That is the cosine: divide by the smaller of the two sets."): (
                    lambda a, b: ASSOCIATION_MEASURES["cosine"](len(a & b), len(a), len(b))
                ),
                tr("That is Jaccard's index: divide by the smaller set, not by the union."): (
                    lambda a, b: len(a & b) / len(a | b)
                ),
            },
            cases=[({1, 2}, {1, 2, 3, 4}), ({1, 2, 3, 4, 5}, {4, 5, 6}), ({1}, {2})],
        ),
    }
