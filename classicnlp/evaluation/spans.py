"""Entities as spans of words, and as one tag a word.

    words   Jean    Paul    voit   Marie
    BIO     B-PER   I-PER   O      B-PER      B begins an entity, I is inside, O is outside
    IO      I-PER   I-PER   O      I-PER      two neighbours of one type become one entity

Tags are read as by the CoNLL shared tasks and seqeval: an I that continues nothing begins an
entity. Bare types (`PER`) are IO, and BIOES (or BILOU) tags are read too.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from numbers import Integral
from typing import NamedTuple

from classicnlp.errors import InputError, check_choice, check_integer, check_many
from classicnlp.report import tr

OUTSIDE = "O"
SCHEMES = ("BIO", "IO")
_PREFIXED = re.compile(r"([BIESLU])-(.+)|([BI])")
_MISTYPED = re.compile(r"(?i)[BI][-_–—.].*|[o0]")
_SYNONYMS = {"L": "E", "U": "S"}


class Span(NamedTuple):
    """An entity of type `label`, made of `words[start:stop]`."""

    start: int
    stop: int
    label: str


def tags_to_spans(tags: Iterable[str]) -> list[Span]:
    """The entities that one sentence's tags describe.

    >>> tags_to_spans(["B-PER", "I-PER", "O", "B-LOC"])
    [Span(start=0, stop=2, label='PER'), Span(start=3, stop=4, label='LOC')]
    """
    spans: list[Span] = []
    unfinished = None  # The type of the entity that the next word may continue.
    for i, tag in enumerate(_listed(tags)):
        if not isinstance(tag, str):
            raise InputError(
                tr("A tag is a string such as 'B-PER' or 'O', not {tag}.", tag=f"{tag!r:.60}")
            )
        prefix, label = split_tag(tag)
        if prefix in "IE" and label == unfinished:
            spans[-1] = spans[-1]._replace(stop=i + 1)
        elif prefix != OUTSIDE:
            spans.append(Span(i, i + 1, label))
        unfinished = label if prefix in "BI" else None
    return spans


def spans_to_tags(
    spans: Iterable[tuple[int, int, str]], length: int, scheme: str = "BIO"
) -> list[str]:
    """The tags of a sentence of `length` words, in the scheme "BIO" or "IO".

    >>> spans_to_tags([(0, 2, "PER")], 3)
    ['B-PER', 'I-PER', 'O']
    """
    first = check_choice("scheme", scheme, SCHEMES)[0]
    tags = [OUTSIDE] * check_integer("length", length)
    for span in check_many("spans", spans):
        match span:
            case (Integral(), Integral(), str()) if 0 <= span[0] < span[1] <= length:
                start, stop, label = span
            case _:
                raise InputError(
                    tr(
                        "{span} is not a span (start, stop, label) within {length} words. "
                        "Words count from 0, and `stop` is one past the last.",
                        span=f"{span!r:.60}",
                        length=length,
                    )
                )
        if set(tags[start:stop]) != {OUTSIDE}:
            raise InputError(
                tr("The span {span} overlaps another; a word takes one tag.", span=tuple(span))
            )
        suffix = label and f"-{label}"
        tags[start:stop] = [first + suffix] + ["I" + suffix] * (stop - start - 1)
    return tags


def convert_tags(tags: Iterable[str], scheme: str = "BIO") -> list[str]:
    """One sentence's entity tags, rewritten in "BIO" or "IO".

    >>> convert_tags(["PER", "PER", "O"])
    ['B-PER', 'I-PER', 'O']
    """
    given = _listed(tags)
    return spans_to_tags(tags_to_spans(given), len(given), scheme)


@lru_cache(maxsize=1024)
def split_tag(tag: str) -> tuple[str, str]:
    """A tag's prefix (B, I, E, S or O) and its type."""
    if tag == OUTSIDE:
        return OUTSIDE, ""
    if found := _PREFIXED.fullmatch(tag):
        prefix = found[1] or found[3]
        return _SYNONYMS.get(prefix, prefix), found[2] or ""
    if not tag or _MISTYPED.fullmatch(tag):
        raise InputError(_not_a_tag(tag))
    return "I", tag


def may_follow(before: str, tag: str) -> bool:
    """BIO's one rule: I-X comes only after B-X or I-X. A sentence starts as if after O."""
    prefix, label = split_tag(tag)
    return prefix != "I" or (before != OUTSIDE and split_tag(before)[1] == label)


def scheme_of(sentences: Iterable[Iterable[str]]) -> str | None:
    """Whether sentences' tags are "BIO" or "IO"; None if they are not entity tags."""
    rows = [list(tags) for tags in sentences]
    counts = Counter(chain.from_iterable(rows))
    prefixed = [tag for tag in counts if _PREFIXED.fullmatch(tag)]
    bare = [tag for tag in counts if tag != OUTSIDE and not _PREFIXED.fullmatch(tag)]
    # Bare types are told from parts of speech by their many O.
    often_outside = 4 * counts[OUTSIDE] >= counts.total()
    if bare and not (often_outside or any(tag[:2] in ("B-", "I-") for tag in counts)):
        return None
    for tag in bare:
        if prefixed or _MISTYPED.fullmatch(tag):
            number = next(n for n, row in enumerate(rows, 1) if tag in row)
            fault = _not_a_tag(tag, None if _MISTYPED.fullmatch(tag) else prefixed[0])
            raise InputError(tr("Sentence {number}: {fault}", number=str(number), fault=fault))
    return "IO" if all(split_tag(tag)[0] == "I" for tag in prefixed) else "BIO"


def _listed(tags: Iterable[str]) -> list[str]:
    return tags if isinstance(tags, list) else check_many(tr("A sentence's tags"), tags)


def _not_a_tag(tag: str, beside: str | None = None) -> str:
    fault = tr("{tag} is not an entity tag.", tag=repr(tag))
    if beside:
        fault = tr("{tag} and {other} mix two notations.", tag=repr(tag), other=repr(beside))
    advice = tr("Write B-TYPE, I-TYPE or the letter O, with a capital and a plain hyphen.")
    return f"{fault} {advice}"
