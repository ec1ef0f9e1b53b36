"""In verse a capital only marks the start of a line, but a tagger would take it for a name's."""

import re
from dataclasses import replace
from itertools import pairwise

from classicnlp.corpus import Lexicon
from classicnlp.pipeline.document import Document
from classicnlp.text import Token

RARE = 1.0  # Per million words. `Rome` and `Horace` may be in a lexicon as rare common nouns.

_LINE_START = re.compile(r"^[^\w\n]*(\w)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def verse_starts(text: str) -> set[int]:
    """Where lines begin, in the paragraphs of two lines or more that begin each with a capital."""
    edges = [0, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)]
    starts: set[int] = set()
    for a, b in pairwise(edges):
        lines = [found.start(1) for found in _LINE_START.finditer(text, a, b)]
        if sum(text[i].isupper() for i in lines) > max(1, 0.9 * len(lines)):
            starts.update(lines)
    return starts


def as_prose(document: Document, lexicon: Lexicon) -> Document:
    """The same, with a small letter on each common word that opens a line in mid-sentence."""
    starts = verse_starts(document.text)

    def read(token: Token) -> Token:
        word = token.text
        if token.start not in starts or (word.isupper() and len(word) > 2):
            return token
        entries = lexicon.lookup(word) or lexicon.lookup(word.replace("'", "e"))  # Qu' is que.
        if not entries or entries[0].frequency < RARE or not entries[0].form.islower():
            return token
        return token._replace(text=word.lower())

    return replace(document, tokens=[row[:1] + list(map(read, row[1:])) for row in document.tokens])
