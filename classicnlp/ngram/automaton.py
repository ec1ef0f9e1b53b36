"""A language model as a machine that reads one word at a time.

Its state is the longest end of the text so far that the model has seen as a history. Two texts in
the same state have the same future, which is what lets a decoder recombine them.
"""

from collections.abc import Iterable

import numpy as np

from classicnlp.ngram.counts import START_ID, Ngrams


class Automaton:
    """Built from the tree of n-grams, each node's probability, and the share that it hands down."""

    def __init__(self, ngrams: Ngrams, probability: np.ndarray, rest: np.ndarray) -> None:
        order = int(ngrams.length[-1])
        state = np.arange(len(rest))
        is_history = np.bincount(ngrams.history, minlength=len(rest)) > 0
        for n in range(1, order + 1):
            nodes = np.flatnonzero(ngrams.length == n)
            state[nodes] = np.where(is_history[nodes], nodes, state[ngrams.shorter[nodes]])

        self._size = int((ngrams.length == 1).sum())
        keys = ngrams.history[1:] * self._size + ngrams.word[1:]
        self._nodes = dict(zip(keys.tolist(), range(1, len(rest)), strict=True))
        # A memoryview gives Python numbers, faster than an array and smaller than a list.
        with np.errstate(divide="ignore"):
            self._log_probability, self._log_rest = np.log(probability).data, np.log(rest).data
        self._state, self._shorter = state.data, ngrams.shorter.data
        self.start = 0
        for _ in range(order - 1):
            self.start = self.step(self.start, START_ID)[1]

    def step(self, state: int, word: int) -> tuple[float, int]:
        """log P(word | state), and the next state."""
        handed_down = 0.0
        while (node := self._nodes.get(state * self._size + word)) is None:
            handed_down += self._log_rest[state]
            state = self._shorter[state]
        return handed_down + self._log_probability[node], self._state[node]

    def read(self, state: int, words: Iterable[int]) -> tuple[float, int]:
        """The same for several words in a row."""
        total = 0.0
        for word in words:
            log_probability, state = self.step(state, word)
            total += log_probability
        return total, state
