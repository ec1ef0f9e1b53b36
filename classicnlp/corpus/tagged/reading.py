"""Reading tagged text: CoNLL-U, `word/TAG` lines, or one word a row in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.rows import Row, declared_separator, line_row
from classicnlp.corpus.files.tables import WORKBOOK_SUFFIXES, likeliest_separator, read_table
from classicnlp.corpus.tagged import columns, conllu
from classicnlp.corpus.tagged.columns import Layout
from classicnlp.corpus.tagged.conllu import Lines
from classicnlp.corpus.tagged.contractions import expand
from classicnlp.corpus.tagged.sentences import MISSING, TaggedCorpus, TaggedSentence, check_lengths
from classicnlp.errors import InputError, check_choice, listing, warn
from classicnlp.report import option, tr
from classicnlp.storage import FilePath
from classicnlp.text import normalize

FORMATS = ("conllu", "slash", "columns")
_COMMENT = re.compile(r"#(?:$| (?!\S+$)|#)|-DOCSTART-|```\w*$")  # "# SYM" is a word and its tag.
_MARKUP = re.compile(r"</?[A-Za-z][^<>\t]*>\s*$")  # <s> and <text id="…">, which taggers pass on.
_SLASHED = re.compile(r"(.+)/([^/]+)")
_WITH_LEMMA = re.compile(r"(.+?)/([^/a-z][^/]*)/(.+)")
# A word/TAG item ends at a space, except inside a number: 10 000/NUM.
_ITEM = re.compile(r"(?:\d{1,3}(?:\s\d{3})+(?=\S*/))?\S+")
_FINAL_TAGS = {"SENT", "$."}  # TreeTagger's.
_CLOSING = ("»", "”", ")")
_LONG_SENTENCE = 200


def read_tagged(
    path: FilePath,
    encoding: str | None = None,
    *,
    format: str | None = None,
    column: int | str | None = None,
) -> TaggedCorpus:
    """Sentences of (word, tag). The content shows which of `FORMATS` it is, unless you name it.

    `column` says where the tags are: a number from 1, a name in the header, or one of CoNLL-U's
    names, such as "xpos". Without it they are in the last column that is not one of lemmas.
    Lemmas are kept; so are heads, relations and entities, from CoNLL-U or from columns named so.
    """
    if isinstance(column, str) and column.strip().isdecimal():
        column = int(column)
    lines = _lines(path, encoding)
    sample = [line for _, line in lines[:2000] if _is_content(line)][:200]
    sentences: list[TaggedSentence] = []
    match check_choice("format", format, FORMATS) if format else _format_of(sample):
        case "conllu":
            if column is not None:
                column = columns.position_of(column, conllu.NAMES, conllu.COLUMNS, path)
            sentences = [conllu.parse_sentence(block, path, column) for block in _blocks(lines)]
        case "slash":
            sentences = _slashed(lines, path, column)
        case _ if sample:
            sentences = _in_columns(lines, sample, path, column, is_sure=bool(format or column))
    if not any(sentences):
        raise InputError(tr("{path} holds no tagged sentence.", path=path))
    return TaggedCorpus(map(expand, filter(None, sentences)))


def _lines(path: FilePath, encoding: str | None) -> Lines:
    if Path(path).suffix.lower() in WORKBOOK_SUFFIXES:
        table = read_table(path, header=False, whole=True)
        filled = {row.number: "\t".join(row.cells) for row in table.rows}
        return [(n, filled.get(n, "")) for n in range(1, max(filled) + 1)]
    lines = list(enumerate(read_lines(path, encoding), 1))
    return lines[1:] if lines and declared_separator(lines[0][1] + "\n")[1] else lines


def _format_of(sample: list[str]) -> str:
    rows = [line.split() for line in sample if not line.startswith("# ")]
    if any(
        len(row) >= conllu.COLUMNS and conllu.ID.fullmatch(row[0]) and "_" in row for row in rows
    ):
        return "conllu"
    slashed = sum(bool(_SLASHED.fullmatch(item)) for row in rows for item in row)
    return "slash" if 2 * slashed > sum(map(len, rows)) else "columns"


def _is_blank(line: str) -> bool:
    # A spreadsheet's empty row keeps its separators.
    return not line.replace('""', "").strip(";, \t\u00a0") or line.strip() == "</s>"


def _is_content(line: str) -> bool:
    return not (_is_blank(line) or _COMMENT.match(line) or _MARKUP.match(line))


def _blocks(lines: Lines) -> Iterator[Lines]:
    return (list(g) for blank, g in groupby(lines, lambda item: _is_blank(item[1])) if not blank)


def _sentence_at(path: FilePath, line: int) -> str:
    return tr("{path}, line {n}: the sentence", path=path, n=str(line))


def _slashed(lines: Lines, path: FilePath, column: int | str | None) -> list[TaggedSentence]:
    """A sentence a line, of `word/TAG` or of `word/TAG/lemma`."""
    kept = [(n, _ITEM.findall(normalize(line))) for n, line in lines if not _COMMENT.match(line)]
    sample = [item for _, items in kept[:200] for item in items]
    has_lemmas = sum(bool(_WITH_LEMMA.fullmatch(item)) for item in sample) > 0.9 * len(sample)
    form = _WITH_LEMMA if has_lemmas else _SLASHED
    tag = 2 if column is None else 1 + columns.position_of(column, (), form.groups, path)
    sentences = []
    for number, items in kept:
        found = [form.fullmatch(item) for item in items]
        pairs = [(match[1], match[tag]) for match in found if match]
        if len(pairs) < len(items):
            words = [match[1] if match else item for match, item in zip(found, items, strict=True)]
            check_lengths(_sentence_at(path, number), words, pairs)
        lemmas = _lemmas([m[3] for m in found if m]) if has_lemmas else None
        sentences.append(TaggedSentence(pairs, lemmas=lemmas))
    return sentences


def _in_columns(
    lines: Lines, sample: list[str], path: FilePath, column: int | str | None, is_sure: bool
) -> list[TaggedSentence]:
    # Quotation marks are words here, and need not pair up.
    separator = likeliest_separator(path, "\n".join(sample).replace('"', ""), set())
    separator = separator if 2 * sum(separator in line for line in sample) > len(sample) else " "
    blocks = [
        ([line_row(n, line, separator) for n, line in block if _is_content(line)], block)
        for block in _blocks(lines)
    ]
    rows = [row for found, _ in blocks for row in found]
    layout = columns.layout_of(rows, path, column)
    if not layout.start:
        _check_tagged(rows[: len(sample)], layout, separator, path, is_sure)
    blocks = [
        (kept, b) for found, b in blocks if (kept := [r for r in found if r[0] > layout.start])
    ]
    sentences = []
    for found, block in blocks:
        parts = _cut(found, layout, by_tag=len(blocks) == 1 or layout.lemma is not None)
        text = conllu.raw_text(block) if len(parts) == 1 else None
        sentences += [_sentence(part, layout, path, text) for part in parts]
    if len(sentences) == 1 and len(sentences[0]) > _LONG_SENTENCE:
        warn(
            tr(
                "{path} is read as one sentence of {n} words. Leave an empty line after each "
                "sentence.",
                path=path,
                n=len(sentences[0]),
            )
        )
    return sentences


def _check_tagged(
    rows: Sequence[Row], layout: Layout, separator: str, path: FilePath, is_sure: bool
) -> None:
    """Plain text has columns too, if its lines happen to be of one length."""
    tags = [row.cells[layout.tag] for row in rows if layout.tag < len(row.cells)]
    is_doubtful = not is_sure and not columns.look_like_tags(tags)
    is_uneven = any(len(row.cells) > layout.width + 2 for row in rows)
    if separator == " " and (is_doubtful or is_uneven or (layout.width > 4 and not is_sure)):
        raise InputError(
            tr(
                "{path} does not look like tagged text. Write word/TAG, or one word and its tag on "
                "each line, or use CoNLL-U.[[ If it is, say where its tags are with {option}.]]",
                path=path,
                option=None if is_uneven else option("column"),
            )
        )
    if is_doubtful:
        warn(
            tr(
                "{path}: these do not look like tags: {tags}.[[ Say where the tags are with "
                "{option}.]]",
                path=path,
                tags=listing(tags[:3]),
                option=option("column"),
            )
        )


def _cut(rows: list[Row], layout: Layout, by_tag: bool) -> list[list[Row]]:
    """Sentences that no empty line parts: by their number, their words' numbers, or a final tag."""
    parts, ended = [rows[:1]], False
    for before, row in pairwise(rows):
        if _is_gap(before, layout):
            starts = True
        elif layout.sentence is not None:
            name = _cell(row, layout.sentence)
            starts = name not in ("", _cell(parts[-1][0], layout.sentence))
        elif layout.position is not None and _cell(before, 0) > "1" == _cell(row, 0):
            starts = True
        else:
            ended = by_tag and (ended or _is_final(before, layout))
            starts = ended and not _is_final(row, layout)
            starts = starts and _cell(row, layout.word) not in _CLOSING
        if starts:
            parts.append([])
            ended = False
        parts[-1].append(row)
    return [[row for row in part if not _is_gap(row, layout)] for part in parts]


