"""Which column holds what, in tagged text with one word a row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from classicnlp.corpus.files.notices import note
from classicnlp.corpus.files.rows import Row
from classicnlp.corpus.files.tables import column_key
from classicnlp.corpus.tagged.conllu import UPOS
from classicnlp.errors import InputError, check_integer, listing
from classicnlp.report import option, tr
from classicnlp.storage import FilePath

WORD_NAMES = {"mot", "mots", "word", "words", "token", "tokens", "form", "forme"}
TAG_NAMES = {"etiquette", "etiquettes", "categorie", "tag", "tags", "upos", "pos"}
_OTHER_TAG_NAMES = {"nature", "classe", "label", "ner", "entite", "xpos", "postag", "cat"}
_LEMMA_NAMES = {"lemme", "lemmes", "lemma", "lemmas"}
_HEAD_NAMES = {"head", "heads", "tete", "gouverneur"}
_RELATION_NAMES = {"relation", "relations", "deprel"}
_ENTITY_NAMES = {"entite", "entity", "entities", "ner"}
_SENTENCE_NAMES = {"phrase", "sentence", "sentence#", "sentenceid", "sentid", "n°phrase"}
_SCHOOL_TAGS = re.compile(r"(det|art|nom|verbe?|adj|adv|pro|prep|conj|ponct|punc|n[cp]{1,2}$)")
NO_LEMMA = ("<unknown>", "@card@", "@ord@")  # TreeTagger's.
_MARKS = re.compile(r"[.!?…;:]+")
_MOST_TITLE_ROWS = 6
_SAMPLE = 500


class Layout(NamedTuple):
    """Which column holds what, from 0, in the rows after line `start`."""

    start: int
    width: int
    word: int
    tag: int
    lemma: int | None = None
    position: int | None = None  # The word's number, or its sentence's.
    sentence: int | None = None
    head: int | None = None
    relation: int | None = None
    entity: int | None = None


def layout_of(rows: Sequence[Row], path: FilePath, column: int | str | None) -> Layout:
    """By the header, or else the word is first, or after a number, and the tag is last.

    A column of lemmas is never taken for the tags, unless `column` names it.
    """
    header = _header(rows, column)
    names = header.cells if header else ()
    keys = list(map(column_key, names))
    body = [row.cells for row in rows if not header or row.number > header.number][:_SAMPLE]
    width = len(names) or max(2, Counter(map(len, body)).most_common(1)[0][0])
    columns = [[cells[j] if j < len(cells) else "" for cells in body] for j in range(width)]
    numbered = width > 2 and all(cell.isdecimal() or not cell for cell in columns[0])
    final = min(final_tags(cells[:width] for cells in body), default=None)
    word = next(_named(keys, WORD_NAMES), int(numbered))
    others = [j for j in range(width) if j > word] or [j for j in range(width) if j != word]
    if final is not None and not header:  # TreeTagger's columns are known in any order.
        word = _word_column(columns, [j for j in range(int(numbered), width) if j != final])
        others = [j for j in range(int(numbered), width) if j != word]
    lemmas = (j for j in others if len(others) > 1 and _are_lemmas(columns[word], columns[j]))
    named = list(_named(keys, TAG_NAMES)) or list(_named(keys, _OTHER_TAG_NAMES))
    can_spare = len(others) > 1 or named
    lemma = next(chain(_named(keys, _LEMMA_NAMES) if can_spare else (), lemmas), None)
    if column is not None:
        tag = position_of(column, names, width, path)
    else:
        tag = (named or [j for j in others if j != lemma])[-1]
        if len(others) > 1:
            note(
                tr(
                    "{path}: the tags are read from column {n} ({tags}).[[ Choose another with "
                    "{option}.]]",
                    path=path,
                    n=tag + 1,
                    tags=listing(list(dict.fromkeys(columns[tag]))[:3]),
                    option=option("column"),
                )
            )
    sentence = next(_named(keys, _SENTENCE_NAMES), None)
    position = 0 if numbered and word and sentence != 0 else None
    head, relation = (next(_named(keys, x), None) for x in (_HEAD_NAMES, _RELATION_NAMES))
    entity = next((j for j in _named(keys, _ENTITY_NAMES) if j != tag), None)
    start = header.number if header else 0
    return Layout(start, width, word, tag, lemma, position, sentence, head, relation, entity)


def final_tags(rows: Iterable[Sequence[str]]) -> set[int]:
    """The columns where TreeTagger's SENT stands beside a punctuation mark."""
    return {row.index("SENT") for row in rows if "SENT" in row and any(map(_MARKS.fullmatch, row))}


