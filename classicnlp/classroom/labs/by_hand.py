"""The instructor's points for the open questions, read back from the mark sheet's table."""

from classicnlp.classroom.exercises.names import identity, names_in
from classicnlp.classroom.exercises.roster import Student, same_number, student_columns
from classicnlp.classroom.marking.mark_sheet import Item
from classicnlp.classroom.marking.rows import has_answers, points_given, read_rows
from classicnlp.errors import InputError, check_choice, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath


def read_points(
    path: FilePath | None, questions: list[Item], students: list[Student], encoding: str | None
) -> list[dict[str, float]]:
    """For each student, the points by question. Namesakes go by number, or else in order."""
    points: list[dict[str, float]] = [{} for _ in students]
    if path is None:
        return points
    table = read_rows(path, encoding, [item.name for item in questions])
    columns = {item: j for item in questions if (j := table.find(item.name)) is not None}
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
        cells, where = {item: row.cells[j] for item, j in columns.items()}, table.where(row)
        typed = "" if numbers is None else row.cells[numbers]
        places = [i for i, s in waiting.items() if identity(s.name) == identity(name)]
        if not places:
            if has_answers(cell.strip("0,.") for cell in cells.values()):
                left = [student.name for student in waiting.values()]
                check_choice(tr("student in {where}:", where=where), name, left)
            continue
        del waiting[place := min(places, key=lambda i: not same_number(waiting[i].number, typed))]
        for item, cell in cells.items():
            if (value := points_given(cell, item.points, f"{where}, {item.name}")) is not None:
                points[place][item.name] = value
    return points
