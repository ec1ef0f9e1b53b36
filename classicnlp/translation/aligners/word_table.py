"""The table t(f | e) that every aligner learns, with its words and its reports."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classicnlp.report import Formula, Report, Table, fixed, tr
from classicnlp.text import Vocabulary
from classicnlp.translation.indexing.bitext import NULL

_MOST_ENTRIES = 14
_MOST_ITERATIONS = 7


@dataclass(frozen=True, eq=False)
class WordTable:
    """Entry k is for the words numbered `f[k]` and `e[k]`, sorted by f and then e. 0 is NULL."""

    source: Vocabulary
    target: Vocabulary
    source_counts: np.ndarray
    target_counts: np.ndarray
    f: np.ndarray
    e: np.ndarray
    t: np.ndarray
    totals: np.ndarray  # Σ_f c(f, e), for each e.

    @property
    def expected_counts(self) -> np.ndarray:
        counts: np.ndarray = self.t * self.totals[self.e]
        return counts

    def look_up(self, values: np.ndarray, f: np.ndarray, e: np.ndarray) -> np.ndarray:
        """From one value for each entry, those of these words; 0 where they have no entry."""
        keys = np.where((f < 0) | (e < 0), -1, f * len(self.target) + e)
        places = np.searchsorted(self._keys, keys).clip(max=len(values) - 1)
        return np.where(self._keys[places] == keys, values[places], 0)

    @cached_property
    def _keys(self) -> np.ndarray:
        keys: np.ndarray = self.f.astype(np.int64) * len(self.target) + self.e
        return keys

    def commonest_words(self, null: bool) -> tuple[list[str], list[str], str]:
        """The rows and columns that fit on a page, and a note if they are not all."""
        sides = (self.source, self.source_counts), (self.target, self.target_counts)
        f, e = (
            words.decode(np.sort(np.argsort(-counts[1:], kind="stable")[:_MOST_ENTRIES]) + 1)
            for words, counts in sides
        )
        whole = max(len(self.source), len(self.target)) <= _MOST_ENTRIES + 1
        return f, [NULL] * null + e, "" if whole else tr("Only the commonest words are shown.")

    def explain_training(
        self, rule: Formula, log_likelihoods: list[float], history: list[np.ndarray]
    ) -> Report:
        """The main entries and the likelihood, iteration by iteration."""
        last = len(log_likelihoods) - 1
        shown = sorted({*range(min(last, _MOST_ITERATIONS - 1)), last})
        tables = {k: history[k] for k in shown} if history else {last: self.t}

        counts = self.expected_counts * (self.f > 0)
        entries = np.flatnonzero(counts)
        total = len(entries)
        if total > _MOST_ENTRIES:
            entries = np.argsort(-(counts * (self.e > 0)).round(6), kind="stable")[:_MOST_ENTRIES]
        entries = entries[np.argsort(self.e[entries], kind="stable")]
        rows = [
            [
                f"t({self.source[self.f[k]]} | {self.target[self.e[k]] or NULL})",
                *(fixed(t[k], 4) for t in tables.values()),
            ]
            for k in entries
        ]
        note = tr(
            "The {n} pairs most often linked are shown, of {total}.", n=len(rows), total=total
        )
        size = tr(
            "Sentence pairs: {n}. Distinct words: {f} in f, {e} in e.",
            n=self.source_counts[0],
            f=len(self.source) - 1,
            e=len(self.target) - 1,
        )
        likelihoods = [["log P(f | e)", *(fixed(log_likelihoods[k], 2) for k in shown)]]
        return Report(
            size,
            rule,
            Table(
                [tr("iteration"), *map(str, tables)], rows, note=note if total > len(rows) else ""
            ),
            Table([tr("iteration"), *map(str, shown)], likelihoods, caption=tr("Log-likelihood")),
        )
