"""A class's marks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.marking.answer_table import check_replaceable
from classicnlp.corpus import write_table
from classicnlp.errors import listing
from classicnlp.report import Explained, Report, Table, number, percent, to_frame, tr, using_locale
from classicnlp.storage import FilePath
from classicnlp.wording import LOCALES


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
        for locale in LOCALES:  # The comments are in the sheets' language, not the report's.
            with using_locale(locale):
                mistakes.pop(tr("This is not the answer."), None)
        unread = [f"{s.student or s.code} {n}" for s in self if (n := s.numbers("unreadable"))]
        alike = [[s.student, s.code, listing(s.resembles, 3)] for s in self if s.resembles]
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
            Table(
                [tr("name"), "code", tr("sheet that fits better")],
                alike,
                caption=tr("Answers that fit another sheet"),
                note=tr(
                    "A wrong code, swapped sheets or a shifted row would look the same: check the "
                    "papers, correct the code if need be, and mark again. Meanwhile, steps that "
                    "follow from a wrong value earn no point."
                ),
            )
            if alike
            else None,
            tr("Unreadable, so given no point: {list}.", list=", ".join(unread))
            if unread
            else None,
            tr("No answers from: {list}.", list=", ".join(self.absent)) if self.absent else None,
        )

    def to_frame(self) -> Any:
        """The table that `to_csv` writes, as a data frame."""
        header, rows = self._table()
        return to_frame(dict(zip(header, zip(*rows, strict=True), strict=True)))

    def to_csv(self, path: FilePath) -> None:
        """Write each student's mark, the point of each step, and the comments.

        It refuses to replace collected answers, or a file of an exercise's folder.
        """
        check_replaceable(path)
        write_table(path, *self._table())

    def _table(self) -> tuple[list[str], list[list[object]]]:
        most = max(script.total for script in self)
        steps = [f"q{n}" for n in range(1, most + 1)]
        rows: list[list[object]] = [
            [
                *(s.student, s.code, s.points, s.total, self.mark_of(s)),
                *(int(j.passed) for j in s.judgments),
                *[None] * (most - s.total),
                _comments(s),
            ]
            for s in self
        ]
        header = [tr("name"), "code", "points", "total", self._scale(), *steps, tr("comment")]
        return header, rows + [[name, *[None] * (most + 5)] for name in self.absent]

    def _scale(self) -> str:
        return tr("mark out of {scale}", scale=number(self.out_of))

    def __repr__(self) -> str:
        return f"<Marks of {len(self.scripts)} students>"


def _comments(script: Script) -> str:
    steps = (f"({j.step}) {j.message}" for j in script.judgments if j.status != "right")
    return " ".join([script.resemblance(), *steps]).strip()
