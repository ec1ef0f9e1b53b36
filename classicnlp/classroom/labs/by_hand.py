"""The instructor's points for the open questions, read back from the mark sheet's table."""

from classicnlp.classroom.exercises.names import NAME_COLUMNS, identity, names_in
from classicnlp.classroom.exercises.roster import Student, same_number, student_columns
from classicnlp.classroom.marking.mark_sheet import Item
from classicnlp.corpus import parse_number, read_table
from classicnlp.errors import InputError, check_choice, check_number, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath


def read_points(
    path: FilePath | None, questions: list[Item], students: list[Student], encoding: str | None
) -> list[dict[str, float]]:
    """For each student, the points by question. Namesakes go by number, or else in order."""
    points: list[dict[str, float]] = [{} for _ in students]
    if path is None:
        return points
    table = read_table(path, NAME_COLUMNS, encoding=encoding)
    columns = {
        item: table.header.index(item.name) for item in questions if item.name in table.header
    }
    if not (names := names_in(table)) or not columns:
        raise InputError(
            tr(
                "{path} needs a column of names, and one of points for an open question "
                "({columns}).",
                path=path,
                columns=listing(item.name for item in questions) or "—",
            )
        )
    waiting, (numbers, _) = dict(enumerate(students)), student_columns(table)
    for row, name in zip(table.rows, names, strict=True):
        given = {item: row.cells[j] for item, j in columns.items() if row.cells[j]}
        typed = "" if numbers is None else row.cells[numbers]
        places = [i for i, s in waiting.items() if identity(s.name) == identity(name)]
        place = min(places, key=lambda i: not same_number(waiting[i].number, typed), default=None)
        if place is None:
            if any(map(parse_number, given.values())):
                left = [student.name for student in waiting.values()]
                check_choice(tr("student in {where}:", where=table.where(row)), name, left)
            continue
        del waiting[place]
        for item, cell in given.items():
            value = cell if (number := parse_number(cell)) is None else number
            where = f"{table.where(row)}, {item.name}"
            points[place][item.name] = check_number(where, value, 0, item.points)
    return points
