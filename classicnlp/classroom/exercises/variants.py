"""`exercise`: a topic's canonical problem, a seeded variant, or the instructor's own."""

import base64
import hashlib
import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from classicnlp.classroom.checks import Verdict
from classicnlp.classroom.exercises import pages
from classicnlp.classroom.exercises.material import Own
from classicnlp.classroom.exercises.names import identity
from classicnlp.classroom.exercises.problem import Picture, Problem, check_size
from classicnlp.classroom.exercises.rules import Value
from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.exercises.steps import judge_all
from classicnlp.classroom.exercises.topics import Draw, Topic, topic_named
from classicnlp.classroom.exercises.vetting import Unfit, is_varied, vetted
from classicnlp.errors import InputError, check_integer, check_limit, check_many, warn
from classicnlp.report import Explained, Heading, Report, get_locale, tr, using_locale
from classicnlp.storage import FilePath

MAX_VARIANTS = 500
_MAX_SENTENCE = 2_000
_MOST_DRAWS, _MOST_VARIATIONS = 20_000, 50
# No vowel or digit, so that a code spells no word and a spreadsheet reads no date in it.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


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

    def explain(self) -> Report:
        """The key, as a report."""
        return self.key().explain()

    def _repr_html_(self) -> str:
        return self.sheet()._repr_html_()

    def __repr__(self) -> str:
        return f"<Variant {self.code} of {self.topic}: {len(self.answers)} answers>"


class Series:
    """The variants of one exercise. Each depends on the seed and its owner, and on no other."""

    def __init__(
        self,
        topic: str,
        seed: int | None,
        source: FilePath | None = None,
        sentences: str | Iterable[str] | None = None,
        encoding: str | None = None,
        material: Iterable[Any] = (),
    ) -> None:
        """`material` is what an earlier run read, for when there is no source or sentence."""
        self.topic, self.module = topic, topic_named(topic)
        self.seed = None if seed is None else check_integer("seed", seed, 0, 10**30)
        texts = (
            [sentences] if isinstance(sentences, str) else check_many("sentence", sentences or ())
        )
        check_limit(tr("Sentences"), len(texts), MAX_VARIANTS, tr("Give fewer."))
        for text in texts:
            if not isinstance(text, str) or not text.strip():
                raise InputError(tr("A sentence is some text, not {value}.", value=f"{text!r:.40}"))
            check_size(tr("Characters in the sentence"), len(text), _MAX_SENTENCE)
        given = [Own(source, text, encoding) for text in texts or [""] * (source is not None)]
        self.own = [self.module.read(own) for own in given] or list(material)
        self._fixed = [(data, vetted(self.module.solve(data))) for data in self.own]
        if given and not all(problem.lesson for _, problem in self._fixed):
            point = self.module.point()
            warn(
                tr("The exercise is sound, but it misses the topic's point: {point}.", point=point)
            )

    def variant(self, owner: int | str, draw: Draw | None = None) -> Variant:
        """The variant with this number, or for the student of this name.

        `draw` stands in for the topic's own, to make an earlier release's sheet again.
        """
        student = " ".join(owner.split()) if isinstance(owner, str) else ""
        secret = f"{self.topic}/{self.seed}/{identity(student) if student else f'#{owner}'}"
        random = Random(secret)
        if self._fixed:
            turn = random.randrange(len(self._fixed)) if isinstance(owner, str) else owner - 1
            data, problem = self._fixed[turn % len(self._fixed)]
            if self.seed is not None and hasattr(self.module, "vary"):
                data, problem = _varied(self.module, data, problem, random)
        elif self.seed is None:
            problem = self._solved(data := self.module.canonical())
        else:
            data, problem = _drawn(self.module, random, draw)
        # The problem is part of the code, so that one code never stands for two problems.
        digest = hashlib.sha256(f"{secret}/{data!r}".encode(errors="replace")).digest()
        code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:6])
        return Variant(self.topic, code, student, get_locale(), data, problem)

    def remade(self, code: str, student: str, data: Any) -> Variant:
        """The variant whose data a folder has kept."""
        return Variant(self.topic, code, student, get_locale(), data, self._solved(data))

    def _solved(self, data: Any) -> Problem:
        problem = vetted(self.module.solve(data))
        is_canonical = self.seed is None and data == self.module.canonical()
        return replace(problem, credit=self.module.CREDIT) if is_canonical else problem


def _drawn(topic: Topic, random: Random, draw: Draw | None) -> tuple[Any, Problem]:
    for _ in range(_MOST_DRAWS):
        try:
            problem = (data := (draw or topic.draw)(random)) and topic.solve(data)
            if problem and problem.lesson and problem.is_whole and (draw or is_varied(problem)):
                return data, vetted(problem)
        except Unfit:
            continue
    raise RuntimeError(f"No draw shows that {topic.point()}.")


def _varied(topic: Any, data: Any, problem: Problem, random: Random) -> tuple[Any, Problem]:
    """A neighbour of the instructor's problem that asks and shows the same, or else theirs."""
    wanted = len(problem.steps), bool(problem.lesson)
    for _ in range(_MOST_VARIATIONS):
        try:
            other = (near := topic.vary(data, random)) and topic.solve(near)
            if other and (len(other.steps), bool(other.lesson)) == wanted:
                return near, vetted(other)
        except Unfit:
            continue
    return data, problem


def exercise(
    topic: str,
    *,
    seed: int | None = None,
    variant: int | str = 1,
    source: FilePath | None = None,
    sentence: str | None = None,
    encoding: str | None = None,
) -> Variant:
    """The canonical exercise; with a `seed`, the variant of this number or student's name.

    `source` and `sentence` make it from your own file and text; see docs/exercises.md.

    >>> exercise("viterbi").check(12, "1,45×10^-10")
    ✔ Correct.
    """
    if not (isinstance(variant, str) and identity(variant)):
        check_integer(tr("variant, unless it is a name,"), variant, 1)
    if seed is None and variant != 1 and source is None and sentence is None:
        raise InputError(tr("Variants are drawn from a seed. Give one, such as seed=7."))
    return Series(topic, seed, source, sentence, encoding).variant(variant)
