"""A table file's raw cells: delimited text, or a sheet of a workbook."""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from classicnlp.corpus.files.plain import MAX_FILE_BYTES, read_bytes
from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr
from classicnlp.storage import FilePath

SEPARATORS = "\t;,"  # Ties go to the first: a comma is the likeliest to be part of a cell.
FORMULA = re.compile(r"'*\s*[=+\-@]")
_SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?\n')


class Row(NamedTuple):
    """A row's cells, and its number in the sheet or its first line in the file, from 1."""

    number: int
    cells: tuple[str, ...]


def workbook_sheets(path: FilePath, sheet: str | None) -> Iterator[tuple[str, list[Row]]]:
    """The name and filled rows of each visible sheet, or of the one that is named."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = read_bytes(path)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in [check_choice("sheet", sheet, book.sheet_names)] if sheet else names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            # One stray cell on the sheet's last row puts a million empty rows above it.
            filled = ((n, row) for n, row in enumerate(rows, 1) if row.count("") < len(row))
            yield name, [Row(n, tuple(map(_cell_text, row))) for n, row in filled]
    except InputError:
        raise
    except Exception as error:  # Damaged archives fail in too many ways to list.
        raise InputError(
            tr(
                "{path} is not a readable workbook ({error}). Save it again as .xlsx, .ods or "
                ".csv.",
                path=path,
                error=error,
            )
        ) from error


def _cell_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet's own precision; the id 12 is not "12.0".
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return unicodedata.normalize("NFC", str(value)).replace("\r\n", "\n").strip()


def declared_separator(text: str) -> tuple[str, str | None]:
    """The text with Excel's `sep=;` line blanked, and the separator that the line names."""
    found = _DECLARED.match(text)
    return (text[found.end() - 1 :], found[1]) if found and found[1] != '"' else (text, None)


def sample_rows(text: str, separator: str) -> list[Row]:
    """The first rows, up to any fault in the quotes: enough to judge a separator."""
    rows: list[Row] = []
    try:
        rows.extend(islice(_records(text, separator, _quoting(text, separator)), _SAMPLE_ROWS))
    except InputError:
        return rows
    return rows


def regularity(rows: list[Row]) -> int:
    """How many rows have the commonest width, single cells aside."""
    widths = Counter(len(row.cells) for row in rows if any(row.cells) and len(row.cells) > 1)
    return max(widths.values(), default=0)


def delimited_rows(path: FilePath, text: str, separator: str) -> list[Row]:
    """Every row of a CSV or TSV text."""
    try:
        return list(_records(text, separator, _quoting(text, separator)))
    except InputError as error:
        raise InputError(f"{path}, {error}") from error


def _quoting(text: str, separator: str) -> bool:
    """Tab-separated files come in two dialects: where quotes do not pair up, they are text."""
    if separator == "\t" and '"' in text and "\t" in text:
        try:
            for _ in _records(text, separator, True):
                pass
        except InputError:
            return False
    return True


def _records(text: str, separator: str, quotes: bool) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)  # A cell may hold a whole document.
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield Row(line, tuple(cell.strip() for cell in cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            tr(
                "line {line}: a cell opens with a quotation mark that does not close at its end. "
                'Put the whole cell between quotation marks, and double those inside it ("").',
                line=str(line),
            )
        ) from error


def line_row(number: int, line: str, separator: str) -> Row:
    """A line's cells, less the empty ones with which a spreadsheet ends it."""
    cells = tuple(map(unguarded, _line_cells(line, separator)))
    return Row(number, cells[: max((j + 1 for j, cell in enumerate(cells) if cell), default=1)])


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def _line_cells(line: str, separator: str) -> tuple[str, ...]:
    """The cells of a row that cannot go past its line, so that a lone `"` may be a cell.

    The separator " " stands for any spaces.
    """
    line = " ".join(line.split()) if separator == " " else line
    if '"' in line:
        with suppress(InputError):
            cells = next(_records(line, separator, True)).cells
            if len(cells) > 1 and (not separator.isspace() or len(cells) > line.count(separator)):
                return cells
    return tuple(cell.strip() for cell in line.split(separator))
