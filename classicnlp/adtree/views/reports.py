"""The report of a tree's rules."""

from typing import Any

from classicnlp.adtree.views.wording import NamedRules, signed
from classicnlp.report import Formula, Report, Table, number, percent, tr


def tree(named: NamedRules, most: int, epsilon: float | None) -> Report:
    """A table per rule. Given `epsilon`, each also shows Z and the weights."""
    parts: list[Any] = [] if epsilon is None else [_formulas(epsilon)]
    for t, rule in enumerate(named.rules[: most + 1]):
        caption = tr(
            "Rule {t}. Precondition: {precondition} ({n} {n:example|examples})",
            t=t,
            precondition=named.precondition(t),
            n=round(rule.examples, 1) if rule.examples % 1 else int(rule.examples),
        )
        rows = []
        for b, confidences in enumerate(rule.confidences):
            rows.append([named.condition((t, b)), *map(signed, confidences)])
            if epsilon is not None:
                rows += [["W⁺", *rule.positive[b]], ["W⁻", *rule.negative[b]]]
        note = ""
        if epsilon is not None:
            shares = " / ".join(map(percent, rule.shares))
            note = tr("Z = {z}. Shares of the branches: {shares}.", z=number(rule.z), shares=shares)
        parts.append(Table([tr("branch"), *named.classes], rows, caption=caption, note=note))
    return Report(*parts, rules_left_out(len(named.rules) - 1 - most))


def rules_left_out(n: int) -> str:
    """The note under an abridged tree, if it is one."""
    return tr("{n} later {n:rule is|rules are} left out.", n=n) if n > 0 else ""


def _formulas(epsilon: float) -> Report:
    return Report(
        tr(
            "In a branch, W⁺ is the weight of the examples that have the class, and W⁻ that of the "
            "others. Each step adds the rule with the least Z. Here ε = {epsilon}.",
            epsilon=number(epsilon),
        ),
        Formula(f"Z = 2 Σ √(W⁺ × W⁻) + W({tr('outside the precondition')})"),
        Formula(f"{tr('confidence')} = ½ ln((W⁺ + ε) / (W⁻ + ε))"),
    )
