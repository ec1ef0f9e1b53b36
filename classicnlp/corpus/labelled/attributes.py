"""Examples described by named attributes, each with zero, one or several classes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from classicnlp.errors import InputError, check_choice, listing, warn
from classicnlp.report import Explained, Report, Table, number, tr

_MOST_SHOWN = 12


class Attribute(NamedTuple):
    """A column of kind "continuous", "discrete", "text" or "ignore".

    `values` lists what a discrete attribute allows; when it is empty, any value will do.
    """

    name: str
    kind: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class AttributeData(Explained):
    """`rows[i]` has one value per attribute, None where missing, and the classes `labels[i]`."""

    classes: tuple[Any, ...]
    attributes: tuple[Attribute, ...]
    rows: tuple[tuple[Any, ...], ...]
    labels: tuple[tuple[Any, ...], ...]

    def ignoring(self, *names: str) -> Self:
        """A copy in which these attributes are marked `ignore`."""
        for name in names:
            check_choice(tr("attribute"), name, [attribute.name for attribute in self.attributes])
        marked = (Attribute(a.name, "ignore") if a.name in names else a for a in self.attributes)
        return replace(self, attributes=tuple(marked))

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives. Attributes match by name; those a part lacks are missing."""
        attributes: dict[str, Attribute] = {}
        for name, part in parts.items():
            for new in part.attributes:
                old = attributes.setdefault(new.name, new)
                if old.kind != new.kind:
                    raise InputError(
                        tr(
                            "{name} declares {attribute} as {kind}, but it was {other} before. "
                            "Declare it the same way, or rename it.",
                            name=name,
                            attribute=repr(new.name),
                            kind=new.kind,
                            other=old.kind,
                        )
                    )
                values = old.values and new.values and tuple(dict.fromkeys(old.values + new.values))
                attributes[new.name] = old._replace(values=values)
        rows: list[tuple[Any, ...]] = []
        for name, part in parts.items():
            at = {attribute.name: j for j, attribute in enumerate(part.attributes)}
            if absent := [a for a in attributes if a not in at]:
                warn(
                    tr(
                        "{name} lacks {attributes}: its examples count as missing there.",
                        name=name,
                        attributes=listing(absent),
                    )
                )
            rows += (
                tuple(row[at[a]] if a in at else None for a in attributes) for row in part.rows
            )
        classes = dict.fromkeys(c for part in parts.values() for c in part.classes)
        labels = (found for part in parts.values() for found in part.labels)
        return cls(tuple(classes), tuple(attributes.values()), tuple(rows), tuple(labels))

    def explain(self) -> Report:
        rows = [
            [*map(format_value, row), ", ".join(map(str, classes)) or "—"]
            for row, classes in zip(self.rows[:_MOST_SHOWN], self.labels, strict=False)
        ]
        left = len(self) - len(rows)
        note = tr("{n} more {n:example is|examples are} left out.", n=left) if left else ""
        return Report(Table([*(a.name for a in self.attributes), tr("classes")], rows, note=note))

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        sizes = f"{len(self.attributes)} attributes, {len(self.classes)} classes"
        return f"<AttributeData of {len(self):,} examples, {sizes}>"


def format_value(value: Any) -> str:
    """A cell for a report. Numbers keep enough digits to be compared with a threshold by hand."""
    if value is None:
        return "?"
    if isinstance(value, list | tuple):
        return " ".join(value)
    return number(value, digits=12) if isinstance(value, float) else str(value)
