"""A small table of counts, which `tfidf` and `rocchio` start from."""

from collections import Counter
from collections.abc import Mapping
from itertools import compress
from pathlib import Path
from random import Random
from typing import Any

from classicnlp.classroom.exercises.conventions import StopWords
from classicnlp.classroom.exercises.material import Own
from classicnlp.classroom.exercises.problem import check_size
from classicnlp.corpus import TABLE_SUFFIXES, DataTable, column_key, read_documents, read_table
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Table, tr
from classicnlp.text import Analyzer

MAX_DOCUMENTS, MAX_TERMS = 10, 30
Data = dict[str, Any]

_TERM = ("term", "terme", "word", "mot")
_DOCUMENT = ("document", "id", "doc")
_TEXT = ("text", "texte")


def read_counts(own: Own, stop_words: StopWords) -> Data:
    """`terms`, and each document's `counts`, from a table of counts or from short documents."""
    path = own.file(tr("a table of counts, or a few short documents"))
    table = None
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        table = read_table(path, (*_TERM, *_DOCUMENT, *_TEXT), encoding=own.encoding)
    if table and table.find(*_TEXT) is None:
        terms, counts = _from_table(table)
    else:
        texts = read_documents(path, encoding=own.encoding)
        check_size(tr("Documents"), len(texts), MAX_DOCUMENTS)
        bags = {name: Counter(Analyzer()(text)) for name, text in texts.items()}
        terms = list(dict.fromkeys(term for bag in bags.values() for term in bag))
        counts = {name: [bag[term] for term in terms] for name, bag in bags.items()}
    data = without(stop_words, {"terms": terms, "counts": counts})
    terms = data["terms"]
    check_size(tr("Documents"), len(counts), MAX_DOCUMENTS)
    check_size(tr("Terms"), len(terms), MAX_TERMS)
    if len(counts) < 2 or len(terms) < 2:
        raise InputError(tr("{path} needs at least two documents and two terms.", path=path))
    return data


def document_meant(name: str, counts: Mapping[str, list[int]]) -> str:
    """`d2` also names the document `2`, such as the second line of a file."""
    is_line = name not in counts and name[:1] in ("d", "D") and name[1:].isdigit()
    return name[1:] if is_line and name[1:] in counts else name


def without(stop_words: StopWords, data: Data) -> Data:
    """The table, and any query, without the rows of stop words."""
    if not stop_words:
        return data
    is_kept = list(map(Analyzer(stop_words=stop_words), data["terms"]))
    rows = {
        name: list(compress(data[name], is_kept)) for name in ("terms", "query") if name in data
    }
    counts = {name: list(compress(row, is_kept)) for name, row in data["counts"].items()}
    return data | rows | {"counts": counts}


def query_counts(text: str, terms: list[str], stop_words: StopWords) -> list[int]:
    """How often a query has each term. It may have no other word."""
    spellings = {" ".join(Analyzer()(term)): term for term in terms}
    words = Analyzer(stop_words=stop_words)(text)
    query = Counter(spellings[check_choice(tr("term"), word, spellings)] for word in words)
    return [query[term] for term in terms]


def _from_table(table: DataTable) -> tuple[list[str], dict[str, list[int]]]:
    """One row a term, as textbooks print it, unless the names are headed `document`."""
    check_size(tr("Rows in {path}", path=table.source), len(table.rows), 10 * MAX_TERMS)
    first = table.find(*_TERM, *_DOCUMENT) or 0
    columns = [
        j for j, name in enumerate(table.header) if j != first and column_key(name) != "total"
    ]
    body = table.rows
    if body and column_key(body[-1].cells[first]) == "total":
        body = body[:-1]
    across, down = [table.header[j] for j in columns], [row.cells[first] for row in body]
    for names in (across, down):
        if not all(names) or len(set(names)) < len(names):
            raise InputError(
                tr("In {path}, give each row and each column a name of its own.", path=table.source)
            )
    rows = []
    for row in body:
        cells = [table.number(row, j) if row.cells[j] else 0.0 for j in columns]
        if not all(x.is_integer() and 0 <= x <= 10_000 for x in cells):
            raise InputError(
                tr("{where}: counts are whole numbers from 0 to 10,000.", where=table.where(row))
            )
        rows.append(list(map(int, cells)))
    if column_key(table.header[first]).removesuffix("s") in _DOCUMENT:
        return across, dict(zip(down, rows, strict=True))
    return down, {name: [row[j] for row in rows] for j, name in enumerate(across)}


def shuffled(random: Random, terms: list[str], counts: Mapping[str, list[int]]) -> Data:
    """The terms in a random order, so that the zeros are not in the same blanks on every sheet."""
    order = random.sample(range(len(terms)), len(terms))
    columns = {name: [column[j] for j in order] for name, column in counts.items()}
    return {"terms": [terms[j] for j in order], "counts": columns}


def counts_table(terms: list[str], columns: Mapping[str, list[int]]) -> Table:
    rows = ([term, *(counts[i] for counts in columns.values())] for i, term in enumerate(terms))
    return Table([tr("term"), *columns], rows)
