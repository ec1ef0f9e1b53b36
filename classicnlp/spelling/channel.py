"""The typist as a noisy channel: P(typed | word) from confusion counts.

    P(typed | word) = Σ over the shortest ways  Π over their edits  P(edit)
    P(edit) = times it was made / times it could have been

As in Kernighan, Church and Gale (1990), an edit depends on the letter before it; here on the letter
after it too. Each count is smoothed by the estimate with less context, down to a fixed guess.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from classicnlp.text import Edit, fewest_edits, unaccented

_SMOOTHING = 200  # How many chances the estimate with less context is worth.
_ANY = ""

Made: TypeAlias = dict[tuple[str, str, str, str], float]  # By `Edit`.


def count_confusions(pairs: Iterable[tuple[str, str]]) -> tuple[Made, dict[str, int]]:
    """From (typed, meant): the edits, each pair shared among its ways, and the words' n-grams."""
    made: Made = defaultdict(float)
    words: Counter[str] = Counter()
    for typed, meant in pairs:
        ways = fewest_edits(meant, typed)
        words[f"#{meant}#"] += any(ways)
        for edit in (edit for way in ways for edit in way):
            made[edit] += 1 / len(ways)
    chances: Counter[str] = Counter()
    for word, n in words.items():
        chances[""] += n * (len(word) - 1)
        for size in range(1, 5):
            for i in range(len(word) - size + 1):
                chances[word[i : i + size]] += n
    return dict(made), dict(chances)


class Channel:
    """`made` and `chances` are what `count_confusions` gives."""

    def __init__(self, made: Made, chances: dict[str, int]) -> None:
        self.made: Made = defaultdict(float)
        for (before, meant, typed, after), n in made.items():
            for b in (before, _ANY):
                for a in (after, _ANY):
                    self.made[Edit(b, meant, typed, a)] += n
        self.chances = chances
        self.p_edit = cache(self._p_edit)

    def probability(self, ways: Iterable[Iterable[Edit]]) -> float:
        return sum(math.prod(map(self.p_edit, way)) for way in ways)

    def _p_edit(self, edit: Edit) -> float:
        before, meant, typed, after = edit
        if before and after:
            vaguer = math.sqrt(
                self.p_edit(Edit(before, meant, typed, _ANY))
                * self.p_edit(Edit(_ANY, meant, typed, after))
            )
        elif before or after:
            vaguer = self.p_edit(Edit(_ANY, meant, typed, _ANY))
        else:
            vaguer = _guess(meant, typed)
        chances = self.chances.get(before + meant + after, 0)
        return (self.made.get(edit, 0) + _SMOOTHING * vaguer) / (chances + _SMOOTHING)


def _guess(meant: str, typed: str) -> float:
    """Accents go wrong most. A wrong or extra letter is one of many that could have been typed."""
    if unaccented(meant) == unaccented(typed):
        return 0.1
    return 0.01 if len(meant) > len(typed) or len(meant) == 2 else 0.001
