"""The marking scheme that an exercise's folder keeps. Its layout is in docs/exercises.md.

It holds every answer and rule, so marking never depends on drawing the variants again.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from classicnlp.classroom.exercises.conventions import RELEASED
from classicnlp.classroom.exercises.rules import from_data, to_data
from classicnlp.classroom.exercises.steps import Step
from classicnlp.corpus import read_text
from classicnlp.errors import InputError
from classicnlp.report import in_python, tr
from classicnlp.storage import FilePath

FILE_NAME = "exercise.json"
EXAM_FILE = "exam.json"
RESPONSES = "responses.csv"
ANSWERS = "answers.csv"
VERSION = 1
T = TypeVar("T")


class Entry(NamedTuple):
    """A sheet. `data` prints it again; the first release kept none. `number` is 0 for a name."""

    student: str
    steps: tuple[Step, ...]
    data: Any = None
    number: int = 0


@dataclass
class Scheme:
    """`variants` by code. `files` maps each file that was written to its checksum.

    `pending` does so for the files of a run that has not finished. `material` is what was read
    from the instructor's own file and sentences, and `conventions` those in force.
    """

    FILE: ClassVar[str] = FILE_NAME

    topic: str
    seed: int | None
    locale: str
    variants: dict[str, Entry]
    files: dict[str, str] = field(default_factory=dict)
    pending: dict[str, str] = field(default_factory=dict)
    material: list[Any] = field(default_factory=list)
    conventions: dict[str, Any] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        # A whole class may share one problem, which is then stored once.
        problems: dict[str, tuple[int, list[Any]]] = {}
        variants = {}
        for code, (student, steps, data, number) in self.variants.items():
            stored = list(map(_stored, steps))
            index, _ = problems.setdefault(json.dumps(stored), (len(problems), stored))
            variants[code] = {"student": student, "problem": index, "data": data, "number": number}
        return vars(self) | {"variants": variants, "problems": [p for _, p in problems.values()]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        problems = [
            tuple(_restored(n, step) for n, step in enumerate(steps, 1))
            for steps in data["problems"]
        ]
        variants = {
            code: Entry(
                str(entry["student"]),
                problems[entry["problem"]],
                entry.get("data"),
                int(entry.get("number", 0)),
            )
            for code, entry in data["variants"].items()
        }
        if not variants or not all(problems):
            raise ValueError("nothing to mark")
        files = dict(data["files"]), dict(data.get("pending", {}))
        own = list(data.get("material", ())), dict(data.get("conventions", RELEASED))
        return cls(data["topic"], data["seed"], data["locale"], variants, *files, *own)


def _stored(step: Step) -> dict[str, Any]:
    mistakes = {message: to_data(mistake) for message, mistake in step.mistakes.items()}
    plain = {f.name: getattr(step, f.name) for f in fields(step)}
    return plain | {"rule": to_data(step.rule), "mistakes": mistakes}


def _restored(number: int, data: dict[str, Any]) -> Step:
    mistakes = {str(message): from_data(mistake) for message, mistake in data["mistakes"].items()}
    answer = data["answer"] if isinstance(data["answer"], str) else float(data["answer"])
    options = {key: str(text) for key, text in data["options"].items()}
    precision = float(data["tolerance"]), float(data["margin"])
    rule, unordered = from_data(data["rule"]), bool(data["unordered"])
    label, tags = str(data["label"]), tuple(map(str, data.get("tags", ())))
    return Step(number, label, answer, rule, mistakes, options, unordered, *precision, tags)


def is_exercise(folder: FilePath) -> bool:
    return Path(folder, FILE_NAME).is_file()


def read_scheme(folder: FilePath) -> Scheme:
    path = Path(folder, FILE_NAME)
    if not is_exercise(folder) and path.with_name(EXAM_FILE).is_file():
        raise InputError(tr("{folder} holds an exam: mark it with grade_exam.", folder=folder))
    if not is_exercise(folder):
        raise InputError(
            tr(
                "{folder} has no exercise.json. Give a folder that `exercise --out` wrote."
                "[[ {command} also takes an exam's folder, and a folder or zip of notebooks.]]",
                command=None if in_python() else "`grade`",
                folder=folder,
            )
        )
    return read_kept(path, Scheme.from_data)


def read_kept(path: Path, from_data: Callable[[dict[str, Any]], T]) -> T:
    """What a folder's JSON file keeps."""
    text = read_text(path, "utf-8")
    try:
        data = json.loads(text)
        if data["version"] > VERSION:
            raise InputError(
                tr("{path} comes from a newer classicnlp. Upgrade classicnlp.", path=path)
            )
        return from_data(data)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            tr(
                "{path} is damaged. Write the exercise again, with the same seed, in another "
                "folder.",
                path=path,
            )
        ) from error
