"""Reading tagged text: CoNLL-U, `word/TAG` lines, or one word a line in columns."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from classicnlp.corpus import conllu
from classicnlp.corpus.conllu import Lines
from classicnlp.corpus.contractions import expand
from classicnlp.corpus.plain import read_lines
from classicnlp.corpus.tagged import TaggedCorpus, TaggedSentence, check_lengths
from classicnlp.corpus.tagged_columns import COMMENT, parse_columns
from classicnlp.errors import InputError, check_choice
from classicnlp.storage import FilePath
from classicnlp.text import normalize

FORMATS = ("conllu", "slash", "columns")
_SLASHED = re.compile(r"(.+)/([^/]+)")
# A word/TAG item ends at a space, except inside a number: 10 000/NUM.
_ITEM = re.compile(r"(?:\d{1,3}(?:\s\d{3})+(?=\S*/))?\S+")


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
    sample = [line for _, line in lines[:2000] if not _is_blank(line) and not COMMENT.match(line)]
    match check_choice("format", format, FORMATS) if format else _format_of(sample[:200]):
        case "conllu":
            sentences = [conllu.parse_sentence(block, path) for block in _blocks(lines)]
        case "slash":
            kept = [(n, line) for n, line in lines if not COMMENT.match(line)]
            sentences = [_slashed(line, f"{path}, line {n}: the sentence") for n, line in kept]
        case _:
            sentences = list(parse_columns(list(_blocks(lines)), sample, path, column))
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
    return not line.strip(";, \t\u00a0")  # A spreadsheet's empty row keeps its separators.


def _blocks(lines: Lines) -> Iterator[Lines]:
    return (list(g) for blank, g in groupby(lines, lambda item: _is_blank(item[1])) if not blank)


def _slashed(line: str, where: str) -> TaggedSentence:
    items = _ITEM.findall(normalize(line))
    found = [_SLASHED.fullmatch(item) for item in items]
    pairs = [(match[1], match[2]) for match in found if match]
    check_lengths(where, [m[1] if m else item for m, item in zip(found, items, strict=True)], pairs)
    return TaggedSentence(pairs)
