"""The name and content of each file in an exercise's folder."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import tee
from pathlib import PurePosixPath
from typing import Any

from classicnlp.classroom.exercises.pages import Page
from classicnlp.classroom.exercises.problem import Picture
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.marking.scheme import ANSWERS, RESPONSES
from classicnlp.classroom.worksheets import editable, moodle, pdf
from classicnlp.corpus import format_table
from classicnlp.progress import progress
from classicnlp.report import Report, Table, tr
from classicnlp.threads import threads

_FORMAT_OF = {".pdf": "pdf", ".md": "markdown", ".tex": "latex", ".xml": "moodle"}
FORMATS = tuple(_FORMAT_OF.values())
_IN_ONE_GO = 10  # Sheets that share their fonts are quicker to print, and to put end to end.


def contents(
    variants: Sequence[Variant], handouts: Mapping[str, Page], formats: Collection[str]
) -> dict[str, bytes]:
    """Every file but the marking scheme. All are made before any is written."""
    documents: dict[str, list[Page]] = {
        "sheets": [variant.sheet().page for variant in variants],
        "keys": [variant.key().page for variant in variants],
    }
    documents |= {name: [page] for name, page in handouts.items()}
    most = max(len(variant.answers) for variant in variants)
    header = [tr("name"), "code", *(f"q{n}" for n in range(1, most + 1))]
    rows = [([v.student, v.code], list(v.answers.values())) for v in variants]
    png = cache(pdf.to_png)

    def quiz() -> dict[str, bytes]:
        return {"moodle.xml": moodle.to_moodle(variants, png)} if "moodle" in formats else {}

    return answer_tables(header, rows) | printed(documents, formats, png, quiz)


def printed(
    documents: Mapping[str, list[Page]],
    formats: Collection[str],
    png: moodle.Png = pdf.to_png,
    others: Callable[[], dict[str, bytes]] = dict,
) -> dict[str, bytes]:
    """Each document in each format, and the `others`. The keys also come one to a file."""
    runs = {name: _runs(name, pages) for name, pages in documents.items() if "pdf" in formats}
    files = {}
    with threads() as start:  # Typst lets go of the interpreter, which writes the rest meanwhile.
        started = {name: start(lambda run: pdf.to_pdf(*run), runs[name]) for name in runs}
        rest = _editable(documents, formats, png) | others()
        for name, results in started.items():
            parts, apart = tee(progress(results, f"{name}.pdf", len(runs[name])))
            files[f"{name}.pdf"] = pdf.merged(parts) if runs[name][1:] else next(parts)
            if name == "keys" and runs[name][1:]:
                files |= dict(zip(map(_key_file, documents[name]), apart, strict=True))
    return files | rest


def _runs(name: str, pages: list[Page]) -> list[list[Page]]:
    """The pages, by those that are printed together."""
    size = 1 if name == "keys" or pages[0].duplex else _IN_ONE_GO
    return [pages[i : i + size] for i in range(0, len(pages), size)]


def _editable(
    documents: Mapping[str, list[Page]], formats: Collection[str], png: moodle.Png
) -> dict[str, bytes]:
    files = {}
    for name, pages in documents.items():
        if "markdown" in formats:
            files[f"{name}.md"] = editable.to_markdown(pages).encode()
        if "latex" in formats:
            files[f"{name}.tex"] = editable.to_latex(pages).encode()
    if "markdown" in formats or "latex" in formats:
        parts = (part for pages in documents.values() for page in pages for part in page.parts)
        pictures = dict.fromkeys(part for part in parts if isinstance(part, Picture))
        files |= {editable.picture_file(picture): png(picture) for picture in pictures}
    return files


def format_of(name: str) -> str | None:
    """The format that a file belongs to; None for the tables and figures, which several share."""
    return _FORMAT_OF.get(PurePosixPath(name).suffix)


def _key_file(key: Page) -> str:
    return f"keys/{'-'.join([*folded(key.name or ''), key.code])[-60:]}.pdf"


def answer_tables(
    header: list[str], rows: Sequence[tuple[list[str], list[Any]]]
) -> dict[str, bytes]:
    """The answer table, and the same left empty. A row is whose it is, and their answers."""

    def table(cells: Iterable[list[Any]]) -> bytes:
        full = ([*row, *[None] * (len(header) - len(row))] for row in cells)
        return format_table(header, full).encode("utf-8-sig")

    def short(answer: Any) -> Any:
        is_long = isinstance(answer, float) and not answer.is_integer()
        return float(f"{answer:.4g}") if is_long else answer

    answers = ([*owner, *map(short, answers)] for owner, answers in rows)
    return {ANSWERS: table(answers), RESPONSES: table(owner for owner, _ in rows)}


def files_report(written: Iterable[str], seed: int | None) -> Report:
    """What each file of a folder is for, and its seed."""
    uses = {
        "sheets.": tr("to hand out"),
        "booklets.": tr("to print on both sides, and hand out"),
        "keys.": tr("the worked keys"),
        "keys/": tr("one key for each sheet"),
        "lesson-plan.": tr("the plan of the lesson"),
        "summary.": tr("to take home"),
        "moodle.xml": tr("to import into Moodle's question bank"),
        "answers.csv": tr("every right answer"),
        "responses.csv": tr("to fill in, then mark with: classicnlp grade"),
    }
    rows = [
        [start if start.endswith("/") else ", ".join(names), use]
        for start, use in uses.items()
        if (names := [name for name in written if name.startswith(start)])
    ]
    secret = tr("Seed: {seed}. It gives the answers: keep it private.", seed=str(seed))
    return Report(Table([tr("file"), tr("purpose")], rows), secret * (seed is not None))
