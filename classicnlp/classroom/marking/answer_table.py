"""A table of collected answers: which column answers which blank, and whether it holds answers."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from classicnlp.classroom.exercises.names import NAME_COLUMNS, heading_key, name_kind
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.classroom.exercises.steps import as_number, is_blank
from classicnlp.classroom.marking.scheme import ANSWERS, EXAM_FILE, FILE_NAME, RESPONSES
from classicnlp.corpus import DataTable, read_table
from classicnlp.errors import InputError, listing, remark, warn
from classicnlp.report import quoted, shortened, tr
from classicnlp.storage import FilePath

_CODE = re.compile("(?:code|variante?)(?:la)?(?:fiche|feuille|sujet|sheet|variante?)?|sheetcode")
_NUMBER = r"\W*(?:n[°o]\W*)?0*(?P<n>[1-9]\d{0,2})(?![^\W_]|[.,]\d)"
# The forms of a header, the surest first: Moodle puts `Question 1` beside `Réponse 1`.
_RESPONSE = r"(?:r[ée]ponse|response|answer|r[ée]p|r)[\W_]*(?:[àa] la )?(?:q|question)?"
_HEADERS = (
    re.compile(
        rf"(?:\d+\W+)?\W*{_RESPONSE}{_NUMBER}",
        re.I,
    ),
    re.compile(rf"(?:\d+\W+)?\W*(?:question|quest|q|case|blank)_?{_NUMBER}", re.I),
    re.compile(rf"{_NUMBER}(?=\s*(?:$|[.):(–-]))", re.I),
    re.compile(r".*[\[(]q\W*0*(?P<n>[1-9]\d{0,2})[])]$", re.I),
)
_IN_A_PART = re.compile(r"\W*(?:part(?:ie)? )?([A-L])[\W_]*0*([1-9]\d{0,2})(?![^\W_]|[.,]\d)", re.I)
_ABOUT_AN_ANSWER = re.compile(r"\W(?:score|points|feedback|commentaires?|note)[])]?$", re.I)
# What forms add by themselves, and what instructors keep beside the names.
_ROUTINE = re.compile(
    r"\b(?:id|n|no|numero|horodat\w+|timestamp|date|heure|time|e?mail|courriel|messagerie|"
    r"groupe?|classe?|score|points|feedback|total)\b"
)
_MOODLE_RESPONSE = re.compile(r"\w+ 1\s*:.*; \w+ 2\s*:", re.S)
_MOODLE_GRADE = re.compile(r"Q\. \d+ ?/\d+[.,]\d\d")
_FOLDER_FILE = re.compile(
    r"(?:sheets|booklets|keys|lesson-plan|summary)\.(?:pdf|md|tex)|moodle\.xml"
)


def read_answers(
    path: FilePath, encoding: str | None = None, first: Iterable[str] = ("q1", "q2")
) -> DataTable:
    usual = ("code", "variant", "variante", *NAME_COLUMNS, *first)
    return read_table(path, usual, encoding=encoding)


def as_code(cell: str) -> str:
    return re.sub(r"^VARIANTE?(?=.)", "", "".join(folded(cell)).upper())


def code_column(table: DataTable, codes: Collection[str]) -> int | None:
    """The column with most of the sheets' codes, whatever its header; or else one headed so."""
    merits = [
        (
            sum(as_code(r.cells[j]) in codes for r in table.rows),
            bool(_CODE.fullmatch(heading_key(h))),
        )
        for j, h in enumerate(table.header)
    ]
    return merits.index(max(merits)) if any(max(merits)) else None


def step_columns(table: DataTable) -> dict[int, int]:
    """The position of each blank's column, by the blank's number."""
    found: dict[int, list[tuple[tuple[bool, int], int]]] = {}
    for j, header in enumerate(table.header):
        for form, pattern in enumerate(_HEADERS):
            if match := pattern.match(header[:200]):
                is_aside = bool(_ABOUT_AN_ANSWER.search(header[-30:]))
                # `3. Groupe` is a form's own numbering if the blanks have `q3`.
                is_labelled = bool(folded(header[match.end() :]))
                rank = (is_aside, 1 if form == 2 and not is_labelled else form)
                found.setdefault(int(match["n"]), []).append((rank, j))
                break
    columns = {}
    for n, ((rank, j), *others) in ((n, sorted(ranked)) for n, ranked in found.items()):
        if others and others[0][0] == rank:
            raise InputError(
                tr("{path} has two columns for answer {n}. Keep one.", path=table.source, n=n)
            )
        columns[n] = j
    if not columns:
        raise InputError(
            tr(
                "{path} has no column of answers. Head them q1, q2 …, as in responses.csv. Its "
                "columns are: {columns}.",
                path=table.source,
                columns=listing(f"{name:.40}" for name in table.header),
            )
        )
    return columns


