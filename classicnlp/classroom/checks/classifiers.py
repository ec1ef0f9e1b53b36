"""Checks for the chapter on naive Bayes, maximum entropy and the SVM."""

import math
from collections.abc import Mapping

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

_P = {"lot": 0.25, "gratuit": 0.3, "soir": 0.05}


def _log_joint(words: list[str], prior: float, P: Mapping[str, float]) -> float:
    return math.log(prior) + sum(math.log(P[word]) for word in words if word in P)


def _gradient(x: list[float], y: list[int], p: list[float]) -> float:
    return sum((p_n - y_n) * x_n for x_n, y_n, p_n in zip(x, y, p, strict=True))


def exercises() -> dict[str, Exercise]:
    return {
        "smoothing": Exercise(
            lambda word, words, V: (words.count(word) + 1) / (len(words) + V),
            {
                tr("Without smoothing, an unseen word gets probability 0."): (
                    lambda word, words, _: words.count(word) / len(words)
                ),
                tr("Each of the V words gains 1, so the denominator gains V."): (
                    lambda word, words, _: (words.count(word) + 1) / (len(words) + 1)
                ),
                tr("You add 1 above, but nothing below: the total would exceed 1."): (
                    lambda word, words, _: (words.count(word) + 1) / len(words)
                ),
            },
            cases=[("lot", ["lot", "gratuit", "lot"], 5), ("soir", ["lot", "gratuit"], 7)],
        ),
        "score": Exercise(
            _log_joint,
            {
                tr("The class's own probability is missing."): lambda words, _, P: _log_joint(
                    words, 1, P
                ),
                tr("A repeated word counts each time."): lambda words, prior, P: _log_joint(
                    list(set(words)), prior, P
                ),
                tr("That is the product: give the sum of the logarithms."): lambda *given: math.exp(
                    _log_joint(*given)
                ),
            },
            cases=[(["lot", "lot", "soir"], 0.4, _P), (["gratuit", "zèbre"], 0.5, _P)],
        ),
        "gradient": Exercise(
            _gradient,
            {
                tr("The sign is reversed: it is expected less observed."): lambda *given: (
                    -_gradient(*given)
                ),
                tr("Multiply each gap by the word's value in that message."): (
                    lambda x, y, p: _gradient([1] * len(x), y, p)
                ),
            },
            cases=[([2, 0, 1], [1, 0, 0], [0.5, 0.5, 0.25]), ([0, 3], [1, 0], [0.9, 0.2])],
        ),
        "rare": Exercise(
            "c",
            {
                tr("Always answering normal already gets 99%, and stops no spam."): "a",
                tr("A filter that stops every spam and a few normal messages also gets 99%."): "b",
            },
        ),
    }
