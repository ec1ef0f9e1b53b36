"""How one chunk (a run of characters between spaces) is cut into tokens.

French follows the Sequoia treebank and English the English Web Treebank, except that hyphenated
compounds stay whole. Nothing here looks outside the chunk, so each distinct one is cut only once.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from classicnlp.text import lexicon

# Combining marks belong to words, though \w leaves them out.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_ALNUM = rf"(?:[^\W_]|[{_MARKS}])"
_LETTER = r"[^\W\d_]"
_CAPITAL = "[A-ZÀ-ÖØ-Þ]"
_END = rf"(?!{_ALNUM})"
DIGIT_SPACES = " \u00a0\u202f\u2009"

_URL_PART = r"""(?:[^\s<>«»"“”()]|\([^\s()]{0,80}\))"""
_URL = rf"(?i:https?://|ftp://|www\.){_URL_PART}+(?<![.,;:!?'\]…])"
_EMAIL = rf"{_ALNUM}[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+"
_EXTENSIONS = (
    "com|org|net|edu|gov|gouv|fr|be|ch|ca|qc|eu|io|txt|pdf|docx?|xlsx?|csv|html?|py|jpg|png"
)
# A period or a bullet joins only an ending that fits the word, since "dort.le chat" lacks a space.
_FEMININE = "e|t?rice|euse|i?ère|i?enne|esse|ive|ale|(?<=n.)ne|(?<=[tu].)te|(?<=l.)le|(?<=f.)[fv]e"
_ENDING = (
    rf"(?i:(?:{_FEMININE}|(?<=[xrs].)[sc]e|(?<=[lx].)elle|(?<=c.)(?:que|he))s?|s|(?<=u.)x|aux)"
)
INCLUSIVE_DOT = re.compile(
    rf"(?<={_LETTER})[·‧⋅∙・･](?={_LETTER})"
    rf"|(?:(?<={_LETTER}{_LETTER})|(?<={_LETTER}[.•][eE]))[.•](?={_ENDING}{_END}(?!'))"
)
_JOINERS = [
    "-",  # peut-être, 1914-1918
    rf"(?<={_LETTER})'(?={_LETTER})",  # aujourd'hui
    INCLUSIVE_DOT.pattern,  # étudiant·e, un.e
    rf"(?<=\d)[.,/:{DIGIT_SPACES}](?=\d)",  # 3,14  10 000  12/05/2024
    rf"(?<={_CAPITAL})&(?={_CAPITAL})",  # R&D
    rf"\.(?=(?:{_EXTENSIONS}){_END})",  # service-public.fr
    "_",
]
_BRACKETED = "(?:(?:e|ne|le|te|se|ve|t?rice|euse|ère)s?|s|x)"  # traité(e), lecteur(rice)s
_WORD = rf"{_ALNUM}+(?:(?:{'|'.join(_JOINERS)}){_ALNUM}+)*(?:\({_BRACKETED}\)(?:s{_END})?)*"
_DOTTED = rf"{_LETTER}\.(?:-?{_LETTER}\.)+"  # O.N.U.  J.-C.  e.g.
_EMOJI_TAIL = "(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
_SIGNS = [
    r"\.{2,}|-{2,}|[!?]+|\*+|={2,}|_{2,}|\+/-",
    rf"^[:;]-?[()]{_END}",  # Smileys.
    rf"(?<![^(\[=])[-−+]\d+(?:[.,]\d+)?{_END}",  # A sign belongs to its number: -2,5.
    "[\U0001f1e6-\U0001f1ff]{2}",  # A flag is two letters.
    f"(?s:.){_EMOJI_TAIL}",
]


def _either(words: Iterable[str]) -> str:
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(map(re.escape, ordered)) + ")"


_FRENCH = [
    rf"(?i:{_either(lexicon.FRENCH_WHOLE_WORDS)}){_END}(?!-{_ALNUM})",
    rf"(?i:c\.?-[àa]-d){_END}\.?",
    rf"(?i:{_either(lexicon.ELISIONS)})'",
    rf"[nN]°s?|°[CF]{_END}",
    rf"\d\d?(?=h(?:\d\d)?{_END})|(?<=\d)h(?=\d\d{_END})",  # 14h30 is 14, h, 30.
]
_PRONOUN = rf"-(?:t-(?:ils?|elles?|on)|{_either(lexicon.CLITICS)})"
# What comes off the end of a word. In va-t'en and donne-m'en the pronoun is elided.
_ENDINGS = {
    "fr": re.compile(rf"(?i)(?:{_PRONOUN}|-[mtl]'(?=(?:en|y)$)(en|y))$"),
    "en": re.compile(r"(?i)(?:n't|'(?:s|m|d|re|ve|ll)|(?<=^can)not)$"),
}
_MOST_ENDINGS = 3
_LONGEST_ENDING = len("-t-elles")


@cache
def _pattern(language: str) -> re.Pattern[str]:
    titles, others = lexicon.TITLES[language], lexicon.ABBREVIATIONS[language]
    abbreviation = rf"(?:{_either(titles)}|(?i:{_either(others)}))\.(?!\.\.?(?!\.)|{_EXTENSIONS})"
    special = _FRENCH if language == "fr" else []
    rules = [_URL, _EMAIL, *special, _DOTTED, abbreviation, f"(?P<word>{_WORD})", *_SIGNS]
    return re.compile("|".join(rules))


def token_spans(chunk: str, language: str) -> Iterator[tuple[int, int]]:
    """Where each token of a normalised chunk starts and ends. Every character is in one token."""
    for match in _pattern(language).finditer(chunk):
        start = match.start()
        cuts = _ending_cuts(match["word"], language) if match["word"] else []
        for end in (*(match.start() + cut for cut in cuts), match.end()):
            yield start, end
            start = end


def _ending_cuts(word: str, language: str) -> list[int]:
    """Where the clitics start: donne|-le|-moi, should|n't|'ve."""
    cuts: list[int] = []
    end = len(word)
    while len(cuts) < _MOST_ENDINGS:
        found = _ENDINGS[language].search(word, max(1, end - _LONGEST_ENDING), end)
        if not found:
            break
        if found.lastindex:
            cuts.append(found.start(1))
        end = found.start()
        cuts.append(end)
    return cuts[::-1]
