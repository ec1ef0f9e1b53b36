"""Forward-backward's tables for one sentence."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.hmm.results.naming import tag_named
from classicnlp.hmm.results.reading import MOST_COLUMNS, joined, words_cut
from classicnlp.report import Explained, Heading, Report, Table, fixed, from_log, quoted, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Posteriors(Explained):
    """Forward-backward on one sentence. The tables have a row per state and a column per word."""

    words: list[str]
    states: tuple[str, ...]
    log_alpha: np.ndarray
    log_beta: np.ndarray
    log_probability: float

    @property
    def probability(self) -> float:
        """P(words), summed over every path."""
        return math.exp(self.log_probability)

    @property
    def gamma(self) -> np.ndarray:
        """P(state | words) at each word."""
        joint = self.log_alpha + self.log_beta
        return np.asarray(np.exp(joint - np.logaddexp.reduce(joint, axis=0)))

    def of(self, state: str) -> np.ndarray:
        """One state's probability at each word."""
        return np.asarray(self.gamma[self.states.index(tag_named(state, self.states))])

    def __repr__(self) -> str:
        return f"<Posteriors of {len(self.words):,} words, ln P = {self.log_probability:.4f}>"

    def explain(self) -> Report:
        if not self.words:
            return Report(tr("The sentence is empty."))
        words = self.words[:MOST_COLUMNS]
        gamma = self.gamma[:, : len(words)]
        live = np.flatnonzero(np.isfinite(self.log_alpha[:, : len(words)]).any(axis=1))

        def table(logs: np.ndarray, caption: str) -> Table:
            rows = [
                [
                    self.states[k],
                    *(from_log(x) if x > -math.inf else "·" for x in logs[k, : len(words)]),
                ]
                for k in live
            ]
            return Table(["", *words], rows, caption=caption)

        shares = [[self.states[k], *(fixed(g) if g else "·" for g in gamma[k])] for k in live]
        return Report(
            Heading(tr("Forward-backward on {sentence}", sentence=quoted(joined(self.words)))),
            table(self.log_alpha, tr("α: the sum of the paths from the start to each cell")),
            table(self.log_beta, tr("β: the sum of the paths from each cell to the end")),
            tr("Summed over every path, P(sentence) = {p}.", p=from_log(self.log_probability)),
            Table(
                ["", *words],
                shares,
                caption=tr("γ = α × β / P(sentence): each state's probability"),
                note=words_cut(len(self.words), len(words)),
            ),
        )

    def plot(self) -> "Figure":
        """Each state's probability along the sentence."""
        from classicnlp.hmm.results.plots import plot_posteriors

        return plot_posteriors(self.words, self.states, self.gamma)
