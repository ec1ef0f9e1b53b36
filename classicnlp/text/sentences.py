"""Sentence splitting for prose as it is found: hard-wrapped lines, dialogue, abbreviations.

A single line break is a space. A blank line always ends a sentence. Otherwise a sentence ends at
final punctuation, with the quotes and brackets that close after it, if a new one seems to start.
"""

import re
from itertools import pairwise

from classicnlp.text import lexicon
from classicnlp.text.mending import Mended, mend
from classicnlp.text.tokenizer import Token, check_text, clean_tokens, restored

_FINAL = re.compile(r"[.!?…]+")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x85\u2028]")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_SPACES = re.compile(r"\s{2,}|[\t\n\r\x85\u2028\u2029]")
_CLOSING = frozenset("»”›)]")
_TWO_WAY = frozenset("\"'_*")  # They close when they touch what comes before.
_DASHES = frozenset(["-", "--", "—", "–", "―", "•"])
_OPENING = frozenset("«“‹‘([¿¡") | _TWO_WAY | _DASHES
_LOOK_AHEAD = 6


def split_sentences(text: str, language: str = "fr") -> list[str]:
    """The sentences of `text`, each on one line.

    >>> split_sentences("M. Dupont entre. « Déjà ! » dit-elle. Il rit.")
    ['M. Dupont entre.', '« Déjà ! » dit-elle.', 'Il rit.']
    """
    check_text(text, language)
    text = mend(text, language)
    return [_SPACES.sub(" ", text[start:end]) for start, end in _spans(text, language)]


def sentence_spans(text: str, language: str = "fr") -> list[tuple[int, int]]:
    """Where each sentence starts and ends in `text`."""
    check_text(text, language)
    mended = Mended(text, language)
    return [mended.span(*span) for span in _spans(mended.text, language)]


def sentence_tokens(text: str, language: str = "fr") -> list[list[Token]]:
    """The tokens of each sentence, with offsets into `text`."""
    check_text(text, language)
    mended = Mended(text, language)
    return [restored(tokens, mended) for tokens in _sentences(mended.text, language)]


def _spans(text: str, language: str) -> list[tuple[int, int]]:
    # A blank line always ends a sentence, so only one paragraph's tokens are held at a time.
    edges = [0, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)]
    return [
        (a + tokens[0].start, a + tokens[-1].end)
        for a, b in pairwise(edges)
        for tokens in _sentences(text[a:b], language)
    ]


def _sentences(text: str, language: str) -> list[list[Token]]:
    tokens = clean_tokens(text, language)
    sentences: list[list[Token]] = []
    start = 0
    last = ""  # The latest token that is not a closing quote or bracket.
    for i, token in enumerate(tokens):
        gap = text[tokens[i - 1].end : token.start] if i else ""
        closes = token.text in _CLOSING or (token.text in _TWO_WAY and not gap)
        breaks = len(_LINE_BREAK.findall(gap)) + 2 * gap.count("\u2029") if gap != " " else 0
        if breaks > 1:
            ends = True
        elif closes or not last or last[-1].isalnum():
            ends = False
        elif breaks and token.text in _DASHES and last in ":;":  # A reply or a list item.
            ends = True
        else:
            opening = [t.text for t in tokens[start : min(i, start + _LOOK_AHEAD)]]
            following = [t.text for t in tokens[i : i + _LOOK_AHEAD]]
            ends = _ends(opening, last, following, bool(gap), language)
        if ends:
            sentences.append(tokens[start:i])
            start = i
        if ends or not closes:
            last = token.text
    return [*sentences, tokens[start:]] if tokens else []


def _ends(opening: list[str], last: str, following: list[str], spaced: bool, language: str) -> bool:
    """Does a sentence that opens so end at `last`, given the tokens that follow?"""
    word = _first_word(following)
    if not word or not (spaced or following[0] in _DASHES or word.istitle()):
        return False
    if not _FINAL.fullmatch(last):
        # An abbreviation's period may serve twice: "en 52 av. J.-C. Il…", "etc. Paul…"
        if last[-1] != "." or last[:-1] in lexicon.TITLES[language] or len(last) == 2:
            return False
        return word[0].isupper() and (
            last == "etc." or word.lower() in lexicon.STOP_WORDS[language]
        )
    if len(opening) == 2 and opening[0][0].isdigit() and last == ".":  # "1. Introduction"
        return False
    if word[0].islower():  # "« Déjà ! » dit-elle" goes on, unless the writer uses no capitals.
        return spaced and _first_word(opening).islower() and following[0] == word and len(last) == 1
    return word[0].isalnum()


def _first_word(tokens: list[str]) -> str:
    return next((token for token in tokens if token not in _OPENING), "")
