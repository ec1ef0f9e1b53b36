"""A quiz in Moodle XML.

Each variant is one "embedded answers" (Cloze) question, with a numerical field or a menu in each
blank, so that a quiz can draw one at random from their category. Every grade is 100 % or 0 %, both
on Moodle's list. Reference: MoodleDocs, "Moodle XML format" and "Embedded Answers (Cloze)".
"""

import base64
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from pathlib import PurePosixPath
from xml.etree import ElementTree as xml

from classicnlp.classroom.exercises import pages
from classicnlp.classroom.exercises.problem import Blank, Picture, Problem
from classicnlp.classroom.exercises.rules import Value, Values, evaluate
from classicnlp.classroom.exercises.steps import Step
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.worksheets.editable import picture_file
from classicnlp.report import Block, Report, Table, number, tr

Png = Callable[[Picture], bytes]

# Old versions of Moodle widen every tolerance by 1e-14. An answer that is asked for in units of
# its own size is marked alike by all versions.
_SMALLEST = 1e-11
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The first character of each of Moodle's default emoticons: its filter draws c(h) with a heart.
_EMOTICON = re.compile(
    r"\((?=(?:[hyn ]|grr|heart|martin)\))|:(?=o?[()])|[:;VB^8Px|}](?=-[][()./|DPpIXo])"
)
_STYLE = re.compile("<style>.*?</style>")
_TABLE = '<table class="table table-bordered table-sm w-auto" style="caption-side:top">'


def to_moodle(variants: Sequence[Variant], png: Png) -> bytes:
    """`png` turns a picture into the file to embed."""
    quiz, first = xml.Element("quiz"), variants[0].problem
    folder = f"$course$/top/classicnlp/{first.title.replace('/', '//')}"
    _text(xml.SubElement(quiz, "question", type="category"), "category", folder)
    for variant in {repr(variant.data): variant for variant in variants}.values():
        _cloze(quiz, variant, png)
    if first.concepts:  # Apart, or a random draw could take one in place of a variant.
        name = f"{folder} ({tr('Four questions').lower()})"
        _text(xml.SubElement(quiz, "question", type="category"), "category", name)
    for step in first.concepts:
        _multiple_choice(quiz, step)
    xml.indent(quiz)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + xml.tostring(quiz, "unicode").encode()


def _text(parent: xml.Element, tag: str, text: str, **attributes: str) -> xml.Element:
    element = xml.SubElement(parent, tag, attributes)
    xml.SubElement(element, "text").text = _NOT_XML.sub(" ", text)
    return element


def _cloze(quiz: xml.Element, variant: Variant, png: Png) -> None:
    problem, question = variant.problem, xml.SubElement(quiz, "question", type="cloze")
    _text(question, "name", f"{problem.title} {variant.code}")
    # Every language pack reads the point, whereas the English one reads 0,333 as 333.
    advice = tr(
        "Type decimals with three significant digits, such as 0.333 or 1.45e-10. Use a point, "
        "not a comma, and no fraction: Moodle would read 1/4 as 1."
    )
    if problem.pictures:
        grid = tr(
            "One square of the grid counts as 1 cm: work the distances out from the coordinates."
        )
        advice = f"{grid} {advice}"
    parts = list(pages.calculations(problem, advice))
    text = _with_fields(parts, problem)
    _embed(_text(question, "questiontext", text, format="html"), parts, png)
    parts = [*problem.pictures[1:], *pages.solutions(problem)]
    _embed(_text(question, "generalfeedback", _html(parts), format="html"), parts, png)


def _embed(element: xml.Element, parts: Iterable[pages.Part], png: Png) -> None:
    for picture in (part for part in parts if isinstance(part, Picture)):
        file = xml.SubElement(element, "file", name=_name(picture), path="/", encoding="base64")
        file.text = base64.b64encode(png(picture)).decode()


def _name(picture: Picture) -> str:
    return PurePosixPath(picture_file(picture)).name


