"""Pages as PDF, and pictures as PNG, through typst."""

import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from classicnlp.classroom.exercises.pages import Page, rendered
from classicnlp.classroom.exercises.problem import Picture
from classicnlp.classroom.worksheets.typst_blocks import content, render, string
from classicnlp.errors import import_extra
from classicnlp.report import get_locale, tr

PIXELS_PER_INCH = 150


def source(*pages: Page) -> str:
    """The typst document of some sheets or keys, each with its own page numbers."""
    preamble = Path(__file__).with_name("page.typ").read_text(encoding="utf-8")
    settings = (
        f"#set document(title: {string(pages[0].title)}, date: none)\n"
        f"#set text(lang: {string(get_locale())})"
    )
    return "\n".join([preamble, settings, *map(_handout, pages)])


def _handout(page: Page) -> str:
    identity = "".join(f"{content(line)}, " for line in page.identity)
    footer = content(" · ".join(filter(None, [page.title, page.name, page.code])))
    body = rendered(page.parts, render, _picture)
    size = "9pt" if page.compact else "11pt"
    if page.duplex:
        body += f"\n#back({content(tr('This page is for rough work.'))})"
    return f"#handout({content(page.title)}, ({identity}), {footer}, {size})[\n{body}\n]"


def _picture(picture: Picture) -> str:
    return f"#picture({string(picture.svg)}, {picture.width}cm, {string(picture.description)})"


def to_pdf(*pages: Page) -> bytes:
    """A duplex page goes alone, since it counts its sides from the start of the document."""
    return _compiled(source(*pages), format="pdf", pdf_tags=False)


def merged(documents: Iterable[bytes]) -> bytes:
    """PDFs end to end. Typst would need gigabytes to lay out a large class in one go."""
    writer, output = import_extra("pypdf", "classroom").PdfWriter(), io.BytesIO()
    for document in documents:
        writer.append(io.BytesIO(document), import_outline=False)
    writer.write(output)
    return output.getvalue()


def to_png(picture: Picture) -> bytes:
    image = f'#image(bytes({string(picture.svg)}), format: "svg", width: {picture.width}cm)'
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return _compiled(f"{page}\n{image}", format="png", ppi=PIXELS_PER_INCH)


def _compiled(text: str, **options: Any) -> bytes:
    typst = import_extra("typst", "classroom")
    data: bytes = typst.compile(text.encode(errors="replace"), font_paths=_fonts(), **options)
    return data


@cache
def _fonts() -> Any:
    """Typst's own fonts, and the system's for names in other scripts. Finding them is slow."""
    return import_extra("typst", "classroom").Fonts()
