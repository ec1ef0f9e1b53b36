"""Add-k smoothing, (count + k) / (total + k × V): its rule, its formula and its usual mistakes."""

from classicnlp.classroom.exercises.rules import Rule, Term, product, ratio, total
from classicnlp.report import number, tr


def smoothed(count: int, whole: Term, V: Term, k: float) -> Rule:
    if not k:
        return ratio(count, whole)
    return total([count, k]) / total([whole, V if k == 1 else product([k, V])])


def formula(count: str, whole: str, k: float, V: str = "V") -> str:
    if not k:
        return f"{count} / {whole}"
    return f"({count} + {number(k)}) / ({whole} + {f'{number(k)} × ' * (k != 1)}{V})"


def given(k: float) -> str:
    return tr("Smooth by adding {k} to each count.", k=number(k))


def forgotten(k: float) -> str:
    if k == 1:
        return tr("You added 1 above, but not V below.")
    return tr("You added k above, but not k × V below.")


def added_once(k: float) -> str:
    if k == 1:
        return tr("Add V below, not 1: every possible word gets one more.")
    return tr("Add k × V below, not k: every possible word gets k more.")


def with_one(count: int, whole: Term, V: Term, k: float) -> dict[str, Rule]:
    """The mistakes of a student who is used to add-one. They are no mistakes if k is 1."""
    return {
        tr("You added 1. Here k is {k}.", k=number(k)): smoothed(count, whole, V, 1),
        tr("Multiply V by k."): total([count, k]) / total([whole, V]),
    }
