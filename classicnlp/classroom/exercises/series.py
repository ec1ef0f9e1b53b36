"""`exercise`: a topic's canonical problem, a seeded variant, or the instructor's own."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from classicnlp.classroom.exercises.conventions import (
    RELEASED,
    Conventions,
    defaults,
    following,
    in_force,
    read_conventions,
)
from classicnlp.classroom.exercises.material import Own
from classicnlp.classroom.exercises.names import identity
from classicnlp.classroom.exercises.problem import Problem, check_size
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.classroom.exercises.topics import Draw, topic_named, topic_names
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.exercises.vetting import Unfit, is_varied, vetted
from classicnlp.errors import (
    InputError,
    check_integer,
    check_limit,
    check_many,
    listing,
    remark,
    warn,
)
from classicnlp.report import get_locale, tr
from classicnlp.storage import FilePath

MAX_VARIANTS = 500
_MAX_SENTENCE = 2_000
_MOST_DRAWS, _MOST_VARIATIONS, _TRIALS, _ENOUGH = 20_000, 50, 150, 3
_MERITS = ("whole", "lesson", "varied")
# No vowel or digit, so that a code spells no word and a spreadsheet reads no date in it.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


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
        conventions: Conventions | None = None,
        readings: str | Iterable[str] | None = None,
    ) -> None:
        """`material` is what an earlier run read, for when there is no source or sentence.

        `conventions` are checked already.
        """
        self.topic, self.module = topic, topic_named(topic)
        self.seed = None if seed is None else check_integer("seed", seed, 0, 10**30)
        self.conventions = in_force(self.module.solve, conventions or {})
        self._wanted: set[str] | None = None
        texts, readings = _texts("sentence", sentences), _texts("reading", readings)
        if readings and not hasattr(self.module, "TAKES_READINGS"):
            takers = (t for t in topic_names() if hasattr(topic_named(t), "TAKES_READINGS"))
            raise InputError(
                tr(
                    "Readings are for the topics {topics}, not {topic}.",
                    topics=listing(takers),
                    topic=topic,
                )
            )
        texts = texts or [""] * (source is not None or bool(readings))
        given = [Own(source, text, encoding, tuple(readings)) for text in texts]
        self.own = list(map(following(self.module.read, self.conventions), given)) or list(material)
        self._fixed = [(data, vetted(self._solve(data))) for data in self.own]
        if given and not all(problem.lesson for _, problem in self._fixed):
            self._warn_of_no_point()
        if hasattr(self.module, "check_conventions"):
            following(self.module.check_conventions, self.conventions)()
        if "tags" in self.conventions:
            words = set(folded(repr(self.own or self.module.canonical())))
            names = self.conventions["tags"]
            if unused := [tag for tag in names if not set(folded(tag)) <= words]:
                (remark if len(unused) < len(names) else warn)(
                    tr("These sheets have no tag {tags} to rename.", tags=listing(unused))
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
                data, problem = self._varied(data, problem, random)
        elif self.seed is None:
            data, problem = self._canonical(random)
        else:
            data, problem = self._drawn(random, draw)
        # The problem is part of the code, so that one code never stands for two problems.
        code = code_of(f"{secret}/{data!r}{self._departures or ''}")
        return Variant(self.topic, code, student, get_locale(), data, problem)

    def remade(self, code: str, student: str, data: Any) -> Variant:
        """The variant whose data a folder has kept."""
        return Variant(self.topic, code, student, get_locale(), data, self._solved(data))

    @property
    def _departures(self) -> dict[str, Any]:
        """The conventions that may change an answer."""
        return {n: v for n, v in self.conventions.items() if n not in (*RELEASED, "formulas")}

    def _solve(self, data: Any) -> Problem:
        problem = following(self.module.solve, self.conventions)(data)
        return replace(problem, formulas=self.conventions.get("formulas", True))  # type: ignore[no-any-return]

    def _solved(self, data: Any) -> Problem:
        problem = vetted(self._solve(data))
        is_canonical = self.seed is None and data == self.module.canonical()
        return replace(problem, credit=self.module.CREDIT) if is_canonical else problem

    def _canonical(self, random: Random) -> tuple[Any, Problem]:
        with contextlib.suppress(Unfit):
            problem = self._solved(data := self.module.canonical())
            if not problem.lesson:
                self._warn_of_no_point()
            return data, problem
        remark(tr("The usual numbers give a tie under these conventions, so others were drawn."))
        return self._drawn(random, None)

    def _draws(
        self, random: Random, most: int, draw: Draw | None = None
    ) -> Iterator[tuple[Any, Problem, set[str]]]:
        """The fair problems among `most` draws, each with its merits."""
        draw = following(draw or self.module.draw, self.conventions)
        for _ in range(most):
            with contextlib.suppress(Unfit):
                if data := draw(random):
                    problem = vetted(self._solve(data))
                    merits = zip(
                        _MERITS, (problem.is_whole, problem.lesson, is_varied(problem)), strict=True
                    )
                    yield data, problem, {name for name, has_it in merits if has_it}

    def _drawn(self, random: Random, draw: Draw | None) -> tuple[Any, Problem]:
        self._wanted = self._demands() if self._wanted is None else self._wanted
        wanted = self._wanted - ({"varied"} if draw else set())
        for data, problem, merits in self._draws(random, _MOST_DRAWS, draw):
            if wanted <= merits:
                return data, problem
        raise self._no_fair_sheet()

    def _demands(self) -> set[str]:
        """The merits that a draw must have. Conventions may put some out of reach."""
        if not self._departures:
            return set(_MERITS)
        trials = []
        for *_, merits in islice(self._draws(Random(0), _MOST_DRAWS // 10), _TRIALS):
            trials.append(merits)
            if trials.count(set(_MERITS)) == _ENOUGH:
                break
        if len(trials) < _ENOUGH:
            raise self._no_fair_sheet()
        demands: set[str] = set()
        for merit in _MERITS:
            if sum(demands | {merit} <= merits for merits in trials) >= _ENOUGH:
                demands.add(merit)
        if "lesson" not in demands:
            self._warn_of_no_point()
        if "varied" not in demands:
            warn(tr("Under these conventions, many blanks of a sheet have the same answer."))
        return demands

    def _no_fair_sheet(self) -> InputError:
        return InputError(
            tr("No fair sheet of {topic} can be drawn under these conventions.", topic=self.topic)
        )

    def _varied(self, data: Any, problem: Problem, random: Random) -> tuple[Any, Problem]:
        """A neighbour of the instructor's problem that asks and shows the same, or else theirs."""
        wanted = len(problem.steps), bool(problem.lesson)
        vary = following(self.module.vary, self.conventions)  # type: ignore[attr-defined]
        for _ in range(_MOST_VARIATIONS):
            with contextlib.suppress(Unfit):
                other = (near := vary(data, random)) and self._solve(near)
                if other and (len(other.steps), bool(other.lesson)) == wanted:
                    return near, vetted(other)
        return data, problem

    def _warn_of_no_point(self) -> None:
        point = self.module.point()
        warn(tr("The exercise is sound, but it misses the topic's point: {point}.", point=point))


