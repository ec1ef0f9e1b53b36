"""Reading examples to classify: tables, folders, and lines."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from classicnlp.corpus.documents.folders import is_hidden, read_folder
from classicnlp.corpus.files.notices import reading
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import TABLE_SUFFIXES, DataTable, column_key, read_table
from classicnlp.corpus.labelled import columns
from classicnlp.corpus.labelled.examples import LabelledCorpus, one_spelling
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import option, tr
from classicnlp.storage import FilePath

_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_KNOWN = (*columns.LABEL_NAMES, *columns.TEXT_NAMES)


class Examples(NamedTuple):
    examples: list[Any]
    labels: list[str]
    feature_names: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()


@reading()
def read_labelled(
    path: FilePath,
    text: str | None = None,
    label: str | None = None,
    *,
    measures: Sequence[str] | None = None,
    passages: int | None = None,
    language: str = "fr",
    encoding: str | None = None,
) -> LabelledCorpus:
    """Read a table, a folder with one folder per class, or `label<TAB>text` lines.

    `label` names a table's column of classes, and `text` its column of texts, or `measures` its
    columns of numbers. They may be left out where the table leaves no doubt. `passages` cuts each
    text into pieces of about so many words; a folder may then hold one file for each class.
    """
    if Path(path).is_dir():
        found = _folders(Path(path), encoding, file_classes=passages is not None)
    else:
        found = _labelled_table(path, text, label, measures, encoding)
    whole = LabelledCorpus(*found)
    return whole if passages is None else whole.passages(passages, language)


def _labelled_table(
    path: FilePath,
    text: str | None,
    label: str | None,
    measures: Sequence[str] | None,
    encoding: str | None,
) -> Examples:
    measures = None if measures is None else check_many("measures", measures)
    if text is not None and measures:
        raise InputError(tr("Give a column of texts or columns of measures, not both."))
    taken = [name for name in (text, *(measures or ())) if name]
    table = _table(path, [*taken, *([label] if label else [])], encoding)
    if len(table.header) < 2:
        raise InputError(
            tr(
                "{path} has only one column. Write a class, a tab and a text on each line, or use "
                "a table with a column of classes.",
                path=path,
            )
        )
    if not any(table.header):  # Names cannot apply, and need not: the cells decide.
        text, label, taken = None, None, []
    classes = columns.label_column(table, label, taken)
    found = _examples(table, text, measures, classes)
    labels = _filled(table, classes, tr("the class"))
    return found._replace(labels=one_spelling(labels, table.source))


@reading()
def read_unlabelled(
    path: FilePath,
    text: str | None = None,
    measures: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Examples:
    """Examples to label: a folder of documents, a table, or a text on each line.

    With `measures`, even an empty list, any file is a table of numbers.
    """
    if Path(path).is_dir():
        documents = read_folder(Path(path), encoding)
        return Examples(list(documents.values()), [], ids=tuple(documents))
    if measures is None and text is None and Path(path).suffix.lower() not in TABLE_SUFFIXES:
        lines = {str(n): line.strip() for n, line in enumerate(read_lines(path, encoding), 1)}
        lines = {number: line for number, line in lines.items() if line}
        if not lines:
            raise InputError(tr("{path} is empty. Write one text on each line.", path=path))
        return Examples(list(lines.values()), [], ids=tuple(lines))
    table = _table(path, [name for name in (text, *(measures or ())) if name], encoding)
    classes = table.find(*columns.LABEL_NAMES)
    if (
        len(table.header) == 2
        and not any(table.header)
        and table.separator == "\t"
        and measures is None
    ):
        classes = columns.label_column(table, None, [])
    return _examples(table, text if any(table.header) else None, measures, classes)


def _table(path: FilePath, names: Sequence[str], encoding: str | None) -> DataTable:
    wanted = [*names, *_KNOWN]
    table = None
    if Path(path).suffix.lower() not in set(TABLE_SUFFIXES) - {".tsv"}:
        table = _tab_lines(path, wanted, encoding)
    if table is None:
        table = read_table(path, wanted, encoding=encoding)
        if not {column_key(name) for name in wanted} & set(map(column_key, table.header)):
            table = columns.with_or_without_header(table)
    if not table.rows:
        raise InputError(tr("{path} has a header but no example. Add one on each row.", path=path))
    return table


def _tab_lines(path: FilePath, wanted: Sequence[str], encoding: str | None) -> DataTable | None:
    """`label<TAB>text` lines, if that is what the file holds. Their quotation marks are text."""
    lines = [(n, line) for n, line in enumerate(read_lines(path, encoding), 1) if line.strip()]
    cells = [[cell for cell in line.split("\t") if cell.strip()] for _, line in lines]
    keys = set(map(column_key, wanted))
    has_header = any(
        len(row) > 1 and all(len(cell) < 60 for cell in row) and keys & set(map(column_key, row))
        for row in cells[:1] + [row for before, row in pairwise(cells[:9]) if len(before) < 2]
    )
    if has_header or 2 * sum(len(row) == 2 for row in cells) < max(1, len(cells)):
        return None
    rows = []
    for number, line in lines:
        label, tab, text = line.partition("\t")
        if not tab:
            raise InputError(
                tr(
                    "{path}, line {line} has no tab. Write a class, a tab and a text.",
                    path=path,
                    line=str(number),
                )
            )
        rows.append(Row(number, _unquoted(label.strip(), text.strip())))
    first, others = rows[0].cells, {cell for row in rows[1:] for cell in row.cells}
    classes_repeat = len(others) < 2 * len(rows[1:])
    if classes_repeat and not others & set(first) and all(cell.isalpha() for cell in first):
        warn(
            tr(
                "{path}: line {line} is read as a header: {names}.",
                path=path,
                line=str(rows[0].number),
                names=", ".join(first),
            )
        )
        return DataTable(str(path), first, tuple(rows[1:]), "\t")
    return DataTable(str(path), ("", ""), tuple(rows), "\t")


def _unquoted(label: str, text: str) -> tuple[str, ...]:
    """A spreadsheet's quoting shows in a quoted class, or in doubled marks inside a text."""
    if not (_QUOTED.fullmatch(label) or '""' in text[1:-1]):
        return label, text
    return tuple(c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in (label, text))


