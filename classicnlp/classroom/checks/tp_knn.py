"""Checks for the lab that builds k-NN, from the distance to cross-validation."""

from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import apart, step
from classicnlp.report import tr


def _distance(a: Any, b: Any, fault: str = "") -> float:
    gaps = np.subtract(a, b)[: 2 if fault == "two" else None]
    return float(np.linalg.norm(gaps, 1 if fault == "manhattan" else 2) ** (1 + (fault == "root")))


def _rescale(examples: Any, points: Any, fault: str = "") -> Any:
    known, axis = points if fault == "own" else examples, None if fault == "global" else 0
    low, high = np.min(known, axis), np.max(known, axis)
    span = np.broadcast_to(high if fault == "max" else high - low, len(points[0])).tolist()
    shifted = np.subtract(points, low).tolist()
    return [
        [x / s if s or fault == "constant" else 0 for x, s in zip(row, span, strict=True)]
        for row in shifted
    ]


def _nearest(examples: Any, point: Any, k: int, fault: str = "") -> list[Any]:
    distances = [_distance(example, point) for example in examples]
    kept = sorted(range(len(examples)), key=distances.__getitem__, reverse=fault == "farthest")[:k]
    if fault == "distances":
        return [distances[i] for i in kept]
    return sorted(kept) if fault == "order" else kept


def _vote(labels: list[str], fault: str = "") -> str:
    tied = [label for label in labels if labels.count(label) == max(map(labels.count, labels))]
    wrong = {"first": labels[0], "alphabet": min(tied), "last": tied[-1]}
    return wrong.get(fault, tied[0])


def _predict(examples: Any, labels: list[str], points: Any, k: int, fault: str = "") -> list[str]:
    known = examples if fault == "raw" else _rescale(examples, examples)
    new = points if fault in ("raw", "half") else _rescale(examples, points, fault)
    k = 1 if fault == "one" else k
    return [_vote([labels[i] for i in _nearest(known, point, k)]) for point in new]


def _folds(size: int, folds: int, fault: str = "") -> list[tuple[list[int], list[int]]]:
    return [
        ([i for i in range(size) if i % folds != p or fault == "leak"], list(range(p, size, folds)))
        for p in range(folds)
    ]


def _cross_validate(examples: Any, labels: Any, k: int, folds: int, fault: str = "") -> float:
    X, y = np.array(examples), np.array(labels)
    wrong = [
        y[test] != _predict(X[train], y[train].tolist(), X[test], k)
        for train, test in _folds(len(X), folds, fault)
    ]
    if fault == "mean":
        return float(np.mean([fold.mean() for fold in wrong]))
    rate = float(np.concatenate(wrong[-1:] if fault == "last" else wrong).mean())
    return 1 - rate if fault == "accuracy" else rate


def _points(random: Random, n: int, scales: Any = (9, 99)) -> list[list[int]]:
    return [[random.randint(1, scale) for scale in scales] for _ in range(n)]


def _untied(examples: Any, points: Any) -> bool:
    """Equal distances would leave the answer to the way of sorting."""
    scaled = _rescale(examples, examples), _rescale(examples, points)
    sets = (examples, points), scaled
    return all(apart(_distance(e, p) for e in known) for known, new in sets for p in new)


def _scaling(random: Random) -> Case:
    scales = random.choice([(9, 99), (9, 1, 99)])
    return _points(random, 3, scales), _points(random, 2, (*scales[:-1], 150))


def _task(random: Random) -> Case:
    while True:
        examples, points = _points(random, 6), _points(random, 3)
        if _untied(examples, points):
            return examples, random.choices("abc", k=6), points, random.randint(1, 4)


def _neighbourhood(random: Random) -> Case:
    examples, _, points, k = _task(random)
    return examples, points[0], k


def _validation(random: Random) -> Case:
    while True:
        X, folds = np.array(_points(random, random.randint(6, 8))), random.randint(2, 3)
        if all(_untied(X[train], X[test]) for train, test in _folds(len(X), folds)):
            return X.tolist(), random.choices("ab", k=len(X)), random.choice([1, 3]), folds


def exercises() -> dict[str, Exercise]:
    own = tr("Take the minimum and the maximum from the examples, not from the new points.")
    return {
        "distance": step(
            _distance,
            lambda random: tuple(_points(random, 2, [9] * random.randint(2, 4))),
            {
                "root": tr("The square root is missing."),
                "manhattan": tr("That is the Manhattan distance: square the differences first."),
                "two": tr("You use only two measures; there may be more."),
            },
        ),
        "normaliser": step(
            _rescale,
            _scaling,
            {
                "own": own,
                "global": tr("Each measure has its own minimum and maximum."),
                "max": tr("Divide by the range, maximum − minimum."),
                "constant": tr("You divide by 0 when a measure is constant: it then becomes 0."),
            },
        ),
        "voisins": step(
            _nearest,
            _neighbourhood,
            {
                "farthest": tr("You keep the farthest examples: sort by increasing distance."),
                "distances": tr("Return the neighbours' positions, not their distances."),
                "order": tr(
                    "Those are the right neighbours; list them from the nearest to the farthest."
                ),
            },
        ),
        "voter": step(
            _vote,
            lambda random: random.choices("abc", k=random.randint(1, 6)),
            {
                "first": tr("Only the nearest example votes in your function; k of them should."),
                "alphabet": tr("A tie goes to the nearest neighbour, not to the alphabet."),
                "last": tr("A tie goes to the nearest neighbour, which is first in the list."),
            },
            cases=[(list(votes),) for votes in ("abba", "baab", "cabba", "cbaab", "bccb")],
        ),
        "predire": step(
            _predict,
            _task,
            {
                "own": own,
                "raw": tr("Rescale the measures before you look for neighbours."),
                "half": tr("You rescale the examples but not the new points."),
                "one": tr("Only the nearest example votes in your function; k of them should."),
            },
        ),
        "valider": step(
            _cross_validate,
            _validation,
            {
                "leak": tr(
                    "The fold being tested is still among the examples: each point finds itself."
                ),
                "accuracy": tr("That is the share of right answers; return the share of errors."),
                "last": tr("Only the last fold counts: add up the errors of all of them."),
                "mean": tr("The folds differ in size: divide all the errors by all the examples."),
            },
        ),
    }
