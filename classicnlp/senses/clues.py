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
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classify.bayes import multinomial
from classicnlp.report import Explained, Report
from classicnlp.senses import explain
from classicnlp.senses.cooccurrence import presence
from classicnlp.text import Vocabulary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SMOOTHING = 0.1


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
        return explain.decision(self)

    def plot(self) -> "Figure":
        """The same weights as a shaded table."""
        from classicnlp.senses.plots import plot_clues

        return plot_clues(self)

    def __repr__(self) -> str:
        return f"<SenseDecision {self.label!r} from {len(self.clues)} words>"