def _examples(
    table: DataTable, text: str | None, measures: Sequence[str] | None, classes: int | None
) -> Examples:
    chosen = columns.example_columns(table, text, measures, classes)
    used = [chosen] if isinstance(chosen, int) else chosen
    if classes in used:
        raise InputError(
            tr("{source}: the column of classes cannot also be the examples.", source=table.source)
        )
    at = next(iter(columns.id_columns(table)), table.find(*columns.TEXT_NAMES))
    if text is None and not measures:
        table.note_unused(at, classes, *used)
    ids = (
        ()
        if at is None or at in used
        else tuple(row.cells[at] or str(n) for n, row in enumerate(table.rows, 1))
    )
    if isinstance(chosen, int):
        return Examples(_filled(table, chosen, tr("the text")), [], (), ids)
    for j in chosen:
        cells = _filled(table, j, tr("the number"))
        if not measures and len(cells) > 5 and cells == [str(n + 1) for n in range(len(cells))]:
            warn(
                tr(
                    "{path}: the column {name} counts 1, 2, 3… but is used as a measure. If it "
                    "only numbers the rows, head it 'id'.",
                    path=table.source,
                    name=repr(table.header[j] or j + 1),
                )
            )
    rows = [[table.number(row, j) for j in chosen] for row in table.rows]
    names = tuple(table.header[j] for j in chosen)
    return Examples(rows, [], names if all(names) else (), ids)


def _filled(table: DataTable, column: int, what: str) -> list[str]:
    for row in table.rows:
        if not row.cells[column]:
            raise InputError(
                tr(
                    "{where} is empty. Write {what}, or remove the row.",
                    where=table.where_cell(row, column),
                    what=what,
                )
            )
    return [row.cells[column] for row in table.rows]


def _folders(root: Path, encoding: str | None, file_classes: bool) -> Examples:
    folders = [f for f in sorted(root.iterdir()) if f.is_dir() and not is_hidden(f.name)]
    if not folders and file_classes:
        files = read_folder(root, encoding)
        return Examples(list(files.values()), list(files), (), tuple(files))
    if not folders:
        raise InputError(
            tr(
                "{root} has no sub-folder. Put each class's files in a folder of its own[[, or, if "
                "each file is a class, cut them into passages ({option})]].",
                root=root,
                option=option("passages", 500),
            )
        )
    if loose := [f.name for f in sorted(root.iterdir()) if f.is_file() and not is_hidden(f.name)]:
        warn(
            tr(
                "Not read, since they are in no class's folder of {root}: {names}.",
                root=root,
                names=listing(loose, 6),
            )
        )
    texts, labels, ids = [], [], []
    for folder in folders:
        label = unicodedata.normalize("NFC", folder.name)
        for name, text in read_folder(folder, encoding).items():
            texts.append(text)
            labels.append(label)
            ids.append(f"{label}/{name}")
    return Examples(texts, labels, (), tuple(ids))
