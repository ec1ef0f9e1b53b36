"""One student's exam paper, and its key."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from classicnlp.classroom.exams.plan import Part, Plan
from classicnlp.classroom.exams.questions import paragraphs, worth
from classicnlp.classroom.exercises import pages
from classicnlp.classroom.exercises.roster import Student
from classicnlp.classroom.exercises.rules import Value
from classicnlp.classroom.exercises.variants import Handout, Variant
from classicnlp.report import (
    Explained,
    Heading,
    Mark,
    Paragraph,
    Report,
    Table,
    number,
    tr,
    using_locale,
)


@dataclass(frozen=True, repr=False)
class Booklet(Explained):
    """The `variants` of the topics, by the part's letter, and the `orders` of the choices."""

    plan: Plan
    student: Student
    code: str
    locale: str
    variants: Mapping[str, Variant]
    orders: Mapping[str, list[int]]

    @property
    def answers(self) -> dict[str, Value]:
        """The right answers by column, `A1`, `A2` … One that is marked by hand has its points."""
        found: dict[str, Value] = {}
        for part in self.plan.parts:
            if part.series:
                found |= {
                    f"{part.letter}{n}": a for n, a in self.variants[part.letter].answers.items()
                }
            for n, question in enumerate(part.questions, 1):
                name = f"{part.letter}{n}"
                found[name] = question.right_answer(self.orders.get(name, ()))
        return found

    def sheet(self) -> Handout:
        """The paper. As a PDF, it has an even number of pages."""
        with using_locale(self.locale):
            parts = (*self._cover(), *self._parts(is_key=False))
            return Handout(
                pages.Page(self._title(), parts, self.code, self.student.name, duplex=True)
            )

    def key(self) -> Handout:
        """Every answer, with its arithmetic."""
        with using_locale(self.locale):
            title, parts = tr("Key: {title}", title=self._title()), tuple(self._parts(is_key=True))
        return Handout(pages.Page(title, parts, self.code, self.student.name or None, compact=True))

    def explain(self) -> Report:
        """The key, as a report."""
        return self.key().explain()

    def title_of(self, part: Part) -> str:
        variant = self.variants.get(part.letter)
        return part.title or (variant.problem.title if variant else tr("Questions"))

    def _title(self) -> str:
        return " ".join((self.plan.header["title"] or tr("Exam")).split())

    def _cover(self) -> Iterator[pages.Part]:
        header, student, parts = self.plan.header, self.student, self.plan.parts
        yield from (
            Paragraph(Mark(header[key])) for key in ("institution", "course") if header[key]
        )
        unknown = "." * 32 * (not student.name)
        lines = {
            tr("Student number:"): student.number or unknown,
            tr("Group:"): student.group or unknown,
            tr("Date:"): header["date"],
            tr("Duration:"): header["duration"],
            tr("Allowed:"): header["allowed"],
        }
        yield from (Paragraph(f"{label} {text}") for label, text in lines.items() if text)
        yield from paragraphs(header["instructions"])
        rows = [[part.letter, self.title_of(part), number(part.points)] for part in parts]
        rows.append(["", "total", number(sum(part.points for part in parts))])
        yield Table([tr("part"), "", "points"], rows)
        if self.variants:
            yield Paragraph(
                tr(
                    "Write your answers in the numbered spaces. In a part of calculations they "
                    "all count equally, and a right step from an earlier wrong value earns its "
                    "points."
                )
            )

    def _parts(self, is_key: bool) -> Iterator[pages.Part]:
        for part in self.plan.parts:
            title = tr(
                "Part {letter}. {title} ({points})",
                letter=part.letter,
                title=self.title_of(part),
                points=worth(part.points),
            )
            # A topic's tables must stay in sight of its blanks.
            yield pages.NewPage(title) if part.series and not is_key else Heading(title)
            yield from paragraphs(part.text)
            if part.series:
                yield from (pages.key if is_key else pages.sheet)(
                    self.variants[part.letter].problem
                )
            for n, question in enumerate(part.questions, 1):
                order = self.orders.get(f"{part.letter}{n}", ())
                yield from question.solved(n, order) if is_key else question.asked(n, order)

    def _repr_html_(self) -> str:
        return self.sheet()._repr_html_()

    def __repr__(self) -> str:
        return f"<Booklet {self.code} of {self.student.name or 'nobody yet'}>"


def drawn_orders(plan: Plan, secret: str) -> dict[str, list[int]]:
    """An order for each question's choices."""
    random = Random(secret)
    return {
        f"{part.letter}{n}": random.sample(range(len(question.choices)), len(question.choices))
        for part in plan.parts
        for n, question in enumerate(part.questions, 1)
        if question.choices
    }
