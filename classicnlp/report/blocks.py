"""The parts of a report. Their strings are plain text, which each renderer escapes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsFloat, TypeAlias

from classicnlp.wording import number


@dataclass(frozen=True)
class Mark:
    """Highlighted text: a winning cell, a query word in a snippet, an entity with its label."""

    text: str
    label: str = ""


Span: TypeAlias = str | Mark
Line: TypeAlias = tuple[Span, ...]
Cell: TypeAlias = Span | SupportsFloat | Sequence[Span] | None

_NUMERIC = re.compile(r"[−+-]?[\d∞]|[—·…]$")
_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")


def line(content: Cell) -> Line:
    """Content as spans. Numbers are formatted now, while the caller's locale is in force."""
    if content is None:
        return ()
    if isinstance(content, str | Mark):
        return (content,)
    return tuple(content) if isinstance(content, Sequence) else (number(content),)


def plain(spans: Line) -> str:
    """The text of spans, without highlights."""
    if len(spans) == 1 and isinstance(spans[0], str):  # As most cells are.
        return spans[0]
    return "".join(span if isinstance(span, str) else span.text for span in spans)


@dataclass(frozen=True)
class Heading:
    text: str


class Paragraph:
    """Prose, from strings and `Mark`s laid end to end."""

    def __init__(self, *spans: Span) -> None:
        self.spans: Line = spans


class Bullets:
    """A list of short items."""

    def __init__(self, items: Iterable[Cell]) -> None:
        self.items = tuple(map(line, items))


@dataclass(frozen=True)
class Formula:
    """A formula in Unicode, with `_{…}` for subscripts and `^{…}` for superscripts.

    It is the one block with markup, so users' words belong in a paragraph or a table instead.
    """

    source: str

    def pieces(self) -> list[tuple[str, str]]:
        """(position, text) pairs, where position is "", "_" or "^"."""
        first, *rest = _SCRIPT.split(self.source)
        pieces = [("", first)]
        for position, script, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            pieces += [(position, script), ("", text)]
        return pieces


@dataclass(frozen=True)
class Code:
    """Text whose layout matters: source code, a tree of rules."""

    text: str
    language: str = "text"


class Table:
    """Rows under a header. The first column names the row; `note` says what is left out."""

    def __init__(
        self,
        header: Iterable[str],
        rows: Iterable[Iterable[Any]],  # Of `Cell`s; mypy infers no union for a mixed list.
        *,
        caption: str = "",
        note: str = "",
    ) -> None:
        self.header = tuple(header)
        self.rows = tuple(tuple(map(line, row)) for row in rows)
        self.caption, self.note = caption, note
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError("Every row of a table needs as many cells as its header.")

    def numeric(self) -> list[bool]:
        """Which columns hold numbers, and so align to the right."""
        columns = ([plain(row[j]) for row in self.rows] for j in range(len(self.header)))
        return [
            any(cells) and all(len(c) < 32 and _NUMERIC.match(c) for c in cells if c)
            for cells in columns
        ]


Block: TypeAlias = Heading | Paragraph | Bullets | Formula | Code | Table
