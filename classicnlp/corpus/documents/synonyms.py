"""A thesaurus file: a group of synonyms on each line, or `word: synonym, synonym`."""

import re
from pathlib import Path

from classicnlp.corpus.files.notices import at_line, note, reading
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.tables import TABLE_SUFFIXES, column_key, read_table
from classicnlp.errors import InputError, check_limit
from classicnlp.report import tr
from classicnlp.storage import FilePath

MAX_GROUP = 200
_HEADERS = ("mot", "terme", "word", "term", "synonyme", "synonymes", "synonym", "synonyms")
_QUOTES = '"«»“” \u00a0'
_BETWEEN = re.compile(r"[,;\t]")
_ARROW = re.compile(r"=>|->|[:=→]")


@reading()
def read_synonyms(path: FilePath, encoding: str | None = None) -> dict[str, list[str]]:
    """Each word's synonyms. A group works both ways; after a colon they are one-way."""
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        table = read_table(path, header=False, whole=True, encoding=encoding)
        lines = [(row.number, "\t".join(row.cells)) for row in table.rows]
    else:
        lines = list(enumerate(read_lines(path, encoding), 1))
    synonyms: dict[str, dict[str, None]] = {}
    for number, line in lines:
        sides = [
            [
                word
                for part in _BETWEEN.split(side)
                if (word := " ".join(part.strip(_QUOTES).split()))
            ]
            for side in _ARROW.split(line.partition("#")[0], maxsplit=1)
        ]
        heads, others = sides[0], sides[-1]
        names = {column_key(word).rstrip("0123456789") for word in heads + others}
        if not names or (not synonyms and names <= set(_HEADERS)):
            continue
        if not heads or not others or (len(sides) == 1 and len(heads) == 1):
            if not synonyms and len(sides) == 1 and len(lines) > 1:
                note(tr("{where} is read as a title.", where=at_line(path, number)))
                continue
            raise InputError(
                tr(
                    "{path}, line {line}: expected words with commas between them, such as "
                    "'voiture, auto', or 'voiture: auto, bagnole'.",
                    path=path,
                    line=str(number),
                )
            )
        size = max(len(heads), len(others))
        if size > MAX_GROUP:
            what = tr("Words on line {line} of {path}", line=str(number), path=path)
            check_limit(what, size, MAX_GROUP, tr("Split the group."))
        for head in heads:
            synonyms.setdefault(head, {}).update((word, None) for word in others if word != head)
    if not synonyms:
        raise InputError(
            tr("{path} holds no synonyms. Write a group a line: 'voiture, auto'.", path=path)
        )
    return {head: list(words) for head, words in synonyms.items()}
