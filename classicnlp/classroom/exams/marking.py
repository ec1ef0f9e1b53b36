"""`grade_exam`: from the table of an exam's answers to its mark sheet."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from classicnlp.classroom.exams.record import Record, read_record, seats_of
from classicnlp.classroom.exercises.names import identity, names_in
from classicnlp.classroom.exercises.roster import Student, student_columns
from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.marking import answer_table, rows
from classicnlp.classroom.marking.mark_sheet import MarkSheet, Paper
from classicnlp.classroom.marking.resemblance import marked
from classicnlp.classroom.marking.scheme import RESPONSES
from classicnlp.corpus import DataTable
from classicnlp.errors import InputError, check_number, listing, warn
from classicnlp.report import tr, using_locale
from classicnlp.storage import FilePath


def grade_exam(
    folder: FilePath,
    responses: FilePath | None = None,
    *,
    out_of: float = 20,
    encoding: str | None = None,
) -> MarkSheet:
    """Mark a table with a code, a student number or a name in each row, and columns `A1`, `A2` …

    `folder` is the one that `write_exam` wrote, and `responses` by default its responses.csv.
    Under a question that is marked by hand go the points that you gave.
    """
    check_number("out_of", out_of, 1, 10_000)
    record, path = read_record(folder), responses or Path(folder, RESPONSES)
    table = rows.read_rows(path, encoding, ("A1", "A2"))
    answer_table.check_not_marks(table)
    columns, names = answer_table.part_columns(table), [item.name for item in record.items]
    if strangers := [name for name in columns if name not in names]:
        warn(
            tr(
                "This exam has no question {names}. Is this the right folder?",
                names=listing(strangers),
            )
        )
    columns = {name: j for name, j in columns.items() if name in names}
    code_column = answer_table.code_column(table, record.seats)
    papers: dict[tuple[str, str], Paper] = {}
    for row, student in zip(table.rows, _students(table), strict=True):
        answers, where = {name: row.cells[j] for name, j in columns.items()}, table.where(row)
        if not rows.has_answers(answers.values()):
            continue
        typed = "" if code_column is None else answer_table.as_code(row.cells[code_column])
        code, student = _owner(typed, student, record, where)
        if (who := _key(student, code, record)) in papers:
            rows.refuse_second(student.name or code, where)
        papers[who] = _paper(student, code, answers, record, where)
    if not papers:
        raise InputError(tr("{path} holds no answer yet. Fill in the columns A1, A2 …", path=path))
    used = [*columns.values(), code_column, *student_columns(table)]
    answer_table.name_leftovers(table, used, [name for name in names if name not in columns])
    present = {paper.student for paper in papers.values()}
    absent = (
        s.student for s in record.seats.values() if s.student.name and s.student not in present
    )
    return MarkSheet(tuple(record.items), tuple(papers.values()), tuple(absent), out_of)


def _key(student: Student, code: str, record: Record) -> tuple[str, str]:
    """What two rows of one student share. Only the roster's numbers are sure: forms add theirs."""
    return identity(student.name) or code, student.number * bool(record.seats[code].student.name)


def _students(table: DataTable) -> Iterator[Student]:
    names, columns = names_in(table) or [""] * len(table.rows), student_columns(table)
    for name, row in zip(names, table.rows, strict=True):
        yield Student(name, *("" if j is None else row.cells[j] for j in columns))


def _owner(code: str, typed: Student, record: Record, where: str) -> tuple[str, Student]:
    """The booklet that a row answers, and the student as the roster has them."""
    by_name, by_number = (seats_of(s, record.seats) for s in (Student(typed.name), typed))
    # A form numbers its rows, and students mistype: a number only tells namesakes apart.
    own = [c for c in by_name if c in by_number] or by_name or by_number * (not typed.name)
    if code:
        rows.check_code(code, record.seats, own, typed.name or typed.number, where)
    elif len(own or record.seats) == 1:
        (code,) = own or record.seats
    else:
        roster = (seat.student.name for seat in record.seats.values())
        rows.refuse_unknown("" if own else typed.name, roster, where)
    known = record.seats[own[0] if own and code not in own else code].student
    if typed.name and known.name and not own:
        warn(
            tr(
                "{where}: {name} is not on the roster, and is taken for {owner}, whose code it "
                "has.",
                where=where,
                name=typed.name,
                owner=known.name,
            )
        )
    return code, known if known.name else typed


def _paper(
    student: Student, code: str, answers: Mapping[str, str], record: Record, where: str
) -> Paper:
    points: dict[str, float | None] = {}
    mistakes, notes, alike = {}, [], {}
    for part in record.parts:
        own = {int(name[1:]): text for name, text in answers.items() if name[0] == part.letter}
        if part.scheme:
            with using_locale(record.locale):
                script = marked(student.name, code, own, part.scheme)
                unexplained = tr("This is not the answer.")
            for j in (j for j in script.judgments if j.status != "blank"):
                points[name := f"{part.letter}{j.step}"] = j.passed * part.points / script.total
                if not j.passed and j.message != unexplained:
                    mistakes[name] = j.message
            if unread := script.numbers("unreadable"):
                notes.append(
                    f"{part.letter}. " + tr("Unreadable, so given no point: {list}.", list=unread)
                )
            if script.resembles:
                alike[part.letter] = script
        for n, question in enumerate(part.questions, 1):
            name, given = f"{part.letter}{n}", own.get(n, "")
            if not question.answers:
                points[name] = rows.points_given(given, question.points, f"{where}, {name}")
            elif not question.is_blank(given):
                fault = question.fault(given, record.seats[code].orders.get(name, ()))
                points[name] = 0 if fault else question.points
                mistakes |= {name: fault} if fault else {}
                if fault and question.is_unreadable(given):
                    notes.append(tr("Unreadable, so given no point: {list}.", list=name))
    resembles = tuple(dict.fromkeys(c for script in alike.values() for c in script.resembles))
    if alike:
        notes.append(f"{', '.join(alike)}. {Script('', code, (), (), resembles).resemblance()}")
    return Paper(student, points, mistakes, " ".join(notes), code, resembles)
