"""Checks for the chapter on nearest neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classicnlp.classify import KNN
from classicnlp.classify.distances import euclidean, manhattan
from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

_POINTS = [[0, 0], [1, 1], [2, 0], [0, 3], [8, 1], [7, 4], [9, 4]]
_LABELS = ["normal"] * 5 + ["spam"] * 2


def _distance(a: Sequence[float], b: Sequence[float]) -> float:
    return float(euclidean([a], [b])[0, 0])


def _vote(points: Any, labels: list[str], new: Any, k: int) -> Any:
    return KNN(k).fit(points, labels).classify(new).label


def _farthest(points: Any, labels: list[str], new: Any, k: int) -> Any:
    far = [labels[i] for i in np.argsort(-euclidean([new], points)[0])[:k]]
    return max(far, key=far.count)


def exercises() -> dict[str, Exercise]:
    return {
        "distance": Exercise(
            _distance,
            {
                tr("The square root is missing."): lambda a, b: _distance(a, b) ** 2,
                tr("That is the Manhattan distance: square the differences first."): lambda a, b: (
                    manhattan([a], [b])[0, 0]
                ),
                tr("You use only two measures; there may be more."): lambda a, b: _distance(
                    a[:2], b[:2]
                ),
            },
            cases=[([7, 1], [9, 4]), ([2, 2], [2, 2]), ([1, 9, 10], [4, 8, 0])],
        ),
        "vote": Exercise(
            _vote,
            {
                tr("Only the nearest example votes in your function; k of them should."): (
                    lambda points, labels, new, _: _vote(points, labels, new, 1)
                ),
                tr("Every example votes in your function; keep the k nearest."): (
                    lambda points, labels, new, _: _vote(points, labels, new, len(points))
                ),
                tr("You keep the farthest examples: sort by increasing distance."): _farthest,
            },
            cases=[
                (_POINTS, _LABELS, new, k)
                for new, k in [([7, 1], 1), ([7, 1], 3), ([1, 0], 3), ([8, 7], 1), ([8, 7], 7)]
            ],
        ),
        "outlier": Exercise(
            "c",
            {
                tr("The arithmetic is right. It is the measures that miss what matters."): "a",
                tr("Try it: with a slightly larger k, spam still wins around D."): "b",
                tr("The machine never reads the text. It sees two numbers."): "d",
            },
        ),
        "choice": Exercise(
            "b",
            {
                tr("With k = 1 each example is its own neighbour, so that 0 proves nothing."): "a",
                tr("With a very large k, the commonest class always wins."): "c",
            },
        ),
    }
