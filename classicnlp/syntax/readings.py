"""From a chart's entries to trees: the best one, and the n best."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any

from classicnlp.report import Code, Explained, Report, Table, from_log, tr
from classicnlp.syntax.cky import TIE, Cells, Entry, Node, ways
from classicnlp.syntax.rules import HELPER, Grammar, Rule, is_terminal

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from nltk import Tree


def best_first(grammar: Grammar, chart: Cells, top: Node) -> Iterator[list[Entry]]:
    """The entries of each tree, from the likeliest down.

    A draft is a tree chosen from the top, with some nodes still pending. The chart knows the best
    way to finish it, so a draft's loss is only what its choices lost against the back-pointers.
    Taking the draft of least loss each time finishes the trees in order.
    """
    alternatives = cache(lambda node: ways(grammar, chart, *node))
    age = count(0, -1)  # Among equals the newest goes first, so that one tree gets finished.
    drafts: list[tuple[float, int, list[Entry], list[Node]]] = [(0.0, next(age), [], [top])]
    while drafts:
        loss, _, chosen, pending = heapq.heappop(drafts)
        if not pending:
            yield chosen
            continue
        (_, i, j), options = pending[0], alternatives(pending[0])
        for way in reversed(options):
            lost = options[0].log_probability - way.log_probability
            draft = [*chosen, way], way.children(i, j) + pending[1:]
            heapq.heappush(drafts, (loss + lost * (lost > TIE), next(age), *draft))


def build_tree(
    grammar: Grammar, entries: Sequence[Entry], words: Sequence[str], tags: Sequence[str] | None
) -> "Tree":
    """The tree of these entries, without helper symbols. With no entries, it is flat."""
    from nltk import Tree

    leaves = [Tree(t, [w]) for w, t in zip(words, tags, strict=True)] if tags else list(words)
    if not entries:
        return Tree(grammar.root, leaves)
    built: list[list[Any]] = []  # For each symbol, what it gives to its parent.
    for _, rule, _ in reversed(entries):
        if rule is None:
            built.append([leaves.pop()])
            continue
        children = [child for _ in rule.rhs for child in built.pop()]
        is_helper = rule.lhs.startswith(HELPER)
        built.append(children if is_helper else [Tree(grammar.label(rule.lhs), children)])
    return built[0][0]


def on_one_line(tree: "Tree | str") -> str:
    """A tree as `read_trees` reads it: no word holds a space or a bracket."""
    if isinstance(tree, str):
        return "_".join(tree.replace("(", "-LRB-").replace(")", "-RRB-").split())
    return f"({' '.join([on_one_line(tree.label()), *map(on_one_line, tree)])})"


def whole_rules(entries: Sequence[Entry]) -> tuple[Rule, ...]:
    """The rules of these entries, with those that binarisation cut put together again."""
    pieces = [entry.rule for entry in entries if entry.rule]
    helpers = {A: rhs for A, rhs, p in pieces if A.startswith(HELPER) and "·" in A and p == 1}
    whole = []
    for lhs, rhs, probability in pieces:
        while rhs[-1] in helpers:
            rhs = rhs[:-1] + helpers[rhs[-1]]
        whole += [] if lhs in helpers else [Rule(lhs, rhs, probability)]
    return tuple(whole)


@dataclass(frozen=True, eq=False, repr=False)
class Reading(Explained):
    """One NLTK `tree` of a sentence, and the `rules` whose product is its probability."""

    tree: "Tree"
    rules: tuple[Rule, ...]

    @property
    def log_probability(self) -> float:
        return math.fsum(math.log(rule.probability) for rule in self.rules)

    @property
    def probability(self) -> float:
        """P(tree, words). It can underflow to 0; `log_probability` does not."""
        return math.prod(rule.probability for rule in self.rules)

    @property
    def brackets(self) -> str:
        """The tree on one line."""
        return on_one_line(self.tree)

    @property
    def tags(self) -> list[str]:
        return [tag for _, tag in self.tree.pos()]

    def explain(self) -> Report:
        rows, total = [], 0.0
        for rule in sorted(self.rules, key=lambda rule: all(map(is_terminal, rule.rhs))):
            total += math.log(rule.probability)
            rows.append([str(rule), rule.probability, from_log(total)])
        return Report(
            Code(self.tree.pformat(margin=70)),
            Table([tr("rule"), tr("probability"), tr("product")], rows),
        )

    def plot(self) -> "Figure":
        """The tree."""
        from classicnlp.syntax.views.trees import plot_trees

        return plot_trees([self.tree], [f"P = {from_log(self.log_probability)}"])

    def __repr__(self) -> str:
        return f"<Reading {self.brackets}, probability {self.probability:.4g}>"
