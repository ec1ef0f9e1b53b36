"""The CKY algorithm (Manning and Schütze 1999, chapter 11), in logarithms.

A span (i, j) is the words between positions i and j. For each symbol A, its cell holds

    δ(A, i, j) = max over A → B C and i < k < j of  P(A → B C) δ(B, i, k) δ(C, k, j)

and a back-pointer to the winning rule and split k. Unary rules A → B are then tried in the same
cell, until none improves it. A sum in place of the max gives the inside probability.

A tie goes to the leftmost split, with unary rules last, and then to the alphabet.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from classicnlp.syntax.rules import Grammar, Rule, is_terminal

TIE = 1e-9  # Logarithms as close as this differ only by rounding.

Span: TypeAlias = tuple[int, int]
Node: TypeAlias = tuple[str, int, int]  # A symbol over a span.


class Entry(NamedTuple):
    """One way to build a symbol over a span. The rule's first child ends at `split`.

    What was given, a word or its tag, has no rule.
    """

    log_probability: float
    rule: Rule | None
    split: int

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)

    def children(self, i: int, j: int) -> list[Node]:
        """Where the back-pointer leads, from the span (i, j)."""
        spans = (i, self.split), (self.split, j)
        return [
            (B, *span) for B, span in zip(self.rule.rhs if self.rule else (), spans, strict=False)
        ]


Cell: TypeAlias = dict[str, Entry]
Cells: TypeAlias = Mapping[Span, Cell]


def cky(grammar: Grammar, leaves: Sequence[str]) -> dict[Span, Cell]:
    """The chart, from the shortest spans to the longest."""
    chart: dict[Span, Cell] = {}
    for i, j in spans(len(leaves)):
        cell = chart[i, j] = {leaves[i]: Entry(0.0, None, j)} if j == i + 1 else {}
        for k in range(i + 1, j):
            for B, C, rule, log_p in matches(grammar, chart[i, k], chart[k, j]):
                score = log_p + chart[i, k][B].log_probability + chart[k, j][C].log_probability
                keep_best(cell, score, rule, k)
        agenda = list(cell)
        for B in agenda:
            for rule, log_p in grammar.unary.get(B, ()):
                if keep_best(cell, log_p + cell[B].log_probability, rule, j):
                    agenda.append(rule.lhs)
    return chart


def spans(n: int) -> Iterator[Span]:
    return ((i, i + width) for width in range(1, n + 1) for i in range(n - width + 1))


def matches(
    grammar: Grammar, left: Mapping[str, object], right: Mapping[str, object]
) -> Iterator[tuple[str, str, Rule, float]]:
    """The rules A → B C with B in the left cell and C in the right one."""
    for B in left:
        seconds = grammar.binary.get(B, {})
        for C in filter(right.__contains__, seconds):
            for rule, log_p in seconds[C]:
                yield B, C, rule, log_p


def keep_best(cell: Cell, score: float, rule: Rule, split: int) -> bool:
    """Write this in the cell, if it beats what is there."""
    if old := cell.get(rule.lhs):
        gain = score - old.log_probability
        if (
            gain < -TIE
            or old.rule is None
            or (gain <= TIE and (split, rule) >= (old.split, old.rule))
        ):
            return False
    cell[rule.lhs] = Entry(score, rule, split)
    return True


def follow(pointer: Callable[[str, int, int], Entry], node: Node) -> list[Entry]:
    """The entries of the best tree under a node: each before its children, from left to right."""
    entries, pending = [], [node]
    while pending:
        A, i, j = pending.pop()
        entries.append(pointer(A, i, j))
        pending += entries[-1].children(i, j)[::-1]
    return entries


def ways(grammar: Grammar, chart: Cells, A: str, i: int, j: int) -> list[Entry]:
    """Every rule and split that competed for a symbol of the chart, the winner first."""
    best, found = chart[i, j][A], []
    for rule in grammar.of.get(A, ()):
        for k in range(i + 1, j) if len(rule.rhs) == 2 else [j]:
            if (rule, k) != (best.rule, best.split):
                parts = [chart[a, b].get(B) for B, a, b in Entry(0, rule, k).children(i, j)]
                if all(parts):
                    below = sum(part.log_probability for part in parts if part)
                    found.append(Entry(math.log(rule.probability) + below, rule, k))
    return [best, *sorted(found, key=lambda way: (-round(way.log_probability, 9), way.split))]


def inside(grammar: Grammar, leaves: Sequence[str]) -> dict[Span, dict[str, float]]:
    """ln β(A, i, j): the probability that A gives these words, by whichever tree."""
    beta: dict[Span, dict[str, float]] = {}
    chains = grammar.chains or {}
    for i, j in spans(len(leaves)):
        terms = defaultdict(list, {leaves[i]: [0.0]} if j == i + 1 else {})
        if j == i + 1 and is_terminal(leaves[i]):
            terms |= {rule.lhs: [log_p] for rule, log_p in grammar.unary.get(leaves[i], ())}
        for k in range(i + 1, j):
            for B, C, rule, log_p in matches(grammar, beta[i, k], beta[k, j]):
                terms[rule.lhs].append(log_p + beta[i, k][B] + beta[k, j][C])
        chained = defaultdict(list)
        for B, logs in terms.items():
            total = _log_sum(logs)
            for A, p in chains.get(B, {B: 1}).items():
                chained[A].append(math.log(p) + total)
        beta[i, j] = {A: _log_sum(logs) for A, logs in chained.items()}
    return beta


def _log_sum(logs: list[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(x - top) for x in logs))


def dead_end(grammar: Grammar, chart: Cells, n: int) -> tuple[int, set[str]]:
    """How many words, from the left, could start a sentence; and the symbols that could come next.

    This is Earley's prediction, read off the finished chart.
    """
    expected: list[set[str]] = []
    for j in range(n + 1):
        wanted = [] if j else [grammar.start]
        for i in range(j):
            for B in chart[i, j]:
                for C, rules in grammar.binary.get(B, {}).items():
                    if any(rule.lhs in expected[i] for rule, _ in rules):
                        wanted.append(C)
        expected.append(set())
        for A in wanted:
            if A not in expected[j]:
                expected[j].add(A)
                wanted += [rule.rhs[0] for rule in grammar.of.get(A, ())]
        if j == n or expected[j].isdisjoint(chart[j, j + 1]):
            break
    return j, expected[j]
