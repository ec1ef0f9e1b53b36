"""Smoothed probabilities read off the tree of counts, with their working."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from classicnlp.ngram import smoothing
from classicnlp.ngram.counts import START_ID, UNKNOWN_ID, Ngrams
from classicnlp.ngram.results import Factor, Level, explain_smoothing, factor_name
from classicnlp.report import Report, Table, tr
from classicnlp.text import Vocabulary

_MOST_NGRAMS = 12
_LEVELS_USED = {"table": 0, "mle": 1, "add-k": 1}


class Estimates:
    """`own` and `rest` are as `smoothing` defines them. `hand_set` stands in for `own`."""

    def __init__(
        self,
        ngrams: Ngrams,
        vocabulary: Vocabulary,
        settings: Mapping[str, Any],
        hand_set: np.ndarray | None,
    ) -> None:
        self.ngrams, self.vocabulary = ngrams, vocabulary
        self.method, self.k, order = settings["smoothing"], settings["k"], settings["order"]
        self.order = order
        self.predictable = np.ones(len(vocabulary), bool)
        self.predictable[[START_ID, UNKNOWN_ID]] = False, settings["unknown"]
        self.V = int(self.predictable.sum())
        self.uniform: np.ndarray = self.predictable * (self.method not in ("mle", "table")) / self.V

        self.counts = ngrams.occurrences
        if hand_set is not None:
            self.own, self.rest = hand_set, np.zeros(len(hand_set))
        elif self.method == "kneser-ney":
            self.own, self.rest = smoothing.kneser_ney(ngrams, order, settings["discount"])
            self.counts = smoothing.continuation_counts(ngrams, order)
        elif self.method == "interpolation":
            self.own, self.rest = smoothing.interpolation(ngrams, settings["weights"])
        else:
            self.own, self.rest = smoothing.add_k(ngrams, order, self.k, self.V)
        self.totals = smoothing.by_history(ngrams, self.counts)

    def distribution(self, history: list[str]) -> np.ndarray:
        """P(w | history) for the whole vocabulary, built from the shortest history up."""
        p = self.uniform.copy()
        for first in range(len(history), -1, -1):
            if (node := self._find(history[first:])) is not None:
                seen = self.ngrams.continuations(node)
                p *= self.rest[node]
                p[self.ngrams.word[seen]] += self.own[seen]
        return p

    def factor(self, word: str, history: list[str]) -> Factor:
        """The same for one word, keeping each level."""
        p = float(self.uniform[self.vocabulary.ids.get(word, UNKNOWN_ID)])
        levels = []
        for first in range(len(history), -1, -1):
            h, hw = self._find(history[first:]), self._find([*history[first:], word])
            count, own = (0, 0.0) if hw is None else (int(self.counts[hw]), float(self.own[hw]))
            total, rest = (0, 1.0) if h is None else (int(self.totals[h]), float(self.rest[h]))
            p = own + rest * p
            levels.append(Level(tuple(history[first:]), count, total, own, rest, p))
        used = tuple(levels[::-1][: _LEVELS_USED.get(self.method)])
        known = word in self.vocabulary
        return Factor(word, tuple(history), p, known, used, self.method, self.k, self.V)

    def explain(self) -> Report:
        """The model's size, its formula, and its commonest n-grams."""
        ngrams, by_hand = self.ngrams, self.method == "table"
        weight = self.own if by_hand else ngrams.occurrences
        longest = np.flatnonzero((ngrams.length == self.order) & (weight > 0))
        rows = []
        for node in longest[np.argsort(-weight[longest], kind="stable")[:_MOST_NGRAMS]]:
            *history, word = self.vocabulary.decode(ngrams.words(node))
            probability = self.factor(word, history).probability
            rows.append([factor_name(word, tuple(history)), ngrams.occurrences[node], probability])
        note = tr("The first {n} of {total} are shown.", n=len(rows), total=len(longest))
        step = 2 if by_hand else 1
        table = Table(
            [tr("factor"), "c(h w)", tr("probability")][::step],
            [row[::step] for row in rows],
            note=note if len(rows) < len(longest) else "",
        )
        size = tr(
            "Language model of order {order}. Vocabulary: V = {size}. Distinct n-grams: {n}.",
            order=self.order,
            size=self.V,
            n=len(longest),
        )
        return Report(size, explain_smoothing(self.method), table)

    def _find(self, words: list[str]) -> int | None:
        return self.ngrams.find(self.vocabulary.encode(words, UNKNOWN_ID).tolist())