def code_of(secret: str) -> str:
    digest = hashlib.sha256(secret.encode(errors="replace")).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:6])


def _texts(name: str, given: str | Iterable[str] | None) -> list[str]:
    texts = [given] if isinstance(given, str) else check_many(name, given or ())
    check_limit(tr("Sentences"), len(texts), MAX_VARIANTS, tr("Give fewer."))
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise InputError(tr("A sentence is some text, not {value}.", value=f"{text!r:.40}"))
        check_size(tr("Characters in the sentence"), len(text), _MAX_SENTENCE)
    return texts


def conventions_for(topic: str, given: Conventions | FilePath | None) -> dict[str, Any]:
    """The checked conventions that the topic follows. The user is told of the others."""
    found, usual = read_conventions(given), defaults(topic_named(topic).solve)
    if unused := [name for name in found if name not in usual]:
        # A file holds those of a whole course.
        (remark if isinstance(given, str | os.PathLike) else warn)(
            tr(
                "{names} {n:has|have} no effect on {topic}, whose conventions are: {usual}.",
                names=listing(unused),
                n=len(unused),
                topic=topic,
                usual=listing(usual),
            )
        )
    return {name: value for name, value in found.items() if name in usual}


def exercise(
    topic: str,
    *,
    seed: int | None = None,
    variant: int | str = 1,
    source: FilePath | None = None,
    sentence: str | None = None,
    reading: str | Iterable[str] | None = None,
    conventions: Conventions | FilePath | None = None,
    encoding: str | None = None,
) -> Variant:
    """The canonical exercise; with a `seed`, the variant of this number or student's name.

    `source`, `sentence` and `reading` make it from your own file and text. `conventions`, a mapping
    or a TOML file, are those of your course. See docs/exercises.md.

    >>> exercise("viterbi").check(12, "1,45×10^-10")
    ✔ Correct.
    """
    if not (isinstance(variant, str) and identity(variant)):
        check_integer(tr("variant, unless it is a name,"), variant, 1)
    if seed is None and variant != 1 and source is None and sentence is None and not reading:
        raise InputError(tr("Variants are drawn from a seed. Give one, such as seed=7."))
    course = conventions_for(topic, conventions)
    return Series(topic, seed, source, sentence, encoding, (), course, reading).variant(variant)
