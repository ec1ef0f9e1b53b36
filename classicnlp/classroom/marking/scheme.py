"""The marking scheme that an exercise's folder keeps. Its layout is in docs/exercises.md.

It holds every answer and rule, so marking never depends on drawing the variants again.
"""

import json
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from classicnlp.classroom.exercises.rules import from_data, to_data
from classicnlp.classroom.exercises.steps import Step
from classicnlp.corpus import read_text
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath

FILE_NAME = "exercise.json"
RESPONSES = "responses.csv"
ANSWERS = "answers.csv"
VERSION = 1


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
    from the instructor's own file and sentences.
    """

    topic: str
    seed: int | None
    locale: str
    variants: dict[str, Entry]
    files: dict[str, str] = field(default_factory=dict)
    pending: dict[str, str] = field(default_factory=dict)
    material: list[Any] = field(default_factory=list)

    def to_json(self) -> str:
        # A whole class may share one problem, which is then stored once.
        problems: dict[str, int] = {}
        variants = {}
        for code, (student, steps, data, number) in self.variants.items():
            index = problems.setdefault(json.dumps(list(map(_stored, steps))), len(problems))
            variants[code] = {"student": student, "problem": index, "data": data, "number": number}
        content = vars(self) | {"variants": variants, "problems": list(map(json.loads, problems))}
        return json.dumps({"version": VERSION} | content, separators=(",", ":"))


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


def read_scheme(folder: FilePath) -> Scheme:
    path = Path(folder, FILE_NAME)
    if not path.is_file():
        raise InputError(
            tr(
                "{folder} has no exercise.json. Give a folder that `exercise --out` wrote.",
                folder=folder,
            )
        )
    text = read_text(path, "utf-8")
    try:
        data = json.loads(text)
        if data["version"] > VERSION:
            raise InputError(
                tr("{path} comes from a newer classicnlp. Upgrade classicnlp.", path=path)
            )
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
        material = list(data.get("material", ()))
        return Scheme(data["topic"], data["seed"], data["locale"], variants, *files, material)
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
