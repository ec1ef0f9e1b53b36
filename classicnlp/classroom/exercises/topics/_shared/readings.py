"""Probabilities under which the instructor's readings of a sentence come out as stated.

Each probability takes one of a few round values. They start at random, and one at a time is drawn
again, the change being kept unless it takes the model further from its aims.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.exercises.spelling import folded
from classicnlp.errors import InputError
from classicnlp.report import quoted, tr
from classicnlp.text import normalize

Key = tuple[str, str, str]  # A table, its row and its column.

_STATED = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8)
_UNSTATED = (0.01, 0.02, 0.04, 0.05, 0.08, 0.1, 0.2)  # Transitions that no reading takes.
_EMITTED = (0.02, 0.04, 0.05, 0.06, 0.08, 0.1, 0.2, 0.3, 0.4)
_LEAD, _FARTHEST = math.log(1.1), math.log(3)
_CHANGES = 600


def parse_readings(texts: Sequence[str], sentence: str) -> tuple[list[str], list[list[str]]]:
    """The words, and each reading's tags. Once the words are known, tags alone will do."""
    words, readings = normalize(sentence).split(), []
    spellings: dict[tuple[str, ...], str] = {}
    for text in texts:
        pairs = [item.rpartition("/")[::2] for item in normalize(text).split()]
        own, tags = [word for word, _ in pairs], [tag for _, tag in pairs]
        if not all(map(folded, tags)) or not (all(own) or (words and not any(own))):
            raise InputError(
                tr(
                    "In the reading {reading}, give each word its tag, as in le/DÉT chat/NOM.",
                    reading=quoted(text),
                )
            )
        words = words or own
        if len(tags) != len(words) or (
            all(own) and list(map(folded, own)) != list(map(folded, words))
        ):
            raise InputError(
                tr(
                    "The reading {reading} does not have the words of {sentence}.",
                    reading=quoted(text),
                    sentence=quoted(" ".join(words)),
                )
            )
        readings.append([spellings.setdefault(tuple(folded(tag)), tag) for tag in tags])
    if len(set(map(tuple, readings))) < max(2, len(readings)):
        raise InputError(tr("Give at least two readings, all different, the right one first."))
    return words, readings


def possible_tags(words: list[str], readings: list[list[str]]) -> list[list[str]]:
    """For each word, the tags that some reading gives it, wherever it stands."""
    pairs = dict.fromkeys(pair for tags in readings for pair in zip(words, tags, strict=True))
    return [[tag for other, tag in pairs if other == word] for word in words]


class Search:
    """Looks for tables that put the first reading first."""

    def __init__(self, words: list[str], readings: list[list[str]], has_stop: bool) -> None:
        self.words, self.readings, self.has_stop = words, readings, has_stop
        self.tags = possible_tags(words, readings)
        paths = [*readings, *(p for p in map(list, product(*self.tags)) if p not in readings)]
        self.keys = list(dict.fromkeys(key for path in paths for key in self._factors(path)))
        # How often each path uses each probability, so that their logarithms are one product.
        factors = [list(self._factors(path)) for path in paths]
        self.uses = np.array([[used.count(key) for key in self.keys] for used in factors])
        stated = {key for used in factors[: len(readings)] for key in used}
        self.values = [
            _EMITTED if key[0] == "emissions" else _STATED if key in stated else _UNSTATED
            for key in self.keys
        ]
        rows = [key[:2] for key in self.keys]
        self.rows = np.array([[row == other for other in rows] for row in dict.fromkeys(rows)])

    def tables(self, random: Random, in_order: int, misleading: bool) -> dict[str, Any] | None:
        """The first `in_order` readings lead, in order. `misleading` makes greedy tagging fail."""
        p = [random.choice(values) for values in self.values]
        gap = self._gap(p, in_order, misleading)
        for _ in range(_CHANGES):
            if not gap:
                return self._as_tables(p)
            i = random.randrange(len(p))
            other = [*p[:i], random.choice(self.values[i]), *p[i + 1 :]]
            if (new := self._gap(other, in_order, misleading)) <= gap:
                p, gap = other, new
        return None

    def _gap(self, p: list[float], in_order: int, misleading: bool) -> float:
        """How far the probabilities are from the aims; 0 if they meet them all."""
        logs = np.log(p)
        scores, of = self.uses @ logs, dict(zip(self.keys, logs.tolist(), strict=True))
        placed = min(in_order, len(scores) - 1)
        gaps = [scores[i + 1 :].max() + _LEAD - scores[i] for i in range(placed)]
        gaps += [scores[0] - scores[1:].max() - _FARTHEST, *(self.rows @ p - 1 - 1e-9)]
        greedy, behind = [""], []
        for t, tags in enumerate(self.tags):
            local = {tag: sum(of[key] for key in self._step(t, greedy[-1], tag)) for tag in tags}
            first, *others = sorted(tags, key=local.__getitem__, reverse=True)
            gaps += [local[other] + _LEAD - local[first] for other in others[:1]]  # No tie.
            if others and greedy[1:] == self.readings[0][:t]:
                right = local.pop(self.readings[0][t])
                behind.append(right + _LEAD - max(local.values()))
            greedy.append(first)
        return float(sum(gap for gap in [*gaps, min(behind) * misleading] if gap > 0))

    def _step(self, t: int, before: str, tag: str) -> Iterator[Key]:
        """The factors that word t brings. An empty name is the start, or the stop."""
        yield from (("transitions", before, tag), ("emissions", tag, self.words[t]))
        if self.has_stop and t == len(self.words) - 1:
            yield "transitions", tag, ""

    def _factors(self, path: list[str]) -> Iterator[Key]:
        for t, (before, tag) in enumerate(pairwise(["", *path])):
            yield from self._step(t, before, tag)

    def _as_tables(self, p: list[float]) -> dict[str, Any]:
        names = dict.fromkeys(tag for tags in self.readings for tag in tags)
        found: dict[str, Any] = {"transitions": {"": {}}, "emissions": {}}
        for table in found.values():
            table |= {tag: {} for tag in names}
        for (table, row, column), value in zip(self.keys, p, strict=True):
            found[table][row][column] = value
        start = found["transitions"].pop("")
        stop = {tag: row.pop("") for tag, row in found["transitions"].items() if "" in row}
        return {"start": start, **found, "stop": stop or None}
