"""Checks for the chapter on alternating decision trees."""

import numpy as np

from classicnlp import corpus
from classicnlp.adtree import ADTree
from classicnlp.adtree.boosting import confidence, impurity
from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.corpus import AttributeData
from classicnlp.report import tr


def _z(branches: list[list[tuple[float, float]]], outside: float) -> float:
    weights = np.array(branches)
    return float(impurity(weights[..., 0], weights[..., 1]).sum() + outside)


def _reweighted(w: list[float], y: list[int], c: list[float], sign: int = -1) -> np.ndarray:
    return np.asarray(np.array(w) * np.exp(sign * np.array(y) * c))


def _normalised(w: np.ndarray) -> np.ndarray:
    return np.asarray(w / w.sum())


def _tested(data: AttributeData) -> list[str]:
    """The attributes that a tree tests, in the order of its rules."""
    return [data.attributes[r.test.attribute].name for r in ADTree(5).fit(data).rules_ if r.test]


def exercises() -> dict[str, Exercise]:
    animals = corpus.load("animals")
    first, *later = _tested(animals)
    replacement = _tested(animals.ignoring(first))[0]
    return {
        "confidence": Exercise(
            confidence,
            {
                tr("The factor ½ is missing."): lambda p, n, e: 2 * confidence(p, n, e),
                tr("W⁺ goes on top: the sign is reversed."): lambda p, n, e: confidence(n, p, e),
                tr("The logarithm is the natural one, math.log."): lambda p, n, e: (
                    confidence(p, n, e) / np.log(10)
                ),
            },
            cases=[(0.25, 0.05, 0.01), (0.0, 1 / 6, 1 / 1152), (0.1, 0.1, 0.5)],
        ),
        "z": Exercise(
            _z,
            {
                tr("Add the weight outside the precondition."): lambda b, outside: _z(b, 0),
                tr("The sum of the square roots counts twice."): lambda b, outside: (
                    _z(b, 0) / 2 + outside
                ),
                tr("The weight outside the precondition counts only once."): lambda b, outside: _z(
                    b, 2 * outside
                ),
            },
            cases=[
                ([[(0.1, 0.1), (0.2, 0.0)], [(0.05, 0.2), (0.1, 0.05)]], 0.2),
                ([[(0.4, 0.1)], [(0.0, 0.2)], [(0.1, 0.1)]], 0.1),
            ],
        ),
        "reweight": Exercise(
            lambda w, y, c: _normalised(_reweighted(w, y, c)),
            {
                tr("Divide the new weights by their sum."): _reweighted,
                tr("The exponent is −y c: it is the mistakes that gain weight."): lambda w, y, c: (
                    _normalised(_reweighted(w, y, c, sign=1))
                ),
            },
            cases=[([0.25] * 4, [1, 1, -1, -1], [0.5, 0.5, 0.5, -1.0])],
        ),
        "ignore": Exercise(
            replacement,
            {
                tr("That is the attribute to ignore. Train again without it."): first,
                tr("The old tree does not tell: the weights change. Train again."): next(
                    name for name in later if name not in (first, replacement)
                ),
            },
        ),
        "errors": Exercise(
            "c",
            {
                tr("No error in training proves little: the tree has seen those examples."): "a",
                tr("More rules fit the same examples better; they bring no new case."): "b",
            },
        ),
    }
