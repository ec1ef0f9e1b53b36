"""Finding the precondition and test with the least Z.

Every value of every attribute, and every word, is a bin. One sparse product gives the weight in
each bin, and from these come both branches of every test at once: a value or a word is its own
bin, a threshold is a running sum of bins, and "no" is whatever is left.

Ties go to the oldest precondition, then to a binary test, the first attribute, and its first
value, word or threshold in order.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.adtree.boosting import impurity
from classicnlp.adtree.rules import ROOT, Columns, Node, Split
from classicnlp.corpus import Attribute
from classicnlp.errors import check_limit
from classicnlp.report import tr

MAX_BRANCHES = 100
PRECONDITIONS = ("best", "root", "random")
_OPERATORS = {"continuous": ">=", "discrete": "=", "text": "has"}
_TIE = 1e-9
_FEW_CELLS = 1 << 16  # Below this, slicing a sparse matrix costs more than the whole product.
# Sums of multiples of a power of two are exact. A pure branch, found by subtraction, then weighs
# exactly 0 under the square root, whatever the order of the rows.
_WEIGHT_GRID, _COUNT_GRID = 2.0**40, 2.0**20


class Search:
    """The candidate tests of one training set."""

    def __init__(
        self,
        attributes: Sequence[Attribute],
        columns: Columns,
        nary: bool,
        preconditions: str,
        seed: int,
    ) -> None:
        self.kinds = [attribute.kind for attribute in attributes]
        self.preconditions, self.random = preconditions, np.random.default_rng(seed)
        values, members, missing = zip(*map(_bins, attributes, columns), strict=True)
        self.values = [value for found in values for value in found]
        sizes = [len(found) for found in values]
        self.owner = np.repeat(np.arange(len(sizes)), sizes)  # Each bin's attribute.
        self.numeric = np.array(self.kinds)[self.owner] == "continuous"
        self.nary = nary & (np.array(self.kinds) == "discrete")
        for j in np.flatnonzero(self.nary).tolist():
            what = tr("Branches of an n-ary test on {name}", name=repr(attributes[j].name))
            check_limit(what, sizes[j], MAX_BRANCHES, tr("Mark it ignore, or use binary tests."))
        gaps = sparse.csr_array(np.transpose(missing))
        table = sparse.csr_array(sparse.hstack([*members, gaps], dtype=float))  # (m, bins)
        self.members: Any = table.toarray() if np.prod(table.shape) <= _FEW_CELLS else table

    def choose(
        self, reach: dict[Node, np.ndarray], w: np.ndarray, y: np.ndarray
    ) -> tuple[Node, Split] | None:
        """The next precondition and test; None if no test divides any precondition."""
        w = w / w.sum()
        signed, weight = np.hstack([w * (y > 0), w * (y < 0)]), w.sum(axis=1)
        least, choice = np.inf, None
        for node in self._candidates(list(reach)):
            outside = 1 - reach[node] @ weight
            if outside >= least:  # Not even a test with pure branches could win here.
                continue
            inside, test = self._best_test(reach[node], signed)
            if test and inside + outside < least - _TIE:
                least, choice = inside + outside, (node, test)
                if self.preconditions == "random":
                    break
        return choice

    def _candidates(self, nodes: list[Node]) -> Iterable[Node]:
        if self.preconditions == "random":
            return [nodes[i] for i in self.random.permutation(len(nodes))]
        return [ROOT] if self.preconditions == "root" else nodes

    def _best_test(self, reach: np.ndarray, signed: np.ndarray) -> tuple[float, Split | None]:
        """The test with the least impurity under one precondition, and that impurity."""
        rows = np.flatnonzero(reach)
        part = reach[rows, None]
        # Columns: the number of examples, then W⁺ of each class, then W⁻ of each class.
        each = np.hstack([np.ceil(part * _COUNT_GRID), np.rint(part * signed[rows] * _WEIGHT_GRID)])
        sums = self.members[rows].T @ each
        missing = sums[len(self.values) :]
        known = each.sum(axis=0) - missing
        bins = np.flatnonzero(sums[: len(self.values), 0])
        owner, yes = self.owner[bins], sums[bins]
        numeric = np.flatnonzero(self.numeric[bins])
        yes[numeric] = _sums_to_end(yes[numeric], owner[numeric])
        known, missing = known[owner], missing[owner]
        no = known - yes
        z_yes = _impurity(yes, known, missing)
        z = np.where(no[:, 0] > 0, z_yes + _impurity(no, known, missing), np.inf)
        wide = self.nary & (np.bincount(owner, minlength=len(self.nary)) > 2)
        z = np.append(z, np.where(wide, np.bincount(owner, z_yes, len(wide)), np.inf))
        if z.min() == np.inf:
            return np.inf, None
        best = int(np.argmax(z <= z.min() + _TIE))
        return float(z[best]), self._test(best, bins)

    def _test(self, best: int, bins: np.ndarray) -> Split:
        if best >= len(bins):
            j = best - len(bins)
            return Split(j, "n-ary", tuple(self.values[b] for b in bins[self.owner[bins] == j]))
        j, value = int(self.owner[bins[best]]), self.values[bins[best]]
        if self.kinds[j] == "continuous":
            below = self.values[bins[best - 1]]
            middle = float(f"{below / 2 + value / 2:.15g}")  # 0.15, not 0.15000000000000002.
            value = middle if below < middle <= value else value
        return Split(j, _OPERATORS[self.kinds[j]], value)


def _impurity(branch: np.ndarray, known: np.ndarray, missing: np.ndarray) -> np.ndarray:
    """Of each candidate branch, once it has received its share of the missing values."""
    weights = branch[:, 1:] + missing[:, 1:] * (branch[:, :1] / known[:, :1])
    k = weights.shape[1] // 2
    return np.asarray(impurity(weights[:, :k], weights[:, k:]) / _WEIGHT_GRID)


def _sums_to_end(sums: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """Each bin plus the higher ones of its attribute: the examples at or above its value."""
    running = np.cumsum(sums, axis=0)
    return np.asarray(running[np.searchsorted(owner, owner, side="right") - 1] - running + sums)


def _bins(attribute: Attribute, column: np.ndarray) -> tuple[list[Any], Any, np.ndarray]:
    """An attribute's values in order, which examples have each one, and which have none."""
    if attribute.kind == "continuous":
        missing = np.isnan(column)
        held: list[Any] = [() if x != x else (x,) for x in column.tolist()]
    else:
        missing = np.array([x is None for x in column])
        held = [() if x is None else x if attribute.kind == "text" else (x,) for x in column]
    values = list(attribute.values) or sorted({x for found in held for x in found})
    number = {value: b for b, value in enumerate(values)}
    indices = np.array([number[x] for found in held for x in found], dtype=np.intp)
    starts = np.cumsum([0, *map(len, held)])
    members = sparse.csr_array((np.ones(len(indices)), indices, starts), (len(held), len(values)))
    return values, members, missing
