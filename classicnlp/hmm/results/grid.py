"""A trellis as a table of a report, whether it holds an HMM's probabilities or a CRF's scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from classicnlp.hmm.results.reading import MOST_WORDS, words_cut
from classicnlp.report import Cell, Mark, Table, tr


class TrellisGrid(NamedTuple):
    """δ and ψ, (K, T), with the best path's `tags`. `label` writes one δ."""

    words: Sequence[str]
    states: Sequence[str]
    delta: np.ndarray
    psi: np.ndarray
    tags: Sequence[str]
    label: Callable[[float], str]

    def whole(self) -> Table:
        columns = range(len(self.words))
        rows = [[s, *(self._cell(k, t) for t in columns)] for k, s in enumerate(self.states)]
        return Table(["", *self.words], rows, caption=tr("Trellis"), note=_legend())

    def best(self, top: int, dead_too: bool = False) -> Table:
        """A line for each word with its `top` cells, among which is always the path's."""
        listed = (np.isfinite(self.delta[:, :MOST_WORDS]) | dead_too).sum(axis=0)
        top = min(top, int(listed.max()))
        rows = []
        for t, tag in enumerate(self.tags[:MOST_WORDS]):
            best = np.argsort(-self.delta[:, t], kind="stable")[: min(top, listed[t])].tolist()
            if self.states.index(tag) not in best:
                best[-1] = self.states.index(tag)
            cells = [self._cell(k, t, f"{self.states[k]} ") for k in best]
            rows.append([self.words[t], *cells, *[None] * (top - len(cells))])
        return Table(
            [tr("word"), *(tr("no. {rank}", rank=rank + 1) for rank in range(top))],
            rows,
            caption=tr("Trellis: the best tags of each column"),
            note=f"{_legend()} {words_cut(len(self.words), MOST_WORDS)}".strip(),
        )

    def _cell(self, k: int, t: int, prefix: str = "") -> Cell:
        if self.delta[k, t] == -np.inf:
            return "·"
        back = self.psi[k, t]
        text = prefix + self.label(self.delta[k, t]) + f" ←{self.states[back]}" * int(back >= 0)
        return Mark(text) if self.states[k] == self.tags[t] else text


def _legend() -> str:
    return tr("Each cell gives δ and, after ←, the tag it comes from. The best path is marked.")
