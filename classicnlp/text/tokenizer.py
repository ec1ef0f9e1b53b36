"""The tokenizer: text is split at spaces into chunks, and `rules` cuts each chunk.

A token differs from the text only by NFC, by its straightened apostrophes, and by `mending`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr
from classicnlp.text import lexicon
from classicnlp.text.mending import Mended, mend
from classicnlp.text.rules import DIGIT_SPACES, token_spans

Text: TypeAlias = str | Sequence[str]

_INVISIBLE = "\u200b\ufeff"  # Zero-width spaces, which str.split does not know.
_SOLID = rf"[^\s{_INVISIBLE}]"
_GROUPED = rf"(?<![\w.,/:])[0-9]{{1,3}}(?:[{DIGIT_SPACES}][0-9]{{3}})+(?![0-9])"
_CHUNK = {"fr": re.compile(f"(?:{_GROUPED}|{_SOLID})+"), "en": re.compile(f"{_SOLID}+")}
_OUTLINE = bytes.maketrans(b"123456789\xa0?", b"000000000  ")  # "?" is what Latin-1 lacks.
_APOSTROPHE = re.compile(r"[’ʼ]|(?<=[^\W\d_])[‘´`′](?=[^\W\d_])")
_PLAIN_WORD = re.compile("(?!(?i:cannot))[A-Za-zÀ-ÅÇ-ÖØ-åç-öø-ÿ]+")
_CLUSTER = re.compile("(?s).[\u0300-\u036f]*")


class Token(NamedTuple):
    """A token, and its place in the original: `original[start:end]`."""

    text: str
    start: int
    end: int


def tokenize(text: str, language: str = "fr") -> list[str]:
    """Cut French ("fr") or English ("en") text into words and punctuation.

    >>> tokenize("L’élève va-t-il au port ?")
    ["L'", 'élève', 'va', '-t-il', 'au', 'port', '?']
    """
    check_text(text, language)
    return [
        token[0] for tokens in _in_context(chunks(text, language), language) for token in tokens
    ]


def tokenize_with_offsets(text: str, language: str = "fr") -> list[Token]:
    """The same tokens as `tokenize`, each with its offsets in `text`.

    >>> tokenize_with_offsets("l’été")
    [Token(text="l'", start=0, end=2), Token(text='été', start=2, end=5)]
    """
    check_text(text, language)
    mended = Mended(text, language)
    return restored(clean_tokens(mended.text, language), mended)


def restored(tokens: list[Token], mended: Mended) -> list[Token]:
    """Tokens of a mended text, with their offsets in the original."""
    if not mended.is_changed:
        return tokens
    return [Token(token, *mended.span(start, end)) for token, start, end in tokens]


def clean_tokens(text: str, language: str) -> list[Token]:
    """The tokens of a text that is mended already."""
    found = list(_CHUNK[language].finditer(text))
    cuts = _in_context([match[0] for match in found], language)
    return [
        Token(token, match.start() + start, match.start() + end)
        for match, tokens in zip(found, cuts, strict=True)
        for token, start, end in tokens
    ]


def as_tokens(text: Text, language: str = "fr") -> list[str]:
    """A string is tokenized; a list of tokens is taken as it is."""
    if isinstance(text, str):
        return tokenize(text, language)
    try:
        tokens = list(text)
        "".join(tokens)  # The quickest check that they are all strings.
    except TypeError:
        raise InputError(
            tr("A text is a string or a list of strings, not {text}.", text=repr(text)[:60])
        ) from None
    return tokens


def normalize(text: str) -> str:
    """Mended, in NFC and with straight apostrophes: the spelling that tokens have."""
    text = text if text.isascii() and text.isprintable() else mend(text)
    return text if text.isascii() else _APOSTROPHE.sub("'", unicodedata.normalize("NFC", text))


def chunks(text: str, language: str) -> list[str]:
    """The runs of characters between spaces. The French `10 000` is one."""
    text = mend(text, language)
    # Most texts have no such number, and looking at their outline is far quicker than a regex.
    outline = text.encode("latin-1", "replace").translate(_OUTLINE)
    if b"0 000" in outline or _INVISIBLE[0] in text or _INVISIBLE[1] in text:
        return _CHUNK[language].findall(text)
    return text.split()


def is_plain_word(chunk: str) -> bool:
    """Whether a chunk is one token as it stands. Most are, and need no rule."""
    return _PLAIN_WORD.fullmatch(chunk) is not None


@lru_cache(maxsize=1 << 17)
def cut(chunk: str, language: str) -> tuple[Token, ...]:
    """The tokens of one chunk, with offsets into it."""
    if is_plain_word(chunk):
        return (Token(chunk, 0, len(chunk)),)
    # Composing shortens the text, so each letter remembers where it came from.
    letters, origin = [], []
    for cluster in _CLUSTER.finditer(chunk):
        letters.append(unicodedata.normalize("NFC", cluster[0]))
        origin += [cluster.start()] * len(letters[-1])
    origin.append(len(chunk))
    clean = _APOSTROPHE.sub("'", "".join(letters))
    return tuple(
        Token(unicodedata.normalize("NFC", clean[start:end]), origin[start], origin[end])
        for start, end in token_spans(clean, language)
    )


def _in_context(chunks: list[str], language: str) -> Iterator[tuple[Token, ...]]:
    """Each chunk's tokens, with the one choice that needs the next chunk: whose period is it?"""
    for chunk, following in pairwise([*chunks, ""]):
        tokens = cut(chunk, language)
        if chunk[-1] == "." and following and len(tokens) > 1 and tokens[-1].text == ".":
            *before, word, period = tokens
            if _keeps_period(word.text, cut(following, language)[0].text, language):
                tokens = (*before, Token(word.text + ".", word.start, period.end))
        yield tokens


def _keeps_period(word: str, following: str, language: str) -> bool:
    if len(word) == 1 and word.isupper():  # "J. Dupont", but "la vitamine D. Elle…"
        opens_sentence = (
            following[0].isupper() and following.lower() in lexicon.STOP_WORDS[language]
        )
        return following[0].isalpha() and (len(following) == 1 or not opens_sentence)
    if word.lower() not in lexicon.MAYBE_ABBREVIATIONS[language]:
        return False
    return following[0].isdigit() or following[0].islower() or following in "(:"


def check_text(text: object, language: str) -> None:
    """Refuse what is not a string, and an unknown language."""
    if language not in lexicon.LANGUAGES:
        check_choice("language", language, lexicon.LANGUAGES)
    if not isinstance(text, str):
        raise InputError(tr("Expected a string of text, not {text}.", text=repr(text)[:60]))
