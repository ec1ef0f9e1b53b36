"""One student's marked answers."""

from dataclasses import dataclass

from classicnlp.classroom.exercises.steps import Judgment, Step
from classicnlp.errors import listing
from classicnlp.report import Explained, Heading, Mark, Report, Table, tr


@dataclass(frozen=True, repr=False)
class Script(Explained):
    """A student's `judgments`, one for each step and worth one point each.

    `resembles` holds the codes of other sheets that the answers fit clearly better.
    """

    student: str
    code: str
    steps: tuple[Step, ...]
    judgments: tuple[Judgment, ...]
    resembles: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return sum(judgment.passed for judgment in self.judgments)

    @property
    def total(self) -> int:
        return len(self.steps)

    def numbers(self, status: str) -> str:
        """The numbers of the steps with this status."""
        return " ".join(f"({j.step})" for j in self.judgments if j.status == status)

    def resemblance(self) -> str:
        """What to tell the student if the answers fit another sheet. It accuses nobody."""
        message = tr(
            "These answers fit sheet {others} better than sheet {code}; a wrong code would look "
            "the same. Steps that follow from a wrong value were given no point.",
            others=listing(self.resembles, 3),
            code=self.code,
        )
        return message * bool(self.resembles)

    def explain(self) -> Report:
        """Each answer with its comment. It does not give the right values away."""
        rows = [
            [f"({j.step})", step.label, j.given[:60], "✔" if j.passed else Mark("✘"), j.message]
            for step, j in zip(self.steps, self.judgments, strict=True)
        ]
        title = f"{self.student or self.code} ({self.points} / {self.total})"
        header = [tr("no."), tr("asked for"), tr("answer"), "", tr("comment")]
        return Report(Heading(title), Table(header, rows), self.resemblance())

    def __repr__(self) -> str:
        return f"<Script of {self.student or self.code}: {self.points} / {self.total}>"
