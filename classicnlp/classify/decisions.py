"""What `classify` returns: a label, and the working behind it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify import explain_knn, explain_linear
from classicnlp.classify.vote import Neighbour, same_distance
from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from classicnlp.classify.knn import KNN
    from classicnlp.classify.linear import LinearClassifier


@dataclass(frozen=True, eq=False, repr=False)
class NeighbourDecision(Explained):
    """The `neighbours` that voted, nearest first, and their `votes` by class.

    `tied` holds the classes that the first k left level, if any, and `left_out` the nearest
    example that did not vote. `point` is the new example's vector, before any rescaling, and
    `text` its start if it is a text.
    """

    label: Any
    neighbours: tuple[Neighbour, ...]
    votes: dict[Any, float]
    tied: tuple[Any, ...]
    left_out: Neighbour | None
    point: np.ndarray
    text: str
    model: "KNN"

    @property
    def tied_for_last(self) -> bool:
        """Whether an example that did not vote is as near as the last one that did."""
        last, rival = self.neighbours[-1:], self.left_out
        return bool(last and rival and same_distance(last[0], rival))

    def explain(self) -> Report:
        """Each distance written out, then the vote."""
        return explain_knn.explain_decision(self)

    def plot(self) -> "Figure":
        """With two measures, the points and lines to the neighbours; else their distances."""
        from classicnlp.classify import plane, plots

        return (plane.plot_neighbours if plane.is_plane(self.model) else plots.plot_distances)(self)

    def __repr__(self) -> str:
        return f"<NeighbourDecision {self.label!r}, votes {self.votes}>"


@dataclass(frozen=True, eq=False, repr=False)
class LinearDecision(Explained):
    """The score of the class `classes[c]` is `bias[c] + contributions[:, c].sum()`.

    `features` are the example's words or measures, in the model's `columns`, with their `values`.
    For naive Bayes a score is ln P(class, example). An SVM has no `probabilities`. `tied` holds
    the classes that share the best score, if several do.
    """

    label: Any
    scores: dict[Any, float]
    probabilities: dict[Any, float] | None
    tied: tuple[Any, ...]
    columns: np.ndarray
    values: np.ndarray
    contributions: np.ndarray
    bias: np.ndarray
    text: str
    model: "LinearClassifier"

    @property
    def classes(self) -> list[Any]:
        return list(self.scores)

    @property
    def features(self) -> list[str]:
        return [self.model.feature_name(column) for column in self.columns]

    @property
    def runner_up(self) -> Any:
        """The best of the other classes."""
        return max((c for c in self.scores if c != self.label), key=self.scores.__getitem__)

    @property
    def evidence(self) -> list[tuple[str, float]]:
        """How far each feature favours `label` over `runner_up`; the largest, either way, first."""
        lead, order = explain_linear.leads(self)
        return [(self.model.feature_name(self.columns[i]), float(lead[i])) for i in order]

    def explain(self) -> Report:
        """What each word or measure brought to each class."""
        return explain_linear.explain_decision(self)

    def plot(self) -> "Figure":
        """The same evidence, as bars for and against the answer."""
        from classicnlp.classify.plots import plot_evidence

        return plot_evidence(self)

    def __repr__(self) -> str:
        return f"<LinearDecision {self.label!r}, from {len(self.columns)} features>"
