"""Iramuteq and Alceste files, where a line such as `**** *sexe_f *annee_1969` opens each text."""

import re
from collections.abc import Iterator

from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.files.notices import at_line
from classicnlp.errors import listing, warn
from classicnlp.report import shortened, tr
from classicnlp.storage import FilePath

_OPENING = re.compile(r"[^\S\n]*(?:\*{4}|[0-9]{4,8}(?=\s+\*\w))(.*)")
_STARRED = re.compile(r"^[^\S\n]*(?:\*{4}[^\S\n]*\*\w|[0-9]{4,8} +\*[^\W_]+_\w)", re.MULTILINE)
_STRAY = re.compile(r"\*[^\W_]{1,40}_\w{1,40}")  # After too few stars, or in the middle of a line.
_THEME = re.compile(r"\s*-\*(\w\S*)")


def is_iramuteq(source: str) -> bool:
    """Stars alone are not enough: novels part their scenes with them."""
    return _STARRED.search(source, 0, 20_000) is not None


def iramuteq_records(path: FilePath, source: str) -> Iterator[Record]:
    """Texts are numbered from 1. `*name_value` is cut at its first underscore."""
    preamble: list[str] = []
    texts: list[tuple[str, dict[str, str], list[str]]] = []
    themes: dict[str, None] = {}
    for number, line in enumerate(source.split("\n"), 1):
        if opening := _OPENING.match(line):
            where = at_line(path, number)
            texts.append((where, _variables(opening[1], where), []))
            continue
        if theme := _THEME.match(line):
            themes[theme[1]], line = None, line[theme.end() :]
        if "*" in line and (stray := _STRAY.search(line)):
            message = tr(
                "{where}: {stars} is read as text. To open a text, start a new line with ****.",
                where=at_line(path, number),
                stars=stray[0],
            )
            warn(message)
        (texts[-1][2] if texts else preamble).append(line)
    if before := shortened(" ".join(preamble).strip(), 60):
        warn(tr("{path}: what precedes the first **** is not read: {text}", path=path, text=before))
    if themes:
        message = tr(
            "{path}: themes are not variables, and their texts stay whole: {themes}. To compare "
            "them, open each with its own **** line.",
            path=path,
            themes=listing(themes, 6),
        )
        warn(message)
    for number, (where, variables, lines) in enumerate(texts, 1):
        yield Record(str(number), "\n".join(lines).strip(), where, variables)


def _variables(line: str, where: str) -> dict[str, str]:
    found: dict[str, str] = {}
    unread = []
    for item in line.replace("*", " *").split():
        name, _, value = item[1:].partition("_")
        if item[0] == "*" and name and name not in found:
            found[name] = value or name
        elif item != "*":
            unread.append(item)
    if unread:
        message = tr(
            "{where}: not read: {items}. Write each variable once, as *name_value with no space.",
            where=where,
            items=listing(unread, 6),
        )
        warn(message)
    return found
