"""Answers in words, as students write them: any case, abbreviated, or beside the tagged word."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

_NUMBER_SIGN = re.compile(r"(?:\bn[°ºo]s?\.?|#)\s*(?=\d)|(?<=\d)\s+(?:et|and)\s+(?=\d)", re.I)
_TAG_OF_PAIR = re.compile(r"\S\s*/\s*([^\s,;/]+)")
_NOUN = re.compile("(?:l[ae]? |the )?(?:systeme?|classe?|candidate?|liste?|document|ex[ae]mples?) ")


class Ambiguous(ValueError):
    """An abbreviation that stands for several words."""


def folded(text: str) -> list[str]:
    """The words of `text`, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


@lru_cache(10_000)
def simplified(text: str, unordered: bool = False) -> str:
    """The form in which two answers are compared."""
    words = folded(_NUMBER_SIGN.sub(" ", text[:1000]))
    return " ".join(sorted(words) if unordered else words)


def option_meant(text: str, options: Collection[str]) -> str:
    """Of simplified options, the one in `système a`, or that `norm` starts; else `text`."""
    text = text[found.end() :] if (found := _NOUN.match(text)) else text
    # One letter short is another word rather than an abbreviation: `un` is not `une`.
    longer = [o for o in options if o.startswith(text) and len(o) > len(text) + 1 and o.isalpha()]
    if text in options or not text or not longer:
        return text
    if len(longer) > 1:
        raise Ambiguous(text)
    return longer[0]


def tags_meant(text: str, length: int, tags: Collection[str]) -> str:
    """The `length` tags in `DET N V` or `la/DÉT petite/NOM dort/VERBE`, simplified."""
    for words in _readings(text[:1000], tags):
        meanings = [_tags_for(word, tags) for word in words]
        if len(words) == length and all(meanings):
            if any(len(meaning) > 1 for meaning in meanings):
                raise Ambiguous(text)
            return " ".join(meaning[0] for meaning in meanings)
    return simplified(text)


def _readings(text: str, tags: Collection[str]) -> Iterator[list[str]]:
    """Where the tags may be: alone, or after or before the words."""
    words = folded(text)
    yield words
    if not all(_tags_for(word, tags) for word in words):  # `NOM/ADJ` would be a hedge.
        yield folded(" ".join(_TAG_OF_PAIR.findall(text)))
        if len(words) % 2 == 0:
            yield from (words[1::2], words[::2])


def _tags_for(word: str, tags: Collection[str]) -> list[str]:
    """The tags that a word may stand for: itself, or as `V`, `verbe` and `Vb` do for VERB."""
    if word in tags:
        return [word]
    return [
        tag
        for tag in tags
        if re.match(".*".join(word[:20]), tag) or (len(tag) > 2 and word.startswith(tag))
    ]
