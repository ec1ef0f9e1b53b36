"""A problem laid out as a sheet or as a key, in report blocks that any format can render."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from classicnlp.classroom.exercises.problem import Blank, Legend, Picture, Problem, Question
from classicnlp.classroom.exercises.rules import Rule, Values, written
from classicnlp.classroom.exercises.steps import Step
from classicnlp.report import (
    Block,
    Bullets,
    Cell,
    Formula,
    Heading,
    Mark,
    Paragraph,
    Report,
    Table,
    tr,
)

Part: TypeAlias = Block | Picture


class NewPage(Heading):
    """A heading that starts a page, in the formats that have pages."""


class Lines(Paragraph):
    """Room to write an answer on `count` lines, after a `label`."""

    def __init__(self, count: int, label: str = "") -> None:
        super().__init__(f"{label} {' '.join(['.' * 90] * count)}".strip())
        self.count, self.label = count, label


class Page(NamedTuple):
    """A document. `name` is None where nobody signs, and empty where the student writes it in.

    A `duplex` document is printed on both sides, so the next must start on a new piece of paper.
    """

    title: str
    parts: tuple[Part, ...]
    code: str = ""
    name: str | None = None
    compact: bool = False
    duplex: bool = False

    @property
    def identity(self) -> list[str]:
        """The name and the variant, as they head the page."""
        name = [] if self.name is None else [tr("Name: {name}", name=self.name or "." * 48)]
        return name + [tr("Variant {code}", code=self.code)] * bool(self.code)


def rendered(
    parts: Iterable[Part], blocks: Callable[[list[Block]], str], picture: Callable[[Picture], str]
) -> str:
    """The parts in one format, given its renderers of blocks and of a picture."""
    pieces: list[str] = []
    run: list[Block] = []
    for part in parts:
        if isinstance(part, Picture):
            pieces += [blocks(run), picture(part)] if run else [picture(part)]
            run = []
        else:
            run.append(part)
    return "\n\n".join([*pieces, blocks(run)])


def calculations(problem: Problem, advice: str) -> Iterator[Part]:
    """The statement, and the questions with their blanks."""
    if problem.formulas:
        yield from problem.statement
    else:
        yield from Report(*(b for b in problem.statement if not isinstance(b, Formula | Legend)))
        yield from Report(problem.givens)
    yield from problem.pictures[:1]
    yield Paragraph(advice)
    for question in problem.questions:
        yield _prompt(question)
        yield from question.space


def sheet(problem: Problem) -> Iterator[Part]:
    usual = tr("Give each number as a fraction, or with three significant digits.")
    yield from calculations(problem, problem.instructions or usual)
    for step in problem.concepts:
        yield Paragraph(Blank(Rule("step", (step.number,))), " ", Mark(step.label))
        yield Bullets(f"{letter}) {text}" for letter, text in step.options.items())
    if problem.credit:
        yield Paragraph(tr("Figures after {source}.", source=problem.credit))


def solutions(problem: Problem) -> Iterator[Part]:
    """Each question's steps with their arithmetic, the library's own working, and the point."""
    for question in problem.questions:
        yield _prompt(question)
        yield _steps(question.steps, problem.answers)
        yield from question.working
    if problem.lesson:
        yield from Report(Heading(tr("What to remember")), problem.lesson)


def key(problem: Problem) -> Iterator[Part]:
    yield from problem.statement
    yield from problem.pictures[1:]
    yield from solutions(problem)
    for step in problem.concepts:
        yield Paragraph(Mark(f"({step.number}) {step.label}"))
        why = {letter: message for message, letter in step.mistakes.items()}
        yield Bullets(
            f"{letter}) {text} {why[letter]}" if letter in why else Mark(f"{letter}) {text}")
            for letter, text in step.options.items()
        )


def _prompt(question: Question) -> Paragraph:
    return Paragraph(Mark(f"{question.title}."), " ", question.prompt)


def _steps(steps: tuple[Step, ...], values: Values) -> Table:
    arithmetic = [written(step.rule or "", values) for step in steps]
    columns: dict[str, Sequence[Cell]] = {
        tr("no."): [f"({step.number})" for step in steps],
        tr("asked for"): [step.label for step in steps],
        tr("calculation"): arithmetic,
        tr("answer"): [Mark(step.shown) for step in steps],
    }
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return Table(filled, zip(*filled.values(), strict=True))
