"""Labelled-bracket scores of phrase-structure trees (PARSEVAL; Black and others 1991).

A bracket is a phrase's label with its span. Precision is the share of predicted brackets that are
in the gold tree, and recall the share of gold brackets that were predicted. The root and the tags
are not brackets, `NP-SUJ` is `NP`, and punctuation counts as words do.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_many
from classicnlp.evaluation.confusion import f_score
from classicnlp.evaluation.syntax.attachment import Parser, check_same_words
from classicnlp.report import Explained, Report, Table, percent, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from nltk import Tree

_FUNCTION = re.compile(r"(?<=.)[-=].+")


def category(label: str) -> str:
    """A label without its function. The Penn Treebank's `-LRB-` has none.

    >>> category("NP-SUJ"), category("P+D"), category("-LRB-")
    ('NP', 'P+D', '-LRB-')
    """
    return _FUNCTION.sub("", label)


def as_trees(trees: Iterable["Tree | str"]) -> list["Tree"]:
    """Check NLTK trees, or read them from brackets. An outer bracket with no label is dropped."""
    from nltk import Tree

    def is_sound(node: Any) -> bool:
        if not isinstance(node, Tree):
            return isinstance(node, str) and bool(node)
        return is_sound(node.label()) and len(node) > 0 and all(map(is_sound, node))

    if isinstance(trees, Tree):  # Its children would pass for the trees.
        raise InputError(tr("Give a list of trees, not one tree. Put it in brackets: [...]."))
    checked = []
    for k, given in enumerate(check_many("trees", trees), 1):
        try:
            tree = Tree.fromstring(given) if isinstance(given, str) else given
        except ValueError:
            tree = None
        if isinstance(tree, Tree) and not tree.label() and len(tree) == 1:
            tree = tree[0]
        if not (isinstance(tree, Tree) and is_sound(tree)):
            raise InputError(
                tr(
                    "Tree {number} is not like (S (NP il) (VP dort)), where each bracket has a "
                    "label and something in it: {value}",
                    number=str(k),
                    value=" ".join(str(given).split())[:60],
                )
            )
        checked.append(tree)
    return checked


def brackets(tree: "Tree") -> Counter[tuple[str, int, int]]:
    """The (label, start, end) of each phrase under the root."""
    found: Counter[tuple[str, int, int]] = Counter()

    def visit(node: "Tree | str", start: int) -> int:
        if isinstance(node, str) or (len(node) == 1 and isinstance(node[0], str)):
            return start + 1
        end = start
        for child in node:
            end = visit(child, end)
        if node is not tree:
            found[category(node.label()), start, end] += 1
        return end

    visit(tree, 0)
    return found


@dataclass(frozen=True, eq=False, repr=False)
class BracketScores(Explained):
    """Brackets by label: `gold`, `predicted`, and `right` (in both). `exact` sentences have all."""

    gold: Counter[str]
    predicted: Counter[str]
    right: Counter[str]
    sentences: int
    exact: int

    @property
    def precision(self) -> float:
        return self.right.total() / max(1, self.predicted.total())

    @property
    def recall(self) -> float:
        return self.right.total() / max(1, self.gold.total())

    @property
    def f1(self) -> float:
        return f_score(self.precision, self.recall)

    def _columns(self) -> dict[str, list[Any]]:
        names = sorted(self.gold | self.predicted, key=lambda name: (-self.gold[name], name))
        counts = {
            key: [getattr(self, key)[A] for A in names] for key in ("gold", "predicted", "right")
        }
        f1 = [2 * self.right[A] / (self.gold[A] + self.predicted[A]) for A in names]
        return {"label": names, **counts, "f1": f1}

    def to_frame(self) -> Any:
        """One row a label: label, gold, predicted, right, f1."""
        return to_frame(self._columns())

    def explain(self) -> Report:
        right = self.right.total()
        scores: list[list[Any]] = [
            [tr("precision"), right, self.predicted.total(), percent(self.precision, 2)],
            [tr("recall"), right, self.gold.total(), percent(self.recall, 2)],
            ["F₁", "", "", percent(self.f1, 2)],
            [
                tr("whole trees"),
                self.exact,
                self.sentences,
                percent(self.exact / self.sentences, 2),
            ],
        ]
        rows = [[*row, percent(f1)] for *row, f1 in zip(*self._columns().values(), strict=True)]
        note = tr("The root and the tags are not brackets. Functions do not count: NP-SUJ is NP.")
        return Report(
            Table(["", tr("in common"), tr("out of"), tr("score")], scores, note=note),
            Table(
                [tr("phrase"), tr("in the gold trees"), tr("in the parses"), tr("in common"), "F₁"],
                rows,
            ),
        )

    def plot(self) -> "Figure":
        """F₁ for the fifteen commonest labels."""
        from classicnlp.report.style import plot_bars

        columns = self._columns()
        return plot_bars(columns["label"][:15], [("F₁", np.array(columns["f1"][:15]))], "F₁")

    def __repr__(self) -> str:
        return f"<BracketScores on {self.sentences:,} sentences, F1 {self.f1:.4f}>"


def bracket_scores(
    gold: Iterable["Tree | str"], predicted: Iterable["Tree | str"]
) -> BracketScores:
    """Compare two lists of trees over the same words.

    >>> gold = ["(P (GN (D la) (N petite)) (GV (V brise) (GN (D la) (N glace))))"]
    >>> scores = bracket_scores(gold, ["(P (GN (D la) (N petite)) (V brise) (D la) (N glace))"])
    >>> scores.precision, scores.f1
    (1.0, 0.5)
    """
    true, found = as_trees(gold), as_trees(predicted)
    check_same_words([tree.leaves() for tree in true], [tree.leaves() for tree in found])
    if not true:
        raise InputError(tr("There is no gold tree to evaluate on."))
    pairs = [(brackets(a), brackets(b)) for a, b in zip(true, found, strict=True)]
    sets = zip(*((a, b, a & b) for a, b in pairs), strict=True)
    in_gold, in_parses, in_both = (
        Counter(A for b in one for A, _, _ in b.elements()) for one in sets
    )
    return BracketScores(in_gold, in_parses, in_both, len(true), sum(a == b for a, b in pairs))


def evaluate_grammar(grammar: Parser, test: Iterable["Tree | str"]) -> BracketScores:
    """Parse the words of the `test` trees, given their tags, and compare.

    Where a word of a tree has no tag of its own, the grammar gets that sentence's words alone.
    """
    gold = as_trees(test)

    def sentence(tree: "Tree") -> Any:
        tags = sum(len(node) == 1 and isinstance(node[0], str) for node in tree.subtrees())
        return tree.pos() if tags == len(tree.leaves()) else tree.leaves()

    return bracket_scores(gold, grammar.parse_sents([sentence(tree) for tree in gold]))
