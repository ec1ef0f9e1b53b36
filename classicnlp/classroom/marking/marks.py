"""One student's marked answers, and a class's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from classicnlp.classroom.exercises.steps import Judgment, Step
from classicnlp.corpus import write_table
from classicnlp.report import Explained, Heading, Mark, Report, Table, number, percent, tr
from classicnlp.storage import FilePath


@dataclass(frozen=True, repr=False)
class Script(Explained):
    """A student's `judgments`, one for each step and worth one point each."""

    student: str
    code: str
    steps: tuple[Step, ...]
    judgments: tuple[Judgment, ...]

    @property
    def points(self) -> int:
        return sum(judgment.passed for judgment in self.judgments)

    @property
    def total(self) -> int:
        return len(self.steps)

    def numbers(self, status: str) -> str:
        """The numbers of the steps with this status."""
        return " ".join(f"({j.step})" for j in self.judgments if j.status == status)

    def explain(self) -> Report:
        """Each answer with its comment. It does not give the right values away."""
        rows = [
            [f"({j.step})", step.label, j.given[:60], "✔" if j.passed else Mark("✘"), j.message]
            for step, j in zip(self.steps, self.judgments, strict=True)
        ]
        title = f"{self.student or self.code} ({self.points} / {self.total})"
        header = [tr("no."), tr("asked for"), tr("answer"), "", tr("comment")]
        return Report(Heading(title), Table(header, rows))

    def __repr__(self) -> str:
        return f"<Script of {self.student or self.code}: {self.points} / {self.total}>"


@dataclass(frozen=True, repr=False)
class Marks(Explained):
    """The `scripts` in the order of the table, and the students of the roster who are `absent`."""

    scripts: tuple[Script, ...]
    absent: tuple[str, ...]
    out_of: float

    def __iter__(self) -> Iterator[Script]:
        return iter(self.scripts)

    def mark_of(self, script: Script) -> float:
        """A script's points, on the scale `out_of`."""
        return round(self.out_of * script.points / script.total, 2)

    def explain(self) -> Report:
        """Each student's mark, then the mistakes that the class made most."""
        rows = [
            [s.student, s.code, f"{s.points} / {s.total}", self.mark_of(s), s.numbers("carried")]
            for s in self
        ]
        header = [tr("name"), "code", "points", self._scale(), tr("right from a wrong value")]
        judgments = [j for script in self for j in script.judgments]
        mistakes = Counter(
            message
            for script in self
            for message in dict.fromkeys(j.message for j in script.judgments if j.status == "wrong")
        )
        mistakes.pop(tr("This is not the answer."), None)
        unread = [f"{s.student or s.code} {n}" for s in self if (n := s.numbers("unreadable"))]
        return Report(
            Table(header, rows),
            tr(
                "Mean: {mean} / {scale}. Left blank: {blank} of the answers.",
                mean=number(fmean(map(self.mark_of, self)), 3),
                scale=number(self.out_of),
                blank=percent(fmean(j.status == "blank" for j in judgments), 0),
            ),
            Table([tr("commonest mistakes"), tr("students")], mistakes.most_common(5))
            if mistakes
            else None,
            tr("Unreadable, so given no point: {list}.", list=", ".join(unread))
            if unread
            else None,
            tr("No answers from: {list}.", list=", ".join(self.absent)) if self.absent else None,
        )

    def to_csv(self, path: FilePath) -> None:
        """Write each student's mark, the point of each step, and the comments."""
        most = max(script.total for script in self)
        steps = [f"q{n}" for n in range(1, most + 1)]
        rows: list[list[object]] = [
            [
                *(s.student, s.code, s.points, s.total, self.mark_of(s)),
                *(int(j.passed) for j in s.judgments),
                *[None] * (most - s.total),
                " ".join(f"({j.step}) {j.message}" for j in s.judgments if j.status != "right"),
            ]
            for s in self
        ]
        header = [tr("name"), "code", "points", "total", self._scale(), *steps, tr("comment")]
        write_table(path, header, rows + [[name, *[None] * (most + 5)] for name in self.absent])

    def _scale(self) -> str:
        return tr("mark out of {scale}", scale=number(self.out_of))

    def __repr__(self) -> str:
        return f"<Marks of {len(self.scripts)} students>"
