"""From a sentence as it is typed to the words that the models see, and back.

The models see lower case. They do not see a final full stop either: the end of the sentence says
the same, and a sentence typed without one would otherwise look unfinished to the language model.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from classicnlp.text import detokenize

_ENDS_SENTENCE = re.compile(r"[.!?…]+")
_ELIDING = frozenset(["le", "la", "de", "je", "me", "te", "se", "ne", "que"])
_VOWEL_SOUND = re.compile(r"(?!onz|oui$)[aàâeéèêiîoôœu]|y$|yeux$")


def without_full_stop(tokens: list[str]) -> list[str]:
    return tokens[:-1] if len(tokens) > 1 and tokens[-1] == "." else tokens


def usual_spellings(sentences: Iterable[Sequence[str]]) -> dict[str, str]:
    """For words that usually have capitals inside a sentence, their commonest spelling."""
    counts: Counter[str] = Counter()
    for tokens in sentences:
        counts.update(t for t, opens in zip(tokens, _openings(tokens), strict=True) if not opens)
    commonest_last = sorted(counts, key=lambda token: (counts[token], token))
    spellings = {token.lower(): token for token in commonest_last}
    return {word: token for word, token in spellings.items() if word != token}


def names_in(sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]) -> dict[str, str]:
    """Words with the same capital on both sides of a pair, which the target never has without."""
    shared = {token for f, e in zip(sources, targets, strict=True) for token in e if token in f}
    plain = {token for e in targets for token in e}
    return {token.lower(): token for token in sorted(shared) if token.lower() not in plain}


def write_sentence(
    words: Sequence[str], source: Sequence[str], spellings: Mapping[str, str], language: str
) -> str:
    """Restore capitals, elision and spacing, and the final mark if `source` has one."""
    tokens = [spellings.get(word, word) for word in words]
    if language == "fr":
        tokens = [_elided(token, after) for token, after in pairwise([*tokens, ""])]
    closed = any(map(_ENDS_SENTENCE.fullmatch, tokens[-1:]))
    if tokens and source and _ENDS_SENTENCE.fullmatch(source[-1]) and not closed:
        mark = "?" if "?" in source[-1] else "."
        tokens += [] if tokens[-1].endswith(mark) else [mark]
    cased = [
        token[:1].upper() + token[1:] if opens and token.islower() and "/" not in token else token
        for token, opens in zip(tokens, _openings(tokens), strict=True)
    ]
    return detokenize(cased, language)


def _elided(word: str, after: str) -> str:
    """The form of `le` or `l'` that the next word calls for. Before h only the model can tell."""
    if after[:1].lower() == "h" or not after[:1].isalpha():
        return word
    if not _VOWEL_SOUND.match(after.lower()):
        return word[:-1] + "e" if word.endswith("'") and word[:-1] + "e" in _ELIDING else word
    return word[:-1] + "'" if word in _ELIDING else word


def _openings(tokens: Sequence[str]) -> list[bool]:
    """Whether each token could be the first word of a sentence."""
    found, opens = [], True
    for token in tokens:
        found.append(opens)
        opens = not token[0].isalnum() and (opens or token[-1] in ".!?")
    return found
