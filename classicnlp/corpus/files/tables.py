"""The one table reader, made for what French spreadsheets save."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from classicnlp.corpus.files.notices import at_line, note
from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.plain import read_text
from classicnlp.corpus.files.rows import (
    SEPARATORS,
    Row,
    declared_separator,
    delimited_rows,
    regularity,
    sample_rows,
    unguarded,
    workbook_sheets,
)
from classicnlp.errors import InputError, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_HEADER_WITHIN = 30  # Rows of title and notes that may come before the header.
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_ROW = r"(eleve|etudiant|student|candidat|copie|message|texte?|doc|document|exemple|ligne|row)e?s?"
_ID_NAME = re.compile(
    rf"(id|identifiant|numero|matricule|n_°)(_.*)?|.*_(id|n_°)|#|no|num|index|unnamed_0"
    rf"|(no|num|code|nom|ref)(_d[eu]?)?(_la?)?_{_ROW}|{_ROW}_?(id|no|number|name)"
)
_FENCE = re.compile(r"\A```\w*(?=\n)|\n```\s*\Z")  # Around a table copied from Markdown.


@dataclass(frozen=True, repr=False)
class DataTable:
    """A table's `header` and `rows`. Cells are stripped strings, and every row is full width."""

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str = ""  # Empty for a workbook.

    def find(self, *names: str) -> int | None:
        """The position of the first of these columns that exists, in any case or accents."""
        keys = [column_key(name) for name in self.header]
        for name in names:
            found = [j for j, key in enumerate(keys) if key == column_key(name)]
            found = [j for j in found if self.header[j] == name] or found
            if len(found) > 1:
                raise InputError(
                    tr(
                        "{source} has {n} columns {name}. Rename one.",
                        source=self.source,
                        n=len(found),
                        name=repr(name),
                    )
                )
            if found:
                return found[0]
        return None

    def column(self, *names: str) -> int:
        """Like `find`, but a missing column is an error that lists those there are."""
        position = self.find(*names)
        if position is None:
            raise InputError(
                tr(
                    "{source} has no column {name}. Its columns are: {names}.",
                    source=self.source,
                    name=f" {tr('or')} ".join(map(repr, names[:4])),
                    names=listing(f"{name:.40}" for name in self.header),
                )
            )
        return position

    def values(self, *names: str) -> list[str]:
        """The cells of one column."""
        position = self.column(*names)
        return [row.cells[position] for row in self.rows]

    def where(self, row: Row) -> str:
        """The file and row, to start a message."""
        if self.separator:
            return at_line(self.source, row.number)
        return tr("{path}, row {row}", path=self.source, row=str(row.number))

    def where_cell(self, row: Row, column: int) -> str:
        """The file, row and column, to start a message."""
        name = repr(self.header[column] or column + 1)
        return tr("{where}, column {name}", where=self.where(row), name=name)

    def note_unused(self, *used: int | None) -> None:
        """Remark on the columns that hold something, other than these."""
        filled = (j for j in range(len(self.header)) if any(row.cells[j] for row in self.rows))
        if unused := [repr(self.header[j][:40] or j + 1) for j in filled if j not in used]:
            note(tr("{path}: columns not used: {names}.", path=self.source, names=listing(unused)))

    def number(self, row: Row, column: int) -> float:
        """A cell as a number, or an error that names its row and column."""
        cell = row.cells[column]
        if (found := _THOUSANDS_OR_DECIMALS.fullmatch(cell)) and found[1] == self._doubtful_mark:
            decimal = cell.replace(found[1], "." if found[1] == "," else ",")
            raise InputError(
                tr(
                    "{where}: {cell} could be {decimal} or {whole}. Write the one you mean.",
                    where=self.where_cell(row, column),
                    cell=repr(cell),
                    decimal=decimal,
                    whole=cell.replace(found[1], ""),
                )
            )
        value = parse_decimal(cell)
        if value is None:
            raise InputError(
                tr(
                    "{where}: {cell} is not a number. Write it as 3,5 or 3.5.",
                    where=self.where_cell(row, column),
                    cell=repr(cell)[:60],
                )
            )
        return value

    @cached_property
    def _doubtful_mark(self) -> str:
        """The mark that may group thousands here, since the other one marks decimals."""
        if self.separator in ("", ","):
            return self.separator
        cells = (cell for row in self.rows for cell in row.cells if "," in cell)
        return "." if any(parse_decimal(cell) is not None for cell in cells) else ""

    def __repr__(self) -> str:
        return f"<DataTable of {len(self.rows):,} rows: {listing(self.header)}>"


