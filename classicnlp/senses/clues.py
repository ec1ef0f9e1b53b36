"""From clusters to decisions.

In a context, each clustered word casts one vote for its sense. Few words are clustered, so the
votes on the training contexts may then serve as labels, from which every context word learns a
weight for each sense, as in naive Bayes:

    weight(w, s) = ln P(w | s) − the mean of that over the senses.

A context takes the sense with the highest sum; ties go to the commoner sense.

Reference: Yarowsky 1995, for learning from one's own first labels.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify.bayes import multinomial
from classicnlp.report import Explained, Mark, Report, Table, number, tr
from classicnlp.senses.cooccurrence import presence
from classicnlp.text import Vocabulary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SMOOTHING = 0.1
_MOST_CLUES = 12


def clue_weights(
    clusters: Sequence[Sequence[str]], contexts: Sequence[Sequence[str]], refine: bool
) -> tuple[Vocabulary, np.ndarray]:
    """The words that weigh on a decision, and their weights: words by senses."""
    words = Vocabulary(word for cluster in clusters for word in cluster)
    votes = np.repeat(np.eye(len(clusters)), [len(cluster) for cluster in clusters], axis=0)
    if not refine:
        return words, votes
    ballots = presence(contexts, words) @ votes  # (contexts, senses)
    shares = ballots / np.maximum(ballots.sum(axis=1, keepdims=True), 1)
    seen = Counter(w for terms in compress(contexts, ballots.any(axis=1)) for w in set(terms))
    words = Vocabulary(sorted(word for word, count in seen.items() if count >= 2))
    counts, totals = multinomial(presence(contexts, words), shares, _SMOOTHING)
    log_p = np.log(counts.T / totals)
    return words, log_p - log_p.mean(axis=1, keepdims=True)


def sense_scores(
    contexts: Sequence[Sequence[str]], words: Vocabulary, weights: np.ndarray
) -> np.ndarray:
    """Contexts by senses: the sum of the weights of the words present."""
    return np.asarray(presence(contexts, words) @ weights).round(9)


@dataclass(frozen=True, eq=False, repr=False)
class SenseDecision(Explained):
    """The chosen `label`, the `scores` by sense, and each context word's weights in `clues`."""

    label: str
    scores: dict[str, float]
    clues: dict[str, tuple[float, ...]]

    def explain(self) -> Report:
        """The words that weigh most, and the totals."""
        names, weights = self._strongest()
        rows: list[list[Any]] = [
            [name, *(number(round(x, 2)) for x in row)]
            for name, row in zip(names, weights, strict=True)
        ]
        winner = 1 + list(self.scores).index(self.label)
        rows[-1][winner] = Mark(rows[-1][winner])
        tied = list(self.scores.values()).count(self.scores[self.label]) > 1
        return Report(
            Table([tr("word"), *self.scores], rows),
            tr("The context does not decide, so the commoner sense is chosen.") if tied else None,
            tr("Sense: {sense}.", sense=self.label),
        )

    def plot(self) -> "Figure":
        """The same weights as a shaded table."""
        from classicnlp.senses.views.plots import plot_clues

        return plot_clues(*self._strongest(), list(self.scores), self.label)

    def _strongest(self) -> tuple[list[str], np.ndarray]:
        """Row names and weights: the words that part the senses most, the rest, and the total."""
        words = sorted(self.clues, key=lambda word: -np.ptp(self.clues[word]))
        names, rows = words[:_MOST_CLUES], [self.clues[word] for word in words[:_MOST_CLUES]]
        if rest := words[_MOST_CLUES:]:
            names.append(tr("the other words"))
            rows.append(tuple(np.sum([self.clues[word] for word in rest], axis=0)))
        return [*names, tr("total")], np.array([*rows, tuple(self.scores.values())])

    def __repr__(self) -> str:
        return f"<SenseDecision {self.label!r} from {len(self.clues)} words>"
