"""Checks for the chapter on syntax."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.syntax import PCFG, is_terminal

Cell = dict[str, float]
Rules = list[tuple[str, str, str, float]]


def combine(
    left: Cell, right: Cell, rules: Rules, keep: Callable[[float, float], float] = max
) -> Cell:
    cell: Cell = {}
    for A, B, C, p in rules:
        if B in left and C in right:
            cell[A] = keep(cell.get(A, 0), p * left[B] * right[C])
    return cell


def _cells(random: Random) -> tuple[Cell, Cell, Rules]:
    left, right = ({A: random.randint(1, 9) / 10 for A in random.sample("ABC", 2)} for _ in "lr")
    sides = random.sample([(A, B, C) for A in "AB" for B in "ABC" for C in "ABC"], 6)
    return left, right, [(*side, random.randint(1, 3) / 10) for side in sides]


def replay(
    n: int, moves: list[str], left_head: Callable[[list[int], int], int] = lambda s, b: b
) -> dict[int, int]:
    stack, b0, heads = [0], 1, {}
    for move in moves:
        if move == "shift":
            stack.append(b0)
            b0 += 1
        else:
            word = stack.pop()
            heads[word] = left_head(stack, b0) if move == "left-arc" else stack[-1]
    return heads


def exercises() -> dict[str, Exercise]:
    best, other = PCFG.example().parse("la petite brise la glace").readings(2)
    words = math.prod(rule.probability for rule in other.rules if is_terminal(rule.rhs[0]))
    S, L, R = "shift", "left-arc", "right-arc"
    walks: list[Any] = [(2, [S, L, S, R]), (3, [S, L, S, S, R, R]), (4, [S, S, L, L, S, S, R, R])]
    return {
        "tree": Exercise(
            other.probability,
            {
                tr("That is the other tree's probability."): best.probability,
                tr("The words are missing: each one brings a rule."): other.probability / words,
                tr("The rules of the phrases are missing: each node brings a factor."): words,
            },
            tolerance=0.01,
        ),
        "combine": Exercise(
            combine,
            {
                tr("You added the rivals. CKY keeps only the best one."): partial(
                    combine, keep=lambda a, b: a + b
                ),
                tr("A later rule overwrites a better one. Compare before you write."): partial(
                    combine, keep=lambda a, b: b
                ),
                tr("You forgot the probability of the rule."): lambda left, right, rules: combine(
                    left, right, [(A, B, C, 1) for A, B, C, _ in rules]
                ),
                tr(
                    "B must be in the left cell, and C in the right one."
                ): lambda left, right, rules: combine(right, left, rules),
            },
            draw=_cells,
        ),
        "attachment": Exercise(
            "b",
            {
                tr("Write the rules of both trees: do the words' rules differ?"): "a",
                tr("Both trees use that rule once, so it multiplies both alike."): "c",
            },
        ),
        "replay": Exercise(
            replay,
            {
                tr(
                    "left-arc takes its head from the buffer, and right-arc from the stack."
                ): partial(replay, left_head=lambda stack, _: stack[-1]),
                tr(
                    "The dictionary goes from each word to its head, not the reverse."
                ): lambda n, moves: {head: word for word, head in replay(n, moves).items()},
            },
            cases=walks,
        ),
        "las": Exercise(
            2 / 5,
            {
                tr("That is the UAS, which ignores the relations."): 3 / 5,
                tr("LAS asks for the right head too: a right relation alone earns nothing."): 4 / 5,
            },
        ),
    }
