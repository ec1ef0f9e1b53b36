"""The one table writer, made for French spreadsheets."""

import csv
import io
import math
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path

from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.rows import FORMULA
from classicnlp.corpus.files.tables import WORKBOOK_SUFFIXES
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file


def format_table(
    header: Iterable[object], rows: Iterable[Iterable[object]], separator: str = ";"
) -> str:
    """The text that `write_table` writes. Decimals take a comma where the separator is `;`."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\r\n")
    for row in (header, *rows):
        writer.writerow([_written(cell, "," if separator == ";" else ".") for cell in row])
    return output.getvalue()


def _written(cell: object, decimal_mark: str) -> str:
    if isinstance(cell, Real) and not isinstance(cell, Integral):
        return "" if math.isnan(cell) else f"{float(cell):.15g}".replace(".", decimal_mark)
    text = "" if cell is None else str(cell)
    return f"'{text}" if FORMULA.match(text) and parse_decimal(text) is None else text


def write_table(path: FilePath, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Write a CSV file that a French spreadsheet opens as it is, or tabs if `path` ends in .tsv.

    CSV has a byte-order mark, semicolons and decimal commas. Text that a spreadsheet would run as
    a formula gets a leading apostrophe, which `read_table` removes.
    """
    suffix = Path(path).suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        raise InputError(tr("Cannot write {path}: tables are written as .csv or .tsv.", path=path))
    write_file(path, "\ufeff" + format_table(header, rows, "\t" if suffix == ".tsv" else ";"))
