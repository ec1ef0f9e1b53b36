"""Features for proper names. Most fire on capitals only, which keeps the model small.

As in `features.py`, saved models name these functions, so their answers must never change.
"""

from collections.abc import Sequence

from classicnlp.crf.features import shape_at, shape_of, word_at
from classicnlp.crf.word_lists import ORGANISATION_NOUNS, PLACE_NOUNS, TITLES

_LINKS = frozenset("de du des d' la le l' sur en - of the van von".split())  # noqa: SIM905
_LONGEST_NAME = 6
_NOUNS = {
    **dict.fromkeys(TITLES, "title"),
    **dict.fromkeys(PLACE_NOUNS, "place"),
    **dict.fromkeys(ORGANISATION_NOUNS, "organisation"),
}


def capitalised_word(words: Sequence[str], i: int) -> str | None:
    """The word as written, if it has a capital: `Pierre` is not `pierre`."""
    return words[i] if words[i][:1].isupper() else None


def letters(words: Sequence[str], i: int) -> tuple[str, ...]:
    """Every run of two to four letters inside a capitalised word."""
    if not words[i][:1].isupper():
        return ()
    text = words[i][:30].lower()
    return tuple([text[k : k + n] for n in (2, 3, 4) for k in range(len(text) - n + 1)])


def shape_in_context(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The word's shape together with each neighbour, and with both their shapes."""
    here = f"[{shape_of(words[i])}]"
    return (
        f"{word_at(words, i - 1)} {here}",
        f"{here} {word_at(words, i + 1)}",
        f"{shape_at(words, i - 1)} {here} {shape_at(words, i + 1)}",
    )


def in_quotes(words: Sequence[str], i: int) -> str | None:
    """The word's shape, between quotation marks: the place of titles."""
    before = words[:i]
    inside = before.count('"') % 2 or before.count("«") > before.count("»")
    return shape_of(words[i]) if inside else None


def window(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The four words on either side of a capitalised word, whatever their order."""
    if not words[i][:1].isupper():
        return ()
    before = [f"{w.lower()} … _" for w in words[max(0, i - 4) : i]]
    return (*before, *[f"_ … {w.lower()}" for w in words[i + 1 : i + 5]])


def topic(words: Sequence[str], i: int) -> tuple[str, ...]:
    """How the longer words within twenty of a capital begin: near `match`, `Lens` is a club."""
    if not words[i][:1].isupper():
        return ()
    return tuple([w[:5].lower() for w in words[max(0, i - 20) : i + 21] if len(w) > 3])


def whole_name(words: Sequence[str], i: int) -> tuple[str, ...]:
    """The run of capitals that the word is in (`Banque de France`): its ends and their context."""
    if not (words[i][:1].isupper() or words[i] in _LINKS):
        return ()
    a, b = _end_of_name(words, i, -1), _end_of_name(words, i, 1)
    if a is None or b is None:
        return ()
    before = word_at(words, a - 1)
    return (
        f"{before} […]",
        f"{word_at(words, a - 2)} {before} […]",
        f"[…] {word_at(words, b + 1)}",
        f"[{words[a]} …]",
        f"[… {words[b]}]",
        f"[… -{words[b][-3:]}]",
        " ".join([w if w in _LINKS else shape_of(w) for w in words[a : b + 1]]),
    )


def telling_nouns(words: Sequence[str], i: int) -> tuple[str, ...]:
    """A French title (`Mme`), or noun of place or organisation, on a capital or just before it."""
    if not words[i][:1].isupper():
        return ()
    kinds = [_NOUNS.get(word_at(words, i - gap)) for gap in range(3)]
    forms = "[{}]", "{} _", "{} · _"
    return tuple(form.format(kind) for form, kind in zip(forms, kinds, strict=True) if kind)


def _end_of_name(words: Sequence[str], i: int, step: int) -> int | None:
    """The farthest capitalised word that links lead to. A short first word is `Le`, not a name."""
    end = i if words[i][:1].isupper() else None
    for j in range(i + step, i + step * (_LONGEST_NAME + 1), step):
        if not 0 <= j < len(words):
            break
        if words[j][:1].isupper() and (j > 0 or len(words[j]) > 3):
            end = j
        elif words[j] not in _LINKS:
            break
    return end
