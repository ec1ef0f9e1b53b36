"""Files that hold many documents: tables, JSON Lines, SMART files and TREC topics."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from classicnlp.corpus.documents.variables import Variables, as_cell, as_variables
from classicnlp.corpus.files.notices import at_line, note
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import DataTable, column_key, is_id_name, read_table
from classicnlp.corpus.tagged.sentences import TaggedCorpus
from classicnlp.errors import InputError, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath

ID_NAMES = ("id", "identifiant", "doc_id", "query_id", "qid", "docno", "numéro", "n°", "no", "nom")
TEXT_NAMES = (
    *("text", "texte", "contenu", "content", "contents", "body", "corps", "abstract", "résumé"),
    *("query", "requête", "question", "message", "description", "document"),
)
TITLE_NAMES = ("title", "titre")

SMART_START = re.compile(r"\s*\.I[ \t]+\S+[ \t]*\n")
_SMART_FIELD = re.compile(r"\.([A-Z])(?:[ \t]+(\S+))?[ \t]*")
_TOPIC = re.compile(r"<num>\s*(?:Number:)?\s*([^\s<]+).*?<title>\s*(?:Topic:)?([^<]*)", re.S | re.I)


class Record(NamedTuple):
    """A document, `where` it is in its file, and what else the file says of it."""

    id: str
    text: str
    where: str
    variables: Variables = {}  # noqa: RUF012 (the default is never written to)
    tagged: TaggedCorpus = TaggedCorpus()


def _joined(title: str, text: str) -> str:
    return f"{title}\n{text}".strip()


def frame_table(frame: Any) -> DataTable:
    """A DataFrame as a table. Its index is a column if it has a name or holds names."""
    index = frame.index
    if any(index.names) or not all(isinstance(label, int) for label in index.tolist()):
        frame = frame.reset_index(allow_duplicates=True)
    rows = enumerate(frame.itertuples(index=False, name=None), 1)
    cells = tuple(Row(n, tuple(map(as_cell, row))) for n, row in rows)
    return DataTable("DataFrame", tuple(map(as_cell, frame.columns)), cells)


def row_variables(table: DataTable, row: Row, *others: int | None) -> Variables:
    """The cells of a row under their names, but for the `others`. A repeated name is numbered."""
    found = {}
    for j, (name, cell) in enumerate(zip(table.header, row.cells, strict=True)):
        if cell and j not in others and (name or j):  # A nameless first column numbers the rows.
            found[name if name and name not in table.header[:j] else f"{name}{j + 1}"] = cell
    return found


def table_records(
    path: Any, id: str | None, text: str | None, encoding: str | None
) -> Iterator[Record]:
    """A row each, from a file or a DataFrame. A title goes before the text.

    Without an id column they are numbered from 1. The other columns are variables.
    """
    ids, texts = [id] if id else ID_NAMES, [text] if text else TEXT_NAMES
    is_frame = hasattr(path, "columns")
    names = [*ids, *texts, *TITLE_NAMES]
    table = frame_table(path) if is_frame else read_table(path, names, encoding=encoding)
    id_column, title = table.find(*ids), None if text else table.find(*TITLE_NAMES)
    text_column = table.find(*texts)
    # Titles are the texts only where no other column could be.
    if (
        text_column is None
        and title is not None
        and len(table.header) <= 1 + (id_column is not None)
    ):
        text_column, title = title, None
    is_nameless = text_column is None and id_column is None and not (id or text or is_frame)
    if is_nameless and _is_data(table.header):
        table = read_table(path, header=False, encoding=encoding)
        id_column, text_column = (0, 1) if len(table.header) == 2 else (None, 0)
    else:
        id_column = table.column(id) if id else id_column
        text_column = table.column(*texts) if text_column is None else text_column
    if id_column is None:  # An unforeseen name: a likely column, or the first, if it can be.
        first = [0] if table.header[0] else []
        for j in [*(j for j, name in enumerate(table.header) if is_id_name(name)), *first]:
            cells = {row.cells[j] for row in table.rows} - {""}
            if j not in (title, text_column) and len(cells) == len(table.rows):
                id_column = j
                break
    others = [
        x for j, x in enumerate(table.header) if x and j not in (id_column, title, text_column)
    ]
    if others and not text:
        shown = listing(repr(name[:40]) for name in others)
        note(tr("{path}: read as variables, not as text: {names}.", path=table.source, names=shown))
    for number, row in enumerate(table.rows, 1):
        name = str(number) if id_column is None else row.cells[id_column]
        content = _joined("" if title is None else row.cells[title], row.cells[text_column])
        variables = row_variables(table, row, id_column, text_column)
        yield Record(name, content, table.where(row), variables)


def _is_data(cells: tuple[str, ...]) -> bool:
    """Whether a first row is already `id, text` or a text, rather than the names of columns."""
    numbered = len(cells) == 2 and any(map(str.isdigit, cells[0]))
    return len(cells) <= 2 and (numbered or len(cells[-1].split()) > 3)


def json_records(path: FilePath, source: str, id: str | None, text: str | None) -> Iterator[Record]:
    """An object a line, or one array of objects, with the same names as a table's columns."""
    for number, (where, fields) in enumerate(_objects(path, source), 1):
        if not isinstance(fields, dict):
            raise InputError(
                tr('{where}: expected an object, such as {"id": "d1", "text": "…"}.', where=where)
            )
        name = _field(fields, [id] if id else ID_NAMES, where, bool(id))
        content = _field(fields, [text] if text else (*TEXT_NAMES, *TITLE_NAMES), where, True)
        title = None if text else _field(fields, TITLE_NAMES, where, False)
        scalars = as_variables({k: v for k, v in fields.items() if not isinstance(v, list | dict)})
        keys = set(map(column_key, [id] if id else ID_NAMES))
        variables = {k: v for k, v in scalars.items() if v != content and column_key(k) not in keys}
        content = _joined(title if title and title != content else "", content or "")
        yield Record(str(number) if name is None else name, content, where, variables)


