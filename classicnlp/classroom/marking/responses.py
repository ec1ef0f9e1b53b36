"""`grade`: from a table of the students' answers to their marks."""

import re
import warnings

from classicnlp.classroom.exercises.roster import NAME_COLUMNS, identity, names_in
from classicnlp.classroom.exercises.steps import judge_all
from classicnlp.classroom.marking.marks import Marks, Script
from classicnlp.classroom.marking.scheme import Scheme, read_scheme
from classicnlp.corpus import DataTable, column_key, read_table
from classicnlp.errors import (
    InputError,
    ModelWarning,
    check_choice,
    check_limit,
    check_number,
    listing,
)
from classicnlp.report import using_locale
from classicnlp.storage import FilePath

MAX_ROWS = 5_000
_CODE_COLUMNS = ("code", "variant", "variante")
_STEP_COLUMN = re.compile(r"(?:q|question|reponse|response|answer)?\(?(\d{1,3})\)?")


def grade(
    folder: FilePath, responses: FilePath, *, out_of: float = 20, encoding: str | None = None
) -> Marks:
    """Mark a table with a `code` or a name in each row, and the answers under `q1`, `q2` …

    `folder` is the one that `write_exercises` wrote. Each step is worth one point, which a right
    step from an earlier wrong value also earns. Comments are in the language of the sheets.
    """
    check_number("out_of", out_of, 1, 10_000)
    scheme = read_scheme(folder)
    table = read_table(responses, (*_CODE_COLUMNS, *NAME_COLUMNS, "q1", "q2"), encoding=encoding)
    check_limit(f"Rows in {responses}", len(table.rows), MAX_ROWS, "Mark one class at a time.")
    columns = _step_columns(table)
    scripts: dict[str, Script] = {}
    for row, (student, code) in zip(table.rows, _owners(table, scheme), strict=True):
        answers = {n: row.cells[j] for n, j in columns.items() if row.cells[j]}
        if not answers:
            continue
        steps = scheme.variants[code or _nobody(table.where(row), student, scheme)].steps
        if max(answers) > len(steps):
            raise InputError(
                f"{table.where(row)} answers q{max(answers)}, but its sheet has {len(steps)} "
                "blanks. Is this the right folder?"
            )
        if (who := identity(student) or code) in scripts:
            raise InputError(
                f"{table.where(row)} is a second row for {student or code}. Keep one, or give "
                "each student's name."
            )
        with using_locale(scheme.locale):
            scripts[who] = Script(student, code, steps, tuple(judge_all(steps, answers)))
    if not scripts:
        raise InputError(f"{responses} holds no answer yet. Fill in the columns q1, q2 …")
    seen = {*scripts, *(identity(scheme.variants[s.code].student) for s in scripts.values())}
    roster = {identity(entry.student): entry.student for entry in scheme.variants.values()}
    absent = (name for who, name in roster.items() if who and who not in seen)
    return Marks(tuple(scripts.values()), tuple(absent), out_of)


def _step_columns(table: DataTable) -> dict[int, int]:
    columns: dict[int, int] = {}
    for j, name in enumerate(table.header):
        found = _STEP_COLUMN.fullmatch(column_key(name))
        if found and int(found[1]) and columns.setdefault(int(found[1]), j) != j:
            raise InputError(f"{table.source} has two columns for answer {found[1]}. Keep one.")
    if not columns:
        raise InputError(
            f"{table.source} has no column of answers. Head them q1, q2 …, as in responses.csv. "
            f"Its columns are: {listing(f'{name:.40}' for name in table.header)}."
        )
    return columns


def _owners(table: DataTable, scheme: Scheme) -> list[tuple[str, str]]:
    """Each row's student and code. The code is empty where nothing tells it."""
    names = names_in(table) or [""] * len(table.rows)
    column = table.find(*_CODE_COLUMNS)
    sheets: dict[str, list[str]] = {}
    for code, entry in scheme.variants.items():
        sheets.setdefault(identity(entry.student), []).append(code)
    owners = []
    for row, name in zip(table.rows, names, strict=True):
        code = "" if column is None else "".join(row.cells[column].upper().split())
        own = sheets.get(identity(name), []) if name else []
        if code:
            check_choice(f"code in {table.where(row)}:", code, scheme.variants)
            if identity(name) and own and code not in own:
                message = (
                    f"{table.where(row)}: {name} has another's sheet, {code}, and is marked on it."
                )
                warnings.warn(message, ModelWarning, stacklevel=3)
        elif len(found := own or list(scheme.variants)) == 1:
            code = found[0]
        owners.append((name or (code and scheme.variants[code].student), code))
    return owners


def _nobody(where: str, student: str, scheme: Scheme) -> str:
    """Refuse a row whose sheet cannot be told, and suggest the nearest name."""
    roster = [entry.student for entry in scheme.variants.values() if entry.student]
    if student and roster:
        check_choice(f"student in {where}:", student, roster)
    raise InputError(f"{where} does not say which sheet it answers. Give its code, under 'code'.")
