"""A tagger's emissions: b(word | state) = c(word, state) / c(state).

A rare word may have tags that the corpus happened not to show, so a little of its count is shared
out as the guesser suggests. An unknown word counts as one occurrence, shared out the same way.
"""

import numpy as np

from classicnlp.hmm.counting import Counts, state_table
from classicnlp.hmm.guesser import RARE, Guesser

GUESS_WEIGHT = 0.2  # In occurrences.
LEAST_SHARE = 0.004  # A tag this much rarer than the word's best is not tried.
MOST_CHOICES = 8


class Emissions:
    """Each word's possible states and their log probabilities, laid end to end.

    Rows are the known words, then the guesser's clues, then the sentence boundary. Row r's choices
    are `states[a:b]` and `log_probabilities[a:b]`, with `a, b = options[r]`.
    """

    def __init__(self, counts: Counts, suffix_length: int) -> None:
        self.words, own = counts["words"], counts["own"]
        self.guesser = guesser = Guesser(counts, suffix_length)
        c = counts["emissions"].astype(float)
        (V, K), totals = c.shape, c.sum(axis=1, keepdims=True)
        rare = np.flatnonzero(totals <= RARE)
        rows = [guesser.row(self.words[w], counts["initial"][w]) for w in rare.tolist()]
        c[rare] += GUESS_WEIGHT * guesser.probabilities[rows]
        c[rare] *= totals[rare] / (totals[rare] + GUESS_WEIGHT)
        c = np.vstack([c, guesser.probabilities])

        kept = c >= LEAST_SHARE * c.max(axis=1, keepdims=True)
        np.put_along_axis(kept, np.argsort(-c, axis=1, kind="stable")[:, MOST_CHOICES:], False, 1)
        kept[:V] |= counts["emissions"] > 0
        row, tag = np.nonzero(kept)
        states = state_table(len(c), K, own)[row, tag]
        state_totals = np.bincount(states[row < V], c[row, tag][row < V], K + len(own)).astype(
            float
        )
        state_totals[:K] += 1  # The unknown word's occurrence.

        self.boundary = len(c)
        self.states = np.append(states, K + len(own))
        self.log_probabilities = np.append(np.log(c[row, tag] / state_totals[states]), 0.0)
        ends = np.append(kept.sum(axis=1), 1).cumsum()
        self.options = np.column_stack([np.append(0, ends[:-1]), ends])

    def known_form(self, word: str, initial: bool) -> str | None:
        """The spelling under which training saw this word, if it did."""
        if word in self.words:
            return word
        lower = word.lower()
        return lower if (initial or word.isupper()) and lower in self.words else None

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
