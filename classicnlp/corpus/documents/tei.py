"""TEI: the text of the body without markup or notes, and author, title and date from the header.

The standard library's parser opens no outside file or address, whatever the document declares.
"""

import re
import unicodedata
from collections.abc import Iterator
from html.entities import entitydefs
from xml.etree.ElementTree import Element, ParseError, XMLParser, fromstring

from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.documents.variables import YEAR, as_variables
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath

_START = re.compile(r"<(\w+:)?(TEI|TEI\.2|teiCorpus)[\s>]")
_UNREAD = {"note", "del", "fw", "figDesc", "rdg", "index", "idno"}
_CORRECTED = {"sic", "orig", "abbr"}  # In a <choice>, they stand beside the edited reading.
_PARAGRAPHS = {"p", "ab", "head", "div", "lg", "sp", "u", "trailer", "opener", "closer", "body"}
_LINES = {"l", "item", "row", "speaker", "stage", "label", "salute", "signed", "dateline"}
_SPACED = {"lb", "pb", "cb", "cell", "s", "w", "forename", "surname"}
_JOIN = "\0"  # Where a break falls inside a word. No XML holds this character.
# The work's own date comes before that of its electronic edition.
_DATES = (
    ".//creation//date",
    ".//sourceDesc//*[@type='firstEdition']//date",
    ".//sourceDesc//*[@type='edition-first']//date",
    ".//sourceDesc//date",
    ".//date",
)


def is_tei(source: str) -> bool:
    return source.startswith("<") and _START.search(source, 0, 20_000) is not None


def tei_records(path: FilePath, source: str) -> Iterator[Record]:
    """One document, or one for each `<TEI>` of a `<teiCorpus>`, numbered from 1."""
    root = parse_xml(path, source)
    works = [element for element in root.iter() if element.tag in ("TEI", "TEI.2")]
    for number, work in enumerate(works, 1):
        try:
            text = "".join(map(_text, _bodies(work)))
            variables = _header(next(work.iter("teiHeader"), Element("")))
        except RecursionError:
            raise InputError(tr("{path} has elements nested too deeply.", path=path)) from None
        yield Record(str(number), _laid_out(text), str(path), variables)


def parse_xml(path: FilePath, source: str) -> Element:
    parser = XMLParser()
    parser.entity.update(
        entitydefs
    )  # &eacute; and its like, which a DTD that we skip would define.
    try:
        root = fromstring(source, parser)
    except ParseError as error:
        raise InputError(
            tr(
                "{path} is not well-formed XML, at line {line}, column {column} ({cause}).",
                path=path,
                line=str(error.position[0]),
                column=str(error.position[1] + 1),
                cause=str(error).partition(":")[0],
            )
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _bodies(element: Element) -> list[Element]:
    """The outermost ones: a letter quoted in a novel may have a body of its own."""
    if element.tag in ("body", "front", "back"):
        return [element] * (element.tag == "body")
    return [body for child in element for body in _bodies(child)]


def _text(element: Element) -> str:
    if element.tag in _UNREAD:
        return ""
    if element.get("break") == "no":
        return _JOIN
    if element.tag == "choice" and len(element):
        return _text(min(element, key=lambda child: child.tag in _CORRECTED))
    inside = _flat(element.text) + "".join(_text(child) + _flat(child.tail) for child in element)
    if element.tag.rstrip("01234567") in _PARAGRAPHS:
        return f"\f{inside}\f"
    return f"\n{inside}\n" if element.tag in _LINES else " " * (element.tag in _SPACED) + inside


def _flat(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _laid_out(text: str) -> str:
    """A line for each verse, and a blank one between paragraphs."""
    text = re.sub(r"[ \t]+", " ", text)
    text = re.sub(rf"-? ?{_JOIN} ?", "", text)
    blocks = (filter(None, map(str.strip, block.split("\n"))) for block in text.split("\f"))
    return unicodedata.normalize("NFC", "\n\n".join(filter(None, map("\n".join, blocks))))


def _header(header: Element) -> dict[str, str]:
    def first(*paths: str) -> str:
        found = (element for path in paths for element in header.iterfind(path))
        values = (e.get("when") or " ".join(_laid_out(_text(e)).split()) for e in found)
        return next(filter(None, values), "")

    author = first(".//titleStmt/author/*[@type='full']", ".//titleStmt/author", ".//author")
    title = first(".//titleStmt/title[@type='main']", ".//title")
    year = YEAR.search(date := first(*_DATES))
    return as_variables({"author": author, "title": title, "date": date, "year": year and year[0]})
