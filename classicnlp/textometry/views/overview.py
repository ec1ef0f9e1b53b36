"""What a reader must know before the results: the documents, and which variables go together."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from classicnlp.corpus import Documents, alphabetical, first_word, is_title
from classicnlp.errors import InputError, listing
from classicnlp.report import Report, Table, shortened, tr
from classicnlp.textometry.table import Columns, Tabular, beside, left_out

MAX_PARTS = 60  # In a report.
_MOST_PARTS, _MOST_CROSSED, _MOST_SHOWN, _MOST_YEARS = 30, 8, 50, 12


@dataclass(frozen=True, eq=False, repr=False)
class Inventory(Tabular):
    """Each document's number of `words`, with its variables."""

    documents: Documents
    words: np.ndarray

    def columns(self) -> Columns:
        rows = self.documents.metadata.values()
        variables: Columns = {v: [row.get(v) for row in rows] for v in self.documents.variables}
        return beside({"document": list(self.documents), "words": self.words}, variables)

    def explain(self) -> Report:
        """With the first variables that vary, but for one that repeats the documents' names."""
        metadata = self.documents.metadata
        names = [
            name
            for name in groupings(self.documents, len(self.documents))
            if not all(x.startswith(id) for id, x in self.documents.variable(name).items())
        ][:5]
        rows = [
            [id, *(shortened(metadata[id].get(name, ""), 30) for name in names), n]
            for id, n in zip(self.documents, self.words[:_MOST_SHOWN], strict=False)
        ]
        note = left_out(_MOST_SHOWN, len(self.words))
        return Report(Table([tr("document"), *names, tr("words")], rows, note=note))


@dataclass(frozen=True, eq=False, repr=False)
class Nearest(Tabular):
    """Each document's nearest other, by a fitted Delta."""

    delta: Any

    def columns(self) -> Columns:
        names, nearest = self.delta.example_names(), self.delta.nearest()
        return {
            "document": names,
            "part": self.delta.labels_,
            "nearest": [names[other.position] for other in nearest],
            "nearest_part": [other.label for other in nearest],
            "delta": [other.distance for other in nearest],
        }


def groupings(documents: Documents, most: int) -> list[str]:
    """The variables that have from 2 to `most` values."""
    return [v for v in documents.variables if 2 <= len(set(documents.variable(v).values())) <= most]


def default_variable(documents: Documents) -> str | None:
    """The first variable that groups documents, or else the documents, if they are few."""
    works = len(set(documents.variable("document").values()))
    found = groupings(documents, min(_MOST_PARTS, works - 1))
    return found[0] if found else "document" if 2 <= works <= MAX_PARTS else None


def titles_of(documents: Documents) -> dict[str, str]:
    """The documents' titles, if a variable gives each one of its own."""
    for name in documents.variables:
        if is_title(name):
            titles = documents.variable(name)
            return titles if len(set(titles.values())) == len(documents) else {}
    return {}


def years(documents: Documents) -> str | None:
    """The variable that dates every document, by decades if there are many years."""
    for name in groupings(documents, len(documents)):
        if first_word(name) in ("annee", "year", "date", "an"):
            with suppress(InputError):  # Some date is not one.
                dates = documents.variable(f"{name}:1")
                n = len(set(dates.values()))
                if len(dates) == len(documents) and n > 1:
                    yearly = name if dates == documents.variable(name) else f"{name}:1"
                    return f"{name}:10" if n > _MOST_YEARS else yearly
    return None


def crossings(documents: Documents, by: str) -> tuple[list[str], Report]:
    """`by` against the other variables, and a caution wherever a part has a single value of one."""
    parts, own = documents.partition(by), documents.variable(by)
    cautions, tables = [], []
    for name in (
        groupings(documents, min(_MOST_CROSSED, 2 * len(documents) // 3))
        if len(parts) <= _MOST_PARTS
        else ()
    ):
        other = documents.variable(name)
        if other == own or name == by.rpartition(":")[0]:
            continue
        counts = {
            part: Counter(other[id] for id in ids if id in other) for part, ids in parts.items()
        }
        if pure := [
            f"{part} → {next(iter(n))}" for part, n in counts.items() if len(n) == 1 < n.total()
        ]:
            cautions.append(
                tr(
                    "{by} and {other} are confounded: some parts have a single value of {other} "
                    "({parts}). What sets them apart may come from either; compare within one "
                    "value of {other} to tell.",
                    by=by,
                    other=name,
                    parts=listing(pure, 4),
                )
            )
        if len(parts) < len(own):
            values = sorted(set(other.values()), key=alphabetical)
            rows = [[part, *(n[value] for value in values)] for part, n in counts.items()]
            tables.append(
                Table(
                    [by, *values],
                    rows,
                    caption=tr("Documents by {by} and {other}", by=by, other=name),
                )
            )
    return cautions, Report(*tables[:3])
