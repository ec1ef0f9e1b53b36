"""Which of a table's columns hold the class, the text and the measures.

Names decide first. Without them the cells decide, but only where they leave no doubt.
"""

from collections.abc import Sequence
from dataclasses import replace

from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import DataTable, is_id_name
from classicnlp.errors import InputError, listing
from classicnlp.report import in_python, option, tr

LABEL_NAMES = ("label", "classe", "class", "étiquette", "catégorie", "category")
TEXT_NAMES = ("text", "texte", "message", "contenu", "content", "phrase", "sentence", "document")
_ROW_NAMES = ("nom", "name", "exemple", "example", "prénom", "élève", "étudiant", "fichier", "file")


def label_column(table: DataTable, label: str | None, taken: Sequence[str]) -> int:
    """The column of classes. `taken` are the columns that the user named for something else."""
    if label is not None:
        return table.column(label)
    others = {table.find(name) for name in taken}
    named = (table.find(name) for name in LABEL_NAMES)
    if (found := next((j for j in named if j is not None and j not in others), None)) is not None:
        return found
    free = [j for j in _without_ids(table) if j not in others and j != table.find(*TEXT_NAMES)]
    distinct = {j: len({row.cells[j].casefold() for row in table.rows}) for j in free}
    words = [j for j in free if not is_numeric(table, j)]
    repeating = [j for j in words if distinct[j] < len(table.rows)]
    if len(free) == 1 and len(table.header) > 1 and (words or taken or not _ids(table, free[0])):
        return free[0]
    if len(free) == 2 and words:
        is_prose = {j: j in words and _is_prose(table, j) for j in free}
        if len(words) == 1 and words == repeating and not is_prose[words[0]]:
            return words[0]
        return min(free, key=lambda j: (distinct[j], is_prose[j], j not in words))
    if len(repeating) == 1:
        return repeating[0]
    raise InputError(
        tr(
            "{source}: which column holds the classes? Head it 'classe' or 'label'[[, or name it "
            "with {option}]]. {columns}",
            option=_option("label"),
            source=table.source,
            columns=_columns(table),
        )
    )


def example_columns(
    table: DataTable, text: str | None, measures: Sequence[str] | None, label: int | None
) -> int | list[int]:
    """The column of texts, or the list of the columns of numbers."""
    if text is not None:
        return table.column(text)
    if measures and any(table.header):
        return [table.column(name) for name in measures]
    free = [j for j in _without_ids(table) if j != label]
    free = free or [j for j in range(len(table.header)) if j != label]
    numbers = [j for j in free if is_numeric(table, j)]
    words = [j for j in free if j not in numbers]
    named = table.find(*TEXT_NAMES)
    if named is not None and named != label:
        # A column "message" that holds M1, M2… beside numbers only names the rows.
        filled = any(row.cells[j] for row in table.rows for j in numbers)
        if not filled or words != [named] or _is_prose(table, named):
            return named
        return numbers
    if numbers and not words:
        return numbers
    if len(words) == 1 and not numbers:
        return words[0]
    if not free:
        raise InputError(
            tr("{source} has classes, but no column of texts or numbers.", source=table.source)
        )
    raise InputError(
        tr(
            "{source}: column {name} does not hold numbers.[[ Name the column of texts with "
            "{text}, or the columns of numbers with {measures}.]] {columns}",
            text=_option("text"),
            measures=_option("measures"),
            source=table.source,
            name=repr(table.header[words[0]] or words[0] + 1),
            columns=_columns(table),
        )
    )


def with_or_without_header(headed: DataTable) -> DataTable:
    """The table with its first row as data, if that row is an example like the others."""
    first = Row(headed.rows[0].number - 1 if headed.rows else 1, headed.header)
    bare = replace(headed, header=("",) * len(headed.header), rows=(first, *headed.rows))
    for j, cell in enumerate(headed.header):
        below = {row.cells[j].casefold() for row in headed.rows}
        if cell and (parse_decimal(cell) is not None or cell.casefold() in below):
            return bare
    # Labelling a header does less harm than losing a text, so a lone column has none.
    is_text = len(headed.header) == 1 or any(len(cell.split()) > 3 for cell in headed.header)
    has_numbers = any(is_numeric(headed, j) for j in range(len(headed.header)))
    return bare if is_text and not has_numbers else headed


def is_numeric(table: DataTable, column: int) -> bool:
    """Whether most cells are numbers; a faulty one is then reported, not taken for a text."""
    cells = [row.cells[column] for row in table.rows[:200] if row.cells[column]]
    return 2 * sum(parse_decimal(cell) is not None for cell in cells) >= len(cells) > 0 or (
        not cells and any(table.header)
    )


def _is_prose(table: DataTable, column: int) -> bool:
    return 2 * sum(len(row.cells[column].split()) > 2 for row in table.rows) >= len(table.rows)


def _ids(table: DataTable, column: int) -> bool:
    return len({row.cells[column] for row in table.rows}) == len(table.rows) > 2


def id_columns(table: DataTable) -> list[int]:
    """The columns that name the rows, numbers first."""
    ids = [j for j, name in enumerate(table.header) if is_id_name(name)]
    ids += [j for name in _ROW_NAMES if (j := table.find(name)) is not None]
    has_corner = any(table.header) and not table.header[0]  # An empty corner heads them too.
    return [*ids, 0] if has_corner or (not ids and _starts_with_names(table)) else ids


def _starts_with_names(table: DataTable) -> bool:
    """`ville;taille;poids;classe`: distinct names, then measures and a class."""
    if len(table.header) < 3 or not all(table.header) or table.find(*TEXT_NAMES, *LABEL_NAMES) == 0:
        return False
    numbers = sum(is_numeric(table, j) for j in range(1, len(table.header)))
    are_names = _ids(table, 0) and not is_numeric(table, 0) and not _is_prose(table, 0)
    return are_names and numbers >= max(2, len(table.header) - 2)


def _without_ids(table: DataTable) -> list[int]:
    ids = id_columns(table)
    return [j for j in range(len(table.header)) if j not in ids]


def _columns(table: DataTable) -> str:
    if not any(table.header):
        return tr("Start with a row that names the columns.")
    return tr("Its columns are: {names}.", names=listing(name[:40] for name in table.header))


def _option(name: str) -> str | None:
    return tr("the option {name}", name=name) if in_python() else option(name)
