"""Checks for the chapter on evaluating a system."""

from typing import Any

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.evaluation import kappa
from classicnlp.evaluation.entities import Matches
from classicnlp.report import tr


def _matches(gold: list[Any], found: list[Any], parts: int = 3) -> Matches:
    right = {span[:parts] for span in gold} & {span[:parts] for span in found}
    return Matches(len(right), len(gold), len(found))


def _mean(gold: list[Any], found: list[Any]) -> float:
    matches = _matches(gold, found)
    return (matches.precision + matches.recall) / 2


def exercises() -> dict[str, Exercise]:
    gold = [(0, 2, "PER"), (4, 5, "LOC"), (7, 8, "ORG"), (9, 10, "LOC")]
    judges = kappa(["O"] * 92 + ["PER"] * 8, ["O"] * 88 + ["PER"] * 4 + ["O"] * 4 + ["PER"] * 4)
    return {
        "f": Exercise(
            lambda gold, found: _matches(gold, found).f1,
            {
                tr("That is the plain mean of P and R; F is their harmonic mean."): _mean,
                tr("That is the precision alone: the missed entities must count too."): (
                    lambda gold, found: _matches(gold, found).precision
                ),
                tr("An entity with the right boundaries and the wrong type is wrong."): (
                    lambda gold, found: _matches(gold, found, parts=2).f1
                ),
            },
            cases=[(gold, [(0, 2, "PER"), (4, 5, "ORG"), (7, 9, "ORG")]), (gold, gold[:1])],
        ),
        "kappa": Exercise(
            judges.value,
            {
                tr(
                    "That is the observed agreement: chance has not been taken out."
                ): judges.observed,
                tr("Chance is not one in two here: both judges nearly always answer O."): (
                    2 * judges.observed - 1
                ),
                tr("That is P(A) − P(E): divide it by the room left, 1 − P(E)."): (
                    judges.observed - judges.expected
                ),
            },
            tolerance=0.02,
        ),
        "ceiling": Exercise(
            "tokens",
            {
                tr(
                    "It is the weakest step, but perfect sentences gain only one point."
                ): "sentences",
                tr("Its 91 % includes the gains of the steps before: its own gain is 5."): "tags",
                tr("The last line is always 100 %: its own gain is 9."): "entities",
            },
        ),
    }
