"""Growing a multi-label alternating decision tree by boosting.

Example i carries a weight w[i, l] for each class l, and y[i, l] is +1 if it has that class, else
−1. In a branch, W⁺ and W⁻ are each class's total weight on either side. Each step adds the
precondition and test with the least

    Z = 2 Σ_branches Σ_classes √(W⁺ W⁻) + the weight outside the precondition,

gives each branch the confidences c = ½ ln((W⁺ + ε) / (W⁻ + ε)), and multiplies w by exp(−y c), so
that the next step attends to the mistakes. The search for the best test is in `search.py`.

References: Freund and Mason 1999; De Comité, Gilleron and Tommasi, "Learning multi-label
alternating decision trees from texts and data", 2001; Schapire and Singer 1999 for ε.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from classicnlp.adtree.rules import MISSING, ROOT, Columns, Node, Rule, Split, divide
from classicnlp.progress import progress

# From the reach of each node, and the weights w and signs y, to the next precondition and test.
Chooser: TypeAlias = Callable[
    [dict[Node, np.ndarray], np.ndarray, np.ndarray], tuple[Node, Split] | None
]


class Variant(NamedTuple):
    epsilon: Callable[[int], float]  # Of the number of weights, m × k.
    reweights_after_root: bool


VARIANTS = {
    "paper": Variant(lambda n: 1 / n, reweights_after_root=True),
    "adtree": Variant(lambda n: 1 / (2 * n**2), reweights_after_root=False),
}


def confidence(positive: np.ndarray, negative: np.ndarray, epsilon: float) -> np.ndarray:
    """c = ½ ln((W⁺ + ε) / (W⁻ + ε)); ε keeps it finite in a pure branch."""
    return np.asarray(0.5 * np.log((positive + epsilon) / (negative + epsilon)))


def impurity(positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
    """A branch's part of Z: 2 √(W⁺ W⁻), summed over the classes on the last axis."""
    return np.asarray(2 * np.sqrt(positive * negative).sum(axis=-1))


def boost(
    columns: Columns, y: np.ndarray, choose: Chooser, steps: int, variant: Variant, normalize: bool
) -> list[Rule]:
    """Rule 0, then one rule per step, for as long as some test divides some precondition."""
    w = np.full(y.shape, 1 / y.size)  # (m, k)
    reach = {ROOT: np.ones(len(y))}
    rules: list[Rule] = []
    for t in progress(range(steps + 1), "Boosting"):
        if t == 0:
            node, test, shares, arrived = None, None, np.ones(1), np.ones((1, len(y)))
        elif choice := choose(reach, w, y):
            node, test = choice
            shares, arrived = _apply(test, columns, reach[node])
        else:
            break
        positive, negative = arrived @ (w * (y > 0)), arrived @ (w * (y < 0))  # (branches, k)
        c = confidence(positive, negative, variant.epsilon(y.size))
        z = float(impurity(positive, negative).sum() + ((1 - arrived.sum(axis=0)) @ w).sum())
        rules.append(Rule(node, test, float(arrived.sum()), shares, c, positive, negative, z))
        reach |= {(t, b): part for b, part in enumerate(arrived)}
        if t > 0 or variant.reweights_after_root:
            w = w * np.exp(-y * (arrived.T @ c))
            w = w / w.sum() if normalize else w
    return rules


def _apply(test: Split, columns: Columns, reach: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How the examples with a known value divide, and how much of each one takes each branch."""
    branches = test.branches(columns[test.attribute])
    known = branches != MISSING
    counts = np.bincount(branches[known], reach[known], test.size)
    shares = counts / counts.sum()
    return shares, divide(reach, branches, shares)
