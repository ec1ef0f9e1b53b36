"""A grammar from a treebank: P(A → α) = count(A → α) / count(A).

Two changes to the trees make a better grammar (Johnson 1998; Klein and Manning 2003):

    parent annotation   a phrase remembers its parent: a subject is NP^S, an object NP^VP
    markovisation       a long rule is made child by child, remembering only the last h of them:
                        NP → DET NC AP PP  becomes, with h = 1,
                        NP → DET @NP:DET    @NP:DET → NC @NP:NC    @NP:NC → AP PP
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from classicnlp.syntax.rules import HELPER, Rule, is_terminal, terminal, unknown
from classicnlp.text import normalize

if TYPE_CHECKING:
    from nltk import Tree

Production: TypeAlias = tuple[str, tuple[str, ...]]

_TOP = HELPER + "top"


def count_rules(
    trees: Sequence["Tree"], horizontal: int | None, parent: bool, label: Callable[[str], str]
) -> tuple[list[Rule], str]:
    """The rules, commonest first for each symbol, and the start symbol."""
    roots = [label(tree.label()) for tree in trees]
    start = roots[0] if len(set(roots)) == 1 else _TOP
    counts: Counter[Production] = Counter((_TOP, (root,)) for root in roots if start == _TOP)
    for tree in trees:
        for production in productions(tree, parent, label):
            counts.update(markovised(*production, horizontal))
    totals: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for (lhs, rhs), n in counts.items():
        totals[lhs] += n
        words.update(dict.fromkeys(filter(is_terminal, rhs), n))
    # As in Good-Turing, a tag gives a new word as often as it gave words seen only once.
    rare = [(lhs, rhs[0][1:-1]) for lhs, rhs in counts if len(rhs) == words[rhs[0]] == 1]
    counts.update((tag, (unknown(word),)) for tag, word in rare)
    rules = [Rule(lhs, rhs, n / totals[lhs]) for (lhs, rhs), n in counts.items()]
    return sorted(rules, key=lambda r: (r.lhs != start, r.lhs, -r.probability, r.rhs)), start


def productions(tree: "Tree", parent: bool, label: Callable[[str], str]) -> Iterator[Production]:
    """Each node's rule. Tags are never annotated, so that a tagger's can be used."""
    nodes = [(tree, label(tree.label()))]
    for node, lhs in nodes:
        rhs = []
        for child in node:
            if isinstance(child, str):
                rhs.append(terminal(normalize(child)))
                continue
            is_tag = len(child) == 1 and isinstance(child[0], str)
            note = f"^{label(node.label())}" if parent and not is_tag else ""
            rhs.append(label(child.label()) + note)
            nodes.append((child, rhs[-1]))
        yield lhs, tuple(rhs)


def markovised(lhs: str, rhs: tuple[str, ...], h: int | None) -> Iterator[Production]:
    if h is None:
        yield lhs, rhs
        return
    state = lhs
    for k in range(1, len(rhs) - 1):
        following = ":".join([HELPER + lhs, *(B.partition("^")[0] for B in rhs[max(0, k - h) : k])])
        yield state, (rhs[k - 1], following)
        state = following
    yield state, rhs[-2:]
