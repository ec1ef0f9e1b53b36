"""Joining a table of variables to documents, on their names or on an id inside them."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from classicnlp.corpus.documents.formats import SUFFIXES
from classicnlp.corpus.documents.records import frame_table, row_variables
from classicnlp.corpus.documents.texts import Documents
from classicnlp.corpus.files.notices import note
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import DataTable, column_key, is_id_name, read_tables
from classicnlp.errors import InputError, listing, warn
from classicnlp.report import option, tr

_KEY_NAMES = ("fichier", "nom du fichier", "file", "filename", "id", "idno", "identifiant")
_CONVERTED = (".odt", ".doc", ".rtf", ".epub", ".csv", ".tsv")  # The table may predate the files.
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+")
_MOST_PIECES = 60
_EXACT, _WHOLE = _MOST_PIECES + 2, _MOST_PIECES + 1  # Better than any part of a name.

Name = tuple[str, tuple[str, ...], tuple[str, ...]]  # Then its pieces, with and without folders.
Match = tuple[int, list[Row]]  # How well a document's name is matched, and by which rows.


def join(documents: Documents, metadata: Any, key: str | None, encoding: str | None) -> None:
    """Add the variables of a table or a DataFrame. `key` names the column to join on."""
    tables = _tables(metadata, key, encoding)
    if key:
        tables = [table for table in tables if table.find(key) is not None] or tables
    names = {id: _name(id) for id in documents}
    tried = [
        (table, j, _matches(names, table, j))
        for table in tables
        for j in ([table.column(key)] if key else range(len(table.header)))
    ]
    table, j, matches = max(
        tried, key=lambda x: _merit(x[2], x[0].header[x[1]]), default=(tables[0], 0, {})
    )
    if not matches:
        raise InputError(
            tr(
                "No column of {path} names these documents: {ids}. Add one that holds the name "
                "of each file.",
                path=listing(table.source for table in tables),
                ids=listing(documents, 3),
            )
        )
    _check_header(names, table, j, matches)
    name = repr(table.header[j] or j + 1)
    note(
        tr(
            "{path} is joined on its column {name}.[[ Choose another with {option}.]]",
            path=table.source,
            name=name,
            option=option("id"),
        )
    )
    for id, (_, rows) in matches.items():
        if other := next((row for row in rows if row.cells != rows[0].cells), None):
            raise InputError(
                tr(
                    "{where}: the document {id} is described twice, here and in row {first}. In "
                    "the column {name}, name each file once.",
                    where=table.where(other),
                    id=repr(id),
                    first=str(rows[0].number),
                    name=name,
                )
            )
        documents.metadata[id] |= row_variables(table, rows[0])
    _report_unmatched(documents, table, j, matches)
    _report_rival(table, j, {k: found for same, k, found in tried if same is table})


def _tables(metadata: Any, key: str | None, encoding: str | None) -> list[DataTable]:
    if hasattr(metadata, "columns"):
        return [frame_table(metadata)]
    if isinstance(metadata, str | PurePath):
        return read_tables(metadata, [key] if key else _KEY_NAMES, encoding=encoding)
    raise InputError(tr("metadata is the path of a table, or a DataFrame."))


def _name(id: str) -> Name:
    name = _stem(id)
    return name, _pieces(name), _pieces(name.rpartition("/")[2])


def _matches(names: Mapping[str, Name], table: DataTable, j: int) -> dict[str, Match]:
    """For each document, the rows whose cell is its name, or else the longest part of its name."""
    rows: dict[str | tuple[str, ...], list[Row]] = {}
    for row in table.rows:
        cell = _stem(row.cells[j][:300].replace("\\", "/"))
        for key in (cell, _pieces(cell), _pieces(cell.rpartition("/")[2])):
            if key and row not in rows.setdefault(key, [])[-1:]:
                rows[key].append(row)
    lengths = {min(len(key), _MOST_PIECES) for key in rows if isinstance(key, tuple)}
    found = {}
    for id, (name, whole, last) in names.items():
        tries: list[tuple[int, list[Any]]] = [(_EXACT, [name]), (_WHOLE, [whole]), (_WHOLE, [last])]
        for n in sorted(lengths, reverse=True):
            tries.append((n, [whole[i : i + n] for i in range(len(whole) - n + 1)]))
        for quality, keys in tries:
            if hits := [row for key in keys for row in rows.get(key, ())[:3]]:
                found[id] = quality, list(dict.fromkeys(hits))
                break
    return found


def _stem(name: str) -> str:
    stem, _, suffix = name.rpartition(".")
    return stem if f".{suffix.lower()}" in (*SUFFIXES, *_CONVERTED) else name


def _pieces(name: str) -> tuple[str, ...]:
    """Words and numbers, without case or accents, or the leading zeros that Excel drops."""
    return tuple(column_key(piece).lstrip("0") for piece in _PIECE.findall(name))


def _merit(matches: Mapping[str, Match], name: str) -> tuple[int, int, bool]:
    """A key tells the most documents apart. Whole names beat parts of names."""
    sure = {rows[0].cells: quality for quality, rows in matches.values() if len(rows) == 1}
    is_key = is_id_name(name) or column_key(name) in map(column_key, _KEY_NAMES)
    named = sum(quality >= _WHOLE for quality, _ in matches.values())
    return max(len(sure), named * is_key), sum(sure.values()), is_key or bool(name and matches)


def _check_header(
    names: Mapping[str, Name], table: DataTable, j: int, matches: Mapping[str, Match]
) -> None:
    first = _pieces(_stem(table.header[j]))
    for id, (_, *forms) in names.items():
        if id not in matches and first and first in forms:
            raise InputError(
                tr(
                    "{path} has no header: its first row describes {id}. Add a row above it that "
                    "names the columns.",
                    path=table.source,
                    id=repr(id),
                )
            )


def _report_rival(table: DataTable, j: int, columns: Mapping[int, Mapping[str, Match]]) -> None:
    """A column that numbers the rows may match numbers in the names by chance."""
    if all(quality >= _WHOLE for quality, _ in columns[j].values()):
        return
    used = {id: rows for id, (_, rows) in columns[j].items()}
    for k, matches in columns.items():
        differing = [id for id, (_, rows) in matches.items() if used.get(id, rows) != rows]
        if differing and _merit(matches, "")[0] >= _merit(columns[j], "")[0]:
            message = tr(
                "{path}: the columns {name} and {other} both name the documents, but give {id} "
                "different rows. The first is used.[[ Choose with {option}.]]",
                path=table.source,
                name=repr(table.header[j] or j + 1),
                other=repr(table.header[k] or k + 1),
                id=repr(differing[0]),
                option=option("id"),
            )
            warn(message)


def _report_unmatched(
    documents: Documents, table: DataTable, j: int, matches: Mapping[str, Match]
) -> None:
    used = {row.cells for _, rows in matches.values() for row in rows}
    rows = [row.cells for row in table.rows if row.cells not in used]
    if spare := [cells[j] or next(filter(None, cells), "—") for cells in rows]:
        warn(tr("{path}: rows with no file: {ids}.", path=table.source, ids=listing(spare, 6)))
    if bare := [id for id in documents if id not in matches]:
        warn(tr("{path}: files with no row: {ids}.", path=table.source, ids=listing(bare, 6)))