def _html(parts: Iterable[pages.Part]) -> str:
    def image(picture: Picture) -> str:
        size = f'style="width:{picture.width}cm;max-width:100%"'
        source = f'src="@@PLUGINFILE@@/{_name(picture)}"'
        return f'<p><img {source} alt="{escape(picture.description)}" {size}></p>'

    def blocks(found: list[Block]) -> str:
        return _STYLE.sub("", Report(*found).to_html(), 1).replace("<table>", _TABLE)

    # A brace in the instructor's own words must not open a field.
    text = _no_emoticon(pages.rendered(parts, blocks, image))
    return text.replace("{", "&#123;").replace("}", "&#125;")


def _no_emoticon(text: str) -> str:
    """An invisible word joiner breaks each one up. Unlike markup, it also works in a menu."""
    return _EMOTICON.sub("\\g<0>\u2060", text)


def _with_fields(parts: list[pages.Part], problem: Problem) -> str:
    """Blanks cross the HTML renderer as numbers between NULs, which no file's text can hold."""

    def marked(table: Table) -> Table:
        rows = (
            [[f"\0{s.step}\0" if isinstance(s, Blank) else s for s in cell] for cell in row]
            for row in table.rows
        )
        return Table(table.header, rows, caption=table.caption, note=table.note)

    text = _html(marked(part) if isinstance(part, Table) else part for part in parts)
    steps, key = problem.steps, problem.answers
    return re.sub("\0([0-9]+)\0", lambda n: f"({n[1]}) {field(steps[int(n[1]) - 1], key)}", text)


def field(step: Step, key: Values) -> str:
    """One blank in Cloze syntax: the right answer first or in its place, then the mistakes."""
    wrong: dict[Value | None, str] = {}
    for message, mistake in step.mistakes.items():
        wrong.setdefault(evaluate(mistake, key), message)
    if isinstance(step.answer, str):
        return f"{{1:MULTICHOICE:{'~'.join(_options(step, wrong))}}}"
    power = math.floor(math.log10(step.answer)) if 0 < step.answer < _SMALLEST else 0

    def interval(value: float) -> str:
        return f"{value / 10**power:.8g}:{step.allowance(value) / 10**power:.6g}"

    alternatives = [f"={interval(step.answer)}#{_inside(tr('Correct.'))}"] + [
        f"%0%{interval(value)}#{_inside(message)}"
        for value, message in wrong.items()
        if isinstance(value, int | float)
    ]
    unit = f" × 10<sup>{number(power)}</sup>" if power else ""
    return f"{{1:NUMERICAL:{'~'.join(alternatives)}}}{unit}"


def _options(step: Step, wrong: dict[Value | None, str]) -> Iterator[str]:
    for option, shown in step.options.items():
        if option == step.answer:
            yield f"={_inside(shown)}#{_inside(tr('Correct.'))}"
        else:
            feedback = wrong.get(option) or tr("This is not the answer.")
            yield f"%0%{_inside(shown)}#{_inside(feedback)}"
    if len(step.options) == 1:  # Moodle refuses a menu of one.
        yield f"%0%{_inside(tr('none of these'))}"


def _inside(text: str) -> str:
    """Text within a field. Moodle decodes it once on import, and shows the result as HTML."""
    return re.sub(r"[&<>{}#~\\\n]", lambda found: f"&amp;#{ord(found[0])};", _no_emoticon(text))


def _multiple_choice(quiz: xml.Element, step: Step) -> None:
    question = xml.SubElement(quiz, "question", type="multichoice")
    _text(question, "name", step.label)
    _text(question, "questiontext", f"<p>{escape(step.label)}</p>", format="html")
    for tag, value in {"single": "true", "shuffleanswers": "1", "answernumbering": "abc"}.items():
        xml.SubElement(question, tag).text = value
    why = {letter: message for message, letter in step.mistakes.items()}
    for letter, option in step.options.items():
        fraction = "100" if letter == step.answer else "0"
        answer = _text(question, "answer", escape(option), fraction=fraction, format="html")
        _text(answer, "feedback", escape(why.get(letter, tr("Correct."))), format="html")
