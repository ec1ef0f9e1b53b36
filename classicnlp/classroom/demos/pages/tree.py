"""An alternating decision tree to grow, and one example's way through it."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.adtree import ADTree, Decision
from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.pages.parts.shapes import rounded
from classicnlp.corpus import AttributeData, format_value, info, load
from classicnlp.errors import InputError, check_limit
from classicnlp.evaluation import (
    MULTILABEL_MEASURES,
    MultiLabelScores,
    class_membership,
    multilabel_measure_name,
    multilabel_scores,
)
from classicnlp.report import fixed, number, tr
from classicnlp.wording import NO_BREAK_SPACE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_RULES, MAX_EXAMPLES, MAX_CLASSES = 20, 5_000, 10
_MENU = 200
_OWN = "own"
_OPERATOR = re.compile("([=≠≥<]) ")  # Where a long condition wraps, it stays with its value.


class Grown(NamedTuple):
    tree: ADTree
    errors: list[MultiLabelScores]  # On the training examples, then on the test ones if any.


class TreeDemo(Demo):
    """`train` and `test` come from `corpus.read_c45`. They join the bundled data sets."""

    name = "tree"
    _material = ("data", "ignored", "example")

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
            self._sets[name] = [load(name, part) for part in info(name).splits]
        self._grown = lru_cache(64)(self._grow)
        self._opening = {
            "data": next(iter(self._sets)),
            "steps": 4,
            "variant": "paper",
            "preconditions": "best",
            "nary": False,
            "ignored": "",
            "example": 0,
            "whole": False,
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
            **_sums(decision),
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
            "whole": tr("Also the branches not taken"),
            "rounding": tr("rounding"),
            "shared": tr("A value is missing: each cell is (the confidence) × the branch's share."),
        }

    def _suggestions(self) -> list[Suggestion]:
        gaps = (
            {"data": name, "ignored": "", "example": i}
            for name in (_OWN, "animals")
            for i, row in enumerate(self._sets[name][-1].rows[:_MENU] if name in self._sets else ())
            if None in row
        )
        by_hand = Suggestion(
            tr("Six vehicles: add up the path's confidences by hand."),
            {"data": "vehicles", "ignored": "", "example": 0, "variant": "adtree", "steps": 3},
        )
        if _OWN in self._sets:
            by_hand = Suggestion(tr("Add up the path's confidences by hand."), {"steps": 3})
        return [
            Suggestion(
                tr("Add the rules one by one. Does the test error always fall?"), {"steps": 0}
            ),
            Suggestion(
                tr("Every test now hangs from the root. What can the tree no longer say?"),
                {"preconditions": "root"},
            ),
            Suggestion(
                tr("A value is missing. Which branches does this example take?"),
                next(gaps) | {"steps": 5},
            ),
            by_hand,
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


def _sums(decision: Decision) -> Data:
    """The tree, and under it what makes each column add up to its score."""
    named, scores = decision._tree, list(decision.scores.values())
    # A score's sign is the answer, so it must not round to 0.
    decimals = next((d for d in range(2, 6) if all(rounded(s, d) or not s for s in scores)), 6)

    def signed(value: float) -> str:
        return "+" * (rounded(value, decimals) > 0) + fixed(value, decimals)

    def branch(t: int, b: int) -> Data:
        share, confidences = decision.path.get((t, b), 0), named.rules[t].confidences[b].tolist()
        return {
            "rule": str(t or ""),
            "condition": _OPERATOR.sub(f"\\1{NO_BREAK_SPACE}", named.condition((t, b))),
            "taken": share > 0,
            "share": f"× {number(share, 3)}" if 0 < share < 1 else "",
            "confidences": list(map(signed, confidences)),
            "terms": [signed((share or 1) * confidence) for confidence in confidences],
            "below": [
                branch(u, side)
                for u, rule in enumerate(named.rules)
                if u and rule.precondition == (t, b)
                for side in range(len(rule.shares))
            ],
        }

    met = [share * named.rules[t].confidences[b] for (t, b), share in decision.path.items()]
    gaps = [
        rounded(score, decimals) - sum(rounded(float(row[c]), decimals) for row in met)
        for c, score in enumerate(scores)
    ]
    return {
        "branches": branch(0, 0),
        "rounding": list(map(signed, gaps)) if any(rounded(g, decimals) for g in gaps) else None,
        "scores": [{"text": signed(s), "on": s > 0} for s in scores],
    }