def _word_column(columns: Sequence[Sequence[str]], among: Sequence[int]) -> int:
    """The first, unless it holds the lemmas of another, which has more variety and capitals."""

    def variety(j: int) -> tuple[bool, int, int]:
        cells = columns[j]
        is_whole = set(NO_LEMMA).isdisjoint(cells)
        return is_whole, len(set(cells)), sum(cell[:1].isupper() for cell in cells)

    first, *rest = among or [0]
    twins = [j for j in rest if _are_lemmas(columns[j], columns[first])]
    return max([first, *twins], key=variety)


def position_of(column: int | str, names: Sequence[str], width: int, path: FilePath) -> int:
    """The place, from 0, of a column that is given by its number from 1 or by its name."""
    if not isinstance(column, str):
        return check_integer("column", column, 1, width) - 1
    found = next(_named(list(map(column_key, names)), {column_key(column)}), None)
    if found is None:
        raise InputError(
            tr(
                "{path} has no column {name}.[[ Its columns are: {names}.]] Give a number from 1 "
                "to {width}.",
                path=path,
                name=repr(column),
                names=listing(names) or None,
                width=width,
            )
        )
    return found


def look_like_tags(cells: Sequence[str]) -> bool:
    """Tags are capitals, codes or grammar's own words, or else they are few and come back."""

    def is_tag(cell: str) -> bool:
        is_code = len(cell) == 1 or cell[1:] != cell[1:].lower() or re.search(r"\w[\d:_]", cell)
        is_term = cell.upper() in UPOS or _SCHOOL_TAGS.match(column_key(cell))
        return " " not in cell and bool(is_code or is_term)

    return 2 * sum(map(is_tag, cells)) >= len(cells) or 2 * len(set(cells)) <= len(cells)


def _named(keys: Sequence[str], names: set[str]) -> Iterator[int]:
    return (j for j, key in enumerate(keys) if key in names)


def _header(rows: Sequence[Row], column: int | str | None) -> Row | None:
    """The row that names the words and the tags, or that names one and is unlike the rest."""
    asked = {column_key(column)} if isinstance(column, str) else set()
    tag_names = TAG_NAMES | _OTHER_TAG_NAMES | asked
    top = [(row, set(map(column_key, row.cells))) for row in rows[:_MOST_TITLE_ROWS]]
    for row, keys in top:
        if keys & WORD_NAMES and keys & tag_names:
            return row
    first, keys = top[0]
    below = {cell for row in rows[1:_SAMPLE] for cell in row.cells[1:]}
    is_named = keys & (WORD_NAMES | TAG_NAMES | asked) and len(first.cells) > 1
    is_alone = below and not below & set(first.cells)
    has_tag = any(look_like_tags([cell]) and not cell.istitle() for cell in first.cells[1:])
    return first if is_named and is_alone and (keys & asked or not has_tag) else None


def _are_lemmas(words: Sequence[str], cells: Sequence[str]) -> bool:
    pairs = [(word.lower(), cell) for word, cell in zip(words, cells, strict=True)]
    same = sum(cell.lower() == word or cell in NO_LEMMA for word, cell in pairs)
    alike = sum(word[:1] == cell[:1] and cell.lower() != word for word, cell in pairs)
    return same > 0 and 2 * (same + alike) > len(pairs)
