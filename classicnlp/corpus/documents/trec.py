"""Judgments and runs: TREC's text formats, or tables with the same content.

judgments   query 0 document grade                 (or: query document grade)
run         query Q0 document rank score name
"""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from classicnlp.corpus.files.notices import at_line, reading
from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import TABLE_SUFFIXES, column_key, read_table
from classicnlp.corpus.files.writing import write_table
from classicnlp.errors import InputError, check_number
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file

_QUERY = ("query", "requête", "query_id", "qid", "topic", "question", "id_requête")
_DOCUMENT = ("document", "doc", "doc_id", "docno", "document_id", "corpus_id", "id_document")
_GRADE = ("grade", "pertinence", "relevance", "note", "jugement", "rel", "pertinent", "score")
_YES_NO = {"oui": 1, "yes": 1, "vrai": 1, "true": 1, "non": 0, "no": 0, "faux": 0, "false": 0}

# For each number of fields, where the query, the document and the value are.
_JUDGMENT_FIELDS = {3: (0, 1, 2), 4: (0, 2, 3)}
_RUN_FIELDS = {3: (0, 1, 2), 5: (0, 2, 4), 6: (0, 2, 4)}


def read_judgments(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, float]]:
    """{query id: {document id: grade}}. A grade of 0 or less is not relevant."""
    return _read(path, encoding, _GRADE, _JUDGMENT_FIELDS, tr("query 0 document grade"))


def read_run(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, float]]:
    """{query id: {document id: score}}, best first. As in trec_eval, the ranks are not read."""
    form = tr("query Q0 document rank score name")
    run = _read(path, encoding, ("score",), _RUN_FIELDS, form)
    return {query: {d: float(s) for d, s in _ranked(scores)} for query, scores in run.items()}


def _ranked(scores: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(scores.items(), key=lambda item: (item[1], str(item[0])), reverse=True)


@reading()
def _read(
    path: FilePath,
    encoding: str | None,
    names: tuple[str, ...],
    layouts: Mapping[int, tuple[int, ...]],
    form: str,
) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    rows, where = _rows(path, encoding, names)
    for row in rows:
        fields = row.cells
        # trec_eval ignores what follows a run's name. An id with a space would shift the rank.
        if 6 in layouts and len(fields) > 6 and fields[3].isdecimal():
            fields = fields[:6]
        if len(fields) not in layouts:
            raise InputError(
                tr(
                    "{where} has {n} fields. Expected: {form}.",
                    where=where(row),
                    n=len(fields),
                    form=form,
                )
            )
        query, document, cell = (fields[i] for i in layouts[len(fields)])
        value = _YES_NO.get(cell.casefold(), parse_decimal(cell))
        if value is None or not query or not document:
            not_number = tr("{cell} is not a number", cell=repr(cell)[:40])
            problem = not_number if value is None else tr("an id is missing")
            raise InputError(
                tr(
                    "{where}: {problem}. Expected: {form}.",
                    where=where(row),
                    problem=problem,
                    form=form,
                )
            )
        value = int(value) if value == int(value) else value
        if found.setdefault(query, {}).setdefault(document, value) != value:
            raise InputError(
                tr(
                    "{where}: the document {document} already has another {name} for the query "
                    "{query}. Keep one.",
                    where=where(row),
                    document=repr(document),
                    name=tr("score") if names[0] == "score" else tr("grade"),
                    query=repr(query),
                )
            )
    if not found:
        raise InputError(tr("{path} is empty. Expected lines of: {form}.", path=path, form=form))
    return found


def _rows(
    path: FilePath, encoding: str | None, names: tuple[str, ...]
) -> tuple[list[Row], Callable[[Row], str]]:
    """The rows, and how a message names one."""
    if Path(path).suffix.lower() not in TABLE_SUFFIXES:
        lines = enumerate(read_lines(path, encoding), 1)
        rows = [Row(n, tuple(line.split())) for n, line in lines if line.lstrip()[:1] not in "#"]
        named = rows and column_key(rows[0].cells[0]) in map(column_key, _QUERY)
        header = named and column_key(rows[0].cells[-1]) in map(column_key, names)
        return rows[bool(header) :], lambda row: at_line(path, row.number)
    table = read_table(path, [*_QUERY, *_DOCUMENT, *names], encoding=encoding)
    if table.find(*_QUERY, *_DOCUMENT, *names) is None and any(map(str.isdigit, table.header[-1])):
        table = read_table(path, header=False, encoding=encoding)
        columns = list(range(len(table.header)))
    else:
        columns = [table.column(*wanted) for wanted in (_QUERY, _DOCUMENT, names)]
    return [Row(n, tuple(cells[j] for j in columns)) for n, cells in table.rows], table.where


def write_judgments(path: FilePath, judgments: Mapping[str, Mapping[str, float]]) -> None:
    """Write TREC judgments, or a table if `path` ends in .csv or .tsv."""
    rows = [(q, d, grade) for q, grades in _checked(judgments) for d, grade in grades.items()]
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        return write_table(path, ["query", "document", "grade"], rows)
    write_file(path, "".join(f"{_field(q)} 0 {_field(d)} {grade:g}\n" for q, d, grade in rows))


def write_run(path: FilePath, run: Mapping[str, Mapping[str, float]], name: str = "run") -> None:
    """Write a TREC run, or a table if `path` ends in .csv or .tsv."""
    rows = [
        (query, document, rank, score)
        for query, scores in _checked(run)
        for rank, (document, score) in enumerate(_ranked(scores), 1)
    ]
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        return write_table(path, ["query", "document", "rank", "score"], rows)
    lines = (f"{_field(q)} Q0 {_field(d)} {rank} {s!r} {_field(name)}\n" for q, d, rank, s in rows)
    write_file(path, "".join(lines))


def _checked(given: Any) -> Iterator[tuple[str, dict[str, float]]]:
    if not isinstance(given, Mapping) or not all(isinstance(v, Mapping) for v in given.values()):
        raise InputError(tr("Expected {query id: {document id: number}}."))
    what = tr("The value of")
    for query, values in given.items():
        yield query, {d: check_number(f"{what} {d!r}", v, -1e300) for d, v in values.items()}


def _field(name: object) -> str:
    if str(name).split() != [str(name)] or str(name)[0] == "#":
        raise InputError(
            tr(
                "TREC files cannot hold {name}: an id there has no space and no leading #. Write a "
                ".csv file instead.",
                name=repr(name),
            )
        )
    return str(name)
