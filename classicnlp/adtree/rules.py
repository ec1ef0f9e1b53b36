"""An alternating decision tree is a list of rules, and its answer is their sum.

A rule reads: if the precondition holds, apply a test, and add the confidences of the branch taken,
one per class. A precondition is a branch of an earlier rule. Rule 0 has one branch, the root,
which every example takes. An example with a missing value takes a share of every branch.

Reference: Freund and Mason, "The alternating decision tree learning algorithm", 1999.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Node: TypeAlias = tuple[int, int]  # A rule's number and one of its branches.
Columns: TypeAlias = Sequence[np.ndarray]  # One array of m values per attribute.

ROOT: Node = (0, 0)
MISSING = -1


class Split(NamedTuple):
    """A test on the attribute of this number.

    ">=" a threshold, "=" a value and "has" a word have the branches yes and no, in that order.
    "n-ary" has one branch for each item of `value`.
    """

    attribute: int
    operator: str
    value: Any

    @property
    def size(self) -> int:
        """The number of branches."""
        return len(self.value) if self.operator == "n-ary" else 2

    def branches(self, column: np.ndarray) -> np.ndarray:
        """The branch that each value takes, or MISSING."""
        if self.operator == ">=":
            return np.where(np.isnan(column), MISSING, column < self.value)
        if self.operator == "n-ary":  # A value with no branch of its own is as good as missing.
            branch = {value: b for b, value in enumerate(self.value)}
            taken = [branch.get(x, MISSING) for x in column]
        elif self.operator == "=":
            taken = [MISSING if x is None else x != self.value for x in column]
        else:
            taken = [MISSING if x is None else self.value not in x for x in column]
        return np.array(taken, dtype=np.intp)


class Rule(NamedTuple):
    """One boosting step. `precondition` and `test` are None for rule 0."""

    precondition: Node | None
    test: Split | None
    examples: float  # Training examples that meet the precondition; missing values give fractions.
    shares: np.ndarray  # (branches,) how those with a known value divide.
    confidences: np.ndarray  # (branches, classes)
    positive: np.ndarray  # (branches, classes) W⁺, the weight of examples that have the class.
    negative: np.ndarray  # (branches, classes) W⁻, the weight of the others.
    z: float


def divide(reach: np.ndarray, branches: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """How much of each example goes down each branch, (branches, m), if `reach` of it arrives."""
    taken = branches == np.arange(len(shares))[:, None]
    return np.asarray(reach * np.where(branches == MISSING, shares[:, None], taken))


def descend(rules: Sequence[Rule], columns: Columns) -> list[np.ndarray]:
    """For each rule, how much of each example reaches each branch: (branches, m)."""
    reach: list[np.ndarray] = []
    for rule in rules:
        if rule.precondition is None or rule.test is None:
            reach.append(np.ones((1, len(columns[0]))))
        else:
            parent, branch = rule.precondition
            branches = rule.test.branches(columns[rule.test.attribute])
            reach.append(divide(reach[parent][branch], branches, rule.shares))
    return reach


def running_scores(rules: Sequence[Rule], reach: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """The scores, (m, classes), after rule 0, after rule 1, and so on."""
    scores = np.zeros((1, 1))
    for rule, arrived in zip(rules, reach, strict=True):
        scores = scores + arrived.T @ rule.confidences
        yield scores.round(12) + 0.0  # Confidences that cancel out must not pass for positive.


def path_to(rules: Sequence[Rule], node: Node | None) -> list[Node]:
    """The branches from below the root down to `node`: the conditions of a precondition."""
    path = []
    while node is not None and node != ROOT:
        path.append(node)
        node = rules[node[0]].precondition
    return path[::-1]
