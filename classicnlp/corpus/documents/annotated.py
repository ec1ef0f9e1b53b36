"""Documents that come with tags and lemmas: CoNLL-U and TreeTagger files."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.files.notices import at_line, note
from classicnlp.corpus.tagged import conllu
from classicnlp.corpus.tagged.sentences import TaggedCorpus, TaggedSentence
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath
from classicnlp.text import detokenize, normalize

_CONLLU_ROW = re.compile(r"^1(-[0-9])?(\t[^\t\n]+){9}$", re.MULTILINE)
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_META = re.compile(r"#\s*meta::(\S+)\s*=(.*)")
_TAGGED_ROW = re.compile(r"[^\t]{1,40}\t[A-Z$][\w:$+.]{0,15}(\t\S{1,40}( \S+)?)*")
_MARKUP = re.compile(r"</?([A-Za-z?][\w:.-]*)[^\t]*>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(["'])(.*?)\2""")
_NO_LEMMA = ("<unknown>", "@card@", "@ord@")


def is_conllu(source: str) -> bool:
    return source.startswith(("#", "1")) and _CONLLU_ROW.search(source, 0, 20_000) is not None


def is_treetagger(source: str) -> bool:
    """Rows of word, tag and perhaps lemma. A table of ids, classes and texts has no SENT."""
    rows = [row for row in source[:20_000].split("\n") if "\t" in row or " " in row.strip()]
    rows = [row.rstrip() for row in rows if not _MARKUP.match(row)]
    tagged = [row for row in rows if _TAGGED_ROW.fullmatch(row)]
    return len(tagged) > 0.7 * len(rows) and any(row.split("\t")[1] == "SENT" for row in tagged)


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
    found = [Record("1", "", str(path), {}, TaggedCorpus())]
    rows: list[list[str]] = []
    width = 0

    def end_sentence() -> None:
        if rows:
            lemmas = [r[0] if r[2] in _NO_LEMMA else r[2] for r in rows if len(r) > 2]
            pairs = [(word, tag) for word, tag, *_ in rows]
            found[-1].tagged.append(TaggedSentence(pairs, lemmas=lemmas or None))
            rows.clear()

    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        markup = _MARKUP.fullmatch(line)
        if markup and markup[1] in ("text", "doc") and line[1] != "/":
            end_sentence()
            variables = {name: html.unescape(value) for name, _, value in _ATTRIBUTE.findall(line)}
            found = found if found[0].tagged or found[0].variables else found[1:]
            name = variables.get("id", str(len(found) + 1))
            found.append(Record(name, "", at_line(path, number), variables, TaggedCorpus()))
        elif line and not markup:
            rows.append([normalize(cell.strip()) for cell in line.split("\t")])
            width = width or max(2, len(rows[-1]))
            if len(rows[-1]) != width:
                where = at_line(path, number)
                raise InputError(
                    tr("{where}: expected a word, a tag and a lemma, between tabs.", where=where)
                )
            if rows[-1][1] == "SENT":
                end_sentence()
    end_sentence()
    if width > 3:
        note(tr("{path}: the columns after the lemma are not read.", path=path))
    return map(_with_text, found)


def _with_text(record: Record) -> Record:
    lines = (s.text or detokenize([token for token, _ in s.as_written()]) for s in record.tagged)
    return record._replace(text="\n".join(lines))
