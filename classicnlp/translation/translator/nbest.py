"""The n best translations, read backwards from the last stack.

Any path is the best one with some detours, each through a hypothesis that lost a recombination.
A detour costs exactly what that hypothesis lost by, so a heap gives the paths in order.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count, islice

from classicnlp.translation.decoder import Hypothesis, Option

Path = tuple[Option, ...]

_PATHS_PER_SENTENCE = 20  # Many paths write the same words.


def paths(last_stack: Sequence[Hypothesis]) -> Iterator[tuple[float, Path]]:
    """Every path and its score, best first."""
    order = count()
    heap: list[tuple[float, int, Hypothesis, Path]] = [
        (-h.score, next(order), h, ()) for best in last_stack for h in (best, *best.recombined)
    ]
    heapq.heapify(heap)
    while heap:
        cost, _, hypothesis, path = heapq.heappop(heap)
        while hypothesis.previous and hypothesis.option:
            path, hypothesis = (hypothesis.option, *path), hypothesis.previous
            for loser in hypothesis.recombined:
                detour = hypothesis.score - loser.score
                heapq.heappush(heap, (cost + detour, next(order), loser, path))
        yield -cost, path


def distinct_paths(last_stack: Sequence[Hypothesis], n: int) -> list[Path]:
    """The best path of each of the n best sequences of words."""
    found: dict[tuple[str, ...], Path] = {}
    for _, path in islice(paths(last_stack), _PATHS_PER_SENTENCE * n):
        found.setdefault(words_on(path), path)
        if len(found) == n:
            break
    return list(found.values())


def words_on(path: Path) -> tuple[str, ...]:
    return tuple(word for option in path for word in option.words)


def jumps_on(path: Path) -> int:
    """The total distance between the end of each source span and the start of the next."""
    ends = [0, *(option.stop for option in path)]
    return sum(abs(option.start - end) for option, end in zip(path, ends, strict=False))


def path_to(hypothesis: Hypothesis) -> Path:
    """The best path to a hypothesis."""
    path: Path = ()
    while hypothesis.previous and hypothesis.option:
        path, hypothesis = (hypothesis.option, *path), hypothesis.previous
    return path
