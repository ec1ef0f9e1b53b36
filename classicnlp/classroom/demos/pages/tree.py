"""An alternating decision tree to grow, and one example's way through it."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.adtree import ADTree, Decision, signed
from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields
from classicnlp.corpus import AttributeData, catalogue, format_value
from classicnlp.errors import InputError, check_limit
from classicnlp.evaluation import (
    MULTILABEL_MEASURES,
    MultiLabelScores,
    class_membership,
    multilabel_measure_name,
    multilabel_scores,
)
from classicnlp.report import number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_RULES, MAX_EXAMPLES, MAX_CLASSES = 20, 5_000, 10
_MENU = 200
_OWN = "own"


class Grown(NamedTuple):
    tree: ADTree
    errors: list[MultiLabelScores]  # On the training examples, then on the test ones if any.


class TreeDemo(Demo):
    """`train` and `test` come from `corpus.read_c45`. They join the bundled data sets."""

    name = "tree"

    def __init__(
        self, train: AttributeData | None = None, test: AttributeData | None = None
    ) -> None:
        self._sets: dict[str, list[AttributeData]] = {}
        if train is not None or test is not None:
            if not isinstance(train, AttributeData) or not isinstance(test, AttributeData | None):
                raise InputError(tr("train and test must come from corpus.read_c45."))
            self._sets[_OWN] = [train, test] if test else [train]
            for part in self._sets[_OWN]:
                check_limit(tr("Examples"), len(part), MAX_EXAMPLES, tr("Use the command adtree."))
            check_limit(
                tr("Classes"), len(train.classes), MAX_CLASSES, tr("Use the command adtree.")
            )
        for name in ("dishes", "animals", "vehicles"):
            self._sets[name] = [catalogue.load(name, part) for part in catalogue.info(name).splits]
        self._grown = lru_cache(64)(self._grow)
        self._opening = {
            "data": next(iter(self._sets)),
            "steps": 4,
            "variant": "paper",
            "preconditions": "best",
            "nary": False,
            "ignored": "",
            "example": 0,
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Alternating decision tree"), tr("Grow the tree, and add up one example's path.")

    def plot(self) -> "Figure":
        state = Fields(self._opening, {})
        data, grown = self._read(state)
        return grown.tree.classify(data[-1].rows[0]).plot()

    def _grow(
        self, name: str, ignored: str, steps: int, variant: str, preconditions: str, nary: bool
    ) -> Grown:
        parts = [part.ignoring(ignored) if ignored else part for part in self._sets[name]]
        tree = ADTree(steps, variant=variant, preconditions=preconditions, nary=nary).fit(parts[0])
        return Grown(tree, [_errors(tree, part) for part in parts])

    def _read(self, state: Fields) -> tuple[list[AttributeData], Grown]:
        name = state.choice("data", self._sets)
        return self._sets[name], self._grown(
            name,
            state.text("ignored"),
            state.integer("steps", 0, MAX_RULES),
            state.choice("variant", ("paper", "adtree")),
            state.choice("preconditions", ("best", "root", "random")),
            state.flag("nary"),
        )

    def _view(self, state: Fields) -> Data:
        parts, (tree, errors) = self._read(state)
        data = parts[-1]  # The test examples, where there are some.
        i = state.integer("example", 0, min(len(data), _MENU) - 1)
        decision = tree.classify(data.rows[i])
        used = [(j, a.name) for j, a in enumerate(data.attributes) if a.kind != "ignore"]
        names = {"dishes": tr("Dishes"), "animals": tr("Animals"), "vehicles": tr("Vehicles")}
        return {
            "sets": [[name, names.get(name) or tr("Your data")] for name in self._sets],
            "attributes": [[name, tr("Without {name}", name=name)] for _, name in used],
            "examples": [_example_name(data, n) for n in range(min(len(data), _MENU))],
            "values": [[name, format_value(data.rows[i][j])] for j, name in used],
            "classes": list(map(str, tree.classes_)),
            "branches": _branches(decision),
            "scores": [{"text": signed(s), "on": s > 0} for s in decision.scores.values()],
            "predicted": ", ".join(map(str, decision.labels)) or tr("no class"),
            "truth": ", ".join(map(str, data.labels[i])) or tr("no class"),
            "parts": [tr("train set"), tr("test set")][: len(errors)],
            "measures": [
                [multilabel_measure_name(m), *(e.formatted(m) for e in errors)]
                for m in MULTILABEL_MEASURES
            ],
        }

    def _labels(self) -> dict[str, str]:
        return {
            "data": tr("Data set"),
            "steps": tr("Rules"),
            "variant": tr("Formula of the confidences"),
            "paper": tr("The papers' formula"),
            "adtree": tr("adtree's formula"),
            "preconditions": tr("Precondition of each rule"),
            "best": tr("Best precondition"),
            "root": tr("All under the root"),
            "random": tr("Random precondition"),
            "nary": tr("n-ary"),
            "ignored": tr("Attribute to ignore"),
            "all": tr("Every attribute"),
            "example": tr("Example to classify"),
            "score": tr("score"),
            "predicted": tr("Score above 0:"),
            "truth": tr("In truth:"),
            "taken": tr("the example's path"),
            "others": tr("other branches"),
        }

    def _suggestions(self) -> list[Suggestion]:
        animals = self._sets["animals"][-1]
        gap = next((i for i, row in enumerate(animals.rows) if None in row), 0)
        return [
            Suggestion(
                tr("Add the rules one by one. Does the test error always fall?"), {"steps": 0}
            ),
            Suggestion(
                tr("Every test now hangs from the root. What can the tree no longer say?"),
                {"preconditions": "root"},
            ),
            Suggestion(
                tr("A value is missing. Which branches does this animal take?"),
                {"data": "animals", "example": gap, "steps": 5},
            ),
            Suggestion(
                tr("Six vehicles: add up the path's confidences by hand."),
                {"data": "vehicles", "variant": "adtree", "steps": 3},
            ),
        ]


def _errors(tree: ADTree, data: AttributeData) -> MultiLabelScores:
    """Of the whole tree only: `evaluate` measures after every rule, which would slow the slider."""
    truth = class_membership(data.labels, tree.classes_)
    return multilabel_scores(truth, tree.decision_function(data), tree.classes_)


def _example_name(data: AttributeData, i: int) -> str:
    """An ignored column is usually the example's name."""
    names = (x for a, x in zip(data.attributes, data.rows[i], strict=True) if a.kind == "ignore")
    return (
        f"{i + 1}. {next(filter(None, names), None) or ', '.join(map(format_value, data.rows[i]))}"
    )


def _branches(decision: Decision, node: tuple[int, int] = (0, 0)) -> Data:
    """A branch, with the rules that hang from it."""
    named, share = decision._tree, decision.path.get(node, 0)
    return {
        "condition": named.condition(node) + (f" × {number(share, 2)}" if 0 < share < 1 else ""),
        "taken": share > 0,
        "confidences": list(map(signed, named.rules[node[0]].confidences[node[1]])),
        "rules": [
            {
                "number": str(t),
                "branches": [_branches(decision, (t, b)) for b in range(len(rule.shares))],
            }
            for t, rule in enumerate(named.rules)
            if rule.precondition == node
        ],
    }
