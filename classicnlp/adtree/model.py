"""`ADTree`: options, attribute names and classes around the boosting loop."""

from collections import deque
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.adtree.boosting import VARIANTS, boost
from classicnlp.adtree.examples import as_columns, as_data, as_rows, labelled_rows
from classicnlp.adtree.results import Decision, ErrorsByStep
from classicnlp.adtree.rules import Rule, Split, descend, running_scores
from classicnlp.adtree.search import PRECONDITIONS, Search
from classicnlp.adtree.views import reports
from classicnlp.adtree.views.dot import to_dot
from classicnlp.adtree.views.wording import NamedRules
from classicnlp.corpus import Attribute, AttributeData
from classicnlp.errors import InputError, check_choice, check_integer, check_limit, warn
from classicnlp.estimator import Estimator, check_analyzer
from classicnlp.evaluation import class_membership, multilabel_scores
from classicnlp.report import Report, tr
from classicnlp.storage import State
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_STEPS = 1000
MAX_CLASSES = 200
MAX_CELLS = 50_000_000


class ADTree(Estimator):
    """An alternating decision tree for examples with zero, one or several classes.

    Parameters
    ----------
    steps : the number of rules after rule 0.
    variant : "paper", or "adtree" for the figures of De Comité and Devigne's program.
    nary : whether a test may have one branch per value of a discrete attribute.
    preconditions : "best" tries them all; "root" puts every test under the root, as BoosTexter
        does; "random" draws one at each step, from `seed`.
    normalize : whether the weights are rescaled to sum to 1 after each step.
    analyzer : turns texts into the words that are tested; `Analyzer()` by default.

    >>> tree = ADTree(steps=1).fit(["un but", "quel but", "un vote"], ["sport", "sport", "loi"])
    >>> tree.classify("le but").label
    'sport'
    """

    def __init__(
        self,
        steps: int = 10,
        *,
        variant: str = "paper",
        nary: bool = False,
        preconditions: str = "best",
        normalize: bool = True,
        analyzer: Analyzer | None = None,
        seed: int = 0,
    ) -> None:
        self.steps, self.variant, self.nary = steps, variant, nary
        self.preconditions, self.normalize = preconditions, normalize
        self.analyzer, self.seed = analyzer, seed

    def fit(self, examples: Any, labels: Any = None) -> Self:
        """Learn from `corpus.read_c45`'s result, or from texts, rows or dictionaries and labels.

        Each label is a class or a list of classes.
        """
        steps = check_integer("steps", self.steps, 0, MAX_STEPS)
        variant = VARIANTS[check_choice("variant", self.variant, VARIANTS)]
        check_choice("preconditions", self.preconditions, PRECONDITIONS)
        nary = bool(check_choice("nary", self.nary, (False, True)))
        normalize = bool(check_choice("normalize", self.normalize, (False, True)))
        seed = check_integer("seed", self.seed)
        analyzer = check_analyzer(self.analyzer or Analyzer())
        data = as_data(examples, labels)
        if not (data.classes and data.attributes and data.rows):
            raise InputError(tr("A tree needs at least one example, one attribute and one class."))
        check_limit(tr("Classes"), len(data.classes), MAX_CLASSES, tr("Merge the rare ones."))
        cells = len(data) * (steps + len(data.classes))
        check_limit(tr("Examples × (steps + classes)"), cells, MAX_CELLS, tr("Use fewer of them."))
        columns = as_columns(as_rows(data, data.attributes), data.attributes, analyzer)
        y = np.where(class_membership(data.labels, data.classes), 1.0, -1.0)
        search = Search(data.attributes, columns, nary, self.preconditions, seed)
        self.rules_ = boost(columns, y, search.choose, steps, variant, normalize)
        self.classes_, self.attributes_ = list(data.classes), list(data.attributes)
        self.epsilon_, self.analyzer_ = variant.epsilon(y.size), analyzer
        if steps and len(self.rules_) == 1:
            warn(tr("No attribute tells these examples apart, so the tree has only rule 0."))
        kinds = {attribute.kind for attribute in data.attributes}
        if "text" not in kinds:
            self._warn_unused(tr("no attribute is a text"), "analyzer")
        if "discrete" not in kinds:
            self._warn_unused(tr("no attribute is discrete"), "nary")
        return self

    def classify(self, example: Any) -> Decision:
        """One example's scores and path. It is a text, a row, a dictionary or a typed C4.5 row."""
        named = self._named()
        rows = as_rows([example], self.attributes_)
        reach = descend(self.rules_, as_columns(rows, self.attributes_, self.analyzer_))
        *_, scores = running_scores(self.rules_, reach)
        path = {
            (t, b): share
            for t, arrived in enumerate(reach)
            for b, share in enumerate(arrived[:, 0].tolist())
            if share
        }
        return Decision(
            rows[0], dict(zip(self.classes_, scores[0].tolist(), strict=True)), path, named
        )

    def decision_function(self, examples: Any) -> np.ndarray:
        """The scores, examples by `classes_`."""
        reach = self._reach(examples)
        return deque(running_scores(self.rules_, reach), maxlen=1)[0]

    def predict(self, examples: Any) -> list[Any]:
        """Each example's best-scored class; of equal ones, the first in `classes_`."""
        return [self.classes_[j] for j in self.decision_function(examples).argmax(axis=1)]

    def predict_labels(self, examples: Any) -> list[list[Any]]:
        """Each example's classes whose score is above 0."""
        scores = self.decision_function(examples)
        return [[self.classes_[j] for j in np.flatnonzero(row > 0)] for row in scores]

    def evaluate(self, examples: Any, labels: Any = None) -> ErrorsByStep:
        """The error measures after each rule, on examples given as to `fit`."""
        self._check_fitted()
        rows, found = labelled_rows(examples, labels)
        truth = class_membership(found, self.classes_)
        reach = self._reach(examples if isinstance(examples, AttributeData) else rows)
        stages = running_scores(self.rules_, reach)
        return ErrorsByStep(tuple(multilabel_scores(truth, s, self.classes_) for s in stages))

    def score(self, examples: Any, labels: Any = None) -> float:
        """The share of examples whose best-scored class is a true one."""
        return 1 - self.evaluate(examples, labels).final.one_error

    def explain(self, *, working: bool = False, most: int | None = 30) -> Report:
        """The first `most` rules (all if None); `working` adds the weights behind each figure."""
        shown = MAX_STEPS if most is None else check_integer("most", most)
        return reports.tree(self._named(), shown, self.epsilon_ if working else None)

    def plot(self, *, most: int = 30) -> "Figure":
        """The first `most` rules (60 at most) as a tree, beside their confidences."""
        from classicnlp.adtree.views.plots import plot_tree

        return plot_tree(self._named(), most)

    def to_dot(self) -> str:
        """The whole tree in Graphviz's DOT language."""
        return to_dot(self._named())

    def _named(self) -> NamedRules:
        self._check_fitted()
        names = tuple(attribute.name for attribute in self.attributes_)
        return NamedRules(tuple(self.rules_), names, tuple(map(str, self.classes_)))

    def _reach(self, examples: Any) -> list[np.ndarray]:
        self._check_fitted()
        rows = as_rows(examples, self.attributes_)
        cells = len(rows) * (len(self.rules_) - 1 + len(self.classes_))
        check_limit(
            tr("Examples × (steps + classes)"), cells, MAX_CELLS, tr("Give them in batches.")
        )
        return descend(self.rules_, as_columns(rows, self.attributes_, self.analyzer_))

    @classmethod
    def from_state(cls, state: State) -> Self:
        tree = super().from_state(state)  # Named tuples come back from a file as plain ones.
        tree.attributes_ = [Attribute(*attribute) for attribute in tree.attributes_]
        tree.rules_ = [
            Rule(node, Split(*test) if test else None, *rest)  # type: ignore[arg-type]
            for node, test, *rest in tree.rules_
        ]
        return tree
