"""CoNLL-U, the format of Universal Dependencies. Morphological features are not kept."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from classicnlp.corpus.files.notices import at_line
from classicnlp.corpus.tagged.contractions import expand
from classicnlp.corpus.tagged.sentences import (
    LAYERS,
    MISSING,
    Contraction,
    Pairs,
    TaggedSentence,
    as_tagged,
)
from classicnlp.errors import InputError, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file
from classicnlp.text import normalize

Lines: TypeAlias = list[tuple[int, str]]  # With their numbers.

NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
COLUMNS = len(NAMES)
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UPOS = frozenset(_UPOS.split())
ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NER = re.compile(r"(?:^|\|)NER=([^|]+)")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")


def parse_sentence(lines: Lines, path: FilePath, column: int | None = None) -> TaggedSentence:
    """One block of numbered lines. A range line (`1-2 au`) is a contraction, not a word.

    The tag is in `column`, from 0, or else is the UPOS.
    """
    pairs: list[tuple[str, str]] = []
    rows: list[list[str]] = []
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
        rows.append(cells)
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
    lemmas, heads, relations = (filled([cells[j] for cells in rows]) for j in (2, 6, 7))
    return TaggedSentence(
        pairs,
        raw_text(lines),
        contractions,
        lemmas=lemmas and map(normalize, lemmas),
        heads=read_heads(heads, path, lines[0][0]) if heads else None,
        relations=relations,
        entities=as_entities([x[1] if (x := _NER.search(cells[9])) else "" for cells in rows]),
    )


def filled(cells: list[str]) -> list[str] | None:
    """A sentence's cells of one column, or None if they say nothing."""
    return [cell or MISSING for cell in cells] if set(cells) - {"", MISSING} else None


def as_entities(cells: list[str]) -> list[str] | None:
    """Where some words have an entity tag, the others are outside."""
    found = filled(cells)
    return found and ["O" if cell == MISSING else cell for cell in found]


def read_heads(cells: list[str], path: FilePath, line: int) -> list[int] | None:
    """Heads as numbers. A wrong one costs the sentence its tree, and not its tags."""
    valid = {str(head): head for head in range(len(cells) + 1)}
    if wrong := [cell for cell in cells if cell not in valid]:
        warn(
            tr(
                "{where}: the sentence is read without its heads, because {value} is not a "
                "number from 0 to {n}.",
                where=at_line(path, line),
                value=repr(wrong[0][:20]),
                n=len(cells),
            )
        )
        return None
    return [valid[cell] for cell in cells]


def raw_text(lines: Lines) -> str | None:
    """What the block's `# text =` comment says."""
    return next((found[1].strip() for _, line in lines if (found := _TEXT.match(line))), None)


def format_conllu(
    sentences: Iterable[Pairs], *, document: str | None = None, start: int = 1
) -> str:
    """Tagged sentences as CoNLL-U, with any lemmas, arcs and entities (`NER=` in the last column).

    Tags that are not UPOS go in XPOS. Sentences are numbered from `start`. `document` begins each
    sentence's id, and is named in a `# newdoc` line before sentence 1.
    """
    kept = list(map(expand, filter(None, as_tagged(sentences))))
    name = _as_id(_one_line(document or ""))
    prefix = f"{name}-" if name else ""
    blocks = ("\n".join(_lines(s, f"{prefix}{n}")) + "\n\n" for n, s in enumerate(kept, start))
    return (f"# newdoc id = {name}\n" if name and kept and start == 1 else "") + "".join(blocks)


def _as_id(name: str) -> str:
    """An id may hold no space or slash. They are written as in a URL, so that ids stay distinct."""
    return re.sub(r"[ /%]", lambda found: f"%{ord(found[0]):02X}", name)


def write_conllu(sentences: Iterable[Pairs], path: FilePath) -> None:
    """Write tagged sentences to a CoNLL-U file."""
    write_file(path, format_conllu(sentences))


def _lines(sentence: TaggedSentence, name: str) -> Iterator[str]:
    tokens = [_one_line(token) for token, _ in sentence.as_written()]
    text, glued = _spell(tokens, sentence.text or "")
    yield f"# sent_id = {name}"
    yield f"# text = {text}"
    spacing = ("SpaceAfter=No" * touches for touches in glued)
    ranges = {contraction.start: contraction for contraction in sentence.contractions}
    blank = [MISSING] * len(sentence)
    lemmas, heads, relations, entities = (getattr(sentence, layer) or blank for layer in LAYERS)
    covered = 0
    for i, (word, tag) in enumerate(sentence):
        if i in ranges:
            _, covered, token = ranges[i]
            yield "\t".join(
                [f"{i + 1}-{covered}", _one_line(token), *[MISSING] * 7, next(spacing) or MISSING]
            )
        tags = [tag, MISSING] if tag in UPOS else [MISSING, "_".join(tag.split())]
        arc = [str(heads[i]), "_".join(relations[i].split())]
        cells = [str(i + 1), _one_line(word), _one_line(lemmas[i]), *tags, MISSING, *arc, MISSING]
        notes = [
            f"NER={entities[i]}" * (entities is not blank),
            "" if i < covered else next(spacing),
        ]
        yield "\t".join([*cells, "|".join(filter(None, notes)) or MISSING])


def _spell(tokens: list[str], raw: str) -> tuple[str, list[bool]]:
    """The text that the forms spell, as the format requires, and which touch the next one."""
    raw = _one_line(normalize(raw))
    glued, position = [], 0
    for token in tokens:
        found = raw.find(token, position, position + len(token) + 8)
        position = found + len(token) if found >= 0 else position
        glued.append(found >= 0 and raw[position : position + 1] not in ("", " "))
    return "".join(t if g else t + " " for t, g in zip(tokens, glued, strict=True)).strip(), glued


def _one_line(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", " ", text).strip()
