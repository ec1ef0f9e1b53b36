"""The vote of the nearest neighbours, and the rules that settle a tie.

Neighbours come nearest first. No rule looks at the order of the training rows or at the names of
the classes.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

VOTES = ("majority", "weighted")
TIE_RULES = ("nearest", "more", "commonest", "random")
_ROUNDING = 1e-9


class Neighbour(NamedTuple):
    """A training example, by its `position` from 0, and its distance from the new one."""

    position: int
    label: Any
    distance: float


class Poll(NamedTuple):
    """The fields are those of `NeighbourDecision`."""

    label: Any
    neighbours: tuple[Neighbour, ...]
    votes: dict[Any, float]
    tied: tuple[Any, ...]
    left_out: Neighbour | None

    @property
    def tied_for_last(self) -> bool:
        last, rival = self.neighbours[-1:], self.left_out
        return bool(last and rival and same_distance(last[0], rival))


def voices(neighbours: Sequence[Neighbour], vote: str) -> list[float]:
    """One vote each, or 1/d each. Neighbours at distance 0 would weigh ∞: they alone vote."""
    if vote == "majority":
        return [1] * len(neighbours)
    if neighbours and neighbours[0].distance == 0:
        return [int(neighbour.distance == 0) for neighbour in neighbours]
    return [1 / neighbour.distance for neighbour in neighbours]


def tally(neighbours: Sequence[Neighbour], vote: str) -> dict[Any, float]:
    """Each class's total, in the order of its nearest neighbour."""
    votes: dict[Any, float] = {}
    for neighbour, voice in zip(neighbours, voices(neighbours, vote), strict=True):
        votes[neighbour.label] = votes.get(neighbour.label, 0) + voice
    return votes


def leaders(votes: Mapping[Any, float]) -> list[Any]:
    """The classes with most votes: several if there is a tie."""
    best = max(votes.values(), default=0)
    return [label for label, total in votes.items() if total >= best * (1 - _ROUNDING)]


def same_distance(a: Neighbour, b: Neighbour) -> bool:
    return math.isclose(a.distance, b.distance, rel_tol=_ROUNDING)


class Rules(NamedTuple):
    """How to vote. `sizes` counts each class's training examples."""

    k: int
    vote: str
    ties: str
    max_distance: float
    unknown: Any
    seed: int
    sizes: Mapping[Any, int]

    def poll(
        self, nearest: Sequence[Neighbour], rank: Any, others: Iterable[Neighbour] = ()
    ) -> Poll:
        """The vote of the first k of `nearest`. A tie may call on the rest, then on `others`.

        `rank` numbers the examples by their content.
        """
        reach, left_out = self.max_distance * (1 + _ROUNDING), None
        near = [neighbour for neighbour in nearest[: self.k] if neighbour.distance <= reach]
        for neighbour in chain(nearest[len(near) :], others):
            if neighbour.distance > reach or self._is_enough(near):
                left_out = neighbour
                break
            near.append(neighbour)
        best = leaders(votes := tally(near, self.vote))
        first = best if len(near) <= self.k else leaders(tally(near[: self.k], self.vote))
        if len(best) > 1 and self.ties == "commonest":
            best = [max(best, key=self.sizes.__getitem__)]
        if len(best) > 1 and self.ties == "random":
            # Seeded by the neighbours too, so that an example always gets the same draw.
            draw = Random(str([int(self.seed), *(int(rank[n.position]) for n in near)]))
            best = [best[int(draw.random() * len(best))]]
        label = best[0] if best else self.unknown  # Of several, the one with the nearest neighbour.
        tied = tuple(first) if len(first) > 1 else ()
        return Poll(label, tuple(near), votes, tied, left_out)

    def _is_enough(self, near: Sequence[Neighbour]) -> bool:
        if len(near) < self.k:
            return False
        return self.ties != "more" or len(leaders(tally(near, self.vote))) == 1
