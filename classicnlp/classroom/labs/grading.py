"""`grade_notebooks`: from a class's returned notebooks to its mark sheet."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from classicnlp.classroom.cells import Cell
from classicnlp.classroom.exercises.roster import Student, read_students
from classicnlp.classroom.labs.by_hand import read_points
from classicnlp.classroom.labs.marking import Result, mark
from classicnlp.classroom.labs.original import (
    Original,
    check_names,
    read_notebook,
    read_original,
    recognise,
)
from classicnlp.classroom.labs.returns import Return, by_student, collect, is_notebook
from classicnlp.classroom.marking.mark_sheet import MarkSheet, Paper
from classicnlp.errors import (
    InputError,
    check_limit,
    check_number,
    import_extra,
    listing,
    remark,
    warn,
)
from classicnlp.progress import progress
from classicnlp.report import option, shortened, tr
from classicnlp.storage import FilePath
from classicnlp.threads import threads

MAX_NOTEBOOKS = 1_000
_MOST_WRITTEN = 30_000  # What a spreadsheet's cell can hold.

Notebooks = dict[PurePosixPath, list[Cell] | InputError]


@dataclass(frozen=True, repr=False)
class LabSheet(MarkSheet):
    """A mark sheet whose table also holds what each student has `written` on the open questions."""

    written: tuple[dict[str, str], ...] = ()

    def _detailed(self) -> dict[str, list[Any]]:
        texts = [*self.written, *[{}] * len(self.absent)]
        return super()._detailed() | {
            tr("answer to {question}", question=item.name): [t.get(item.name) for t in texts]
            for item in self.items
            if any(item.name in text for text in texts)
        }


def grade_notebooks(
    path: FilePath,
    *,
    original: FilePath | None = None,
    roster: FilePath | None = None,
    by_hand: FilePath | None = None,
    timeout: float = 120,
    out_of: float = 20,
    encoding: str | None = None,
) -> MarkSheet:
    """Mark the notebooks of a folder or a Moodle zip. **This runs their code, with your rights.**

    Each notebook runs in its own process and folder, for at most `timeout` seconds. Points come
    from the checks of the `original`, never from the copy's check cells or outputs. That is the
    notebook that you handed out, or the name of one of ours, such as "tp1-viterbi"; by default,
    the one of ours that most copies come from.

    `roster` is a class list, which gives numbers and groups, and tells who is absent. Open
    questions await your points: write them in the table that `to_csv` wrote, and give it back
    as `by_hand`. `encoding` is that of these two tables.
    """
    check_number("timeout", timeout, 1, 3600)
    check_number("out_of", out_of, 1, 10_000)
    import_extra("jupyter_client", "classroom")
    students = read_students(roster, encoding) if roster else []
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        own = {Path(file).resolve() for file in (original, roster, by_hand) if file}
        files = {
            n: f for n, f in collect(Path(path), Path(scratch)).items() if f.resolve() not in own
        }
        notebooks = _read({name: file for name, file in files.items() if is_notebook(name)}, path)
        readable = [found for found in notebooks.values() if isinstance(found, list)]
        subject = read_original(original or recognise(readable))
        _warn_of_other_checks(readable, subject)
        returns = by_student(files, subject.path.stem, students)
        questions = [question.item for question in subject.questions]
        given = read_points(by_hand, questions, [r.student for r in returns], encoding)
        remark(
            tr(
                "Marking {n} {n:notebook|notebooks} against {name}. This runs the students'"
                " code on this computer, with your rights: it could read or change your "
                "files.",
                n=len(notebooks),
                name=subject.path.stem,
            )
        )
        with threads() as start:
            marking = start(lambda r: _best(r, notebooks, subject, timeout), returns)
            results = list(progress(marking, "notebooks", len(returns)))
    rows = zip(returns, results, given, strict=True)
    papers = [_paper(r.student, result, points, subject) for r, result, points in rows]
    absent = [student for student in students if student not in [r.student for r in returns]]
    written = [{n: shortened(t, _MOST_WRITTEN) for n, t in r.written.items()} for r in results]
    return LabSheet(subject.items, tuple(papers), tuple(absent), out_of, tuple(written))


def _read(files: dict[PurePosixPath, Path], source: FilePath) -> Notebooks:
    """A file that cannot be read keeps its error, for its student's row."""
    if not files:
        raise InputError(tr("{path} holds no notebook (.ipynb).", path=source))
    check_limit(
        tr("Returned notebooks"), len(files), MAX_NOTEBOOKS, tr("Mark one class at a time.")
    )
    notebooks: Notebooks = {}
    for name, file in files.items():
        try:
            notebooks[name] = read_notebook(file, name.name)
        except InputError as error:
            notebooks[name] = error
    return notebooks


def _warn_of_other_checks(notebooks: list[list[Cell]], original: Original) -> None:
    """What most copies differ by was probably changed by the instructor."""
    counts = Counter(name for notebook in notebooks for name in check_names(notebook))
    common = {name for name, n in counts.items() if 2 * n > len(notebooks)}
    expected = {check.name for check in original.checks}
    if differing := (common - expected) | (expected - set(counts)):
        warn(
            tr(
                "Most copies differ from {name} by these checks: {checks}.[[ If you handed "
                "out another version, give it with {option}.]]",
                name=original.path.stem,
                checks=listing(sorted(differing)),
                option=option("original"),
            )
        )


def _best(returned: Return, notebooks: Notebooks, original: Original, seconds: float) -> Result:
    """Of a student's notebooks, the one with most points counts."""
    results = {}
    for name, file in returned.notebooks.items():
        found = notebooks[name]
        if isinstance(found, InputError):
            results[name] = Result(notes=[str(found)])
        else:
            results[name] = mark(found, file.parent, original, seconds)

    def merit(name: PurePosixPath) -> tuple[float, int]:
        result = results[name]
        earned = sum(item.points for item in original.items if result.verdicts.get(item.name))
        return earned, len("".join(result.written.values()))

    if results:
        result = results[best := max(results, key=merit)]
        if len(results) > 1:
            result.notes.append(
                tr("Of {n} notebooks, the best counts: {name}.", n=len(results), name=best)
            )
    else:
        names = listing((name.name for name in returned.files), 3)
        result = Result(notes=[tr("No notebook, only {files}.", files=names)])
    if not returned.listed:
        result.notes.append(tr("This name fits no one on the roster, or several."))
        result.notes.append(tr("File: {path}.", path=next(iter(returned.files))))
    return result


def _paper(
    student: Student, result: Result, by_hand: dict[str, float], original: Original
) -> Paper:
    worth = {item.name: item.points for item in original.items}
    answered = {name: verdict for name, verdict in result.verdicts.items() if not verdict.blank}
    earned = {name: worth[name] * verdict.passed for name, verdict in answered.items()}
    mistakes = {name: verdict.message for name, verdict in answered.items() if not verdict}
    points = {**earned, **dict.fromkeys(result.written), **by_hand}
    return Paper(student, points, mistakes, " ".join(result.notes))
