"""Checks for the chapter on features, maximum entropy and the CRF."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

_TITLES = ("M.", "Mme", "Dr")
_Table = list[list[float]]


def _scores(B: _Table, A: _Table) -> Iterator[float]:
    for y in product(range(len(A)), repeat=len(B)):
        yield sum(B[t][j] for t, j in enumerate(y)) + sum(A[i][j] for i, j in pairwise(y))


def _partition(B: _Table, A: _Table, combine: Callable[..., float] = sum) -> float:
    return combine(map(math.exp, _scores(B, A)))


def exercises() -> dict[str, Exercise]:
    words = ["Dupont", "salue", "Mme", "Roux", "et", "le", "Dr", "Blanc", "avec", "M."]
    A = [[0.5, -1.0], [0.0, 2.0]]
    return {
        "sequence": Exercise(
            1.5 + (1.5 + 2) - 1,
            {
                tr("The transition from PER to LOC is missing."): 5,
                tr("capital is not active on the first word."): 6,
                tr("bias has a weight only for O."): 10,
            },
        ),
        # Students' earlier copies ask for this one.
        "score": Exercise(
            2 + (2 + 2) + (1.5 + 2) - 1,
            {
                tr("The transition from PER to LOC is missing."): 9.5,
                tr("The first word is missing: bias gives it a weight for O."): 6.5,
                tr("That is the score of O PER PER."): 9,
            },
        ),
        "feature": Exercise(
            lambda words, i: i > 0 and words[i - 1] in _TITLES,
            {
                tr("At i = 0, words[i - 1] is the last word of the sentence."): (
                    lambda words, i: words[i - 1] in _TITLES
                ),
                tr("Your feature fires on the title; it should fire on the word after it."): (
                    lambda words, i: words[i] in _TITLES
                ),
            },
            cases=[(words, i) for i in range(len(words))],
        ),
        "partition": Exercise(
            _partition,
            {
                tr("Z adds up exp(score), not the scores."): lambda B, A: sum(_scores(B, A)),
                tr("You keep the best sequence, as Viterbi does; Z adds them all up."): (
                    lambda B, A: _partition(B, A, max)
                ),
                tr("The transitions are missing from the scores."): (
                    lambda B, A: _partition(B, [[0.0] * len(A)] * len(A))
                ),
                tr("A[i][j] goes from tag i to tag j: you read it the other way."): (
                    lambda B, A: _partition(B, [list(row) for row in zip(*A, strict=True)])
                ),
            },
            cases=[([[1.0, 0.0]], A), ([[1.0, 0.0], [0.5, 2.0], [-1.0, 0.3]], A)],
        ),
        "ablation": Exercise(
            "b",
            {
                tr("Alone, capital finds many entities: it is far from useless."): "a",
                tr("The model is trained again without it, so no weight is left over."): "c",
            },
        ),
    }
