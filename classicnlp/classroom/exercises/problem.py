"""What a topic produces: a statement, and questions whose answers are numbered steps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from classicnlp.classroom.exercises.rules import Rule, Term, Value, evaluate, lead
from classicnlp.classroom.exercises.steps import Step
from classicnlp.errors import check_limit
from classicnlp.report import Paragraph, Report, Table, tr

if TYPE_CHECKING:
    from classicnlp.hmm import HMM

MAX_STEPS = 120
LEAST_LEAD = 0.03  # By how much the winner of any choice must be ahead.
_BLANKS_IN_A_ROW = 5


def check_size(what: str, size: int, limit: int) -> None:
    check_limit(what, size, limit, tr("An exercise is done by hand: give a smaller example."))


class Blank(str):
    """A numbered space for an answer. It is text, so that every renderer can print it."""

    step: int

    def __new__(cls, step: Rule) -> Self:
        blank = super().__new__(cls, f"({step.terms[0]})\u00a0{'.' * 12}")
        blank.step = step.terms[0]
        return blank


class Legend(Paragraph):
    """It explains the letters of formulas, and is hidden with them."""


class Picture(NamedTuple):
    """An SVG drawing, to be printed `width` centimetres wide."""

    svg: str
    width: float
    description: str


@dataclass(frozen=True)
class Question:
    """`space` is what the student fills in, and `working` what the library shows for the key."""

    title: str
    prompt: str
    steps: tuple[Step, ...]
    space: Report
    working: Report


@dataclass(frozen=True)
class Problem:
    """`lesson` is the point that these numbers make; it is empty if they fail to make it.

    It `is_whole` unless a tie has left a question out. `concepts` are multiple-choice questions
    that need no calculation. `pictures` are the sheet's and the key's. `instructions` replaces the
    usual advice on rounding. `credit` says whose figures these are. On a sheet without
    `formulas`, `givens` stands in for them: the constants that a student could not know. `model`
    is the sheet's hidden Markov model, if it has one.
    """

    title: str
    statement: Report
    questions: tuple[Question, ...]
    lesson: str
    is_whole: bool
    concepts: tuple[Step, ...] = ()
    pictures: tuple[Picture, ...] = ()
    instructions: str = ""
    credit: str = ""
    formulas: bool = True
    givens: str = ""
    model: "HMM | None" = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*(step for question in self.questions for step in question.steps), *self.concepts)

    @property
    def answers(self) -> dict[int, Value]:
        return {step.number: step.answer for step in self.steps}


class Work:
    """Numbers a topic's steps as it states them. Each returns the rule that stands for it."""

    def __init__(self) -> None:
        self.questions: list[Question] = []
        self._open: list[Step] = []
        self.values: dict[int, Value] = {}
        self.is_whole = True

    def number(
        self,
        label: str,
        answer: float | None,
        rule: "Term | None" = None,
        mistakes: Mapping[str, Term] | None = None,
        **options: Any,
    ) -> Rule:
        """With no `answer`, it is the rule's: for conventions that the library does not have."""
        if answer is None:
            answer = float(evaluate(rule or 0, self.values) or 0)
        # exp(log p) is off in its last bits, which would round 0.00125 either way.
        return self._add(label, float(f"{answer:.12g}"), rule, mistakes or {}, **options)

    def choice(
        self,
        label: str,
        answer: str,
        options: Iterable[str],
        rule: "Term | None" = None,
        mistakes: Mapping[str, Term] | None = None,
        *,
        wording: Mapping[str, str] | None = None,
        **more: Any,
    ) -> Rule:
        """An answer in words. `wording` spells out options that are only names."""
        # Sorted, so that a menu's order says nothing of the answer.
        names = sorted({*options, answer}, key=lambda name: (len(name), name))
        menu = {name: wording[name] if wording else name for name in names}
        return self._add(label, answer, rule, mistakes or {}, options=menu, **more)

    def side_choice(
        self, label: str, answer: str, options: Iterable[str], rule: Rule, *rest: Any, **more: Any
    ) -> bool:
        """A choice that nothing later needs. If it is too close to call, it is not asked."""
        is_clear = lead(rule, self.values) >= LEAST_LEAD
        if is_clear:
            self.choice(label, answer, options, rule, *rest, **more)
        self.is_whole &= is_clear
        return is_clear

    def ask(
        self, title: str, prompt: str, *space: Table | None, working: Report | None = None
    ) -> None:
        """Close a question on the steps stated since the last. Those not in `space` get a row."""
        tables = [table for table in space if table]
        cells = (span for table in tables for row in table.rows for cell in row for span in cell)
        placed = {span.step for span in cells if isinstance(span, Blank)}
        rest = [step for step in self._open if step.number not in placed]
        lines = -(-len(rest) // _BLANKS_IN_A_ROW)
        for n in range(lines):
            line = rest[n * len(rest) // lines : (n + 1) * len(rest) // lines]
            blanks = [Blank(Rule("step", (step.number,))) for step in line]
            tables.append(Table([step.label for step in line], [blanks]))
        self.questions.append(
            Question(title, prompt, tuple(self._open), Report(*tables), Report(working))
        )
        self._open = []

    def problem(self, title: str, statement: Report, lesson: str, **more: Any) -> Problem:
        return Problem(title, statement, tuple(self.questions), lesson, self.is_whole, **more)

    def _add(self, *fields: Any, **options: Any) -> Rule:
        step = Step(len(self.values) + 1, *fields, **options)
        if step.number > MAX_STEPS:
            check_size(tr("Answers on one sheet"), step.number, MAX_STEPS)
        self._open.append(step)
        self.values[step.number] = step.answer
        return Rule("step", (step.number,))
