"""A class list: the students' names, as a school's software or an instructor saves them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from classicnlp.classroom.exercises.names import (
    NAME_COLUMNS,
    heading_key,
    identity,
    is_footer,
    name_kind,
    names_in,
)
from classicnlp.classroom.exercises.series import MAX_VARIANTS
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.corpus import DataTable, read_table
from classicnlp.errors import (
    InputError,
    check_integer,
    check_limit,
    check_many,
    listing,
    remark,
    warn,
)
from classicnlp.report import quoted, shortened, tr
from classicnlp.storage import FilePath

MAX_NAME, MAX_ROWS = 100, 5_000
_HEADER_WITHIN = 30
_BULLET = re.compile(r"^(?:\d+\s*[.)–-]|[-–•*])\s+")
_TITLE = re.compile(r"(?:classe?|groupe?|liste?|td\d*|tp\d*|annee|promotion)\b")
_NUMBER = re.compile(
    r"(?:n|no|num|numero|code|id)(?:etudiant|etu|eleve|identification|inscription|candidat)e?|"
    r"numero|matricule|ine|nip|identifiant|(?:student|id)(?:number|id|no)|id|number"
)
_FORMATTED = re.compile(r"\d{1,3}(?:[\s,.]\d{3})+|\d+[.,]00?")
_SHORTENED = re.compile(r"\d[.,]\d+E\+\d+", re.I)
_GROUP = re.compile(r"(?:groupe?s?|gr|grp)(?:td|tp)?|td|tp|classe?|section")


class Student(NamedTuple):
    """A `name`, with the student's `number` and `group` where the list gives them."""

    name: str
    number: str = ""
    group: str = ""


def owners_of(
    roster: FilePath | Iterable[str] | None, variants: int | None, encoding: str | None
) -> list[Student | int]:
    """Who needs a sheet: the students of a file or a list, or else numbers from 1."""
    if roster is None:
        count = 0 if variants is None else check_integer("variants", variants, 1, MAX_VARIANTS)
        return list(range(1, count + 1))
    if variants is not None:
        raise InputError(tr("Give a roster or a number of variants, not both."))
    if isinstance(roster, str | os.PathLike):
        students = read_students(roster, encoding)
    else:
        students = list(map(Student, checked_names(roster)))
    advice = tr("Split the roster, and keep the same seed.")
    check_limit(tr("Students"), len(students), MAX_VARIANTS, advice)
    return list(students)


def told_apart(owners: Sequence[Student | int]) -> list[str | int]:
    """For sheets that show only a name: that of a namesake ends with their student number."""
    counts = Counter(identity(o.name) for o in owners if isinstance(o, Student))

    def name(student: Student) -> str:
        is_shared = counts[identity(student.name)] > 1 and student.number
        return f"{student.name} ({student.number})" if is_shared else student.name

    return [name(owner) if isinstance(owner, Student) else owner for owner in owners]


def read_students(path: FilePath, encoding: str | None = None) -> list[Student]:
    """The students of a table, or of a list of one name a line. Namesakes need numbers."""
    lines = read_table(path, NAME_COLUMNS, header=False, whole=True, encoding=encoding)
    check_rows(lines)
    start = _header_row(lines)
    header = lines.header if start is None else lines.rows[start].cells
    below = lines.rows[0 if start is None else start + 1 :]
    rows = [row for row in below if row.cells != header and not is_footer(row.cells)]
    while start is None and rows and _TITLE.match(" ".join(folded(" ".join(rows[0].cells)))):
        del rows[0]
    table = replace(lines, header=header, rows=tuple(rows))
    names = names_in(table) if sum(map(bool, header)) > 1 else _one_a_line(table)
    numbers, groups = (
        ["" if j is None else row.cells[j] for row in rows] for j in student_columns(table)
    )
    numbers, places = list(map(_unformatted, numbers)), list(map(table.where, rows))
    if lost := next(filter(_SHORTENED.fullmatch, numbers), None):
        warn(
            tr(
                "In {path}, a spreadsheet has shortened student numbers, as in {number}. Format "
                "their column as text, and save the list again from its source.",
                path=path,
                number=lost,
            )
        )
    names = checked_names(names or [], places, str(path), numbers)
    remark(
        tr(
            "{path}: {n} {n:student|students}, starting with {name}.",
            path=path,
            n=len(names),
            name=quoted(names[0]),
        )
    )
    kept = {row.number for row in rows}
    name_left_out([r.cells for r in lines.rows if r.number not in kept and r.cells != header])
    return list(map(Student, names, numbers, groups))


