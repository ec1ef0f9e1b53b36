"""One notebook: run its cells, and put the original's checks to what they define."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from classicnlp.classroom import cells
from classicnlp.classroom.cells import Cell
from classicnlp.classroom.checks import Verdict
from classicnlp.classroom.labs.kernel import Interrupted, Kernel, Stopped, started
from classicnlp.classroom.labs.original import Check, Original, check_names, code_of
from classicnlp.errors import listing
from classicnlp.report import tr

# Every student meets the same cases, and marking again gives the same marks.
_SEED = 0
_SOLUTIONS = re.compile(r"classroom\.checks|\b(?:chapter_exercises|find_exercise)\b|BEGIN SOLUTION")


@dataclass
class Result:
    """`verdicts` and the `written` answers to open questions are by the name of their item."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def mark(notebook: list[Cell], beside: Path, original: Original, seconds: float) -> Result:
    """`beside` is the folder that the notebook came in."""
    called, expected = check_names(notebook), {check.name for check in original.checks}
    if called and not called & expected:
        return Result(
            notes=[
                tr(
                    "This is another notebook, with the checks {names}.",
                    names=listing(sorted(called), 2),
                )
            ]
        )
    result, code = Result(written=original.written(notebook)), code_of(notebook)
    if _SOLUTIONS.search(code) and not re.search(r"classroom\.checks", original.code):
        result.notes.append(tr("It seems to take its answers from the solutions."))
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        started(Path(scratch), seconds) as kernel,
    ):
        # The files come after the kernel, which a stray `random.py` would keep from starting.
        _copy_named_files(code, beside, Path(scratch))
        if original.path.is_file():
            _copy_named_files(f"{code}\n{original.code}", original.path.parent, Path(scratch))
        _run(notebook, original.checks, kernel, result)
    return result


def _copy_named_files(code: str, source: Path, target: Path) -> None:
    """The data, folders and modules that the code names. The rest may be anyone's."""
    for file in source.iterdir():
        name = re.escape(file.stem if file.suffix == ".py" else file.name)
        before = r"(?:import |from |['\"])" if file.suffix == ".py" else r"['\"](?:\./)?"
        if re.search(rf"{before}{name}(?![\w-])", code):
            with suppress(OSError):  # The cell that needs the file will say that it is missing.
                if file.is_dir():
                    shutil.copytree(file, target / file.name, dirs_exist_ok=True)
                else:
                    shutil.copyfile(file, target / file.name)


def _run(notebook: list[Cell], checks: list[Check], kernel: Kernel, result: Result) -> None:
    """A check is made where its cell stands, since a later cell may reuse the answer's name."""
    places = {check.name: _place(check, notebook) for check in checks}
    answers = [check.answer for check in checks]
    errors, n = [], 0

    def judge(check: Check) -> None:
        verdict = _judge(check, checks, kernel, result.verdicts)
        if verdict or not result.verdicts.get(check.item.name):
            result.verdicts[check.item.name] = verdict

    try:
        for n, cell in enumerate(notebook, 1):
            if cell["cell_type"] == "code" and not _only_checks(cell):
                try:
                    error = kernel.run(cells.text(cell))
                except Interrupted:
                    error = tr("too long")
                errors += [f"{n} ({error})"] if error else []
            for check in checks:
                if places[check.name] == n:
                    judge(check)
        for check in checks:  # Cells are often run in another order than that of the page.
            is_only_use = answers.count(check.answer) == 1
            if not places[check.name] or (is_only_use and not result.verdicts[check.item.name]):
                judge(check)
    except Stopped as stop:
        result.notes.append(tr("Stopped at cell {n}: {why}.", n=str(n), why=stop))
    if errors:
        result.notes.append(tr("Cells that failed: {cells}.", cells=listing(errors, 3)))


def _place(check: Check, notebook: list[Cell]) -> int:
    """The number of the last cell that makes this check, or that once did; else 0."""
    calls = [n for n, cell in enumerate(notebook, 1) if check.name in cells.checks_in(cell)]
    same = [n for n, cell in enumerate(notebook, 1) if check.cell and cell["id"] == check.cell]
    return max(calls or same, default=0)


def _only_checks(cell: Cell) -> bool:
    """Running these would only meet the student's endless loop once more."""
    return len(cells.text(cell).strip().splitlines()) == len(cells.checks_in(cell))


def _judge(check: Check, checks: list[Check], kernel: Kernel, known: dict[str, Verdict]) -> Verdict:
    """A right step on top of a wrong one earns its points: it is tried again on right ones."""
    verdict = _verdict(check, kernel, {})
    lent = {
        other.answer: other.name
        for other in checks[: checks.index(check)]
        if other.exercise.takes_function and other.answer.isidentifier()
        if other.answer != check.answer and not known.get(other.item.name)
    }
    if verdict or not lent or not check.exercise.takes_function:
        return verdict
    return _verdict(check, kernel, lent)


def _verdict(check: Check, kernel: Kernel, lent: dict[str, str]) -> Verdict:
    try:
        return check.exercise.judge(kernel.value(check.answer, lent), _SEED)
    except Interrupted:
        return Verdict(False, tr("It takes too long: a loop probably never ends."))
    except Exception as error:
        return Verdict(False, f"{type(error).__name__}: {error}")
