"""The mark sheet of work in several parts: an exam, or returned notebooks."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, NamedTuple

from classicnlp.classroom.exercises.roster import Student
from classicnlp.classroom.marking.answer_table import check_replaceable
from classicnlp.corpus import write_table
from classicnlp.errors import listing
from classicnlp.report import Explained, Report, Table, number, percent, shortened, to_frame, tr
from classicnlp.storage import FilePath


class Item(NamedTuple):
    """A question of a `part`, under a short `name` that no other has, and what it is worth."""

    part: str
    name: str
    points: float = 1
    title: str = ""


class Paper(NamedTuple):
    """One student's `points`, by the question's name.

    A question that is not there was not answered, and None awaits marking by hand. `mistakes`
    says what went wrong in a question. `note` is for the instructor: the report lists it.
    `resembles` holds the codes of other papers that the answers fit clearly better.
    """

    student: Student
    points: Mapping[str, float | None]
    mistakes: Mapping[str, str] = {}
    note: str = ""
    code: str = ""
    resembles: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class MarkSheet(Explained):
    """The `papers`' points on the `items`, and the students who are `absent`.

    >>> items = Item("A", "A1", 1), Item("B", "B1", 3)
    >>> sheet = MarkSheet(items, (Paper(Student("Léa Martin"), {"A1": 0, "B1": 3}),))
    >>> [(sheet.points_of(paper, "B"), sheet.mark_of(paper)) for paper in sheet]
    [(3.0, 15.0)]
    """

    items: tuple[Item, ...]
    papers: tuple[Paper, ...]
    absent: tuple[Student, ...] = ()
    out_of: float = 20

    def __iter__(self) -> Iterator[Paper]:
        return iter(self.papers)

    @property
    def parts(self) -> dict[str, float]:
        """What each part is worth."""
        return {
            part: round(math.fsum(item.points for item in self.items if item.part == part), 2)
            for part in dict.fromkeys(item.part for item in self.items)
        }

    @property
    def total(self) -> float:
        return round(math.fsum(self.parts.values()), 2)

    def points_of(self, paper: Paper, part: str | None = None) -> float:
        """The points of one part, to two decimals, or else the sum of those of all parts."""
        if part is None:
            return round(math.fsum(self.points_of(paper, name) for name in self.parts), 2)
        earned = (paper.points.get(item.name) or 0 for item in self.items if item.part == part)
        return round(math.fsum(earned), 2)

    def mark_of(self, paper: Paper) -> float:
        """A paper's points, on the scale `out_of`."""
        return round(self.out_of * self.points_of(paper) / (self.total or 1), 2)

    def success(self, item: Item) -> float:
        """The share of a question's points that the class earned, on the papers that are marked."""
        marked = [p for paper in self if (p := paper.points.get(item.name, 0)) is not None]
        return fmean(marked) / item.points if marked and item.points else math.nan

    def columns(self) -> dict[str, list[Any]]:
        """The sheet: one row a student, the absent last and without points."""
        students = [*(paper.student for paper in self), *self.absent]
        points: dict[str, list[Any]] = {
            f"{part} (/{number(worth)})": [self.points_of(paper, part) for paper in self]
            for part, worth in self.parts.items()
        }
        points[f"total (/{number(self.total)})"] = list(map(self.points_of, self))
        points[tr("mark out of {scale}", scale=number(self.out_of))] = list(map(self.mark_of, self))
        nothing = [None] * len(self.absent)
        return {
            tr("name"): [student.name for student in students],
            tr("student number"): [student.number for student in students],
            tr("group"): [student.group for student in students],
            "code": [*(paper.code for paper in self), *[""] * len(self.absent)],
            **{name: column + nothing for name, column in points.items()},
        }

    def to_frame(self) -> Any:
        """The sheet as a data frame, with each question's points and the comments."""
        return to_frame(self._detailed())

    def to_data(self) -> dict[str, Any]:
        """The sheet as plain data, for JSON."""
        papers = [
            paper._asdict()
            | {"student": paper.student.name, "number": paper.student.number}
            | {"group": paper.student.group, "total": self.points_of(paper)}
            | {"parts": {part: self.points_of(paper, part) for part in self.parts}}
            | {"mark": self.mark_of(paper)}
            for paper in self
        ]
        questions = [item._asdict() | {"success": self.success(item)} for item in self.items]
        absent = [student.name for student in self.absent]
        return {"out_of": self.out_of, "papers": papers, "questions": questions, "absent": absent}

    def details(self) -> Report:
        """Each student's mistakes."""
        return Report(
            *(
                Table(
                    ["question", tr("comment")],
                    paper.mistakes.items(),
                    caption=paper.student.name or paper.code,
                )
                for paper in self
                if paper.mistakes
            )
        )

    def to_csv(self, path: FilePath) -> None:
        """Write the same table. It refuses to replace collected answers."""
        check_replaceable(path)
        columns = self._detailed()
        write_table(path, columns, zip(*columns.values(), strict=True))

    def _detailed(self) -> dict[str, list[Any]]:
        nothing = [None] * len(self.absent)
        by_item = {
            item.name: [(p := paper.points.get(item.name, 0)) and round(p, 6) for paper in self]
            + nothing
            for item in self.items
        }
        comments = [*map(_comments, self), *[tr("absent")] * len(self.absent)]
        return self.columns() | by_item | {tr("comment"): comments}

    def explain(self) -> Report:
        """Each student's points, how the class did on each question, and what needs a look."""
        shown = {
            name: cells[: len(self.papers)]
            for name, cells in self.columns().items()
            if any(cell != "" for cell in cells[: len(self.papers)])
        }
        if self.total == self.out_of:  # The mark is the total.
            shown = dict(list(shown.items())[:-1])
        marks = [self.mark_of(paper) for paper in self]
        notes = [[paper.student.name or paper.code, paper.note] for paper in self if paper.note]
        waiting = [i.name for i in self.items if any(p.points.get(i.name, 0) is None for p in self)]
        absent = [f"{student.name} {student.number}".strip() for student in self.absent]
        return Report(
            (
                marks
                and Report(
                    Table(shown, zip(*shown.values(), strict=True)),
                    tr(
                        "Mean: {mean} / {scale}. Median: {median}. From {low} to {high}.",
                        mean=round(fmean(marks), 2),
                        scale=self.out_of,
                        median=round(median(marks), 2),
                        low=min(marks),
                        high=max(marks),
                    ),
                    self._questions(),
                )
            )
            or None,
            Table([tr("name"), tr("to check")], notes) if notes else None,
            tr(
                "Still to mark by hand, and counted as 0 meanwhile: {list}.",
                list=listing(waiting, 30),
            )
            * bool(waiting),
            tr("No answers from: {list}.", list=", ".join(absent)) * bool(absent),
        )

    def _questions(self) -> Table:
        rows = []
        for item in self.items:
            mistakes = [m for paper in self if (m := paper.mistakes.get(item.name))]
            commonest = max(sorted(set(mistakes)), key=mistakes.count, default="")
            rows.append(
                [
                    f"{item.name} {shortened(item.title, 28)}".strip(),
                    number(item.points, 3),
                    percent(self.success(item), 0),
                    sum(item.name not in paper.points for paper in self),
                    commonest and f"{shortened(commonest, 90)} ({mistakes.count(commonest)})",
                ]
            )
        header = ["question", "points", tr("success"), tr("no answer"), tr("commonest mistake")]
        return Table(header, rows, caption=tr("How the class did on each question"))

    def __repr__(self) -> str:
        return f"<MarkSheet of {len(self.papers)} students>"


def _comments(paper: Paper) -> str:
    mistakes = (f"({name}) {message}" for name, message in paper.mistakes.items())
    return " ".join([paper.note, *mistakes]).strip()
