"""Reading a file made for another use as the little that a demo draws."""

import contextlib
from pathlib import Path

from classicnlp.corpus import (
    LABEL_NAMES,
    TABLE_SUFFIXES,
    DataTable,
    LabelledCorpus,
    id_columns,
    is_numeric,
    parse_decimal,
    read_labelled,
    read_lines,
    read_table,
    read_tagged,
    read_text,
    reading,
)
from classicnlp.errors import InputError, listing, remark
from classicnlp.report import quoted, tr


def read_sequences(path: str, encoding: str | None = None) -> list[str]:
    """A sequence for each line, or for each sentence of a tagged file."""
    if not _is_tagged(path, encoding):
        return read_lines(path, encoding)
    words = read_tagged(path, encoding).words
    remark(tr("{path} is tagged. The demo takes its words, not its tags.", path=path))
    return list(map(" ".join, words))


def _is_tagged(path: str, encoding: str | None) -> bool:
    with reading(silent=True), contextlib.suppress(InputError):
        tags = "".join(read_tagged(path, encoding)[0].tags)
        # Sentences of one length have columns too, but of plain words or figures, between spaces.
        if tags.islower():
            return any(mark in read_text(path, encoding) for mark in "\t/")
        return any(map(str.isupper, tags))
    return False


@reading()
def read_points(
    path: str, label: str | None, measures: list[str] | None, encoding: str | None = None
) -> LabelledCorpus:
    """Labelled examples. Where a table has two measures, they are taken before any text."""
    if Path(path).suffix.lower() in TABLE_SUFFIXES and Path(path).is_file():
        table = read_table(path, encoding=encoding)
        free = [j for j, name in enumerate(table.header) if name and j not in id_columns(table)]
        taken = [table.column(name) for name in measures or ()]
        classes = table.column(label) if label else _classes(table, free, taken)
        numbers = taken or [j for j in free if j != classes and is_numeric(table, j)][:2]
        has_names = all(parse_decimal(name) is None for name in table.header)
        if classes is not None and len(numbers) > 1 and has_names:
            label, measures = table.header[classes], [table.header[j] for j in numbers]
            others = [j for j in free if j not in (classes, *numbers)]
            remark(
                tr(
                    "{path}: the measures are {measures}, and the class is {label}."
                    "[[ Not used: {others}.]]",
                    path=path,
                    measures=listing(map(quoted, measures)),
                    label=quoted(label),
                    others=listing(quoted(table.header[j]) for j in others) or None,
                )
            )
    return read_labelled(path, label=label, measures=measures, encoding=encoding)


def _classes(table: DataTable, free: list[int], taken: list[int]) -> int | None:
    """The column so named; or else the last of those that repeat most, words before numbers."""
    if (named := table.find(*LABEL_NAMES)) is not None:
        return named
    distinct = {j: len({row.cells[j] for row in table.rows}) for j in free if j not in taken}
    varied = [j for j, n in distinct.items() if n > 1]
    few = [j for j in varied if distinct[j] < len(table.rows)] or varied
    return min(few, key=lambda j: (is_numeric(table, j), distinct[j], -j), default=None)
