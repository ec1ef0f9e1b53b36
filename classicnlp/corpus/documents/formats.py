"""The text of one file: plain text, Markdown, a saved web page, Word or PDF."""

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from classicnlp.corpus.files.plain import MAX_FILE_BYTES, read_bytes, read_text
from classicnlp.errors import InputError, check_limit, import_extra
from classicnlp.storage import FilePath

_HIDDEN = ["script", "style", "template", "noscript", "svg", "nav"]
_BLOCKS = re.compile(
    "^(p|div|h[1-6]|title|li|dt|dd|tr|pre|blockquote|section|article|header|footer|figcaption)$"
)
_MARKDOWN = [
    (re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n)+?---\n"), ""),  # Front matter.
    (re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)"), r"\1"),
    (re.compile(r"^ {0,3}(#{1,6} |> ?|```.*)", re.MULTILINE), ""),
    (re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=\S)([^*`\n]{1,300}?)\1(?!\w)"), r"\2"),
]


def _markdown(path: FilePath, encoding: str | None) -> str:
    text = read_text(path, encoding)
    for pattern, replacement in _MARKDOWN:
        text = pattern.sub(replacement, text)
    return text


def _html(path: FilePath, encoding: str | None) -> str:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        # The leading tag stops Beautiful Soup from warning that a page looks like something else.
        page = BeautifulSoup("<br>" + " ".join(read_text(path, encoding).split()), "html.parser")
    except ParserRejectedMarkup as error:
        raise InputError(f"{path} is not readable as HTML. Save the page again.") from error
    for tag in page(_HIDDEN):
        tag.extract()
    for tag in page(["br", "td", "th", "option"]):
        tag.insert_after(" ")
    for tag in page(_BLOCKS):
        tag.insert_before("\n")
        tag.insert_after("\n")
    return _paragraphs(page.get_text().split("\n"))


def _word(path: FilePath, encoding: str | None) -> str:
    docx = import_extra("docx", "documents")

    def paragraphs(file: io.BytesIO) -> list[str]:
        with zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
        check_limit(f"Bytes in {path} once unpacked", size, MAX_FILE_BYTES, "Split it.")
        # Every paragraph of the body in order, those inside tables too.
        return [p.text for p in docx.Document(file).element.body.xpath(".//w:p")]

    return _extracted(path, "Word file", paragraphs)


def _pdf(path: FilePath, encoding: str | None) -> str:
    pypdf = import_extra("pypdf", "documents")
    logging.getLogger("pypdf").addHandler(_QUIET)

    def pages(file: io.BytesIO) -> list[str]:
        texts = (page.extract_text() for page in pypdf.PdfReader(file).pages)
        return [re.sub(r"(?<=[^\W\d_])[-\u00ad] ?\n(?=[a-zà-ÿœ])", "", text) for text in texts]

    text = _extracted(path, "PDF file", pages)
    if not text:
        raise InputError(f"{path} holds no text. If it is a scan, run text recognition on it.")
    return text


_QUIET = logging.NullHandler()


def _extracted(path: FilePath, kind: str, extract: Callable[[io.BytesIO], Any]) -> str:
    data = read_bytes(path)
    try:
        return _paragraphs(extract(io.BytesIO(data)))
    except InputError:
        raise
    except Exception as error:  # Damaged files fail in too many ways to list.
        raise InputError(f"{path} is not a readable {kind}: it is damaged or locked.") from error


def _paragraphs(parts: list[str]) -> str:
    text = "\n\n".join(" ".join(part.split()) for part in parts if part.strip())
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


READERS: dict[str, Callable[[FilePath, str | None], str]] = {
    ".txt": read_text,
    ".md": _markdown,
    ".html": _html,
    ".htm": _html,
    ".docx": _word,
    ".pdf": _pdf,
}


def file_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, read as its extension says. Blank lines separate its paragraphs."""
    return READERS.get(Path(path).suffix.lower(), read_text)(path, encoding).strip()
