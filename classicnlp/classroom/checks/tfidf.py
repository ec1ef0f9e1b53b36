"""Checks for the chapter on the bag of words and TF-IDF."""

import math
from collections import Counter

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.vectors import Similarity, TfIdf

Texts = list[list[str]]

_TEXTS = [["le", "chat", "voit", "le", "chat"], ["le", "chien", "dort"], ["le", "chien", "voit"]]


def _weights(document: list[str], texts: Texts, base: float = math.e) -> dict[str, float]:
    model = TfIdf(base=base).fit(texts)
    weights = model.transform([document]).toarray()[0]
    return {word: weights[model.column(word)] for word in document}


def _by_occurrences(document: list[str], texts: Texts) -> dict[str, float]:
    total = Counter(word for text in texts for word in text)
    return {w: n * math.log(len(texts) / total[w]) for w, n in Counter(document).items()}


def _similarity(a: list[float], b: list[float]) -> Similarity:
    return Similarity(("a", "b"), ("",) * len(a), np.array(a), np.array(b))


def exercises() -> dict[str, Exercise]:
    return {
        "weights": Exercise(
            _weights,
            {
                tr(
                    "df counts the documents that hold the word, not its occurrences."
                ): _by_occurrences,
                tr("Multiply the idf by the word's count in the document."): (
                    lambda document, texts: _weights(list(set(document)), texts)
                ),
                tr("Use the natural logarithm, math.log."): lambda d, texts: _weights(d, texts, 10),
            },
            cases=[(text, _TEXTS) for text in _TEXTS],
        ),
        "cosine": Exercise(
            lambda a, b: _similarity(a, b).value,
            {
                tr("That is the dot product: divide it by the two lengths."): (
                    lambda a, b: _similarity(a, b).dot
                ),
                tr("A length is the square root of the sum of the squares."): (
                    lambda a, b: _similarity(a, b).value / math.prod(_similarity(a, b).lengths)
                ),
            },
            cases=[([1, 2, 0], [2, 1, 2]), ([3, 4], [6, 8]), ([1, 0], [0, 5])],
        ),
        "doubled": Exercise(
            "b",
            {
                tr("The dot product doubles, but so does the length that divides it."): "a",
                tr("The length doubles, but so does the dot product that it divides."): "c",
            },
            praise=tr("The cosine sees only directions, whatever the length of the text."),
        ),
    }
