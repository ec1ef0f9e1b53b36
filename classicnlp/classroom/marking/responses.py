"""`grade`: from a table of the students' answers to their marks."""

from collections.abc import Collection, Iterator

from classicnlp.classroom.exercises.names import identity, names_in, only_part_of
from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.exercises.steps import as_number, is_blank
from classicnlp.classroom.marking import answer_table, rows
from classicnlp.classroom.marking.marks import Marks
from classicnlp.classroom.marking.resemblance import marked
from classicnlp.classroom.marking.scheme import Scheme, read_scheme
from classicnlp.corpus import DataTable
from classicnlp.errors import InputError, check_number, listing, warn
from classicnlp.report import tr, using_locale
from classicnlp.storage import FilePath


def grade(
    folder: FilePath, responses: FilePath, *, out_of: float = 20, encoding: str | None = None
) -> Marks:
    """Mark a table with a `code` or a name in each row, and the answers under `q1`, `q2` …

    `folder` is the one that `write_exercises` wrote. Each step is worth one point, which a right
    step from an earlier wrong value also earns, unless the script `resembles` another sheet.
    Comments are in the language of the sheets.
    """
    check_number("out_of", out_of, 1, 10_000)
    scheme, table = read_scheme(folder), rows.read_rows(responses, encoding, ("q1", "q2"))
    columns = answer_table.step_columns(table)
    code_column = answer_table.code_column(table, scheme.variants)
    answer_table.check_holds_answers(table, columns, code_column)
    scripts: dict[str, Script] = {}
    expected = [entry.student for entry in scheme.variants.values()]
    for row, (student, code) in zip(table.rows, _owners(table, code_column, scheme), strict=True):
        answers, where = {n: row.cells[j] for n, j in columns.items()}, table.where(row)
        if not rows.has_answers(answers.values()):
            expected.append(student)
            continue
        if not code:
            rows.refuse_unknown(student, (e.student for e in scheme.variants.values()), where)
        given = [n for n, text in answers.items() if not is_blank(text)]
        blanks = len(scheme.variants[code].steps)
        if max(given) > blanks:
            raise InputError(
                tr(
                    "{where} answers q{n}, but its sheet has {blanks} blanks. Is this the right "
                    "folder?",
                    where=where,
                    n=max(given),
                    blanks=blanks,
                )
            )
        if (who := identity(student) or code) in scripts:
            rows.refuse_second(student or code, where)
        with using_locale(scheme.locale):
            scripts[who] = marked(student, code, answers, scheme)
    _check_scripts(scripts.values(), responses)
    blanks = max(script.total for script in scripts.values())
    missing = [f"q{n}" for n in range(1, blanks + 1) if n not in columns]
    answer_table.name_leftovers(table, [code_column, *columns.values()], missing)
    return Marks(tuple(scripts.values()), _absent(expected, scripts, scheme), out_of)


def _owners(table: DataTable, column: int | None, scheme: Scheme) -> Iterator[tuple[str, str]]:
    """Each row's student and code. The code is empty where nothing tells it."""
    sheets: dict[str, list[str]] = {}
    for code, entry in scheme.variants.items():
        sheets.setdefault(identity(entry.student), []).append(code)
    guessed = []
    for row, name in zip(table.rows, names_in(table) or [""] * len(table.rows), strict=True):
        code = "" if column is None else answer_table.as_code(row.cells[column])
        own, where = sheets.get(identity(name), []) if name else [], table.where(row)
        if code:
            rows.check_code(code, scheme.variants, own, name, where)
            owner = scheme.variants[code].student
            # A form has a namesake's name without the number that ends it on their sheet.
            name = owner if identity(owner.rpartition(" (")[0]) == identity(name) else name
        elif len(found := own or list(scheme.variants)) == 1:
            code = found[0]
        elif not own and (shorter := only_part_of(name, sheets)):
            code = sheets[shorter][0]
            guessed.append(f"{name} → {scheme.variants[code].student}")
        yield name or (code and scheme.variants[code].student), code
    if guessed:
        warn(
            tr(
                "These names are longer than the roster's: {pairs}. If one is another student, "
                "give their sheet's code.",
                pairs=listing(guessed),
            )
        )


def _check_scripts(scripts: Collection[Script], path: FilePath) -> None:
    """What only the whole class's answers can show."""
    if not scripts:
        raise InputError(tr("{path} holds no answer yet. Fill in the columns q1, q2 …", path=path))
    given = [[j for j in script.judgments if j.status != "blank"] for script in scripts]
    values = [{as_number(j.given) for j in judgments} for judgments in given]
    right = [j.status == "right" for judgments in given for j in judgments]
    if len(right) < 10 or sum(right) > len(right) / 2:
        return
    if set().union(*values) <= {0, 0.5, 1} and any(found >= {0, 1} for found in values):
        raise InputError(
            tr(
                "{path} holds marks, not answers. Give the table of what the students wrote.",
                path=path,
            )
        )
    if len(scripts) > 2 and sum(right) < len(right) / 10 and not any(s.resembles for s in scripts):
        warn(
            tr(
                "Hardly any answer in {path} is right. Check that it answers this folder's "
                "exercise, and that its columns are numbered like the blanks.",
                path=path,
            )
        )


def _absent(expected: list[str], scripts: dict[str, Script], scheme: Scheme) -> tuple[str, ...]:
    """A row under a name that is not on the roster is that of the sheet's owner."""
    roster = {identity(entry.student) for entry in scheme.variants.values()}
    owners = (scheme.variants[s.code].student for who, s in scripts.items() if who not in roster)
    seen = {"", *scripts, *map(identity, owners)}
    names: dict[str, str] = {}
    for name in expected:
        names.setdefault(identity(name), name)
    return tuple(name for who, name in names.items() if who not in seen)
