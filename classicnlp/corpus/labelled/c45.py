"""C4.5 files (Quinlan 1993), with zero, one or several classes at the end of each data row."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from classicnlp.corpus.files.notices import at_line, reading
from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.labelled.attributes import Attribute, AttributeData
from classicnlp.errors import InputError, check_choice, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath
from classicnlp.text import normalize

# An escaped character hides as a code that no decoded text holds, until the line has been split.
_SPECIAL = ",:|.?\\"
_HIDE = {character: chr(0xD800 + i) for i, character in enumerate(_SPECIAL)}
_REVEAL = str.maketrans({code: character for character, code in _HIDE.items()})
_ESCAPE = re.compile(rf"\\([{re.escape(_SPECIAL)}])")
_DISCRETE = re.compile(r"discrete(?: ([0-9]{1,9}))?", re.IGNORECASE)


@reading()
def read_c45(stem: FilePath, part: str = "data", *, encoding: str | None = None) -> AttributeData:
    """Read `STEM.names` with `STEM.data`, or with `STEM.test` if `part` is "test"."""
    check_choice("part", part, ("data", "test"))
    stem = c45_stem(stem)
    return read_names_and_rows(f"{stem}.names", f"{stem}.{part}", encoding)


def c45_stem(path: FilePath) -> str:
    """The stem, also where the shell has completed it to one of the three file names."""
    if Path(f"{path}.names").is_file():
        return str(path)
    return re.sub(r"\.(names|data|test)?$", "", str(path))


def split_row(text: str) -> list[str | None]:
    """The cells of one row typed as in a data file, with None for `?`."""
    return [None if cell == "?" else _name(cell) for cell in _cells(_content(text))]


def parse_value(attribute: Attribute, text: str) -> float | str:
    """A cell as its attribute's number, or as its value in the declared spelling."""
    if attribute.kind == "continuous":
        if (number := parse_decimal(text)) is not None:
            return number
        raise InputError(
            tr(
                "{name} needs a number, or ? if missing, not {text}.",
                name=repr(attribute.name),
                text=repr(text)[:60],
            )
        )
    if attribute.kind != "discrete":
        return text
    value = text if text in attribute.values else normalize(" ".join(text.split()))
    if value and (not attribute.values or value in attribute.values):
        return value
    allowed = listing(attribute.values) or tr("a value")
    raise InputError(
        tr(
            "{text} is not declared for {name}. Write {allowed}, or ? if missing.",
            text=repr(text)[:60],
            name=repr(attribute.name),
            allowed=allowed,
        )
    )


def read_names_and_rows(names: FilePath, path: FilePath, encoding: str | None) -> AttributeData:
    classes, attributes, room = _read_names(names, encoding)
    seen: dict[int, set[str]] = {j: set() for j in room}
    rows, labels = [], []
    for number, line in _lines(path, encoding):
        try:
            row, found = _example(_cells(line), attributes, classes)
            for j in room:
                seen[j] |= {row[j]} - {None}
                if len(seen[j]) > room[j]:
                    raise InputError(
                        tr(
                            "{value} is one value too many for {name}, declared 'discrete {n}'. "
                            "Correct it, or raise that number.",
                            value=repr(row[j])[:60],
                            name=repr(attributes[j].name),
                            n=str(room[j]),
                        )
                    )
        except InputError as error:
            hint = (
                " " + tr("Quotation marks protect nothing in this format.") if '"' in line else ""
            )
            raise InputError(_located(path, number, f"{error}{hint}")) from None
        rows.append(row)
        labels.append(found)
    if not rows:
        raise InputError(
            tr("{path} holds no example. Write one per line: values, then classes.", path=path)
        )
    return AttributeData(classes, attributes, tuple(rows), tuple(labels))


def _located(path: FilePath, number: int, problem: str) -> str:
    return tr("{where}: {problem}", where=at_line(path, number), problem=problem)


