"""The reports of a tree: its rules, a decision, and its errors by step."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.adtree.wording import NamedRules, signed
from classicnlp.corpus import format_value
from classicnlp.errors import check_integer
from classicnlp.evaluation import MultiLabelScores, multilabel_measure_name
from classicnlp.report import Formula, Heading, Mark, Report, Table, number, percent, tr

if TYPE_CHECKING:
    from classicnlp.adtree.results import Decision

_MOST_BRANCHES = 60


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


def decision(result: "Decision", named: NamedRules) -> Report:
    """The example, then one row per branch taken, and the total."""
    taken = list(result.path.items())
    rows: list[list[Any]] = []
    for (t, b), share in taken[:_MOST_BRANCHES]:
        part = "" if share == 1 else f" (× {number(share, 3)})"
        added = share * named.rules[t].confidences[b]
        rows.append([t, named.condition((t, b)) + part, *map(signed, added)])
    if rest := taken[_MOST_BRANCHES:]:
        added = np.sum([share * named.rules[t].confidences[b] for (t, b), share in rest], axis=0)
        rows.append(["…", tr("later rules"), *map(signed, added)])
    totals = [Mark(signed(s)) if s > 0 else signed(s) for s in result.scores.values()]
    note = ""
    if any(share < 1 for _, share in taken):
        note = tr("A missing value takes each branch in proportion to the training examples.")
    values = zip(named.attributes, map(format_value, result.example), strict=True)
    return Report(
        ", ".join(f"{name} = {value}" for name, value in values),
        Table(
            [tr("rule"), tr("branch"), *named.classes],
            [*rows, ["", tr("score"), *totals]],
            note=note,
        ),
        tr(
            "Classes above 0: {labels}. Best class: {label}.",
            labels=", ".join(map(str, result.labels)) or "—",
            label=str(result.label),
        ),
    )


def errors(
    steps: Sequence[MultiLabelScores], measures: list[str], by_class: bool, most: int | None
) -> Report:
    """The chosen measures at evenly spaced steps, the last included."""
    last = len(steps) - 1
    stride = 1 if most is None else max(1, -(-last // check_integer("most", most, 1)))
    shown = [*range(0, last, stride), last]
    note = tr("One step in {n} is shown.", n=stride) if stride > 1 else ""
    rows = [[t, *map(steps[t].formatted, measures)] for t in shown]
    header = [tr("rule"), *map(multilabel_measure_name, measures)]
    parts: list[Any] = [Table(header, rows, note=note)] if measures else []
    for t in shown if by_class else ():
        confusion = steps[t].confusion
        matrix = confusion.matrix() if confusion else None
        parts += [Heading(tr("After rule {t}", t=t)), matrix, steps[t].by_class()]
    return Report(*parts)
