"""Checks for the chapter on Model 1."""

from collections.abc import Callable

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

Table = dict[tuple[str, str], float]
Pairs = list[tuple[list[str], list[str]]]

_PAIRS: Pairs = [(["la", "maison"], ["the", "house"]), (["la", "fleur"], ["the", "flower"])]
_T: Table = {
    ("la", "the"): 0.6,
    ("maison", "the"): 0.3,
    ("fleur", "the"): 0.1,
    ("la", "house"): 0.2,
    ("maison", "house"): 0.8,
    ("la", "flower"): 0.3,
    ("fleur", "flower"): 0.7,
}


def _e_step(
    total: Callable[[Table, str, str, list[str], list[str]], float], adds: bool = True
) -> Callable[[Pairs, Table], Table]:
    def counts(pairs: Pairs, t: Table) -> Table:
        c: Table = {}
        for source, target in pairs:
            for f in source:
                for e in target:
                    c[f, e] = adds * c.get((f, e), 0) + t[f, e] / total(t, f, e, source, target)
        return c

    return counts


def _over_english(t: Table, f: str, e: str, source: list[str], target: list[str]) -> float:
    return sum(t[f, other] for other in target)


def _normalized(c: Table, side: int) -> Table:
    return {k: c[k] / sum(c[other] for other in c if other[side] == k[side]) for k in c}


def exercises() -> dict[str, Exercise]:
    return {
        "partage": Exercise(
            2 / 3,
            {
                tr("That is t(maison | house): divide it by the sum of its row."): 0.5,
                tr("That is the share of “the”; “house” gets the rest."): 1 / 3,
            },
            tolerance=0.02,
        ),
        "etape_e": Exercise(
            _e_step(_over_english),
            {
                tr("Divide by the sum over the English words, so that f counts for 1 in all."): (
                    _e_step(lambda *_: 1)
                ),
                tr("The sum runs over the English words of the pair, not the French ones."): (
                    _e_step(lambda t, f, e, source, target: sum(t[other, e] for other in source))
                ),
                tr("Add to the count: the same two words may meet in several pairs."): (
                    _e_step(_over_english, adds=False)
                ),
            },
            cases=[(_PAIRS, _T)],
        ),
        "etape_m": Exercise(
            lambda c: _normalized(c, 1),
            {
                tr("That is t(e | f): divide by the total of e, not of f."): (
                    lambda c: _normalized(c, 0)
                ),
                tr("Each English word has its own total."): (
                    lambda c: {key: count / sum(c.values()) for key, count in c.items()}
                ),
            },
            cases=[({key: (1 + len(key[1])) * p for key, p in _T.items()},)],
        ),
        "interpreter": Exercise(
            "b",
            {
                tr("More iterations change nothing: the two words are always seen together."): "a",
                tr("Model 1 never looks at positions, so word order cannot help it."): "c",
            },
        ),
    }
