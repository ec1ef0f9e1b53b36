"""Checks for the chapter on the study of a corpus."""

from collections.abc import Callable, Sequence
from math import comb, log

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr


def _tail(counts: Callable[[int, int], range]) -> Callable[..., float]:
    def probability(f: int, F: int, t: int, T: int) -> float:
        return sum(comb(F, k) * comb(T - F, t - k) for k in counts(f, min(F, t))) / comb(T, t)

    return probability


def _g2(observed: Sequence[float], expected: Sequence[float]) -> float:
    return 2 * sum(o * log(o / e) for o, e in zip(observed, expected, strict=True) if o)


def exercises() -> dict[str, Exercise]:
    return {
        "tail": Exercise(
            _tail(lambda f, most: range(f, most + 1)),
            {
                tr("That is P(X = f) alone. Add the larger counts."): _tail(
                    lambda f, _: range(f, f + 1)
                ),
                tr("The observed count f belongs to the tail too."): _tail(
                    lambda f, most: range(f + 1, most + 1)
                ),
                tr("The largest count is missing: range stops before its end."): _tail(range),
            },
            cases=[(2, 5, 6, 14), (3, 7, 5, 20), (1, 3, 4, 9)],
        ),
        "parts": Exercise(
            "b",
            {
                tr("A score says how surprising a count is, not how many documents give it."): "a",
                tr("The urn already allows for the size of the part."): "c",
            },
        ),
        "g2": Exercise(
            _g2,
            {
                tr("The factor 2 is missing."): lambda o, e: _g2(o, e) / 2,
                tr("G² takes the natural logarithm."): lambda o, e: _g2(o, e) / log(2),
                tr("All four cells count, not only the first."): lambda o, e: _g2(o[:1], e[:1]),
                tr("An empty cell adds 0: skip it, since log(0) does not exist."): lambda o, e: (
                    _g2(o, e) + 0 * log(min(o))
                ),
            },
            cases=[([6, 4, 14, 76], [2, 8, 18, 72]), ([5, 0, 5, 10], [2.5, 2.5, 7.5, 7.5])],
        ),
        "confounding": Exercise(
            "c",
            {
                tr("The period would be the same, but the genre would differ."): "a",
                tr("That compares periods, with Racine mixed in among the others."): "b",
            },
        ),
    }
