"""CoNLL-U, the format of Universal Dependencies. Only forms, UPOS tags and raw text are kept."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from classicnlp.corpus.files.notices import at_line
from classicnlp.corpus.tagged.contractions import expand
from classicnlp.corpus.tagged.sentences import Contraction, Pairs, TaggedSentence, as_tagged
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file
from classicnlp.text import normalize

Lines: TypeAlias = list[tuple[int, str]]  # With their numbers.

NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
COLUMNS = len(NAMES)
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UPOS = frozenset(_UPOS.split())
ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")


def parse_sentence(lines: Lines, path: FilePath, column: int | None = None) -> TaggedSentence:
    """One block of numbered lines. A range line (`1-2 au`) is a contraction, not a word.

    The tag is in `column`, from 0, or else is the UPOS.
    """
    pairs: list[tuple[str, str]] = []
    contractions: list[Contraction] = []
    for number, line in lines:
        if line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.rstrip().split("\t" if "\t" in line else None)]
        identifier = ID.fullmatch(cells[0])
        if len(cells) != COLUMNS or not identifier:
            raise InputError(
                tr(
                    "{where}: a CoNLL-U row has a number, then {more} more columns between tabs. "
                    "This one starts with {value} and has {n} columns.",
                    where=at_line(path, number),
                    more=COLUMNS - 1,
                    value=repr(cells[0][:20]),
                    n=len(cells),
                )
            )
        first, mark, last = identifier.groups()
        if mark == ".":  # An empty node stands for no written word.
            continue
        if int(first) != len(pairs) + 1:
            raise InputError(
                tr(
                    "{where}: word {first} comes where word {n} should. Is a row missing, or the "
                    "blank line between two sentences?",
                    where=at_line(path, number),
                    first=first,
                    n=len(pairs) + 1,
                )
            )
        if mark:
            contractions.append(Contraction(len(pairs), int(last), normalize(cells[1])))
            continue
        # Tags outside the universal set are kept in the next column, XPOS.
        tag = cells[3] if cells[3] != "_" else cells[4]
        tag = tag if column is None else cells[column]
        if not cells[1] or not tag or (tag == "_" and column is None):
            raise InputError(
                tr(
                    "{where}: the word {name} needs a form and a tag (column 4).",
                    where=at_line(path, number),
                    name=repr(cells[1]),
                )
            )
        pairs.append((normalize(cells[1]), tag))
    end = 0
    for start, stop, token in contractions:
        if not end <= start < stop - 1 < len(pairs):
            raise InputError(
                tr(
                    "{where}: the range of {token} fits no words.",
                    where=at_line(path, lines[0][0]),
                    token=repr(token),
                )
            )
        end = stop
    return TaggedSentence(pairs, raw_text(lines), contractions)


def raw_text(lines: Lines) -> str | None:
    """What the block's `# text =` comment says."""
    return next((found[1].strip() for _, line in lines if (found := _TEXT.match(line))), None)


def format_conllu(sentences: Iterable[Pairs]) -> str:
    """Tagged sentences as CoNLL-U. Tags that are not UPOS go in the XPOS column."""
    kept = map(expand, filter(None, as_tagged(sentences)))
    return "".join("\n".join(_lines(s, n)) + "\n\n" for n, s in enumerate(kept, 1))


def write_conllu(sentences: Iterable[Pairs], path: FilePath) -> None:
    """Write tagged sentences to a CoNLL-U file."""
    write_file(path, format_conllu(sentences))


def _lines(sentence: TaggedSentence, number: int) -> Iterator[str]:
    tokens = [_one_line(token) for token, _ in sentence.as_written()]
    text, glued = _spell(tokens, sentence.text or "")
    yield f"# sent_id = {number}"
    yield f"# text = {text}"
    notes = ("SpaceAfter=No" if touches else "_" for touches in glued)
    ranges = {contraction.start: contraction for contraction in sentence.contractions}
    covered = 0
    for i, (word, tag) in enumerate(sentence):
        if i in ranges:
            _, covered, token = ranges[i]
            yield _row(f"{i + 1}-{covered}", token, "_", next(notes))
        yield _row(str(i + 1), word, tag, "_" if i < covered else next(notes))


def _spell(tokens: list[str], raw: str) -> tuple[str, list[bool]]:
    """The text that the forms spell, as the format requires, and which touch the next one."""
    raw = _one_line(normalize(raw))
    glued, position = [], 0
    for token in tokens:
        found = raw.find(token, position, position + len(token) + 8)
        position = found + len(token) if found >= 0 else position
        glued.append(found >= 0 and raw[position : position + 1] not in ("", " "))
    return "".join(t if g else t + " " for t, g in zip(tokens, glued, strict=True)).strip(), glued


def _row(identifier: str, form: str, tag: str, note: str) -> str:
    tags = [tag, "_"] if tag in UPOS else ["_", "_".join(tag.split())]
    return "\t".join([identifier, _one_line(form), "_", *tags, "_", "_", "_", "_", note])


def _one_line(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", " ", text).strip()
