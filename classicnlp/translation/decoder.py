"""The stack decoder: a beam search for the best way to translate a sentence piece by piece.

A hypothesis is the start of a translation. It grows by one option, which translates a span of
source words not yet covered, and goes into the stack for its number of covered words. Three ideas
keep the search small:

- recombination: of hypotheses with the same future, only the best grows;
- the beam: only the best of each stack grow, judged with an estimate of the cost still to come;
- limited reordering: the next span starts at most `max_jump` words from the end of the last.

Scores are weighted sums of logarithms, so higher is better.

Reference: Koehn (2010), Statistical Machine Translation, chapter 6.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeAlias

from classicnlp.corpus import Link


class Option(NamedTuple):
    """One way to translate the source words `start` to `stop − 1`."""

    start: int
    stop: int
    words: tuple[str, ...]  # None at all, for a word that comes from NULL.
    features: tuple[float, ...]
    links: tuple[Link, ...]  # Within the two phrases.
    score: float
    estimate: float  # The score, plus the language model's without context.
    copied: bool = False


@dataclass(slots=True, eq=False)
class Hypothesis:
    score: float
    future: float
    covered: int  # Bit j is set once source word j is translated.
    state: int  # The language model's.
    silent: bool  # No word written yet.
    previous: "Hypothesis | None" = None
    option: Option | None = None
    recombined: "list[Hypothesis]" = field(default_factory=list)


class Search(NamedTuple):
    """`beam` hypotheses grow in each stack, and none that is `margin` below the stack's best."""

    beam: int | None
    margin: float
    max_jump: int
    jump_weight: float


Options: TypeAlias = Mapping[tuple[int, int], Sequence[Option]]  # By span, best estimate first.
# From a state, some words and whether the sentence ends there: their score and the next state.
LanguageModel: TypeAlias = Callable[[int, tuple[str, ...], bool], tuple[float, int]]


def decode(
    m: int, options: Options, language_model: LanguageModel, start_state: int, search: Search
) -> list[list[Hypothesis]]:
    """Stacks 0 to m, each best first and cut to the beam. The last holds whole translations."""
    future = future_scores(m, options)
    spans = _open_spans(options, search.max_jump)
    stacks: list[dict[object, Hypothesis]] = [{} for _ in range(m + 1)]
    stacks[0][0] = Hypothesis(0.0, future(0), 0, start_state, silent=True)
    floor = [-math.inf] * (m + 1)  # What a hypothesis must beat to enter each stack.
    kept = []
    for size, stack in enumerate(stacks):
        kept.append(_prune(stack, search, floor[size]))
        for old in kept[-1]:
            end = old.option.stop if old.option else 0
            for start, stop, covered in spans(old.covered, end):
                n, ahead = size + stop - start, future(covered)
                base = old.score + search.jump_weight * abs(start - end)
                for option in options[start, stop]:
                    if base + option.estimate + ahead < floor[n] - search.margin / 2:
                        break  # The next options promise even less.
                    fluency, state = language_model(old.state, option.words, n == m)
                    score, silent = base + option.score + fluency, old.silent and not option.words
                    if score + ahead > floor[n] and not (silent and n == m):
                        floor[n] = max(floor[n], score + ahead - search.margin)
                        new = Hypothesis(score, ahead, covered, state, silent, old, option)
                        _add(stacks[n], (covered, stop, state, silent), new)
    return kept


def future_scores(m: int, options: Options) -> Callable[[int], float]:
    """From a set of covered words, the best score that the rest could get, order aside."""
    best = {span: found[0].estimate for span, found in options.items()}
    for length in range(2, m + 1):
        for start in range(m - length + 1):
            stop = start + length
            cuts = (best[start, cut] + best[cut, stop] for cut in range(start + 1, stop))
            best[start, stop] = max(best.get((start, stop), -math.inf), *cuts)

    @cache
    def future(covered: int) -> float:
        edges = [j for j in range(m) if covered >> j & 1]
        gaps = zip([-1, *edges], [*edges, m], strict=True)
        return sum(best[left + 1, right] for left, right in gaps if right > left + 1)

    return future


def _open_spans(
    options: Options, max_jump: int
) -> Callable[[int, int], list[tuple[int, int, int]]]:
    masks = [(start, stop, (1 << stop) - (1 << start)) for start, stop in sorted(options)]

    @cache
    def spans(covered: int, end: int) -> list[tuple[int, int, int]]:
        """The spans that may come next. Each leaves the first gap within a jump's reach."""
        gap = (~covered & (covered + 1)).bit_length() - 1
        return [
            (start, stop, covered | mask)
            for start, stop, mask in masks
            if not covered & mask
            and abs(start - end) <= max_jump
            and (start == gap or stop - gap <= max_jump)
        ]

    return spans


def _add(stack: dict[object, Hypothesis], key: object, new: Hypothesis) -> None:
    """Recombine. The loser is remembered, since it may belong to the second-best translation."""
    old = stack.setdefault(key, new)
    if new.score > old.score:
        new.recombined, old.recombined = [*old.recombined, old], []
        stack[key] = new
    elif old is not new:
        old.recombined.append(new)


def _prune(stack: dict[object, Hypothesis], search: Search, floor: float) -> list[Hypothesis]:
    ranked = sorted(stack.values(), key=lambda h: -(h.score + h.future))
    return [h for h in ranked[: search.beam] if h.score + h.future >= floor]
