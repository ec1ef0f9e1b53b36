"""Checks for the chapter on n-grams."""

import math
from collections import Counter
from itertools import pairwise

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr


def _bigrams(sentences: list[list[str]]) -> Counter[tuple[str, str]]:
    return Counter(pair for words in sentences for pair in pairwise(["<s>", *words, "</s>"]))


def _perplexity(factors: list[float]) -> float:
    return float(math.prod(factors) ** (-1 / len(factors)))


def exercises() -> dict[str, Exercise]:
    return {
        "phrase": Exercise(
            1 / 3 * 1 * 1 / 2 * 1,
            {
                tr("The first factor is missing: P(un | <s>)."): 1 * 1 / 2 * 1,
                tr("The factors are multiplied, not added."): 1 / 3 + 1 + 1 / 2 + 1,
                tr("The sentence was never seen, but each of its bigrams was."): 0,
            },
            tolerance=0.025,
        ),
        "compter": Exercise(
            _bigrams,
            {
                tr("Put <s> before each sentence and </s> after it."): lambda sentences: Counter(
                    pair for words in sentences for pair in pairwise(words)
                ),
                tr("A bigram seen twice must count twice."): lambda sentences: dict.fromkeys(
                    _bigrams(sentences), 1
                ),
            },
            cases=[([["le", "chat"], ["le", "chien"]],), ([["très", "très", "très", "bien"]],)],
        ),
        "lisser": Exercise(
            lambda pair, history, k, size: (pair + k) / (history + k * size),
            {
                tr("Each of the V words gains k, so the denominator gains k × V."): (
                    lambda pair, history, k, size: (pair + k) / (history + k)
                ),
                tr("The denominator gains k × V, not V."): (
                    lambda pair, history, k, size: (pair + k) / (history + size)
                ),
            },
            cases=[(1, 3, 1, 9), (0, 2, 0.5, 9), (4, 10, 0.1, 50)],
        ),
        "perplexite": Exercise(
            _perplexity,
            {
                tr("That is the geometric mean; perplexity is its inverse."): (
                    lambda factors: 1 / _perplexity(factors)
                ),
                tr("Take the N-th root, so that the sentence's length does not count."): (
                    lambda factors: 1 / math.prod(factors)
                ),
            },
            cases=[([0.5, 0.5, 0.5],), ([0.1, 0.4],)],
        ),
        "interpreter": Exercise(
            "c",
            {
                tr(
                    "On its own training text a model only has to remember. Judge on new text."
                ): "a",
                tr("The formula is right: a single factor of 0 makes perplexity infinite."): "b",
            },
        ),
    }
