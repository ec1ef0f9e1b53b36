"""An exam's TOML file, checked. A mistake is named by its line, or by its part and key."""

import datetime
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from classicnlp.classroom.exams.questions import OwnQuestion, comparable
from classicnlp.classroom.exercises.conventions import (
    READERS,
    convention_named,
    defaults,
    read_conventions,
)
from classicnlp.classroom.exercises.material import read_toml
from classicnlp.classroom.exercises.series import Series, conventions_for
from classicnlp.corpus import parse_number
from classicnlp.errors import (
    InputError,
    ModelWarning,
    check_choice,
    check_integer,
    check_limit,
    check_number,
    listing,
    warn,
)
from classicnlp.report import get_locale, quoted, tr
from classicnlp.storage import FilePath
from classicnlp.wording import using_options

MAX_PARTS, MAX_QUESTIONS, MAX_TEXT = 12, 60, 5_000
HEADER = ("institution", "course", "title", "date", "duration", "allowed", "instructions")
_PART = ("title", "text", "points")
_TOPIC = ("topic", "from", "sentence", "reading")
_QUESTION = ("text", "points", "answer", "choices", "tolerance", "lines", "key")


class Part(NamedTuple):
    """A topic's `series` of sheets, or else the instructor's `questions`."""

    letter: str
    title: str
    text: str
    points: float
    series: Series | None = None
    questions: tuple[OwnQuestion, ...] = ()


class Plan(NamedTuple):
    header: dict[str, str]
    parts: tuple[Part, ...]


def example_exam() -> str:
    """A commented exam file, in the locale."""
    return Path(__file__).with_name(f"example.{get_locale()}.toml").read_text(encoding="utf-8")


def read_plan(path: FilePath, seed: int, encoding: str | None = None) -> Plan:
    content, folder = read_toml(path, encoding), Path(path).parent
    with _within(str(path)):
        _check_keys(content, (*HEADER, "formulas", "conventions", "part"))
        header = {key: _text(content, key) for key in HEADER}
        given = content.get("conventions")
        course = read_conventions(folder / given if isinstance(given, str) else given, folder)
        course |= read_conventions({key: content[key] for key in content.keys() & {"formulas"}})
        tables = _tables(content, "part", "[[part]]", MAX_PARTS)
    parts = []
    for n, (letter, table) in enumerate(zip(ascii_uppercase, tables, strict=False), 1):
        where = tr("{path}, part {n}", path=path, n=n)
        if "topic" in table:
            with _within(where):
                series = _series(table, 100 * seed + n, course, folder, encoding)
                parts.append(Part(letter, *_heading(table), _points(table), series))
        else:
            parts.append(_own_part(letter, table, where))
    followed = {name for p in parts if p.series for name in defaults(p.series.module.solve)}
    if not isinstance(given, str) and (unused := sorted(course.keys() - followed - {"formulas"})):
        warn(
            tr(
                "In {path}, no part follows these conventions: {names}.",
                path=path,
                names=listing(unused),
            )
        )
    return Plan(header, tuple(parts))


def _series(
    table: dict[str, Any], seed: int, course: dict[str, Any], folder: Path, encoding: str | None
) -> Series:
    if "question" in table:
        raise InputError(
            tr("A part has a topic or questions, not both. Start another {part}.", part="[[part]]")
        )
    own = {key: value for key, value in table.items() if convention_named(key) in READERS}
    _check_keys({key: 0 for key in table if key not in own}, (*_PART, *_TOPIC, *READERS))
    topic, source = _text(table, "topic"), _text(table, "from")
    course = course | conventions_for(topic, read_conventions(own, folder))
    is_file = source and (Path(source).suffix or (folder / source).exists())  # Or else `brise`.
    path = folder / source if is_file else source or None
    with using_options({key: f"{key} =" for key in _TOPIC}):
        sentences, readings = table.get("sentence"), table.get("reading")
        return Series(topic, seed, path, sentences, encoding, (), course, readings)


