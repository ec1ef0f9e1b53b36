"""The text of one file: plain text, Markdown, a saved web page, Word or PDF."""

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from classicnlp.corpus.files.pages import running_text
from classicnlp.corpus.files.plain import MAX_FILE_BYTES, decoded, read_bytes, read_text
from classicnlp.errors import InputError, check_limit, import_extra
from classicnlp.report import tr
from classicnlp.storage import FilePath

_HIDDEN = ["script", "style", "template", "noscript", "svg", "nav"]
_BLOCKS = re.compile(
    "^(p|div|h[1-6]|title|li|dt|dd|tr|pre|blockquote|section|article|header|footer|figcaption)$"
)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_SIGNS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_WORD_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rt")  # Fallback repeats each text box.
_WORD_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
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

    source = decoded(read_bytes(path), path, encoding, is_html=True)
    try:
        # The leading tag stops Beautiful Soup from warning that a page looks like something else.
        page = BeautifulSoup("<br>" + " ".join(source.split()), "html.parser")
    except ParserRejectedMarkup as error:
        raise InputError(
            tr("{path} is not readable as HTML. Save the page again.", path=path)
        ) from error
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
            what = tr("Bytes in {path} once unpacked", path=path)
            check_limit(what, size, MAX_FILE_BYTES, tr("Split it."))
            notes = [archive.read(name) for name in _WORD_NOTES if name in archive.namelist()]
        parts = [docx.Document(file).element.body, *map(docx.oxml.parse_xml, notes)]
        return "".join(map(_word_text, parts)).split("\0")

    return _extracted(path, tr("Word file"), paragraphs)


def _word_text(element: Any) -> str:
    """What Word shows once every change is accepted, with a NUL at each edge of a paragraph."""
    name = str(element.tag).rpartition("}")[2]
    is_prompt = name == "sdt" and element.find(f"{_WORD}sdtPr/{_WORD}showingPlcHdr") is not None
    if name in _WORD_UNSEEN or is_prompt:
        return ""
    if name == "t":
        return element.text or ""
    inside = _WORD_SIGNS.get(name, "") + "".join(map(_word_text, element))
    return f"\0{inside}\0" if name == "p" else inside


def _pdf(path: FilePath, encoding: str | None) -> str:
    pypdf = import_extra("pypdf", "documents")
    logging.getLogger("pypdf").addHandler(_QUIET)

    def pages(file: io.BytesIO) -> list[str]:
        return running_text(path, [page.extract_text() for page in pypdf.PdfReader(file).pages])

    text = _extracted(path, tr("PDF file"), pages)
    if not text:
        raise InputError(
            tr("{path} holds no text. If it is a scan, run text recognition on it.", path=path)
        )
    return text


_QUIET = logging.NullHandler()


def _extracted(path: FilePath, kind: str, extract: Callable[[io.BytesIO], Any]) -> str:
    data = read_bytes(path)
    try:
        return _paragraphs(extract(io.BytesIO(data)))
    except InputError:
        raise
    except Exception as error:  # Damaged files fail in too many ways to list.
        raise InputError(
            tr("{path} is not a readable {kind}: it is damaged or locked.", path=path, kind=kind)
        ) from error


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


# These hold more than a text: see `structured`.
SUFFIXES = (*READERS, ".xml", ".tei", ".conllu", ".tt", ".ttg", ".vrt")


def file_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, read as its extension says. Blank lines separate its paragraphs."""
    suffix = Path(path).suffix.lower()
    if suffix in (".xml", ".tei"):  # Like a web page, it may declare its encoding.
        return decoded(read_bytes(path), path, encoding, is_html=True).strip()
    return READERS.get(suffix, read_text)(path, encoding).strip()
