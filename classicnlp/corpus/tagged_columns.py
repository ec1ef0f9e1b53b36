"""Tagged text with one word a line, typed by hand or saved from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator

from classicnlp.corpus.conllu import Lines, raw_text
from classicnlp.corpus.tagged import TaggedSentence, check_lengths
from classicnlp.errors import InputError, check_integer
from classicnlp.storage import FilePath
from classicnlp.text import normalize

COMMENT = re.compile(r"#(?:$| (?!\S+$)|#)|-DOCSTART-")  # "# SYM" is a word and its tag.
_WORD_NAMES = {"mot", "mots", "word", "words", "token", "tokens", "form", "forme"}
_TAG_NAMES = {"étiquette", "étiquettes", "etiquette", "catégorie", "tag", "tags", "upos", "pos"}
_MOST_TITLE_ROWS = 6


def parse_columns(
    blocks: list[Lines], sample: list[str], path: FilePath, column: int | None
) -> Iterator[TaggedSentence]:
    """With no header to name them, the word is first, or after a number, and the tag is last."""
    separator = next((s for s in "\t;," if 2 * sum(s in r for r in sample) > len(sample)), None)
    rows = [_cells(line, separator) for line in sample]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 2
    if separator is None and (width > 4 or any(len(row) > width + 2 for row in rows)):
        raise InputError(
            f"{path} does not look like tagged text. Write word/TAG, or one word and its tag on "
            "each line, or use CoNLL-U."
        )
    header = _header(blocks, separator)
    if header:
        skipped, word, tag, width = header
    else:
        numbered = width > 2 and all(row[0].isdecimal() or not row[0] for row in rows)
        skipped, word, tag = 0, int(numbered), max(width - 1, 1)
    if column is not None:
        tag = check_integer("column", column, 1, width) - 1
    for block in blocks:
        kept = {
            n: _cells(row, separator) for n, row in block if n > skipped and not COMMENT.match(row)
        }
        kept = {n: cells + [""] * (width + 1 - len(cells)) for n, cells in kept.items()}
        for n, cells in kept.items():
            if any(cells[max(width, 2) :]) or not cells[word]:
                raise InputError(
                    f"{path}, line {n}: expected {width} columns, with a word and its tag. "
                    "If a word holds a space, put tabs between the columns."
                )
            if not cells[tag]:
                words, tags = ([row[j] for row in kept.values() if row[j]] for j in (word, tag))
                check_lengths(f"{path}, line {n}: the sentence", words, tags)
        yield TaggedSentence([(normalize(c[word]), c[tag]) for c in kept.values()], raw_text(block))


def _header(blocks: list[Lines], separator: str | None) -> tuple[int, int, int, int] | None:
    """The header's line number, its columns for the word and the tag, and its width."""
    for number, line in [item for block in blocks[:3] for item in block][:_MOST_TITLE_ROWS]:
        names = [cell.lower() for cell in _cells(line, separator)]
        words, tags = (
            [j for j, n in enumerate(names) if n in k] for k in (_WORD_NAMES, _TAG_NAMES)
        )
        if words and tags:
            return number, words[0], tags[-1], len(names)
    return None


def _cells(line: str, separator: str | None) -> list[str]:
    if separator in (";", ","):  # Saved by a spreadsheet, which quotes the separator and ".
        cell = rf'{separator}("(?:[^"]|"")+"(?={separator}|$)|[^{separator}]*)'
        cells = re.findall(cell, separator + line.rstrip(f"{separator} "))
    else:
        cells = line.rstrip().split(separator)
    return [_unquote(cell.strip()) for cell in cells]


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