def _own_part(letter: str, table: dict[str, Any], where: str) -> Part:
    with _within(where):
        _check_keys(table, (*_PART, "topic", "question"))
        tables = _tables(
            table,
            "question",
            tr("a topic, or {question}", question="[[part.question]]"),
            MAX_QUESTIONS,
        )
        each = _points(table) / len(tables) if "points" in table else 1
    questions = []
    for n, question in enumerate(tables, 1):
        with _within(f"{where}, question {n}"):
            questions.append(_question({"points": each} | question))
    points = round(sum(question.points for question in questions), 6)
    with _within(where):
        if "points" in table and abs(points - _points(table)) > 1e-5:
            raise InputError(
                tr(
                    "points is {given}, but the questions add up to {sum}.",
                    given=table["points"],
                    sum=points,
                )
            )
        return Part(letter, *_heading(table), points, None, tuple(questions))


def _question(table: dict[str, Any]) -> OwnQuestion:
    _check_keys(table, _QUESTION)
    if not (text := _text(table, "text")):
        raise InputError(tr("{key} is missing.", key="text"))
    answers, choices = _values(table, "answer"), list(map(str, _values(table, "choices")))
    if "choices" in table:
        if not 2 <= len(set(map(comparable, choices))) == len(choices) <= 26:
            raise InputError(tr("choices takes from 2 to 26 different texts."))
        if not answers:
            raise InputError(tr("{key} is missing.", key="answer"))
        answers = [check_choice("answer", str(answer), choices) for answer in answers]
    else:  # "0,25" and "1/4" are numbers.
        found = (parse_number(a) if isinstance(a, str) else None for a in answers)
        answers = [a if x is None else x for a, x in zip(answers, found, strict=True)]
    tolerance = table.get("tolerance")
    if tolerance is not None:
        check_number("tolerance", tolerance, 0, 1)
        if all(isinstance(answer, str) for answer in answers):
            raise InputError(tr("tolerance is for an answer that is a number."))
    lines = check_integer("lines", table.get("lines", 1 if answers else 5), 1, 60)
    return OwnQuestion(
        text, _points(table), answers, choices, tolerance, lines, _text(table, "key")
    )


@contextmanager
def _within(where: str) -> Iterator[None]:
    """Errors and warnings say where in the file they come from."""
    try:
        with warnings.catch_warnings(record=True, action="always", category=ModelWarning) as caught:
            yield
    except InputError as error:
        raise InputError(tr("{path}: {error}", path=where, error=error)) from error
    for warning in caught or ():
        warn(tr("{path}: {error}", path=where, error=warning.message))


def _check_keys(table: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        check_choice(tr("key"), key, known)


def _tables(table: Mapping[str, Any], key: str, wanted: str, most: int) -> list[dict[str, Any]]:
    found = table.get(key)
    if not found or not isinstance(found, list) or not all(isinstance(t, dict) for t in found):
        raise InputError(tr("It needs {what}, with double brackets.", what=wanted))
    check_limit(key, len(found), most, tr("Give fewer."))
    return found


def _heading(table: Mapping[str, Any]) -> tuple[str, str]:
    return " ".join(_text(table, "title").split()), _text(table, "text")


def _text(table: Mapping[str, Any], key: str) -> str:
    value = table.get(key, "")
    if isinstance(value, datetime.date):
        hour = " %H:%M" * isinstance(value, datetime.datetime)
        return value.strftime(("%d/%m/%Y" if get_locale() == "fr" else "%Y-%m-%d") + hour)
    if not isinstance(value, str):
        raise InputError(
            tr("{key} takes a text between quotes, not {value}.", key=key, value=f"{value!r:.40}")
        )
    check_limit(tr("Characters in {key}", key=key), len(value), MAX_TEXT, tr("Shorten it."))
    return value.strip()


def _values(table: Mapping[str, Any], key: str) -> list[Any]:
    values = table.get(key, [])
    values = values if isinstance(values, list) else [values]
    size = sum(len(value) if isinstance(value, str) else 1 for value in values)
    check_limit(tr("Characters in {key}", key=key), size, MAX_TEXT, tr("Shorten it."))
    for value in values:
        is_number = (
            isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300
        )
        if not is_number and not (isinstance(value, str) and comparable(value)):
            raise InputError(
                tr(
                    "{key} takes numbers, or texts between quotes, not {value}.",
                    key=key,
                    value=quoted(str(value)),
                )
            )
    return values


def _points(table: Mapping[str, Any]) -> float:
    if "points" not in table:
        raise InputError(tr("{key} is missing.", key="points"))
    return check_number("points", table["points"], 0.01, 1000)
