"""The rows of a table of answers or of points, and whose sheet each one answers."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NoReturn

from classicnlp.classroom.exercises.names import is_footer
from classicnlp.classroom.exercises.roster import check_rows, name_left_out
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.classroom.exercises.steps import as_number, is_blank
from classicnlp.classroom.marking.answer_table import read_answers
from classicnlp.corpus import DataTable
from classicnlp.errors import InputError, check_choice, warn
from classicnlp.report import quoted, shortened, tr
from classicnlp.storage import FilePath

# With the abbreviations of French universities: unexcused, excused, in default.
_ABSENT = re.compile("abs|absent(?:e| e)?|abi|abj|def|defaillante?|excusee?|excused")


def read_rows(path: FilePath, encoding: str | None, first: Iterable[str]) -> DataTable:
    """The table, without the means and totals under it. `first` are its first blanks' headers."""
    check_rows(table := read_answers(path, encoding, first))
    rows = list(table.rows)
    while rows and is_footer(rows[-1].cells):
        rows.pop()
    name_left_out([row.cells for row in table.rows[len(rows) :]])
    return replace(table, rows=tuple(rows))


def has_answers(cells: Iterable[str]) -> bool:
    """Not if the cells are empty, or only say that the student was absent."""
    return not all(is_blank(cell) or _ABSENT.fullmatch(" ".join(folded(cell))) for cell in cells)


def points_given(given: str, most: float, where: str) -> float | None:
    """The points typed, as `1,5` or `1,5/2`. A dash is 0, and an empty cell is yet to mark."""
    if is_blank(given):
        return 0 if given else None
    top, slash, bottom = given.partition("/")
    value = as_number(re.sub(r"\s*(?:pts?|points?)$", "", top))
    if value is None or not 0 <= value <= most + 1e-3 or (slash and as_number(bottom) != most):
        raise InputError(
            tr(
                "{where} is marked by hand: give its points, from 0 to {most}, not {text}.",
                where=where,
                most=most,
                text=quoted(shortened(given, 40)),
            )
        )
    return value


def check_code(code: str, codes: Collection[str], own: list[str], name: str, where: str) -> None:
    """The code must be among the folder's `codes`, and should be among the student's `own`."""
    check_choice(tr("code in {where}:", where=where), code, codes)
    if own and code not in own:
        warn(
            tr(
                "{where}: {name} has another's sheet, {code}, and is marked on it.",
                where=where,
                name=name,
                code=code,
            )
        )


def refuse_unknown(name: str, roster: Iterable[str], where: str) -> NoReturn:
    """Refuse a row whose sheet cannot be told, and suggest the nearest name."""
    if name and (names := list(filter(None, roster))):
        check_choice(tr("student in {where}:", where=where), name, names)
    raise InputError(
        tr("{where} does not say which sheet it answers. Give its code, under 'code'.", where=where)
    )


def refuse_second(student: str, where: str) -> NoReturn:
    raise InputError(
        tr(
            "{where} is a second row for {student}. Keep one, or give each student's name.",
            where=where,
            student=student,
        )
    )