def _is_final(row: Row, layout: Layout) -> bool:
    return any(cell in _FINAL_TAGS for j, cell in enumerate(row.cells) if j != layout.word)


def _is_gap(row: Row, layout: Layout) -> bool:
    """A row between sentences may still hold a note, in a column that the header names."""
    return bool(layout.start) and not (_cell(row, layout.word) or _cell(row, layout.tag))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _sentence(rows: list[Row], layout: Layout, path: FilePath, text: str | None) -> TaggedSentence:
    lemmas, heads, relations, entities = (
        None if j is None else conllu.filled([_cell(row, j) for row in rows])
        for j in (layout.lemma, layout.head, layout.relation, layout.entity)
    )
    return TaggedSentence(
        _pairs(rows, layout, path),
        text,
        lemmas=lemmas and _lemmas(lemmas),
        heads=conllu.read_heads(heads, path, rows[0].number) if heads else None,
        relations=relations,
        entities=entities and conllu.as_entities(entities),
    )


def _lemmas(cells: list[str]) -> list[str]:
    return [MISSING if cell in columns.NO_LEMMA else normalize(cell) for cell in cells]


def _pairs(rows: list[Row], layout: Layout, path: FilePath) -> list[tuple[str, str]]:
    words, tags = ([_cell(row, j) for row in rows] for j in (layout.word, layout.tag))
    for row, word, tag in zip(rows, words, tags, strict=True):
        if len(row.cells) > layout.width or not word:
            raise InputError(
                tr(
                    "{path}, line {n}: expected {width} columns, with a word and its tag. If a "
                    "word holds a space, put tabs between the columns.",
                    path=path,
                    n=str(row.number),
                    width=layout.width,
                )
            )
        if not tag:
            check_lengths(
                _sentence_at(path, row.number), *([*filter(None, x)] for x in (words, tags))
            )
    return list(zip(map(normalize, words), tags, strict=True))