def column_key(name: str) -> str:
    """A column's name without case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.sub(r"[\s_\-\u0300-\u036f]", "", letters)


def first_word(name: str) -> str:
    """What a column is about: `annee` for `Année de parution`."""
    return column_key(re.split(r"[\s_:(-]", name.strip())[0])


def is_id_name(name: str) -> bool:
    """Whether a column so named tells rows apart: `id`, `N° élève`; not `num_links`, a count."""
    words = "_".join(map(column_key, re.findall(r"[^\W_]+|[°#]", name.replace("º", "°"))))
    return _ID_NAME.fullmatch(words) is not None


def read_table(
    path: FilePath,
    columns: Iterable[str] = (),
    *,
    header: bool = True,
    whole: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
) -> DataTable:
    """Read a CSV, TSV, xlsx or ods table, without its title, empty rows and empty columns.

    `columns` are names that the header may hold; none is required. The header is the row with
    the most of them, or else the first full row. With `header=False` that row is data too, and
    the names are empty. `whole` takes no row for a title, which suits rows of uneven length. A
    workbook gives `sheet`, or else the first sheet with most of `columns`.
    """
    wanted = set(map(column_key, columns))
    if Path(path).suffix.lower() in WORKBOOK_SUFFIXES:
        rows, separator = _best_sheet(path, sheet, wanted), ""
    else:
        text, declared = declared_separator(_FENCE.sub("", read_text(path, encoding)))
        text = text if text.strip(f" \n{SEPARATORS}") else ""
        separator = declared or likeliest_separator(path, text, wanted)
        rows = [row for row in delimited_rows(path, text, separator) if any(row.cells)]
    if not rows:
        raise InputError(tr("{path} is empty. A table needs a header and rows.", path=path))
    return _table(str(path), rows if whole else _untitled(rows, wanted), separator, header)


def read_tables(
    path: FilePath, columns: Sequence[str], *, encoding: str | None = None
) -> list[DataTable]:
    """Every sheet of a workbook, or the file's one table, for a reader that chooses by content."""
    sheets = _sheets(path, None) if Path(path).suffix.lower() in WORKBOOK_SUFFIXES else {}
    if len(sheets) < 2:
        return [read_table(path, columns, encoding=encoding)]
    wanted = set(map(column_key, columns))
    return [
        _table(f"{path} [{name}]", _untitled(rows, wanted), "", True)
        for name, rows in sheets.items()
    ]


def _untitled(rows: Sequence[Row], wanted: set[str]) -> Sequence[Row]:
    matches, start = _named_row(rows, wanted)
    return rows[start if matches else _full_row(rows) :]


def _sheets(path: FilePath, sheet: str | None) -> dict[str, list[Row]]:
    return {
        name: rows
        for name, found in workbook_sheets(path, sheet)
        if (rows := [row for row in found if any(row.cells)])
    }


def _best_sheet(path: FilePath, sheet: str | None, wanted: set[str]) -> list[Row]:
    sheets = _sheets(path, sheet)
    best = max(sheets, key=lambda name: _named_row(sheets[name], wanted)[0], default="")
    if others := [name for name in sheets if name != best]:
        note(
            tr(
                "{path}: the sheet {name} is read, and not {others}. Save another sheet as a file "
                "of its own to use it.",
                path=path,
                name=repr(best),
                others=listing(map(repr, others)),
            )
        )
    return sheets.get(best, [])


def likeliest_separator(path: FilePath, text: str, wanted: set[str]) -> str:
    """The one that reveals the most wanted columns, and then gives the most regular rows."""

    def merit(separator: str) -> tuple[int, bool, int]:
        rows = sample_rows(text, separator)
        matches, start = _named_row(rows, wanted)
        if matches and len(rows[start].cells) == 1:  # One column, whose commas are text.
            return matches, separator == ";" and regularity(rows) == 0, 0
        return matches, bool(matches), regularity(rows)

    if Path(path).suffix.lower() == ".tsv" and "\t" in text:
        return "\t"
    return max(SEPARATORS, key=merit)


def _named_row(rows: Sequence[Row], wanted: set[str]) -> tuple[int, int]:
    """How many wanted names the likeliest header holds, and its position."""
    top = rows[:_HEADER_WITHIN]
    found = [len(wanted & {column_key(cell[:200]) for cell in row.cells if cell}) for row in top]
    if not any(found):
        return 0, 0
    best = found.index(max(found))
    # A title of one cell may be a wanted name too; the header is then just below it.
    for i in range(best + 1, min(best + 3, len(top))):
        if found[i] == found[best] and _filled(top[best]) == 1 < _filled(top[i]):
            best = i
    return found[best], best


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _full_row(rows: Sequence[Row]) -> int:
    """The first row about as full as most rows are. A matrix may leave its corner empty."""
    counts = Counter(map(_filled, rows))
    usual = max(counts, key=lambda count: (counts[count], count))
    for i, row in enumerate(rows[:_HEADER_WITHIN]):
        corner = not row.cells[0] and any(below.cells[0] for below in rows[i + 1 : i + 3])
        if _filled(row) + corner >= usual or _filled(row) > max(2, usual / 2):
            return i
    return 0


def _table(source: str, rows: Sequence[Row], separator: str, has_header: bool) -> DataTable:
    width = len(rows[0].cells) if has_header else max(len(row.cells) for row in rows)
    for row in rows:
        if any(row.cells[width:]):
            raise InputError(
                tr(
                    "{source}, line {line} has {n} cells, but the header on line {first} has "
                    "{width}. Put quotation marks around a cell that holds {separator}.",
                    source=source,
                    line=str(row.number),
                    n=len(row.cells),
                    first=str(rows[0].number),
                    width=width,
                    separator=repr(separator),
                )
            )
    padded = [row.cells + ("",) * (width - len(row.cells)) for row in rows]
    used = [j for j in range(width) if any(cells[j] for cells in padded)]
    clean = [
        Row(row.number, tuple(unguarded(cells[j]) for j in used))
        for row, cells in zip(rows, padded, strict=True)
    ]
    names = clean.pop(0).cells if has_header else ("",) * len(used)
    return DataTable(source, names, tuple(clean), separator)
