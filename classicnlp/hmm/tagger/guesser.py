"""The tags of an unknown word, guessed from its shape and its last letters.

Unknown words resemble rare ones, so only rare words are counted, each of them once. The clues go
from general to specific (any word, its shape, one letter, two …), and each refines the last:

    P(tag | clue) = (c(clue, tag) + θ · P(tag | the clue before)) / (c(clue) + θ)

For a word that a lexicon knows, its categories there take the place of its letters.

Reference: Brants 2000, "TnT: a statistical part-of-speech tagger".
"""

from typing import TypeAlias

import numpy as np

from classicnlp.corpus import CONTRACTIONS, Lexicon
from classicnlp.hmm.tagger.counting import Counts
from classicnlp.lexicon import profile

Clue: TypeAlias = tuple[str, ...]

RARE = 10
NUMBER = "9"  # The shape of a number.
THETA = 3.0
_STEM_LETTERS = 1  # A suffix leaves at least this much of the word.


def shape(word: str, initial: bool) -> str:
    """What a word looks like. A capital means less when it opens the sentence."""
    if not word.islower():
        if not any(map(str.isalpha, word)):
            return NUMBER if any(map(str.isdigit, word)) else "?"
        if word.isupper() and len(word) > 1:
            return "AAA"
        return ". Aaa" if initial else "Aaa"
    if word.isalpha():
        return "aaa"
    return "9a" if word[0].isdigit() else "a-a"


class Guesser:
    """`probabilities[row]` is P(tag | clue), and `row(word)` finds a word's most specific clue.

    `guesses` is the same table for words never seen, where a number has only the tags of numbers.
    """

    def __init__(self, counts: Counts, suffix_length: int, lexicon: Lexicon | None) -> None:
        self.suffix_length, self.lexicon = suffix_length, lexicon
        totals = counts["emissions"].sum(axis=1)
        tags_of = counts["emissions"] / totals[:, None]
        self.usual_tag = dict(zip(counts["words"], map(str, tags_of.argmax(axis=1)), strict=True))
        self.rows: dict[Clue, int] = {(): 0}
        parents, depths, pairs = [0], [0], []
        # An unknown word is no contraction, so it must not learn a tag such as ADP+DET.
        ordinary = np.array([word.lower() not in CONTRACTIONS for word in counts["words"]])
        ordinary |= not ordinary.any()
        for w in np.flatnonzero(ordinary & (totals <= max(RARE, totals[ordinary].min()))).tolist():
            row = 0
            pairs.append((row, w))
            for clue in self.clues(counts["words"][w], counts["initial"][w]):
                if clue not in self.rows:
                    self.rows[clue] = len(parents)
                    parents.append(row)
                    depths.append(depths[row] + 1)
                row = self.rows[clue]
                pairs.append((row, w))
        clue_rows, words = np.transpose(pairs)
        c = np.column_stack([np.bincount(clue_rows, share[words]) for share in tags_of.T])
        possible = tags_of[ordinary].any(axis=0)
        self.probabilities = P = np.tile(possible / possible.sum(), (len(c), 1))
        for depth in range(max(depths) + 1):
            at = np.flatnonzero(np.equal(depths, depth))
            before = P[np.take(parents, at)]
            P[at] = (c[at] + THETA * before) / (c[at].sum(axis=1, keepdims=True) + THETA)
        self.guesses = P.copy()
        if at_numbers := [row for clue, row in self.rows.items() if clue[:1] == (NUMBER,)]:
            kept = P[at_numbers] * (c[self.rows[NUMBER,]] > 0)
            self.guesses[at_numbers] = kept / kept.sum(axis=1, keepdims=True)

    def clues(self, word: str, initial: bool) -> list[Clue]:
        """A word's clues, from general to specific."""
        look, lower = shape(word, initial), word.lower()
        if self.lexicon is not None and (found := profile(self.lexicon, word)):
            steps = (look, f"={found.commonest}", found.usual, found.possible)
            return [steps[:n] for n in range(1, len(steps) + 1)]
        if not self.suffix_length:
            return []
        # A capitalised word that is known in small letters often keeps that word's tag.
        if lower != word and lower in self.usual_tag:
            return [(look,), (look, "", self.usual_tag[lower])]
        longest = min(self.suffix_length, max(1, len(word) - _STEM_LETTERS))
        return [(look,), *((look, lower[-n:]) for n in range(1, longest + 1))]

    def best_clue(self, word: str, initial: bool) -> Clue:
        """The most specific of a word's clues that training met."""
        return next((clue for clue in reversed(self.clues(word, initial)) if clue in self.rows), ())

    def row(self, word: str, initial: bool) -> int:
        return self.rows[self.best_clue(word, initial)]
