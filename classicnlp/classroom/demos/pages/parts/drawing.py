"""The drawing half of the neighbours demo: a shape, its grid, and the three nearest drawings."""

import math
from typing import Any

from classicnlp.classify import KNN, NeighbourDecision, to_grid
from classicnlp.classroom.demos.base import Data
from classicnlp.corpus import load
from classicnlp.errors import InputError
from classicnlp.report import fixed, number, tr

MAX_POINTS = 1_500

# Strokes on a pad that runs from 0 to 100.
CIRCLE = [
    [[round(50 + 34 * math.cos(t / 4), 1), round(48 + 30 * math.sin(t / 4), 1)] for t in range(26)]
]
SMALL_CROSS = [[[8, 10], [30, 32]], [[31, 9], [9, 31]]]
TRIANGLE = [[[50, 14], [86, 82], [14, 82], [50, 14]]]


def drawing_model() -> KNN:
    return KNN(3).fit(*load("drawings"))


def drawing_view(model: KNN, strokes: Any) -> Data:
    if not isinstance(strokes, list) or not all(isinstance(stroke, list) for stroke in strokes):
        raise InputError(
            tr("A drawing is a list of strokes, and a stroke a list of (x, y) points.")
        )
    if sum(map(len, strokes)) > MAX_POINTS:
        raise InputError(tr("This drawing is too long. Erase it, and draw a simpler shape."))
    if not any(strokes):
        return {"grid": [], "nearest": [], "answer": "—", "votes": ""}
    grid = to_grid(strokes)
    decision = model.classify(grid)
    nearest = [
        {
            "label": str(neighbour.label),
            "grid": model.examples_[neighbour.position].astype(int).tolist(),
            "distance": f"√{round(neighbour.distance**2)} = {fixed(neighbour.distance, 1)}",
        }
        for neighbour in decision.neighbours
    ]
    answer = str(decision.label)
    return {"grid": grid.tolist(), "nearest": nearest, "answer": answer, "votes": votes(decision)}


def votes(decision: NeighbourDecision) -> str:
    """The count, winner first."""
    ranked = sorted(decision.votes.items(), key=lambda item: -item[1])
    return tr("Vote: {votes}.", votes=", ".join(f"{label} {number(n)}" for label, n in ranked))
