"""What a tree answers: a decision with its path, and its errors rule after rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.adtree.rules import Node
from classicnlp.adtree.views.wording import NamedRules, signed
from classicnlp.corpus import format_value
from classicnlp.errors import InputError, check_choice, check_integer, check_many
from classicnlp.evaluation import MULTILABEL_MEASURES, MultiLabelScores, multilabel_measure_name
from classicnlp.report import Explained, Heading, Mark, Report, Table, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_BRANCHES = 60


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
        named = self._tree
        taken = list(self.path.items())
        rows: list[list[Any]] = []
        for (t, b), share in taken[:_MOST_BRANCHES]:
            part = "" if share == 1 else f" (× {number(share, 3)})"
            added = share * named.rules[t].confidences[b]
            rows.append([t, named.condition((t, b)) + part, *map(signed, added)])
        if rest := taken[_MOST_BRANCHES:]:
            added = np.sum(
                [share * named.rules[t].confidences[b] for (t, b), share in rest], axis=0
            )
            rows.append(["…", tr("later rules"), *map(signed, added)])
        totals = [Mark(signed(s)) if s > 0 else signed(s) for s in self.scores.values()]
        note = ""
        if any(share < 1 for _, share in taken):
            note = tr("A missing value takes each branch in proportion to the training examples.")
        values = zip(named.attributes, map(format_value, self.example), strict=True)
        return Report(
            ", ".join(f"{name} = {value}" for name, value in values),
            Table(
                [tr("rule"), tr("branch"), *named.classes],
                [*rows, ["", tr("score"), *totals]],
                note=note,
            ),
            tr(
                "Classes above 0: {labels}. Best class: {label}.",
                labels=", ".join(map(str, self.labels)) or "—",
                label=str(self.label),
            ),
        )

    def plot(self, *, most: int = 30) -> "Figure":
        """The first `most` rules, with this example's path in a colour of its own."""
        from classicnlp.adtree.views.plots import plot_tree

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
            getattr(step, check_choice(tr("measure"), measure, MULTILABEL_MEASURES))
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
        steps, measures = self.steps, check_many("measures", measures)
        last = len(steps) - 1
        stride = 1 if most is None else max(1, -(-last // check_integer("most", most, 1)))
        shown = [*range(0, last, stride), last]
        note = tr("One step in {n} is shown.", n=stride) if stride > 1 else ""
        rows = [[t, *map(steps[t].formatted, measures)] for t in shown]
        header = [tr("rule"), *map(multilabel_measure_name, measures)]
        parts: list[Any] = [Table(header, rows, note=note)] if measures else []
        for t in shown if by_class else ():
            confusion = steps[t].confusion
            matrix = confusion.matrix() if confusion else None
            parts += [Heading(tr("After rule {t}", t=t)), matrix, steps[t].by_class()]
        return Report(*parts)

    def plot(
        self, measures: Sequence[str] = MULTILABEL_MEASURES[:2], *, train: Any = None
    ) -> "Figure":
        """Curves against the number of rules, beside those of `train`, another such result."""
        from classicnlp.adtree.views.curves import plot_errors

        names = check_many("measures", measures)
        if not names or not isinstance(train, ErrorsByStep | None):
            raise InputError(
                tr("Give at least one measure, and as train a result of tree.evaluate.")
            )
        runs = [self] if train is None else [self, train]
        return plot_errors({name: [run.curve(name) for run in runs] for name in names})

    def __repr__(self) -> str:
        return (
            f"<ErrorsByStep of {len(self.steps) - 1} steps, one-error {self.final.one_error:.4f}>"
        )
