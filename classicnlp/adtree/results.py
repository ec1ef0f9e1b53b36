"""What a tree answers: a decision with its path, and its errors rule after rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from classicnlp.adtree import explain
from classicnlp.adtree.rules import Node
from classicnlp.adtree.wording import NamedRules
from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.evaluation import MULTILABEL_MEASURES, MultiLabelScores
from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Decision(Explained):
    """`scores` by class; `path` maps each (rule, branch) taken to how much of the example did."""

    example: tuple[Any, ...]
    scores: dict[Any, float]
    path: dict[Node, float]
    _tree: NamedRules

    @property
    def label(self) -> Any:
        """The best-scored class; of equal ones, the first."""
        return max(self.scores, key=self.scores.__getitem__)

    @property
    def labels(self) -> list[Any]:
        """The classes whose score is above 0."""
        return [name for name, score in self.scores.items() if score > 0]

    def explain(self) -> Report:
        """The confidences met along the path, and their sum."""
        return explain.decision(self, self._tree)

    def plot(self, *, most: int = 30) -> "Figure":
        """The first `most` rules, with this example's path in a colour of its own."""
        from classicnlp.adtree.plots import plot_tree

        return plot_tree(self._tree, most, self.path, list(self.scores.values()))

    def __repr__(self) -> str:
        return f"<Decision {self.label!r}, above 0: {self.labels}>"


@dataclass(frozen=True, eq=False, repr=False)
class ErrorsByStep(Explained):
    """`steps[t]` holds the measures of the tree cut after rule `t`."""

    steps: tuple[MultiLabelScores, ...]

    @property
    def final(self) -> MultiLabelScores:
        """The measures of the whole tree."""
        return self.steps[-1]

    def curve(self, measure: str) -> list[float]:
        """One of one_error, hamming_loss, coverage and average_precision, after each rule."""
        return [
            getattr(step, check_choice("measure", measure, MULTILABEL_MEASURES))
            for step in self.steps
        ]

    def explain(
        self,
        measures: Sequence[str] = MULTILABEL_MEASURES,
        *,
        by_class: bool = False,
        most: int | None = 30,
    ) -> Report:
        """A row for about `most` steps (all if None); `by_class` adds their confusion tables."""
        return explain.errors(self.steps, check_many("measures", measures), by_class, most)

    def plot(
        self, measures: Sequence[str] = MULTILABEL_MEASURES[:2], *, train: Any = None
    ) -> "Figure":
        """Curves against the number of rules, beside those of `train`, another such result."""
        from classicnlp.adtree.curves import plot_errors

        names = check_many("measures", measures)
        if not names or not isinstance(train, ErrorsByStep | None):
            raise InputError("Give at least one measure, and as train a result of tree.evaluate.")
        runs = [self] if train is None else [self, train]
        return plot_errors({name: [run.curve(name) for run in runs] for name in names})

    def __repr__(self) -> str:
        return (
            f"<ErrorsByStep of {len(self.steps) - 1} steps, one-error {self.final.one_error:.4f}>"
        )
