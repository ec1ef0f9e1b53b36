"""Reading documents and queries from a folder or a file."""

import re
from collections.abc import Iterable
from pathlib import Path

from classicnlp.corpus.documents import records
from classicnlp.corpus.documents.folders import clean_name, read_folder
from classicnlp.corpus.documents.formats import file_text
from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.documents.texts import Documents, cut_passages
from classicnlp.corpus.files.notices import at_line, note, reading
from classicnlp.corpus.files.tables import TABLE_SUFFIXES
from classicnlp.errors import InputError, check_integer, listing, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_NUMBERED = re.compile(r"([^\W\d]{0,8}[-_]?[0-9]+)[ \u00a0]?[:.)][ \t]+(.*)")


@reading()
def read_documents(
    path: FilePath,
    *,
    passages: int | None = None,
    id: str | None = None,
    text: str | None = None,
    language: str = "fr",
    encoding: str | None = None,
) -> Documents:
    """Read a folder of files, a table, JSON Lines, a SMART file, or one text.

    In a folder, a file's id is its path without the extension, and a warning lists the files that
    were skipped. `id` and `text` name a table's columns, if their names are unusual. One text gives
    a document for each line, or for each paragraph if it has blank lines. `passages` cuts every
    document, or that one text, into pieces of about so many words.
    """
    if passages is not None:
        check_integer("passages", passages, 1)
    if Path(path).is_dir():
        if id or text:
            warn(
                tr(
                    "{path} is a folder and has no columns, so {names} is not used.",
                    path=path,
                    names=listing(repr(name) for name in (id, text) if name),
                )
            )
        found = read_folder(Path(path), encoding)
    else:
        found = _collected(path, _records(path, id, text, encoding, "whole" if passages else ""))
    if passages is None:
        return found
    return Documents(cut_passages(found, passages, language), found.skipped)


@reading()
def read_queries(path: FilePath, *, encoding: str | None = None) -> Documents:
    """Like `read_documents`, but a plain text always holds one query a line."""
    if Path(path).is_dir():
        return read_folder(Path(path), encoding)
    return _collected(path, _records(path, None, None, encoding, "lines"))


def _records(
    path: FilePath, id: str | None, text: str | None, encoding: str | None, unit: str
) -> Iterable[Record]:
    suffix = Path(path).suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return records.table_records(path, id, text, encoding)
    source = file_text(path, encoding)
    if suffix in (".jsonl", ".ndjson", ".json") or source.startswith('{"'):
        return records.json_records(path, source, id, text)
    if records.SMART_START.match(source):
        return records.smart_records(path, source)
    if source[:5].lower() == "<top>":
        return records.topic_records(path, source)
    lines = [(n, line.strip()) for n, line in enumerate(source.split("\n"), 1) if line.strip()]
    if str(path) != "-" and lines and (id or text or all("\t" in line for _, line in lines)):
        return records.table_records(path, id, text, encoding)
    if unit == "whole":
        return [Record(clean_name(Path(path).stem), source, str(path))] if source else []
    numbered = [(n, found) for n, line in lines if (found := _NUMBERED.fullmatch(line))]
    if len(numbered) == len(lines):
        return [Record(found[1], found[2], at_line(path, n)) for n, found in numbered]
    parts = [line for _, line in lines]
    if unit != "lines" and _BLANK_LINE.search(source):
        parts = [part.strip() for part in _BLANK_LINE.split(source) if part.strip()]
    return [Record(str(n), part, str(path)) for n, part in enumerate(parts, 1)]


def _collected(path: FilePath, found: Iterable[Record]) -> Documents:
    by_id: dict[str, Record] = {}
    for record in found:
        if not record.id:
            raise InputError(tr("{where} has no id. Give each document one.", where=record.where))
        if record.id in by_id:
            first = by_id[record.id].where.removeprefix(f"{path}, ")
            raise InputError(
                tr(
                    "{where}: the id {id} is already used ({first}).",
                    where=record.where,
                    id=repr(record.id),
                    first=first,
                )
            )
        by_id[record.id] = record
    if not by_id:
        raise InputError(tr("{path} is empty: it holds no document.", path=path))
    if empty := [name for name, record in by_id.items() if not record.text]:
        note(tr("{path}: documents with no text: {ids}.", path=path, ids=listing(empty, 6)))
    return Documents({name: record.text for name, record in by_id.items()})
