"""Checks for the chapter on the noisy channel."""

import math
from collections.abc import Callable
from random import Random

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import step
from classicnlp.report import tr

Table = dict[tuple[str, str], float]

_T: Table = {("le", "the"): 0.5, ("chat", "cat"): 0.8, ("chat", "the"): 0.1, ("le", "cat"): 0.05}
_CANDIDATES = {"a": (0.5, 0.01), "b": (0.2, 0.1), "c": (0.01, 0.9), "d": (0.05, 0.5)}


def _model1(gather: Callable[[list[float]], float]) -> Callable[..., float]:
    return lambda f, e, t: math.prod(gather([t.get((x, y), 0) for y in e]) for x in f)


def _choose(score: Callable[[float, float, float], float]) -> Callable[..., str]:
    return lambda found, weight: max(found, key=lambda e: score(found[e][0], found[e][1], weight))


def _prune(stack: list[tuple[str, str, float, float]], width: int, fault: str = "") -> list[str]:
    best: dict[object, str] = {}
    for covered, text, _, _ in sorted(stack, key=lambda h: -h[2] - h[3] * (fault != "future")):
        last = text.split()[-1]
        best.setdefault({"all": text, "covered": covered}.get(fault, (covered, last)), text)
    return list(best.values())[:width]


def _stack(random: Random) -> Case:
    """Scores are distinct tenths, and one future has a twentieth, so no two hypotheses tie."""
    futures = {"●●○": -random.randint(2, 9) - 0.05, "●○●": -float(random.randint(2, 9))}
    pairs = [f"{first} {last}" for first in ("the", "a", "one") for last in ("cat", "black")]
    scores, covers = random.sample(range(10, 90), 4), random.choices(list(futures), k=4)
    found = zip(covers, random.sample(pairs, 4), scores, strict=True)
    return [(c, text, -score / 10, futures[c]) for c, text, score in found], random.randint(2, 3)


def exercises() -> dict[str, Exercise]:
    return {
        "modele1": Exercise(
            _model1(lambda row: sum(row) / len(row)),
            {
                tr("Divide each sum by l, the number of English words."): _model1(sum),
                tr("Model 1 adds up all the links of a word; it does not keep only the best."): (
                    _model1(lambda row: max(row) / len(row))
                ),
            },
            cases=[(["le", "chat"], ["the", "cat"], _T), (["chat"], ["the", "black", "cat"], _T)],
        ),
        "choisir": Exercise(
            _choose(lambda p_e, p_f, weight: float(p_e**weight * p_f)),
            {
                tr("The weight is an exponent of P(e); as a factor it changes no ranking."): (
                    _choose(lambda p_e, p_f, weight: p_e * p_f)
                ),
                tr("The two probabilities are multiplied, not added."): (
                    _choose(lambda p_e, p_f, weight: float(p_e**weight + p_f))
                ),
            },
            cases=[(_CANDIDATES, weight) for weight in (1, 0.1, 1.5, 3)],
        ),
        "elaguer": step(
            _prune,
            _stack,
            {
                "all": tr(
                    "Recombine first: of the hypotheses with the same future, keep only the best."
                ),
                "covered": tr(
                    "The last word is part of the future too: the language model depends on it."
                ),
                "future": tr(
                    "Rank by the score plus the score to come, or easy starts always win."
                ),
            },
        ),
        "interpreter": Exercise(
            "a",
            {
                tr("The search is not at fault: the right translation scores lower."): "b",
                tr("Both names are known, and both are translated."): "c",
            },
        ),
        "segments": Exercise(
            8,
            {
                tr("Count the pairs of several words too, up to the whole sentence."): 4,
                tr("A link may not leave the pair: “le chat” would need “black” too."): 10,
            },
        ),
    }
