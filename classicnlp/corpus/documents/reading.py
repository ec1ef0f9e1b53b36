"""Reading documents and queries from a folder or a file."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from classicnlp.corpus.documents import records
from classicnlp.corpus.documents.formats import READERS, file_text
from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.documents.texts import Documents, cut_passages
from classicnlp.corpus.files.tables import TABLE_SUFFIXES
from classicnlp.errors import InputError, ModelWarning, check_integer, check_limit, listing
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.storage import FilePath

MAX_FILES = 200_000
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_NUMBERED = re.compile(r"([^\W\d]{0,8}[-_]?[0-9]+)[ \u00a0]?[:.)][ \t]+(.*)")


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
        found = _folder(Path(path), encoding)
    else:
        found = _collected(path, _records(path, id, text, encoding, "whole" if passages else ""))
    if passages is None:
        return found
    return Documents(cut_passages(found, passages, language), found.skipped)


def read_queries(path: FilePath, *, encoding: str | None = None) -> Documents:
    """Like `read_documents`, but a plain text always holds one query a line."""
    if Path(path).is_dir():
        return _folder(Path(path), encoding)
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
        return [Record(_name(Path(path).stem), source, str(path))] if source else []
    numbered = [(n, found) for n, line in lines if (found := _NUMBERED.fullmatch(line))]
    if len(numbered) == len(lines):
        return [Record(found[1], found[2], f"{path}, line {n}") for n, found in numbered]
    parts = [line for _, line in lines]
    if unit != "lines" and _BLANK_LINE.search(source):
        parts = [part.strip() for part in _BLANK_LINE.split(source) if part.strip()]
    return [Record(str(n), part, str(path)) for n, part in enumerate(parts, 1)]


def _collected(path: FilePath, found: Iterable[Record]) -> Documents:
    by_id: dict[str, Record] = {}
    for record in found:
        if not record.id:
            raise InputError(f"{record.where} has no id. Give each document one.")
        if record.id in by_id:
            first = by_id[record.id].where.removeprefix(f"{path}, ")
            raise InputError(f"{record.where}: the id {record.id!r} is already used ({first}).")
        by_id[record.id] = record
    if not by_id:
        raise InputError(f"{path} is empty: it holds no document.")
    return Documents({name: record.text for name, record in by_id.items()})


def _name(file_name: str) -> str:
    """macOS stores accents apart from their letters, and old archives hold names not in UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _folder(root: Path, encoding: str | None) -> Documents:
    paths: list[Path] = []
    skipped: dict[str, str] = {}

    def name_of(path: Path) -> str:
        return _name(path.relative_to(root).as_posix())

    def unreadable(error: OSError) -> None:
        skipped[name_of(Path(error.filename))] = str(error.strerror)

    for folder, folders, files in os.walk(root, onerror=unreadable):
        # A saved web page keeps its pictures and scripts in a folder beside it.
        pages = {Path(f).stem for f in files if f.lower().endswith((".html", ".htm"))}
        assets = {page + end for page in pages for end in ("_files", "_fichiers")}
        folders[:] = [f for f in folders if f[0] != "." and f not in {"__MACOSX", *assets}]
        paths += [Path(folder, f) for f in files if not f.startswith((".", "~$"))]
        check_limit(f"Files in {root}", len(paths), MAX_FILES, "Put the texts in one table.")
    texts = {}
    for path in progress(
        sorted(paths, key=lambda path: _natural(name_of(path))), tr("Reading files")
    ):
        try:
            if path.suffix.lower() not in READERS or not path.is_file():
                raise InputError(f"not a {', '.join(READERS)} file")
            if not (content := file_text(path, encoding)):
                raise InputError("empty")
            texts[name_of(path)] = content
        except InputError as error:
            skipped[name_of(path)] = _name(str(error).replace(f"{path} ", "it ").rstrip("."))
    reasons = listing((f"{name} ({reason})" for name, reason in skipped.items()), 8)
    if not texts:
        found = f"Skipped: {reasons}. To read a table, name that file." if skipped else ""
        raise InputError(f"The folder {root} is empty of readable documents. {found}".strip())
    if skipped:
        warnings.warn(f"Skipped in {root}: {reasons}.", ModelWarning, stacklevel=3)
    stems = {name: name.rpartition(".")[0] for name in texts}
    uses = Counter([*stems.values(), *texts])
    return Documents({s if uses[s] == 1 else n: texts[n] for n, s in stems.items()}, skipped)


def _natural(name: str) -> list[str]:
    """A key that sorts d2 before d10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]
