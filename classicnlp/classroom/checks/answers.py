"""Checks for the chapter on the chain and its answers."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import softmax

from classicnlp.answers import word_f1
from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr


def _subtree(heads: list[int], word: int, depth: int = 99) -> list[int]:
    below = [i for i, head in enumerate(heads, 1) if head == word] if depth else []
    return sorted([word, *(j for i in below for j in _subtree(heads, i, depth - 1))])


def _scores(
    candidates: list[Mapping[str, float]], w: Mapping[str, float], values: bool = True
) -> Any:
    return np.array(
        [sum(w.get(k, 0) * (x if values else 1) for k, x in c.items()) for c in candidates]
    )


def _common(a: list[str], b: list[str]) -> int:
    return (Counter(a) & Counter(b)).total()


def exercises() -> dict[str, Exercise]:
    heads = [2, 5, 4, 2, 0, 7, 5]
    weights = {"lieu": 2.0, "proche": 1.5, "répète": -3.0}
    candidates = [
        {"lieu": 1, "proche": 0.8},
        {"proche": 0.4, "nombre": 1},
        {"lieu": 1, "répète": 1},
    ]
    return {
        "subtree": Exercise(
            _subtree,
            {
                tr("The dependents of the dependents belong to the phrase too."): (
                    lambda heads, word: _subtree(heads, word, depth=1)
                ),
                tr("The word itself belongs to its phrase."): (
                    lambda heads, word: [i for i in _subtree(heads, word) if i != word]
                ),
            },
            cases=[(heads, 2), (heads, 5), (heads, 6), ([0, 1, 2, 3], 1)],
        ),
        "probabilities": Exercise(
            lambda candidates, w: softmax(_scores(candidates, w)),
            {
                tr(
                    "Those are the scores: take their exponentials, and divide by the sum."
                ): _scores,
                tr("Divide by the sum over the candidates, so that they add up to 1."): (
                    lambda candidates, w: np.exp(_scores(candidates, w))
                ),
                tr("Each weight is multiplied by its clue's value, which is not always 1."): (
                    lambda candidates, w: softmax(_scores(candidates, w, values=False))
                ),
            },
            cases=[(candidates, weights), (candidates[1:], weights)],
        ),
        "f1": Exercise(
            lambda a, b: word_f1(" ".join(a), " ".join(b)),
            {
                tr("That is the recall alone: quoting the whole paragraph would score 1."): (
                    lambda a, b: _common(a, b) / len(b)
                ),
                tr("An expected word can be matched only once, however often it is repeated."): (
                    lambda a, b: 2 * sum(word in b for word in a) / (len(a) + len(b))
                ),
            },
            cases=[
                (["port", "nantes"], ["nantes"]),
                (["paris"], ["nantes"]),
                (["rue", "pasteur", "rue", "curie"], ["rue", "curie"]),
            ],
        ),
        "ceiling": Exercise(
            "recherche",
            {
                tr("Perfect candidates add only 2 points to perfect retrieval."): "candidats",
                tr(
                    "The last line is always 100: ranking's own gain is 100 − 72 = 28."
                ): "classement",
            },
        ),
    }
