"""Reading tagged text: CoNLL-U, `word/TAG` lines, or one word a line in columns."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TypeAlias

from classicnlp.corpus import conllu
from classicnlp.corpus.contractions import expand
from classicnlp.corpus.plain import read_lines
from classicnlp.corpus.tagged import TaggedCorpus, TaggedSentence, check_lengths
from classicnlp.errors import InputError, check_choice, check_integer
from classicnlp.storage import FilePath
from classicnlp.text.tokenizer import normalize

Lines: TypeAlias = list[tuple[int, str]]

FORMATS = ("conllu", "slash", "columns")
_COMMENT = re.compile(r"#(?:$| (?!\S+$)|#)|-DOCSTART-")  # "# SYM" is a word and its tag.
_SLASHED = re.compile(r"(.+)/([^/]+)")
# A word/TAG item ends at a space, except inside a number: 10 000/NUM.
_ITEM = re.compile(r"(?:\d{1,3}(?:\s\d{3})+(?=\S*/))?\S+")
_WORD_HEADERS = {"mot", "mots", "word", "words", "token", "form", "forme"}
_TAG_HEADERS = {"étiquette", "étiquettes", "etiquette", "catégorie", "tag", "tags", "upos", "pos"}


def read_tagged(
    path: FilePath,
    encoding: str | None = None,
    *,
    format: str | None = None,
    column: int | None = None,
) -> TaggedCorpus:
    """Sentences of (word, tag). The content shows which of `FORMATS` it is, unless you name it.

    In a column file the tag is in the last column, unless `column` (counted from 1) says otherwise.
    """
    lines = list(enumerate(read_lines(path, encoding), 1))
    sample = [line for _, line in lines[:2000] if not _is_blank(line) and not _COMMENT.match(line)]
    match check_choice("format", format, FORMATS) if format else _format_of(sample[:200]):
        case "conllu":
            sentences = [conllu.parse_sentence(block, path) for block in _blocks(lines)]
        case "slash":
            kept = [(n, line) for n, line in lines if not _COMMENT.match(line)]
            sentences = [_slashed(line, f"{path}, line {n}: the sentence") for n, line in kept]
        case _:
            sentences = list(_columns(lines, sample, path, column))
    if not any(sentences):
        raise InputError(f"{path} holds no tagged sentence.")
    return TaggedCorpus(map(expand, filter(None, sentences)))


def load_tagged(paths: list[Path]) -> TaggedCorpus:
    """A catalogue entry's files, end to end."""
    return TaggedCorpus(sentence for path in paths for sentence in read_tagged(path))


def _format_of(sample: list[str]) -> str:
    rows = [line.split() for line in sample if not line.startswith("# ")]
    if any(
        len(row) >= conllu.COLUMNS and conllu.ID.fullmatch(row[0]) and "_" in row for row in rows
    ):
        return "conllu"
    slashed = sum(bool(_SLASHED.fullmatch(item)) for row in rows for item in row)
    return "slash" if 2 * slashed > sum(map(len, rows)) else "columns"


def _is_blank(line: str) -> bool:
    return not line.replace(";", "").strip()  # A spreadsheet's empty row keeps its separators.


def _blocks(lines: Lines) -> Iterator[Lines]:
    return (list(g) for blank, g in groupby(lines, lambda item: _is_blank(item[1])) if not blank)


def _slashed(line: str, where: str) -> TaggedSentence:
    items = _ITEM.findall(normalize(line))
    found = [_SLASHED.fullmatch(item) for item in items]
    pairs = [(match[1], match[2]) for match in found if match]
    check_lengths(where, [m[1] if m else item for m, item in zip(found, items, strict=True)], pairs)
    return TaggedSentence(pairs)


def _columns(
    lines: Lines, sample: list[str], path: FilePath, column: int | None
) -> Iterator[TaggedSentence]:
    """The word is in the first column, or the second after a number."""
    separator = next((s for s in "\t;" if 2 * sum(s in row for row in sample) > len(sample)), None)
    rows = [_cells(line, separator) for line in sample]
    width = max(map(len, rows), key=[len(row) for row in rows].count, default=2)
    numbered = width > 2 and all(row[0].isdecimal() for row in rows[1:])
    if separator is None and (width > 4 or any(len(row) > width + 2 for row in rows)):
        raise InputError(
            f"{path} does not look like tagged text. Write word/TAG, or one word and its tag on "
            "each line, or use CoNLL-U."
        )
    tag = -1 if column is None else check_integer("column", column, 2, width) - 1 - numbered
    for index, block in enumerate(_blocks(lines)):
        kept = [(n, _cells(line, separator)) for n, line in block if not _COMMENT.match(line)]
        kept = [(n, cells[numbered:] or [""]) for n, cells in kept]
        if index == 0 and kept and _is_header(kept[0][1]):
            del kept[0]
        short = [n for n, cells in kept if len(cells) < max(2, width - numbered)]
        if short:
            tagged = [n for n, _ in kept if n not in short]
            where = f"{path}, line {short[0]}: the sentence"
            check_lengths(where, [cells[0] for _, cells in kept], tagged)
        for n, cells in kept:
            if len(cells) > width - numbered or not (cells[0] and cells[tag]):
                raise InputError(
                    f"{path}, line {n}: expected {width} columns, with a word and its tag. "
                    "If a word holds a space, put tabs between the columns."
                )
        pairs = [(normalize(cells[0]), cells[tag]) for _, cells in kept]
        yield TaggedSentence(pairs, conllu.raw_text(block))


def _cells(line: str, separator: str | None) -> list[str]:
    if separator == ";":  # Saved by a spreadsheet, which quotes the words ; and ".
        cells = re.findall(r'(?:^|;)("(?:[^"]|"")+"(?=;|$)|[^;]*)', line.rstrip("; "))
    else:
        cells = line.rstrip().split(separator)
    return [_unquote(cell.strip()) for cell in cells]


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _is_header(cells: list[str]) -> bool:
    return cells[0].lower() in _WORD_HEADERS and cells[-1].lower() in _TAG_HEADERS
