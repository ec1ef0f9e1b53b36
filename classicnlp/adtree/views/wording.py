"""Rules in words, for the reports, the picture and the DOT file alike."""

from typing import NamedTuple

from classicnlp.adtree.rules import Node, Rule, path_to
from classicnlp.corpus import format_value
from classicnlp.report import fixed, quoted, tr


class NamedRules(NamedTuple):
    """A tree's rules, with the names of its attributes and classes."""

    rules: tuple[Rule, ...]
    attributes: tuple[str, ...]
    classes: tuple[str, ...]

    def question(self, t: int) -> str:
        """The test of rule `t`."""
        test = self.rules[t].test
        if test and test.operator == "n-ary":
            return self.attributes[test.attribute]
        return self.condition((t, 0))

    def answer(self, node: Node) -> str:
        """A branch, as the answer to its test."""
        test = self.rules[node[0]].test
        if test is None:
            return tr("always")
        if test.operator == "n-ary":
            return str(test.value[node[1]])
        return tr("no") if node[1] else tr("yes")

    def condition(self, node: Node) -> str:
        """A branch, as a statement."""
        test, branch = self.rules[node[0]].test, node[1]
        if test is None:
            return tr("always")
        name = self.attributes[test.attribute]
        if test.operator == "n-ary":
            return f"{name} = {test.value[branch]}"
        if test.operator == "has":
            word = quoted(test.value)
            said = tr("lacks {word}", word=word) if branch else tr("has {word}", word=word)
            return said if len(self.attributes) == 1 else f"{name} {said}"
        signs = "≥<" if test.operator == ">=" else "=≠"
        return f"{name} {signs[branch]} {format_value(test.value)}"

    def precondition(self, t: int) -> str:
        """Every condition on the way to rule `t`."""
        path = path_to(self.rules, self.rules[t].precondition)
        return f" {tr('and')} ".join(map(self.condition, path)) or tr("always")


def signed(value: float) -> str:
    """A confidence or a score, whose sign is the answer."""
    return f"+{fixed(value, 2)}" if round(value, 2) > 0 else fixed(value, 2)
