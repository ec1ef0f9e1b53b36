"""Checks for the lab that builds a tagger, from counts to Viterbi. Tables hold logarithms."""

import math
from collections import Counter
from itertools import pairwise, product
from random import Random
from typing import Any

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import END, START, apart, step, without_zeros
from classicnlp.report import tr

Table = dict[tuple[str, str], float]
Column = dict[str, float]

_TAGS, _WORDS = ["N", "V", "D"], ["la", "porte"]
_MOST_READS = 20_000


class _Rationed(Table):
    """A table that stops a function which tries every reading, before it hangs the notebook."""

    reads = 0

    def __getitem__(self, key: tuple[str, str]) -> float:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise TimeoutError
        return super().__getitem__(key)


def _count(sentences: list[list[tuple[str, str]]], fault: str = "") -> Any:
    rows = [[START, *(tag for _, tag in sentence), END] for sentence in sentences]
    rows = [row[fault == "start" : -1 if fault == "end" else None] for row in rows]
    transitions = Counter(pair for row in rows for pair in pairwise(row))
    emissions = Counter(p if fault == "swap" else p[::-1] for s in sentences for p in s)
    if fault == "once":
        return dict.fromkeys(transitions, 1), dict.fromkeys(emissions, 1)
    return transitions, emissions


def _estimate(counts: Table, outcomes: list[str], k: float, fault: str = "") -> Table:
    table = {}
    for a, b in counts if fault == "seen" else product({a for a, _ in counts}, outcomes):
        total = sum(n for (other, _), n in counts.items() if other == a or fault == "total")
        p = (counts.get((a, b), 0) + k) / (total + k * len(outcomes) * (fault != "sum"))
        table[a, b] = p if fault == "log" else math.log(p)
    return table


def _score(words: list[str], tags: list[str], A: Table, B: Table, fault: str = "") -> float:
    path = [START, *tags, END][fault == "start" : -1 if fault == "end" else None]
    terms = [A[pair] for pair in pairwise(path)]
    terms += [B[pair] for pair in zip(tags, words, strict=True) if fault != "emission"]
    return math.prod(terms) if fault == "product" else sum(terms)


def _column(delta: Column, word: str, A: Table, B: Table, fault: str = "") -> Any:
    column, arrows = {}, {}
    for j in delta:
        arrivals = {i: delta[i] + A[(j, i) if fault == "reversed" else (i, j)] for i in delta}
        compared = delta if fault == "greedy" else arrivals
        arrows[j] = (min if fault == "min" else max)(compared, key=compared.__getitem__)
        column[j] = arrivals[arrows[j]] + B[j, word] * (fault != "emission")
    return column, arrows


def _walk_back(arrows: list[dict[str, str]], last: str, fault: str = "") -> list[str]:
    path = [last]
    for column in arrows if fault == "forward" else reversed(arrows):
        path.append(column[last if fault == "stuck" else path[-1]])
    return path if fault == "order" else path[fault == "last" :][::-1]


def _trellis(words: list[str], tags: list[str], A: Table, B: Table, fault: str = "") -> Any:
    columns, arrows = [{j: A[START, j] * (fault != "start") + B[j, words[0]] for j in tags}], []
    for word in words[1:]:
        column, back = _column(columns[-1], word, A, B)
        columns.append(column)
        arrows.append(back)
    return columns, arrows


def _viterbi(words: list[str], tags: list[str], A: Table, B: Table, fault: str = "") -> list[str]:
    if fault == "all":
        readings = map(list, product(tags, repeat=len(words)))
        return max(readings, key=lambda reading: _score(words, reading, A, B))
    columns, arrows = _trellis(words, tags, A, B, fault)
    if fault == "columns":
        return [max(column, key=column.get) for column in columns]
    last = max(tags, key=lambda j: columns[-1][j] + A[j, END] * (fault != "end"))
    return _walk_back(arrows, last)


