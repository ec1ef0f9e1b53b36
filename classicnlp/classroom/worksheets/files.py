"""The name and content of each file in an exercise's folder."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import PurePosixPath

from classicnlp.classroom.exercises.pages import Page
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.marking.scheme import ANSWERS, RESPONSES
from classicnlp.classroom.worksheets import editable, moodle, pdf
from classicnlp.corpus import format_table
from classicnlp.progress import progress
from classicnlp.report import tr

_FORMAT_OF = {".pdf": "pdf", ".md": "markdown", ".tex": "latex", ".xml": "moodle"}
FORMATS = tuple(_FORMAT_OF.values())


def contents(
    variants: Sequence[Variant], handouts: Mapping[str, Page], formats: Collection[str]
) -> dict[str, bytes]:
    """Every file but the marking scheme. All are made before any is written."""
    documents: dict[str, list[Page]] = {
        "sheets": [variant.sheet().page for variant in variants],
        "keys": [variant.key().page for variant in variants],
    }
    documents |= {name: [page] for name, page in handouts.items()}
    files, png = _tables(variants), cache(pdf.to_png)
    for name, pages in documents.items():
        if "pdf" in formats:
            apart = [pdf.to_pdf(page) for page in progress(pages, f"{name}.pdf")]
            files[f"{name}.pdf"] = pdf.merged(apart)
            if name == "keys" and len(apart) > 1:
                files |= dict(zip(map(_key_file, variants), apart, strict=True))
        if "markdown" in formats:
            files[f"{name}.md"] = editable.to_markdown(pages).encode()
        if "latex" in formats:
            files[f"{name}.tex"] = editable.to_latex(pages).encode()
    if "markdown" in formats or "latex" in formats:
        files |= {editable.picture_file(p): png(p) for v in variants for p in v.problem.pictures}
    if "moodle" in formats:
        files["moodle.xml"] = moodle.to_moodle(variants, png)
    return files


def format_of(name: str) -> str | None:
    """The format that a file belongs to; None for the tables and figures, which several share."""
    return _FORMAT_OF.get(PurePosixPath(name).suffix)


def _key_file(variant: Variant) -> str:
    return f"keys/{'-'.join([*folded(variant.student), variant.code])[-60:]}.pdf"


def _tables(variants: Sequence[Variant]) -> dict[str, bytes]:
    """The answer table, and the same table left empty for the students' answers."""
    most = max(len(variant.answers) for variant in variants)
    header = [tr("name"), "code", *(f"q{n}" for n in range(1, most + 1))]

    def table(cells: Iterable[list[object]]) -> bytes:
        rows = (
            [variant.student, variant.code, *row, *[None] * (most - len(row))]
            for variant, row in zip(variants, cells, strict=True)
        )
        return format_table(header, rows).encode("utf-8-sig")

    answers: list[list[object]] = [
        [a if isinstance(a, str) else float(f"{a:.4g}") for a in variant.answers.values()]
        for variant in variants
    ]
    return {ANSWERS: table(answers), RESPONSES: table([] for _ in variants)}
