"""Rules, and a grammar in the form that CKY needs: one or two symbols on the right.

A word is a symbol in double quotes. A longer rule is cut with helper symbols, which start with `@`
and are taken out of the trees again. Their rules have probability 1, so no tree's changes:

    GN → DÉT ADJ NOM [0.2]     becomes     GN → DÉT @ADJ·NOM [0.2]     @ADJ·NOM → ADJ NOM [1]
"""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

HELPER = "@"
# The words that a counted grammar has not seen: any, with a capital, with a digit.
UNKNOWN = ANY, CAPITAL, DIGIT = '"<?>"', '"<?A>"', '"<?9>"'


class Rule(NamedTuple):
    """P(lhs → rhs | lhs) = probability."""

    lhs: str
    rhs: tuple[str, ...]
    probability: float

    def __str__(self) -> str:
        return f"{self.lhs} → {' '.join(self.rhs)}"


def terminal(word: str) -> str:
    return f'"{word}"'


def unknown(word: str) -> str:
    return DIGIT if any(map(str.isdigit, word)) else CAPITAL if word[:1].isupper() else ANY


def is_terminal(symbol: str) -> bool:
    return len(symbol) > 2 and symbol[0] == symbol[-1] == '"'


def binarised(rule: Rule) -> Iterator[Rule]:
    lhs, rhs, probability = rule
    while len(rhs) > 2:
        rest = HELPER + "·".join(rhs[1:])
        yield Rule(lhs, (rhs[0], rest), probability)
        lhs, rhs, probability = rest, rhs[1:], 1.0
    yield Rule(lhs, rhs, probability)


class Grammar:
    """Binarised rules, found by what they rewrite to: `binary[B][C]`, `unary[B]`, with their logs.

    If the grammar is `annotated`, `GN^P` is a `GN` in the trees.
    """

    def __init__(self, rules: Iterable[Rule], start: str, annotated: bool = False) -> None:
        self.start, self.annotated = start, annotated
        self.rules = sorted(
            {part for rule in rules if rule.probability for part in binarised(rule)}
        )
        self.symbols = {symbol for lhs, rhs, _ in self.rules for symbol in (lhs, *rhs)}
        self.of: dict[str, list[Rule]] = {}
        self.unary: dict[str, list[tuple[Rule, float]]] = {}
        self.binary: dict[str, dict[str, list[tuple[Rule, float]]]] = {}
        for rule in self.rules:
            self.of.setdefault(rule.lhs, []).append(rule)
            table = self.unary if len(rule.rhs) == 1 else self.binary.setdefault(rule.rhs[0], {})
            table.setdefault(rule.rhs[-1], []).append((rule, math.log(rule.probability)))

    @property
    def root(self) -> str:
        """The usual label at the top. A treebank with several has a helper as its start symbol."""
        if not self.start.startswith(HELPER):
            return self.start
        return max(self.of[self.start], key=lambda rule: rule.probability).rhs[0]

    def label(self, symbol: str) -> str:
        return symbol.partition("^")[0] if self.annotated else symbol

    @cached_property
    def chains(self) -> dict[str, dict[str, float]] | None:
        """`chains[B][A]` = P(A ⇒ B by any number of unary rules); None if that has no finite sum.

        With U[A, B] = P(A → B), it is I + U + U² + … = (I − U)⁻¹.
        """
        rules = [r for r in self.rules if len(r.rhs) == 1 and not is_terminal(r.rhs[0])]
        names = sorted({symbol for lhs, rhs, _ in rules for symbol in (lhs, *rhs)})
        number, U = {name: k for k, name in enumerate(names)}, np.zeros((len(names), len(names)))
        for A, (B,), probability in rules:
            U[number[A], number[B]] = probability
        total = np.eye(len(names))
        for _ in range(40):  # (I + U)(I + U²)(I + U⁴)…, in which a zero stays exactly zero.
            total, U = total + total @ U, U @ U
            if total.max(initial=0) > 1e9:
                return None
            if not U.any():
                break
        return {
            B: {names[a]: total[a, b] for a in np.flatnonzero(total[:, b])}
            for B, b in number.items()
        }
