"""A tagger's emissions: b(word | state) = c(word, state) / c(state).

A rare word may have tags that the corpus happened not to show, so a little of its count is shared
out as the guesser suggests. An unknown word counts as one occurrence, shared out the same way.
An unseen mark is read as its like, as `La` is read as `la`.
"""

import numpy as np

from classicnlp.corpus import Lexicon
from classicnlp.hmm.tagger.counting import Counts, state_table
from classicnlp.hmm.tagger.guesser import NUMBER, RARE, Guesser
from classicnlp.hmm.tagger.likes import Likes, is_mark, is_number

GUESS_WEIGHT = 0.2  # In occurrences.
LEAST_SHARE = 0.004  # A tag this much rarer than the word's best is not tried.
MOST_CHOICES = 8


class Emissions:
    """Each word's possible states and their log probabilities, laid end to end.

    Rows are the known words, then the guesser's clues, then the sentence boundary. Row r's choices
    are `states[a:b]` and `log_probabilities[a:b]`, with `a, b = options[r]`.
    """

    def __init__(self, counts: Counts, suffix_length: int, lexicon: Lexicon | None) -> None:
        self.words, own = counts["words"], counts["own"]
        self.guesser = guesser = Guesser(counts, suffix_length, lexicon)
        self.likes = Likes(self.words if suffix_length else ())
        c = counts["emissions"].astype(float)
        (V, K), totals = c.shape, c.sum(axis=1, keepdims=True)
        rare = np.flatnonzero(totals <= RARE)
        rows = [guesser.row(self.words[w], counts["initial"][w]) for w in rare.tolist()]
        c[rare] += GUESS_WEIGHT * guesser.probabilities[rows]
        c[rare] *= totals[rare] / (totals[rare] + GUESS_WEIGHT)
        c = np.vstack([c, guesser.guesses])

        kept = c >= LEAST_SHARE * c.max(axis=1, keepdims=True)
        np.put_along_axis(kept, np.argsort(-c, axis=1, kind="stable")[:, MOST_CHOICES:], False, 1)
        kept[:V] |= counts["emissions"] > 0
        row, tag = np.nonzero(kept)
        states = state_table(len(c), K, own)[row, tag]
        state_totals = np.bincount(states[row < V], c[row, tag][row < V], K + len(own)).astype(
            float
        )
        state_totals[:K] += 1  # The unknown word's occurrence.
        # A rare word may have other tags, but not a rare mark: no context makes a noun of `«`.
        marks = self.words.encode(list(filter(is_mark, self.likes.known)))
        kept[marks] = counts["emissions"][marks] > 0
        row, tag, states = (column[kept[row, tag]] for column in (row, tag, states))

        self.boundary = len(c)
        self.states = np.append(states, K + len(own))
        self.log_probabilities = np.append(np.log(c[row, tag] / state_totals[states]), 0.0)
        ends = np.append(kept.sum(axis=1), 1).cumsum()
        self.options = np.column_stack([np.append(0, ends[:-1]), ends])

    def known_form(self, word: str, initial: bool) -> str | None:
        """The spelling under which training saw this word, or the like that stands in for it."""
        if word in self.words:
            return word
        lower = word.lower()
        if (initial or word.isupper()) and lower in self.words:
            return lower
        if is_number(word) and self.guesser.best_clue(word, initial)[:1] == (NUMBER,):
            return None  # All the rare numbers together say more than any one of them.
        return self.likes.nearest(word)

    def rows(self, words: list[str], starts: np.ndarray) -> np.ndarray:
        """The row of each word, given where the sentences start."""
        rows = self.words.encode(words)
        initial = np.zeros(len(words), dtype=bool)
        initial[starts] = True
        unknown = np.flatnonzero(rows < 0)
        keys = list(
            zip([words[i] for i in unknown.tolist()], initial[unknown].tolist(), strict=True)
        )
        found = {key: self._fallback(*key) for key in set(keys)}
        rows[unknown] = [found[key] for key in keys]
        return rows

    def _fallback(self, word: str, initial: bool) -> int:
        form = self.known_form(word, initial)
        return self.words.ids[form] if form else len(self.words) + self.guesser.row(word, initial)
