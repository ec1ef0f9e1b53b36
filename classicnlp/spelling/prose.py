"""Correcting a text in place: its names, numbers, addresses and layout stay as they are."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from typing import TypeAlias

from classicnlp.spelling.results import Change, CorrectedText, Correction
from classicnlp.text import Token, sentence_spans, tokenize_with_offsets

Correct: TypeAlias = Callable[[str, list[str], list[str]], Correction]

_WORD = re.compile(r"-?[^\W\d_]+(?:['-][^\W\d_]+)*")
_PART = re.compile(r"[^\W\d_]{2,}+(?!')")  # An elided word, such as qu', is not checked.


def correct_in_place(
    text: str, language: str, known: Container[str], correct: Correct, first_words: bool
) -> CorrectedText:
    """`correct` takes a word, and the tokens of its sentence before it and after it.

    A capital that only opens a sentence does not tell a slip from a name, and most names are near
    a word (`Reims`, `reins`). Such a word's correction is only suggested, unless `first_words`.
    """
    text = unicodedata.normalize("NFC", text)
    sentences = [
        (first, tokenize_with_offsets(text[first:last], language))
        for first, last in sentence_spans(text, language)
    ]
    inside = {token.text for _, tokens in sentences for token in tokens[_opening(tokens) + 1 :]}
    changes: list[Change] = []
    suggestions: list[Change] = []
    unknown: dict[str, None] = {}
    names: dict[str, None] = {}
    line, counted = 1, 0
    for first, tokens in sentences:
        words = [token.text for token in tokens]
        for n, token in enumerate(tokens):
            if token.end - token.start != len(token.text):  # It was broken across two lines.
                continue
            for offset, typed in _parts(token.text, known, correct):
                is_small = typed.islower()
                if not is_small and typed not in known:
                    names[typed] = None
                if not is_small and (typed in inside or typed != typed.capitalize()):
                    continue
                found = correct(typed, words[max(0, n - 7) : n], words[n + 1 : n + 8])
                if is_small and not found.candidates:
                    unknown[typed] = None
                elif found.word != typed:
                    start = first + token.start + offset
                    line, counted = line + text.count("\n", counted, start), start
                    change = Change(line, start, typed, found.word, found)
                    if is_small or first_words:
                        changes.append(change)
                        names.pop(typed, None)
                        words[n] = found.word if typed == token.text else words[n]
                    else:
                        suggestions.append(change)
    return CorrectedText(
        _applied(text, changes), tuple(changes), tuple(unknown), tuple(names), tuple(suggestions)
    )


def _opening(tokens: list[Token]) -> int:
    """The place of a sentence's first word, after any dash, quote or number."""
    return next((n for n, token in enumerate(tokens) if any(map(str.isalpha, token.text))), 0)


def _parts(token: str, known: Container[str], correct: Correct) -> Iterator[tuple[int, str]]:
    """What to check of a token: all of it, or the words between its hyphens."""
    if not _WORD.fullmatch(token) or (len(token) == 1 and token not in known):  # Such as a unit.
        return
    if token.isalpha() or token in known or not token.islower():
        yield 0, token
        return
    parts = [(part.start(), part[0]) for part in _PART.finditer(token)]
    is_faulty = "-" in token[1:] and any(word not in known for _, word in parts)
    is_compound = is_faulty and any("-" in c.word for c in correct(token, [], []).candidates[:1])
    yield from [(0, token)] if is_compound else parts


def _applied(text: str, changes: list[Change]) -> str:
    pieces, done = [], 0
    for change in changes:
        pieces += [text[done : change.start], change.word]
        done = change.start + len(change.typed)
    return "".join([*pieces, text[done:]])
