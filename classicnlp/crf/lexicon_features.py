"""Features that ask a lexicon, which knows `tonnent` for a verb though no corpus has shown it.

As in `features.py`, saved models name these functions, so their answers must never change.
"""

from collections.abc import Sequence
from functools import lru_cache

from classicnlp.corpus import Lexicon
from classicnlp.crf.features import EDGE, Feature
from classicnlp.lexicon import Profile, profile

_BEYOND = Profile(EDGE, EDGE, EDGE)


def lexicon_features(lexicon: Lexicon | None) -> list[Feature]:
    """The categories of the word, of its neighbours, and of both together."""
    if lexicon is None:
        return []

    @lru_cache(maxsize=1 << 16)
    def of(word: str) -> Profile:
        absent = "?" if any(map(str.isalnum, word)) else word
        return profile(lexicon, word) or Profile(absent, absent, absent)

    @lru_cache(maxsize=1 << 16)
    def own(word: str, first: bool) -> tuple[str, ...]:
        possible, usual, commonest, traits = of(word)
        each = [f"may be {category}" for category in possible.split("|")]
        capital = f"{'. X' if first else 'X'} {commonest}" * word[:1].isupper()
        return possible, f"usually {usual}", f"mostly {commonest}", *each, *traits, capital

    def at(words: Sequence[str], i: int) -> Profile:
        return of(words[i]) if 0 <= i < len(words) else _BEYOND

    def lexicon_word(words: Sequence[str], i: int) -> tuple[str, ...]:
        return own(words[i], i == 0)

    def lexicon_before(words: Sequence[str], i: int) -> tuple[str, ...]:
        return f"{at(words, i - 1).usual} _", f"{at(words, i - 2).commonest} · _"

    def lexicon_after(words: Sequence[str], i: int) -> tuple[str, ...]:
        after = at(words, i + 1)
        return f"_ {after.usual}", f"_ · {at(words, i + 2).commonest}", *after.traits

    def lexicon_pairs(words: Sequence[str], i: int) -> tuple[str, ...]:
        before, here, after = at(words, i - 1), of(words[i]), at(words, i + 1)
        return (
            f"{before.commonest} [{here.usual}]",
            f"[{here.usual}] {after.commonest}",
            f"[{words[i].lower()}] {after.commonest}",
        )

    def lexicon_ahead(words: Sequence[str], i: int) -> tuple[str, ...]:
        """What comes after any adverbs: `a` is an auxiliary in `a très vite compris`."""
        for j in range(i + 1, i + 6):
            if (found := at(words, j).commonest) != "ADV":
                break
        return f"[{words[i].lower()}] … {found}", f"[{of(words[i]).usual}] … {found}"

    return [lexicon_word, lexicon_before, lexicon_after, lexicon_pairs, lexicon_ahead]