def _example(
    cells: list[str], attributes: tuple[Attribute, ...], classes: tuple[str, ...]
) -> tuple[tuple[Any, ...], tuple[str, ...]]:
    if len(cells) < len(attributes):
        raise InputError(
            tr(
                "Only {n} of the {other} values are there. Separate them with commas (not "
                "semicolons or tabs), and write ? for a missing one.",
                n=len(cells),
                other=len(attributes),
            )
        )
    row = tuple(
        None if cell == "?" else parse_value(attribute, _name(cell))
        for attribute, cell in zip(attributes, cells, strict=False)
    )
    # A spreadsheet pads the rows that have fewer classes with empty cells.
    found = [_name(cell) for cell in cells[len(attributes) :] if cell]
    for name in found:
        if name not in classes:
            raise InputError(
                tr(
                    "{name} is not a declared class ({names}). If it is a value, the row has a "
                    "comma too many: write 3.5 for a decimal, and \\, inside a name.",
                    name=repr(name)[:60],
                    names=listing(classes),
                )
            )
    return row, tuple(dict.fromkeys(found))


def _read_names(
    path: FilePath, encoding: str | None
) -> tuple[tuple[str, ...], tuple[Attribute, ...], dict[int, int]]:
    """The classes, the attributes, and the N of each `discrete N` by attribute number."""
    classes: tuple[str, ...] = ()
    attributes: dict[str, Attribute] = {}
    room = {}
    for number, entry in _entries(path, encoding):
        try:
            if not classes:
                classes = _classes(entry)
                continue
            attribute, most = _attribute(entry)
            if attribute.name in attributes:
                raise InputError(
                    tr("{name} is declared twice. Rename one.", name=repr(attribute.name))
                )
        except InputError as error:
            raise InputError(_located(path, number, str(error))) from None
        if most is not None:
            room[len(attributes)] = most
        attributes[attribute.name] = attribute
    if not attributes:
        raise InputError(
            tr("{path} must list the classes, then one 'name: type' per line.", path=path)
        )
    return classes, tuple(attributes.values()), room


def _classes(entry: str) -> tuple[str, ...]:
    if ":" in entry:
        raise InputError(tr("The classes come first, with commas between them and no colon."))
    return _distinct(entry)


def _attribute(entry: str) -> tuple[Attribute, int | None]:
    before, _, after = entry.partition(":")
    name, kind = _name(before), _name(after.strip().removesuffix(".")).lower()
    if not name or not kind or re.search(r"\.\s.*:", after):
        raise InputError(
            tr(
                "Expected one 'name: continuous', 'name: ignore', 'name: discrete N' or 'name: "
                "value, value'. A list goes on to the next line after a comma."
            )
        )
    if kind in ("continuous", "ignore", "text"):
        return Attribute(name, kind), None
    if discrete := _DISCRETE.fullmatch(kind):
        return Attribute(name, "discrete"), int(discrete[1]) if discrete[1] else None
    return Attribute(name, "discrete", _distinct(after)), None


def _distinct(text: str) -> tuple[str, ...]:
    names = [_name(cell) for cell in _cells(text)]
    if "" in names or len(set(names)) < len(names):
        raise InputError(tr("This list has an empty or a repeated name. Remove it."))
    return tuple(names)


def _entries(path: FilePath, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Declarations with their first line. One goes on while a comma or a colon leaves it open."""
    start, parts = 0, list[str]()
    for number, line in _lines(path, encoding):
        declares = ": " in " ".join(line.split()) + " "  # Unlike the colon of a value, 12:30.
        goes_on = parts and (parts[-1][-1] in ",:" or line[0] == ",") and not declares
        if parts and not goes_on:
            yield start, " ".join(parts).rstrip(", ")
        if goes_on:
            parts.append(line)
        else:
            start, parts = number, [line]
    if parts:
        yield start, " ".join(parts).rstrip(", ")


def _lines(path: FilePath, encoding: str | None) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(_content, read_lines(path, encoding)), start=1):
        if line.strip(", \t"):
            yield number, line


def _content(line: str) -> str:
    return _ESCAPE.sub(lambda escape: _HIDE[escape[1]], line).partition("|")[0].strip()


def _cells(text: str) -> list[str]:
    padding = len(text) - len(text.rstrip(", "))
    row, commas = text[: len(text) - padding], text[len(text) - padding :]
    return [cell.strip() for cell in (row.removesuffix(".") + commas).split(",")]


def _name(cell: str) -> str:
    """One spelling for spaces and apostrophes, which differ between hand-typed files."""
    return normalize(" ".join(cell.split()).translate(_REVEAL))
