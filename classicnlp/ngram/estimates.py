"""Smoothed probabilities read off the tree of counts, with their working."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from classicnlp.ngram import katz, smoothing
from classicnlp.ngram.counts import START_ID, UNKNOWN_ID, Ngrams
from classicnlp.ngram.results import BACKING_OFF, Factor, Level, explain_smoothing, factor_name
from classicnlp.ngram.unseen import adjusted_count
from classicnlp.report import Report, Table, percent, tr
from classicnlp.text import Vocabulary

_MOST_NGRAMS = 12
_LEVELS_USED = {"table": 0, "mle": 1, "add-k": 1}


class Estimates:
    """`own` and `rest` are as `smoothing` defines them. `given` stands in for them.

    In a back-off model, an n-gram with a share of its own takes nothing from below.
    """

    def __init__(
        self,
        ngrams: Ngrams,
        vocabulary: Vocabulary,
        settings: Mapping[str, Any],
        given: smoothing.Shares | None,
    ) -> None:
        self.ngrams, self.vocabulary = ngrams, vocabulary
        self.method, self.k, order = settings["smoothing"], settings["k"], settings["order"]
        self.order = order
        self.predictable = np.ones(len(vocabulary), bool)
        self.predictable[[START_ID, UNKNOWN_ID]] = False, settings["unknown"]
        self.V = int(self.predictable.sum())
        self.uniform: np.ndarray = self.predictable * (self.method not in ("mle", "table")) / self.V

        self.counts = ngrams.occurrences
        self.backs_off, self.discount = self.method in BACKING_OFF, settings["discount"]
        if given is not None:
            self.own, self.rest = given
        elif self.method == "katz":
            self.own, self.rest = katz.katz(ngrams, order, self.V, self.discount)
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
                own = np.bincount(self.ngrams.word[seen], self.own[seen], len(p))
                p = self._mixed(own, self.rest[node], p)
        return p

    def probabilities(self) -> np.ndarray:
        """P(w | h) for every node h w."""
        ngrams, p = self.ngrams, np.zeros(len(self.own))
        for n in range(1, self.order + 1):
            nodes = ngrams.length == n
            below = p[ngrams.shorter[nodes]] if n > 1 else self.uniform
            p[nodes] = self._mixed(self.own[nodes], self.rest[ngrams.history[nodes]], below)
        return p

    def _mixed(self, own: Any, rest: Any, below: Any) -> Any:
        return own + rest * below * (own == 0 if self.backs_off else 1)

    def factor(self, word: str, history: list[str]) -> Factor:
        """The same for one word, keeping each level."""
        p = float(self.uniform[self.vocabulary.ids.get(word, UNKNOWN_ID)])
        levels, freed = [], list[float]()
        for first in range(len(history), -1, -1):
            h, hw = self._find(history[first:]), self._find([*history[first:], word])
            count, own = (0, 0.0) if hw is None else (int(self.counts[hw]), float(self.own[hw]))
            total, rest = (0, 1.0) if h is None else (int(self.totals[h]), float(self.rest[h]))
            p = self._mixed(own, rest, p)
            if self.backs_off:
                kept = 0 if h is None else self.own[self.ngrams.continuations(h)].sum()
                freed.insert(0, max(0.0, float(1 - kept)))
            levels.append(Level(tuple(history[first:]), count, total, own, rest, p))
        used = tuple(levels[::-1][: _LEVELS_USED.get(self.method)])
        known = word in self.vocabulary
        return Factor(
            word, tuple(history), p, known, used, self.method, self.k, self.V, tuple(freed)
        )

    def explain(self) -> Report:
        """The model's size, its formula, and its commonest n-grams."""
        ngrams, by_hand = self.ngrams, self.method in ("table", "arpa")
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
        return Report(size, explain_smoothing(self.method), self._discounts(), table)

    def _discounts(self) -> Report | None:
        """Katz's, at the highest order."""
        if self.method != "katz":
            return None
        N = katz.counts_of_counts(self.ngrams, self.order)
        rows = [[c, N[c], adjusted_count(c, N), d] for c, d in katz.discounts(N).items()]
        longest = self.ngrams.length == self.order
        kept = (self.own * self.totals[self.ngrams.history])[longest].sum()
        few = tr("The counts of counts are too few, so each count loses {d}.", d=self.discount)
        return Report(
            Table(["c", "N(c)", "c*", "d"], rows) if rows else few,
            tr(
                "The discounts free {share} of the counts for unseen n-grams.",
                share=percent(1 - kept / self.counts[longest].sum()),
            ),
        )

    def _find(self, words: list[str]) -> int | None:
        return self.ngrams.find(self.vocabulary.encode(words, UNKNOWN_ID).tolist())