def part_columns(table: DataTable) -> dict[str, int]:
    """The same for an exam, by the part's letter and the blank's number: `B3`."""
    columns: dict[str, int] = {}
    for j, header in enumerate(table.header):
        match = None if _ABOUT_AN_ANSWER.search(header[-30:]) else _IN_A_PART.match(header)
        if match and columns.setdefault(name := match[1].upper() + match[2], j) != j:
            raise InputError(
                tr("{path} has two columns for answer {n}. Keep one.", path=table.source, n=name)
            )
    return columns


def check_not_marks(table: DataTable) -> None:
    if _is_marks(table):
        raise InputError(
            tr(
                "{path} holds marks, not answers. Give the table of what the students wrote.",
                path=table.source,
            )
        )


def check_holds_answers(table: DataTable, columns: Mapping[int, int], code: int | None) -> None:
    """Refuse a table whose columns look like answers and are not."""
    path, headers = table.source, [table.header[j] for j in columns.values()]
    check_not_marks(table)
    cells = (row.cells[j] for row in table.rows for j in columns.values())
    if all(map(_MOODLE_GRADE.fullmatch, headers)) or any(map(_MOODLE_RESPONSE.match, cells)):
        raise InputError(
            tr(
                "{path} is a Moodle quiz report, with one column for a whole exercise. Moodle has "
                "marked that quiz already: take the marks from its Grades report. To mark here, "
                "give each sheet's code and one column for each blank, as in responses.csv.",
                path=path,
            )
        )
    for n, j in columns.items():
        is_name = n == 1 and name_kind(re.sub(r"^\D*\d+", "", table.header[j]))
        if j == code or (is_name and not any(as_number(row.cells[j]) for row in table.rows)):
            raise InputError(
                tr(
                    "In {path}, {header} has a number but is not an answer, so the numbers are "
                    "not the sheet's. Head the answers q1, q2 …, and give the other columns none.",
                    path=path,
                    header=quoted(shortened(table.header[j], 40)),
                )
            )


def _is_marks(table: DataTable) -> bool:
    """Whether `Marks` or `MarkSheet` wrote it."""
    keys = [heading_key(header) for header in table.header]
    return bool({"points", "total"} & {*keys}) and any(
        key.startswith(("markout", "notesur")) for key in keys
    )


def name_leftovers(table: DataTable, used: Collection[int | None], missing: list[str]) -> None:
    """Say which blanks have no column, and which columns were not used."""
    if missing:
        warn(
            tr(
                "{path} has no column for {questions}, so nobody gets {n:that point|those points}. "
                "Head each answer's column with its number, as in responses.csv.",
                path=table.source,
                questions=listing(missing, 60),
                n=len(missing),
            )
        )
    unused = [
        header or tr("column {n}", n=j + 1)
        for j, header in enumerate(table.header)
        if j not in used and not name_kind(header)
        if any(row.cells[j] for row in table.rows)
    ]
    if unused:
        is_routine = all(_ROUTINE.search(" ".join(folded(header))) for header in unused)
        shown = listing((quoted(shortened(header, 40)) for header in unused), 30)
        tell = remark if is_routine and not missing else warn
        tell(
            tr("Columns of {path} that were not used: {columns}.", path=table.source, columns=shown)
        )


def check_replaceable(path: FilePath) -> None:
    """Refuse to write marks over collected answers, or over a file of an exercise's folder."""
    target = Path(os.path.realpath(path))
    name = target.name.casefold()  # Windows and macOS take any case for the same file.
    is_ours = name in (FILE_NAME, EXAM_FILE, RESPONSES, ANSWERS) or _FOLDER_FILE.fullmatch(name)
    if is_ours and any(target.with_name(kept).exists() for kept in (FILE_NAME, EXAM_FILE)):
        raise InputError(
            tr(
                "The marks would replace {path}, which belongs to an exercise. Name another file.",
                path=path,
            )
        )
    if target.is_file() and _has_answers(target):
        raise InputError(
            tr(
                "The marks would replace {path}, which holds students' answers. Name another file.",
                path=path,
            )
        )


def _has_answers(path: Path) -> bool:
    try:
        table = read_answers(path)
        columns = part_columns(table) or step_columns(table)
        cells = (row.cells[j] for j in columns.values() for row in table.rows)
    except InputError:
        return False
    return not _is_marks(table) and not all(map(is_blank, cells))