def same_number(one: str, other: str) -> bool:
    """A spreadsheet drops leading zeros."""
    return len({identity(_unformatted(number)).lstrip("0") for number in (one, other)}) == 1


def _unformatted(number: str) -> str:
    """A student number that a spreadsheet shows as a quantity: `22 210 457`, `22210457,00`."""
    return re.sub(r"[.,]00?$|\D", "", number) if _FORMATTED.fullmatch(number) else number


def check_rows(table: DataTable) -> None:
    what = tr("Rows in {path}", path=table.source)
    check_limit(what, len(table.rows), MAX_ROWS, tr("Take one class at a time."))


def name_left_out(rows: Sequence[Sequence[str]]) -> None:
    if rows:
        shown = (quoted(shortened(" ".join(cells), 30)) for cells in rows)
        remark(tr("Not taken for students: {lines}.", lines=listing(shown, 5)))


def student_columns(table: DataTable) -> list[int | None]:
    """The number's and the group's. The longest header wins: `N° étudiant`, not `ID`."""
    keys = list(map(heading_key, table.header))
    found = ([j for j, key in enumerate(keys) if p.fullmatch(key)] for p in (_NUMBER, _GROUP))
    return [max(columns, key=lambda j: len(keys[j]), default=None) for columns in found]


def _header_row(lines: DataTable) -> int | None:
    """The row with most headers of names. A title such as `Élèves` has fewer cells."""
    top = (row.cells for row in lines.rows[:_HEADER_WITHIN])
    merits = [(sum(bool(name_kind(c)) for c in cells), sum(map(bool, cells))) for cells in top]
    return merits.index(max(merits)) if max(merits)[0] else None


def _one_a_line(table: DataTable) -> list[str]:
    """Under one header or none, the comma of `Martin, Léa` is part of the name."""
    names = []
    for row in table.rows:
        cells = list(filter(None, row.cells))
        are_halves = any(table.header) or (len(cells) == 2 and all(map(_is_half, cells)))
        if len(cells) > 1 and not (table.separator == "," and are_halves):
            if any(table.header):  # The other columns have no header, and hold no names.
                return names_in(table) or []
            raise InputError(
                tr(
                    "{path} has no column of names. Head one 'nom' or 'name' (and, if they are "
                    "apart, another 'prénom'). Its first row is: {cells}.",
                    path=table.source,
                    cells=listing(f"{cell:.40}" for cell in table.rows[0].cells),
                )
            )
        names.append(_BULLET.sub("", " ".join(", ".join(cells).split())))
    return names


def _is_half(cell: str) -> bool:
    """Not a group, a number or an address."""
    return len(cell) > 1 and not re.search(r"[\d@]", _BULLET.sub("", cell))


def checked_names(
    names: Iterable[str],
    places: list[str] | None = None,
    source: str = "",
    numbers: list[str] | None = None,
) -> list[str]:
    """The names, if each is there and tells its student from every other."""
    seen: dict[tuple[str, str], str] = {}
    for n, name in enumerate(check_many("roster", names)):
        where = places[n] if places else tr("Student {n}", n=n + 1)
        if not isinstance(name, str) or not identity(name):
            raise InputError(tr("{where} has no name. Fill it in, or remove the row.", where=where))
        what = tr("{where}: letters in the name", where=where)
        check_limit(what, len(name), MAX_NAME, tr("Shorten it."))
        if (who := (identity(name), numbers[n] if numbers else "")) in seen:
            raise InputError(
                tr(
                    "{where}: {name} is already on the list, as {first}. If they are two students, "
                    "add an initial or a number to this one's name.",
                    where=where,
                    name=repr(name),
                    first=repr(seen[who]),
                )
            )
        seen[who] = name
    if not seen:
        raise InputError(tr("{path} lists no student.", path=source or tr("The roster")))
    return list(seen.values())
