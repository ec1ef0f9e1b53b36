"""One version of an exercise: its sheet, its key, and the checking of answers."""

import base64
import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from classicnlp.classroom.checks import Verdict
from classicnlp.classroom.exercises import pages
from classicnlp.classroom.exercises.problem import Picture, Problem
from classicnlp.classroom.exercises.rules import Value
from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.exercises.steps import judge_all
from classicnlp.errors import InputError, check_integer, check_many
from classicnlp.report import Explained, Heading, Report, tr, using_locale
from classicnlp.storage import FilePath


@dataclass(frozen=True, repr=False)
class Handout(Explained):
    """A sheet or a key. It displays itself in a notebook, with its picture."""

    page: pages.Page

    def explain(self) -> Report:
        blocks = (part for part in self.page.parts if not isinstance(part, Picture))
        return Report(Heading(self.page.title), *blocks)

    def _repr_html_(self) -> str:
        parts = (Heading(self.page.title), *self.page.parts)
        return pages.rendered(parts, lambda blocks: Report(*blocks).to_html(), _image)

    def __repr__(self) -> str:
        return repr(self.explain())


def _image(picture: Picture) -> str:
    data = base64.b64encode(picture.svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(picture.description)}">'


@dataclass(frozen=True, repr=False)
class Variant(Explained):
    """One version of an exercise, in the locale in which it was made. It displays its sheet."""

    topic: str
    code: str
    student: str
    locale: str
    data: Any
    problem: Problem

    @property
    def answers(self) -> dict[int, Value]:
        """The right answers, by their number on the sheet."""
        return self.problem.answers

    def sheet(self) -> Handout:
        """The statement and the blanks."""
        with using_locale(self.locale):
            parts = tuple(pages.sheet(self.problem))
        return Handout(pages.Page(self.problem.title, parts, self.code, self.student))

    def key(self) -> Handout:
        """Every step with its arithmetic."""
        with using_locale(self.locale):
            title = tr("Key: {title}", title=self.problem.title)
            parts = tuple(pages.key(self.problem))
        return Handout(pages.Page(title, parts, self.code, self.student or None, compact=True))

    def check(self, step: int, answer: Any) -> Verdict:
        """Judge the answer to one numbered blank, and name the likely mistake."""
        judgment = self.mark({step: answer}).judgments[step - 1]
        return Verdict(judgment.passed, judgment.message)

    def mark(self, answers: Mapping[int, Any] | Sequence[Any]) -> Script:
        """Judge answers, by number or in order. A right step from a wrong value earns its point."""
        steps = self.problem.steps
        if not isinstance(answers, Mapping):
            answers = dict(enumerate(check_many("mark", answers), 1))
        for number in answers:
            check_integer(tr("The number of a blank"), number, 1, len(steps))
        with using_locale(self.locale):
            return Script(self.student, self.code, steps, tuple(judge_all(steps, answers)))

    def to_toml(self, path: FilePath) -> None:
        """Write the sheet's hidden Markov model, for the demo and for the command `viterbi`."""
        if self.problem.model is None:
            raise InputError(
                tr("The topic {topic} has no hidden Markov model to save.", topic=self.topic)
            )
        self.problem.model.to_toml(path)

    def explain(self) -> Report:
        """The key, as a report."""
        return self.key().explain()

    def _repr_html_(self) -> str:
        return self.sheet()._repr_html_()

    def __repr__(self) -> str:
        return f"<Variant {self.code} of {self.topic}: {len(self.answers)} answers>"
