"""Reading documents and queries from a folder or a file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from classicnlp.corpus.documents import records
from classicnlp.corpus.documents.folders import clean_name, read_folder
from classicnlp.corpus.documents.formats import file_text
from classicnlp.corpus.documents.joining import join
from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.documents.structured import collected, is_tagged_table, structured_records
from classicnlp.corpus.documents.texts import Documents, cut_passages
from classicnlp.corpus.files.notices import at_line, reading
from classicnlp.corpus.files.tables import TABLE_SUFFIXES
from classicnlp.errors import check_integer, listing, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_NUMBERED = re.compile(r"([^\W\d]{0,8}[-_]?[0-9]+)[ \u00a0]?[:.)][ \t]+(.*)")


@reading()
def read_documents(
    path: FilePath | Any,
    *,
    metadata: FilePath | Any | None = None,
    passages: int | None = None,
    id: str | None = None,
    text: str | None = None,
    language: str = "fr",
    encoding: str | None = None,
) -> Documents:
    """Read a folder, a table or a DataFrame, one text, or a file of several documents.

    In a folder, a file's id is its path without the extension, and a warning lists the files that
    were skipped. `id` and `text` name a table's columns, if their names are unusual. One text gives
    a document for each line, or for each paragraph if it has blank lines. `passages` cuts every
    document, or that one text, into pieces of about so many words.

    Variables come from sub-folders, a table's other columns, Iramuteq's starred lines or a TEI
    header. `metadata` is a table of more, joined on the column that names the documents: with a
    folder, `id` can say which.
    """
    if passages is not None:
        check_integer("passages", passages, 1)
    key = None
    if hasattr(path, "columns"):
        found = collected("DataFrame", list(records.table_records(path, id, text, None)))
    elif Path(path).is_dir():
        key = None if metadata is None else id
        if unused := [repr(name) for name in (None if key else id, text) if name]:
            warn(
                tr(
                    "{path} is a folder and has no columns, so {names} is not used.",
                    path=path,
                    names=listing(unused),
                )
            )
        found = read_folder(Path(path), encoding, metadata)
    else:
        unit = "whole" if passages else ""
        found = collected(path, list(_records(path, id, text, encoding, unit)))
    if metadata is not None:
        join(found, metadata, key, encoding)
    return found if passages is None else cut_passages(found, passages, language)


@reading()
def read_queries(path: FilePath, *, encoding: str | None = None) -> Documents:
    """Like `read_documents`, but a plain text always holds one query a line."""
    if Path(path).is_dir():
        return read_folder(Path(path), encoding)
    return collected(path, list(_records(path, None, None, encoding, "lines")))


def _records(
    path: FilePath, id: str | None, text: str | None, encoding: str | None, unit: str
) -> Iterable[Record]:
    suffix = Path(path).suffix.lower()
    if suffix in TABLE_SUFFIXES and (id or text or not is_tagged_table(path, encoding)):
        return records.table_records(path, id, text, encoding)
    source = file_text(path, encoding)
    if suffix in (".jsonl", ".ndjson", ".json") or source.startswith('{"'):
        return records.json_records(path, source, id, text)
    if not (id or text) and (found := structured_records(path, source)) is not None:
        is_one = [record.id for record in found] == ["1"]
        return [found[0]._replace(id=clean_name(Path(path).stem))] if is_one else found
    if records.SMART_START.match(source):
        return records.smart_records(path, source)
    if source[:5].lower() == "<top>":
        return records.topic_records(path, source)
    if suffix == ".xml":
        warn(tr("{path} is not TEI, so it is read as plain text, markup included.", path=path))
    lines = [(n, line.strip()) for n, line in enumerate(source.split("\n"), 1) if line.strip()]
    if str(path) != "-" and lines and (id or text or all("\t" in line for _, line in lines)):
        return records.table_records(path, id, text, encoding)
    if unit == "whole":
        return [Record(clean_name(Path(path).stem), source, str(path))] if source else []
    numbered = [(n, item) for n, line in lines if (item := _NUMBERED.fullmatch(line))]
    if len(numbered) == len(lines):
        return [Record(item[1], item[2], at_line(path, n)) for n, item in numbered]
    parts = [line for _, line in lines]
    if unit != "lines" and _BLANK_LINE.search(source):
        parts = [part.strip() for part in _BLANK_LINE.split(source) if part.strip()]
    return [Record(str(n), part, str(path)) for n, part in enumerate(parts, 1)]
