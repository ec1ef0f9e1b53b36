"""What an exam's folder keeps, in exam.json: all that marking needs. See docs/exams.md."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from classicnlp.classroom.exams.questions import OwnQuestion
from classicnlp.classroom.exercises.names import identity
from classicnlp.classroom.exercises.roster import Student, same_number
from classicnlp.classroom.marking.mark_sheet import Item
from classicnlp.classroom.marking.scheme import EXAM_FILE, Scheme, read_kept
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath


class Seat(NamedTuple):
    """Whose a booklet is. `rank` counts the booklets that have no name, from 1."""

    student: Student
    rank: int
    orders: dict[str, list[int]]


class KeptPart(NamedTuple):
    """A topic's `scheme`, whose sheets go by the booklets' codes, or else `questions`."""

    letter: str
    points: float
    scheme: Scheme | None
    questions: tuple[OwnQuestion, ...]

    @property
    def items(self) -> list[Item]:
        if self.scheme:
            sheets = [entry.steps for entry in self.scheme.variants.values()]
            steps = max(sheets, key=len)
            # A label that names a word of one student's sheet says nothing of the class.
            labels = [{s[i].label for s in sheets if i < len(s)} for i in range(len(steps))]
            found = [(self.points / len(steps), "" if len(x) > 1 else min(x)) for x in labels]
        else:
            found = [(question.points, question.text) for question in self.questions]
        return [Item(self.letter, f"{self.letter}{n}", *rest) for n, rest in enumerate(found, 1)]


@dataclass
class Record:
    """`seats` go by code. `subject` is a digest of all that decides the papers' numbers."""

    FILE: ClassVar[str] = EXAM_FILE

    seed: int
    locale: str
    subject: str
    seats: dict[str, Seat]
    parts: list[KeptPart]
    files: dict[str, str] = field(default_factory=dict)
    pending: dict[str, str] = field(default_factory=dict)

    @property
    def items(self) -> list[Item]:
        return [item for part in self.parts for item in part.items]

    def to_data(self) -> dict[str, Any]:
        seats = {
            code: s.student._asdict() | {"rank": s.rank, "orders": s.orders}
            for code, s in self.seats.items()
        }
        parts = [
            part._asdict()
            | {
                "scheme": part.scheme and part.scheme.to_data(),
                "questions": list(map(asdict, part.questions)),
            }
            for part in self.parts
        ]
        return vars(self) | {"seats": seats, "parts": parts}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        seats = {
            code: Seat(
                Student(*(str(s[key]) for key in Student._fields)), s["rank"], dict(s["orders"])
            )
            for code, s in data["seats"].items()
        }
        parts = [
            KeptPart(
                str(part["letter"]),
                float(part["points"]),
                part["scheme"] and Scheme.from_data(part["scheme"]),
                tuple(OwnQuestion(**question) for question in part["questions"]),
            )
            for part in data["parts"]
        ]
        if not parts or any(p.scheme and p.scheme.variants.keys() != seats.keys() for p in parts):
            raise ValueError("a booklet lacks a part")
        files = dict(data["files"]), dict(data["pending"])
        return cls(int(data["seed"]), data["locale"], data["subject"], seats, parts, *files)


def is_exam(folder: FilePath) -> bool:
    return Path(folder, EXAM_FILE).is_file()


def read_record(folder: FilePath) -> Record:
    if not is_exam(folder):
        raise InputError(
            tr("{folder} has no exam.json. Give a folder that `exam --out` wrote.", folder=folder)
        )
    return read_kept(Path(folder, EXAM_FILE), Record.from_data)


def seats_of(student: Student, seats: dict[str, Seat]) -> list[str]:
    """The codes that may be this student's: by number if both have one, or else by name."""

    def is_theirs(other: Student) -> bool:
        if student.number and other.number:
            return same_number(student.number, other.number)
        return bool(student.name) and identity(student.name) == identity(other.name)

    return [code for code, seat in seats.items() if is_theirs(seat.student)]
