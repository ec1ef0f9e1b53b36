"""TMX, the format in which translators exchange their memories of sentence pairs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree as xml

from classicnlp.corpus.documents.tei import parse_xml
from classicnlp.corpus.files.notices import note
from classicnlp.corpus.files.plain import decoded, read_bytes
from classicnlp.corpus.parallel.pairs import Pair
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LAYOUT = {"bpt", "ept", "it", "ph", "ut"}  # They hold the original file's codes, not its text.
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tmx_pairs(path: FilePath, encoding: str | None) -> list[Pair]:
    """French is f and English is e. Otherwise the header's source language is f."""
    root = parse_xml(path, decoded(read_bytes(path), path, encoding, is_html=True).strip())
    variants = [[(_language(v), _segment(v)) for v in tu.findall("tuv")] for tu in root.iter("tu")]
    found = Counter(language for unit in variants for language, _ in unit)
    if len({language.partition("-")[0] for language in found}) > 1:  # fr-FR and fr-CA are one.
        variants = [[(name.partition("-")[0], text) for name, text in unit] for unit in variants]
        found = Counter(language for unit in variants for language, _ in unit)
    if len(found) < 2:
        raise InputError(tr("{path} holds no TMX units in two languages.", path=path))
    declared = next(root.iter("header"), root).get("srclang", "").lower()
    source = declared if declared in found else declared.partition("-")[0]
    ranked = sorted(found, key=lambda x: (x != "fr", x != "en", x != source, -found[x]))
    f, e = sorted(ranked[:2], key=lambda x: x == "en")
    note(tr("{path}: f is read from the language {f}, and e from {e}.", path=path, f=f, e=e))
    if ranked[2:]:
        warn(tr("{path}: these languages are not read: {x}.", path=path, x=listing(ranked[2:])))
    units = [dict(unit[::-1]) for unit in variants]
    if n := sum(len(unit) < len(given) for unit, given in zip(units, variants, strict=True)):
        warn(tr("{path}: units that repeat a language: {n}. The first is read.", path=path, n=n))
    return [(unit.get(f, ""), unit.get(e, "")) for unit in units]


def _language(variant: xml.Element) -> str:
    return variant.get(_LANG, variant.get("lang", "")).lower().replace("_", "-")


def _segment(variant: xml.Element) -> str:
    for element in variant.iter():
        if element.tag in _LAYOUT:
            element.text, element[:] = None, []
    text = "".join(text for segment in variant.findall("seg") for text in segment.itertext())
    return unicodedata.normalize("NFC", re.sub(r"[ \t\r\n]+", " ", text).strip())


def format_tmx(
    pairs: Iterable[Pair],
    languages: tuple[str, str] = ("fr", "en"),
    *,
    notes: Mapping[int, str] | None = None,
) -> str:
    """The text that `write_tmx` writes."""
    from importlib.metadata import version

    if len(set(check_many("languages", languages))) != 2 or len(languages) != 2:
        raise InputError(tr("languages names two different languages: ('fr', 'en')."))
    root = xml.Element("tmx", version="1.4")
    tool = {"creationtool": "classicnlp", "creationtoolversion": version("classicnlp")}
    kind = {"segtype": "sentence", "o-tmf": "classicnlp", "datatype": "plaintext"}
    xml.SubElement(root, "header", tool | kind, adminlang="en", srclang=languages[0])
    body = xml.SubElement(root, "body")
    for number, pair in enumerate(check_many("write_tmx", pairs)):
        if not (isinstance(pair, tuple | list) and [isinstance(x, str) for x in pair] == [1, 1]):
            raise InputError(tr("Pair {number} is not two strings.", number=str(number + 1)))
        unit = xml.SubElement(body, "tu")
        if notes and number in notes:
            xml.SubElement(unit, "note").text = notes[number]
        for language, text in zip(languages, pair, strict=True):
            variant = xml.SubElement(unit, "tuv", {_LANG: language})
            xml.SubElement(variant, "seg").text = _NOT_XML.sub(" ", text)
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, "unicode")}\n'


def write_tmx(
    path: FilePath,
    pairs: Iterable[Pair],
    languages: tuple[str, str] = ("fr", "en"),
    *,
    notes: Mapping[int, str] | None = None,
) -> None:
    """Write TMX 1.4. `notes` comments on pairs by their numbers, from 0.

    Control characters, which XML cannot hold, become spaces.
    """
    write_file(path, format_tmx(pairs, languages, notes=notes))
