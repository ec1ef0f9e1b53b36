"""The notebook that was handed out: its checks, its open questions, and telling which it was."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from classicnlp.classroom import cells
from classicnlp.classroom.cells import Cell
from classicnlp.classroom.checks import Exercise, find_exercise
from classicnlp.classroom.marking.mark_sheet import Item
from classicnlp.classroom.notebooks import chapters, version_of
from classicnlp.corpus import read_text
from classicnlp.errors import InputError, check_choice, check_limit
from classicnlp.report import option, tr
from classicnlp.storage import FilePath

MAX_MEGABYTES = 100


class Check(NamedTuple):
    """`answer` is the code that gives the student's answer, and `cell` its cell's id."""

    item: Item
    name: str
    answer: str
    cell: str
    exercise: Exercise


class Question(NamedTuple):
    """An open question. Its answer is what the student wrote after the line `opening`."""

    item: Item
    opening: str


@dataclass(frozen=True)
class Original:
    path: Path
    checks: list[Check]
    questions: list[Question]
    code: str
    given: set[str]  # The lines that were not written by the student.

    @property
    def items(self) -> tuple[Item, ...]:
        return (*(check.item for check in self.checks), *(q.item for q in self.questions))

    def written(self, notebook: list[Cell]) -> dict[str, str]:
        """The text that answers each open question, in its cell or in cells added after it."""
        openings = {question.opening: question.item.name for question in self.questions}
        prose = lines(cell for cell in notebook if cell["cell_type"] != "code")
        # With its question deleted, any new text may be the answer.
        name = next((name for line, name in openings.items() if line not in prose), "")
        found: dict[str, list[str]] = {}
        for line in prose:
            name = openings.get(line, name)
            if name and line not in self.given:
                found.setdefault(name, []).append(line)
        return {name: " ".join(text) for name, text in found.items()}


def read_notebook(path: Path, shown: object) -> list[Cell]:
    """A notebook's cells, without their outputs. Messages call the file `shown`."""
    size = path.stat().st_size >> 20 if path.is_file() else 0
    what = tr("Megabytes in {path}", path=shown)
    check_limit(what, size, MAX_MEGABYTES, tr("Clear its outputs."))
    try:
        return [
            {
                "cell_type": cell["cell_type"],
                "source": cells.text(cell).encode(errors="replace").decode(),
                "metadata": dict(cell.get("metadata", {})),
                "id": str(cell.get("id", "")),
            }
            for cell in json.loads(read_text(path))["cells"]
        ]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        if not path.is_file():
            raise
        raise InputError(
            tr("{path} is not a Jupyter notebook, or is damaged.", path=shown)
        ) from error


def read_original(source: FilePath) -> Original:
    """An instructor's notebook, or one of ours by its name."""
    path, ours = Path(source), _ours()
    if path.is_file() or path.suffix:
        notebook = read_notebook(path, source)
    else:
        notebook = ours[check_choice("notebook", str(source), ours)]
    calls = {n: (code, cell) for cell in notebook for n, code in cells.checks_in(cell).items()}
    if not calls:
        raise InputError(
            tr(
                "{path} has no line check('chapter.exercise', answer), so there is nothing "
                "to mark.",
                path=source,
            )
        )
    endings = Counter(name.partition(".")[2] for name in calls)
    checks = []
    for name, (code, cell) in calls.items():
        short = ending if endings[ending := name.partition(".")[2]] == 1 else name
        item = Item(tr("exercises"), short, cells.points(cell, name))
        checks.append(Check(item, name, code, cell["id"], find_exercise(name, path.parent)))
    questions: list[Question] = []
    given, opening = set(), ""
    for cell in notebook:
        text = lines([cell])
        if cell["cell_type"] == "markdown" and cells.is_answer(cell):
            item = Item("questions", f"question {len(questions) + 1}", cells.points(cell))
            questions.append(Question(item, opening))
            text = text[:1] if "solution" in cells.tags(cell) else text
        elif cell["cell_type"] == "markdown" and text:
            opening = text[0]
        given.update(text)
    return Original(path, checks, questions, code_of(notebook), given)


def recognise(notebooks: Iterable[list[Cell]]) -> str:
    """The name of the notebook of ours that most of these are copies of."""
    known = {name: set(lines(notebook)) for name, notebook in _ours().items()}
    votes: Counter[str] = Counter()
    for notebook in notebooks:
        found = set(lines(notebook))
        shared, name = max((len(found & own) / len(own), name) for name, own in known.items())
        by_checks = (n for n, ours in _ours().items() if check_names(ours) & check_names(notebook))
        votes[name if shared > 0.25 else next(by_checks, "")] += 1
    # A tie goes to a notebook that we know.
    if not (
        name := max(
            sorted(votes, key=lambda name: (not name, name)), key=votes.__getitem__, default=""
        )
    ):
        raise InputError(
            tr(
                "These are not copies of one of our notebooks.[[ Give the one that you "
                "handed out with {option}.]]",
                option=option("original"),
            )
        )
    return name


def check_names(notebook: Iterable[Cell]) -> set[str]:
    return {name for cell in notebook for name in cells.checks_in(cell)}


def code_of(notebook: Iterable[Cell]) -> str:
    return "\n".join(cells.text(cell) for cell in notebook if cell["cell_type"] == "code")


def lines(notebook: Iterable[Cell]) -> list[str]:
    """The lines that are not empty, whatever their spaces."""
    found = (" ".join(line.split()) for cell in notebook for line in cells.text(cell).split("\n"))
    return list(filter(None, found))


@cache
def _ours() -> dict[str, list[Cell]]:
    return {p.stem: json.loads(version_of(p, solutions=False))["cells"] for p in chapters()}
