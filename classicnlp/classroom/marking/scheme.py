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
from classicnlp.storage import FilePath

FILE_NAME = "exercise.json"
VERSION = 1


class Entry(NamedTuple):
    student: str
    steps: tuple[Step, ...]


@dataclass
class Scheme:
    """`variants` by code. `files` maps each file that was written to its checksum."""

    topic: str
    seed: int | None
    locale: str
    variants: dict[str, Entry]
    files: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> str:
        # A whole class may share one problem, which is then stored once.
        problems: dict[str, int] = {}
        variants = {}
        for code, (student, steps) in self.variants.items():
            index = problems.setdefault(json.dumps(list(map(_stored, steps))), len(problems))
            variants[code] = {"student": student, "problem": index}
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
    return Step(number, str(data["label"]), answer, rule, mistakes, options, unordered, *precision)


def read_scheme(folder: FilePath) -> Scheme:
    path = Path(folder, FILE_NAME)
    if not path.is_file():
        raise InputError(f"{folder} has no {FILE_NAME}. Give a folder that `exercise --out` wrote.")
    text = read_text(path, "utf-8")
    try:
        data = json.loads(text)
        if data["version"] > VERSION:
            raise InputError(f"{path} comes from a newer classicnlp. Upgrade classicnlp.")
        problems = [
            tuple(_restored(n, step) for n, step in enumerate(steps, 1))
            for steps in data["problems"]
        ]
        variants = {
            code: Entry(str(entry["student"]), problems[entry["problem"]])
            for code, entry in data["variants"].items()
        }
        if not variants or not all(problems):
            raise ValueError("nothing to mark")
        return Scheme(data["topic"], data["seed"], data["locale"], variants, dict(data["files"]))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged. Write the exercise again, with the same seed, in another folder."
        ) from error