def _tagged(random: Random) -> Any:
    pairs = list(product(_WORDS, _TAGS))
    return [random.choices(pairs, k=random.randint(1, 4)) for _ in range(random.randint(1, 3))]


def _counts(random: Random) -> Case:
    pairs = random.sample(list(product(_TAGS[:2], _WORDS)), random.randint(2, 3))
    outcomes = [*_WORDS, "ferme"][: random.randint(2, 3)]
    return {pair: random.randint(1, 9) for pair in pairs}, outcomes, random.choice([0.1, 0.5, 1])


def _sentence(random: Random, length: int = 0) -> Case:
    """Words, tags and tables, with no tie anywhere in the trellis."""
    while True:
        tags = _TAGS[: 3 if length else random.randint(2, 3)]
        words = random.choices(_WORDS, k=length or random.randint(1, 4))
        A, B = (
            {pair: -random.randint(10, 400) / 100 for pair in pairs}
            for pairs in (product([START, *tags], [*tags, END]), product(tags, _WORDS))
        )
        columns, _ = _trellis(words, tags, A, B)
        if all(apart(c[i] + A[i, j] for i in tags) for c in columns for j in [*tags, END]):
            return words, tags, _Rationed(A), B


def _reading(random: Random) -> Case:
    words, tags, A, B = _sentence(random)
    return words, random.choices(tags, k=len(words)), A, B


def _one_column(random: Random) -> Case:
    case = _, _, A, B = _sentence(random)
    return _trellis(*case)[0][-1], random.choice(_WORDS), A, B


def _arrows(random: Random) -> Case:
    columns = range(random.randint(0, 4))
    return [{j: random.choice(_TAGS) for j in _TAGS} for _ in columns], random.choice(_TAGS)


def exercises() -> dict[str, Exercise]:
    start = tr("The transition from <s> to the first tag is missing.")
    end = tr("The transition from the last tag to </s> is missing.")
    emission = tr("The emission is missing: add B[tag, word].")
    return {
        "compter": step(
            _count,
            _tagged,
            {
                "start": start,
                "end": end,
                "swap": tr("An emission's key is (tag, word), in that order."),
                "once": tr("Every count is 1: add to it when the pair comes again."),
            },
            view=lambda tables: list(map(without_zeros, tables)),
        ),
        "estimer": step(
            _estimate,
            _counts,
            {
                "seen": tr("Pairs that were never seen need a probability too."),
                "total": tr("Each row has its own total: add up only the counts of a."),
                "sum": tr(
                    "Your rows sum to more than 1: add k to the total once for each outcome."
                ),
                "log": tr("Those are the probabilities: return their logarithms."),
            },
        ),
        "score": step(
            _score,
            _reading,
            {
                "start": start,
                "end": end,
                "emission": emission,
                "product": tr("The tables hold logarithms: add them, do not multiply."),
            },
        ),
        "colonne": step(
            _column,
            _one_column,
            {
                "emission": emission,
                "reversed": tr("The transition is reversed: from i to j is A[i, j]."),
                "greedy": tr(
                    "Choose the arrow after adding the transition: the best cell is not always "
                    "the best way in."
                ),
                "min": tr("You keep the worst way in: the best logarithm is the nearest to 0."),
            },
        ),
        "remonter": step(
            _walk_back,
            _arrows,
            {
                "order": tr("Your path runs from the last word to the first: reverse it."),
                "last": tr("The last word's tag is missing from the path."),
                "forward": tr("Follow the arrows from the last column to the first."),
                "stuck": tr(
                    "Each arrow leaves from the tag just found, not always from the last one."
                ),
            },
        ),
        "viterbi": step(
            _viterbi,
            _sentence,
            {
                "start": start,
                "end": end,
                "columns": tr(
                    "You take the best cell of each column. Follow the arrows back instead."
                ),
                "all": tr(
                    "You try every reading, which is hopeless on a long sentence. Fill the trellis."
                ),
            },
            cases=[_sentence(Random(0), length=20)],
        ),
    }
