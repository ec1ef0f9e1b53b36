"""Checks for the chapter on words and corpora."""

from collections import Counter

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.text import tokenize

_SENTENCE = "Viendra-t-elle à l’école, peut-être ?"


def exercises() -> dict[str, Exercise]:
    tokens = tokenize(_SENTENCE)
    return {
        "tokens": Exercise(
            len(tokens),
            {
                tr("You cut at the spaces only: pronouns and articles come off too."): len(
                    _SENTENCE.split()
                ),
                tr("Punctuation marks are tokens too."): sum(t not in ",?" for t in tokens),
                tr("You cut too much: peut-être and -t-elle are one token each."): len(tokens) + 1,
            },
        ),
        "count": Exercise(
            lambda words: dict(Counter(words)),
            {
                tr("Every count is 1: add to a word's count when it comes again."): lambda words: (
                    dict.fromkeys(words, 1)
                ),
                tr("Every count is 1 too low: the first occurrence counts too."): lambda words: {
                    w: n - 1 for w, n in Counter[str](words).items()
                },
            },
            cases=[(["la", "petite", "brise", "la", "glace"],), (["a", "b", "a", "a"],), ([],)],
        ),
        "zipf": Exercise(
            10 * 1200 / 400,
            {
                tr("1,200 is not the constant: the constant is rank × count."): 1200 / 400,
                tr("The count falls as the rank rises: divide by the rank."): 1200 * 400 / 10,
            },
        ),
        "growth": Exercise(
            "c",
            {
                tr("A large corpus still has many words seen once, so many more are unseen."): "a",
                tr("Most of the added text repeats words that were already known."): "b",
            },
        ),
    }
