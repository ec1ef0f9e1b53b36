"""Documents that come with tags and lemmas: CoNLL-U and TreeTagger files."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.files.notices import at_line, note, reading
from classicnlp.corpus.files.rows import SEPARATORS, Row, declared_separator, line_row
from classicnlp.corpus.tagged import columns, conllu
from classicnlp.corpus.tagged.sentences import TaggedCorpus, TaggedSentence
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath
from classicnlp.text import detokenize, normalize

_CONLLU_ROW = re.compile(r"^1(-[0-9])?(\t[^\t\n]+){9}$", re.MULTILINE)
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_META = re.compile(r"#\s*meta::(\S+)\s*=(.*)")
_TAG = re.compile(r"[A-Z$][\w:$+.]{0,15}")
_MARKUP = re.compile(r"(?!<unknown>)</?([A-Za-z?][\w:.-]*)[^\t]*>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(["'])(.*?)\2""")


def is_conllu(source: str) -> bool:
    return source.startswith(("#", "1")) and _CONLLU_ROW.search(source, 0, 20_000) is not None


def is_treetagger(source: str) -> bool:
    return _separator(source) is not None


def _separator(source: str) -> str | None:
    """What parts the columns, if one of them holds TreeTagger's tags. Spreadsheets change it."""
    head = source[:20_000]
    for separator in f"{SEPARATORS} " if "SENT" in head else ():
        rows = [row.cells for row in _rows(head, separator) if not _markup(row)]
        rows = [cells for cells in rows if len(cells) > 1 or " " in cells[0]]
        for j in columns.final_tags(rows):
            tags = [cell for cells in rows for cell in cells[j:][:1]]
            if sum(map(bool, map(_TAG.fullmatch, tags))) > 0.7 * len(rows):
                return separator
    return None


def _rows(source: str, separator: str) -> Iterator[Row]:
    """A line of markup is one cell, whatever separators it holds."""
    for number, line in enumerate(declared_separator(source)[0].split("\n"), 1):
        if _MARKUP.fullmatch(bare := line.strip().rstrip(SEPARATORS)):
            yield Row(number, (bare,))
        elif any((row := line_row(number, line, separator)).cells):
            yield row


def conllu_records(path: FilePath, source: str) -> Iterator[Record]:
    """`# newdoc id = …` opens a document, and `# meta::name = value` gives it a variable."""
    found: list[Record] = []
    for filled, group in groupby(enumerate(source.split("\n"), 1), lambda x: bool(x[1].strip())):
        if not filled:
            continue
        block = list(group)
        new = next(filter(None, (_NEW_DOCUMENT.match(line) for _, line in block)), None)
        if new or not found:
            name = ((new and new[1]) or str(len(found) + 1)).strip()
            found.append(Record(name, "", at_line(path, block[0][0]), {}, TaggedCorpus()))
        for meta in filter(None, (_META.match(line) for _, line in block)):
            found[-1].variables[meta[1]] = meta[2].strip()
        if sentence := conllu.parse_sentence(block, path):
            found[-1].tagged.append(sentence)
    return map(_with_text, found)


def treetagger_records(path: FilePath, source: str) -> Iterator[Record]:
    """`<text id="…" author="…">` opens a document, and its attributes are variables."""
    rows = list(_rows(source, _separator(source) or "\t"))
    words = [row for row in rows[:2000] if not _markup(row)]
    with reading(silent=True):  # Its remark on the tags' column would come for each file.
        layout = columns.layout_of(words or [Row(1, ())], path, None)
    finals = columns.final_tags(row.cells[: layout.width] for row in words)
    layout = layout._replace(tag=min(finals, default=layout.tag if layout.start else 1))
    spare = [j for j in range(layout.word, layout.width) if j not in (layout.word, layout.tag)]
    lemma = next(iter(spare), None) if layout.lemma is None else layout.lemma
    found = [Record("1", "", str(path), {}, TaggedCorpus())]
    sentence: list[tuple[str, ...]] = []

    def end_sentence() -> None:
        if sentence:
            pairs = [(cells[layout.word], cells[layout.tag]) for cells in sentence]
            lemmas = [
                cells[layout.word if cells[lemma] in columns.NO_LEMMA else lemma]
                for cells in sentence
                if lemma is not None
            ]
            found[-1].tagged.append(TaggedSentence(pairs, lemmas=lemmas or None))
            sentence.clear()

    for row in rows:
        markup = _markup(row)
        if markup and markup[1] in ("text", "doc") and markup[0][1] != "/":
            end_sentence()
            variables = {name: html.unescape(x) for name, _, x in _ATTRIBUTE.findall(markup[0])}
            found = found if found[0].tagged or found[0].variables else found[1:]
            name = variables.get("id", str(len(found) + 1))
            found.append(Record(name, "", at_line(path, row.number), variables, TaggedCorpus()))
        elif not markup and row.number > layout.start:
            if len(row.cells) != layout.width or not row.cells[layout.word]:
                raise InputError(
                    tr(
                        "{where}: expected a word, a tag and a lemma, as on the other lines.",
                        where=at_line(path, row.number),
                    )
                )
            sentence.append(tuple(map(normalize, row.cells)))
            if row.cells[layout.tag] == "SENT":
                end_sentence()
    end_sentence()
    if layout.width > 3:
        note(tr("{path}: the columns after the lemma are not read.", path=path))
    return map(_with_text, found)


def _markup(row: Row) -> re.Match[str] | None:
    return _MARKUP.fullmatch(row.cells[0]) if len(row.cells) == 1 else None


def _with_text(record: Record) -> Record:
    lines = (s.text or detokenize([token for token, _ in s.as_written()]) for s in record.tagged)
    return record._replace(text="\n".join(lines))