def _objects(path: FilePath, source: str) -> Iterator[tuple[str, Any]]:
    def parse(text: str, where: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(
                tr("{where} is not JSON. Write one whole object a line.", where=where)
            ) from error

    if source.startswith("["):
        yield from (
            (tr("{path}, item {n}", path=path, n=str(n)), x)
            for n, x in enumerate(parse(source, str(path)), 1)
        )
        return
    for n, line in enumerate(source.split("\n"), 1):
        if line.strip():
            where = at_line(path, n)
            yield where, parse(line, where)


def _field(fields: dict[str, Any], names: Any, where: str, required: bool) -> str | None:
    by_key = {column_key(key): value for key, value in fields.items()}
    name = next((name for name in names if column_key(name) in by_key), None)
    if name is None:
        if required:
            raise InputError(
                tr(
                    "{where} has no field {name}. It has: {names}.",
                    where=where,
                    name=repr(names[0]),
                    names=listing(fields),
                )
            )
        return None
    value = by_key[column_key(name)]
    if isinstance(value, list | dict):
        raise InputError(
            tr("{where}: the field {name} must be a string.", where=where, name=repr(name))
        )
    # JSON escapes can spell half a character, which could be neither printed nor saved.
    clean = ("" if value is None else str(value)).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", clean).strip()


def smart_records(path: FilePath, source: str) -> Iterator[Record]:
    """`.I id` opens a document. Its title (.T) and text (.W) are kept, its other fields are not."""
    found: list[tuple[str, int, list[str]]] = []
    field = ""
    for number, line in enumerate(source.split("\n"), 1):
        marker = _SMART_FIELD.fullmatch(line)
        if marker and (marker[1] == "I") == bool(marker[2]):
            field = marker[1]
            if marker[2]:
                name = re.sub(r"^0+(?=[0-9]+$)", "", marker[2])  # Judgments write 001 as 1.
                found.append((name, number, []))
        elif found and field in ("T", "W"):
            found[-1][2].append(line)
    for name, number, lines in found:
        yield Record(name, "\n".join(lines).strip(), at_line(path, number))


def topic_records(path: FilePath, source: str) -> Iterator[Record]:
    """The number and the title of each `<top>`."""
    for position, topic in enumerate(re.split("(?i)<top>", source)[1:], 1):
        where = tr("{path}, topic {n}", path=path, n=str(position))
        if not (found := _TOPIC.search(topic[:10_000])):
            raise InputError(tr("{where} needs a <num> and then a <title>.", where=where))
        yield Record(found[1], " ".join(found[2].split()), where)
