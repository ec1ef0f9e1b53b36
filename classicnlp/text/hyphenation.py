"""Is a hyphen at the end of a line the word's own (`peut-être`) or the printer's (`gouver-nement`)?

There is no dictionary. The text's own spelling decides first. Then a hyphen stays beside a capital
or a digit, beside a usual part of compounds, and, in French, where no syllable could end.
"""

import re
import unicodedata
from collections import Counter

_LEAST_KEPT = 5  # Fewer tell nothing of a text's habit.
_VOWEL = "[aeiouyàâéèêëîïôùûœ]"
_CONSONANT = "[bcçdfgjklmnpqrstvwxz]"

# The patterns are searched for in the word, in small letters and with ~ at its break.
_PRONOUNS = r"""
    ~(t-)?(ils?|elles?)\b(?<!ou~elle) ~t-on\b -t~ ~[tm]$ ~(je|nous|vous|moi|toi|lui|là|mêmes?)\b
    [sx]~(tu|ci)\b (e|celui)~ci\b [ts]~ce\b ([sz]|\w\w\we|-l[ea])~(le|la|les|leur)\b
"""
_LINKS = r"~(de|en|à|du|des|sur|sous|et|la|le|les|lès|aux?)- -(de|en|à|du|sur|et|le|la)~ ~[dl]$"
_FIRST_PARTS = r"""
    \b(peut|demi|semi|vice|non|après|arrière|avant|sous|sans|quasi|pseudo|là|week|outre|sang)~
    \b(grand|petit|petite|belle|beaux|chef|saint|sainte|nord|sud|ouest|haut|haute|basse|amour)s?~
    \b(franco|anglo|germano|italo|hispano|gréco|judéo|afro|sino|russo|austro|politico|médico)~
    \b(porte|garde|lave|sèche|tire|casse|coupe|gratte|pare|passe|couvre|chasse|gagne|sage)~
    \b(au|par|ci|en)~(dess[uo]|delà|dedans|dehors|devant|joint|contre\b|après|gît) \bau~de-
    \b(dix|vingt|trente|quarante|cinquante|soixante|quatre)~ \bmi~(temps|chemin|voix|clos|août)
    \b(beau|grande)~(père|mère|frère|fils|parent|rue) \bex~(prési|minis|mari|femme|épou|direct)
"""
_LAST_PARTS = r"~(clés?|clefs?|midi|major|verbal|verbaux|mêle|souris|propre|pompiers?)\b"
_NO_SYLLABLE_ENDS = rf"""
    {_CONSONANT}~{_VOWEL} \w{_CONSONANT}e~{_VOWEL} [bcfgp]~[lr] [dt]~r
    (n[dt]|r[dt]|st|[dlmt]s|ux|ez|{_VOWEL}t(?=~[cdfgpqv]))~
"""
_PREFIXES_AND_ENDINGS = rf"""
    \b(d[ée]s|m[ée]s|in|en|sub|sur|trans|inter|hyper|super|mal|bis)~{_VOWEL}(?!.*-)
    \b(appe|rappe|renouve|harce)~l \bce~(lui|ci) \b(voi|de|ho)~là \baux~que \bsous~(cri|tra[iyc])
    ~(ments?|rez|tions?|r(a|ai[st]?|aient|ont))\b \b(porte~(feuille|manteau)|passe~(port|relle))
    \b(mont|gent|jux|post)~(?!blanc|de-) -de~(là|dans|hors|vant|main) -en~(fan|tend) \bau~des-
    \b(pseudo~nym|casse~role|outre~(mer|cuid|pass)|sang~sue|en~contre)
"""
_ENGLISH = r"""
    \b(self|well|half|high|low|long|short|full|two|three|four|five|first|second|third|non|cross)~
    \b(quasi|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)~ \bso~called
    ~(based|free|known|dimensional|related|scale|term|style|old)\b
    ~(of|the|to|in|and|by|for)- -(of|the|to|in|and|by|for)~
"""
_ENGLISH_ENDINGS = r"~(e[dnrs]|est|ly|ing|ness|teen|ary|sense|ways?)\b"


def _any_of(*lists: str) -> re.Pattern[str]:
    return re.compile("|".join(" ".join(lists).split()))


_OWN = {
    "fr": _any_of(_PRONOUNS, _LINKS, _FIRST_PARTS, _LAST_PARTS, _NO_SYLLABLE_ENDS),
    "en": _any_of(_ENGLISH),
}
_EXCEPTIONS = {"fr": _any_of(_PREFIXES_AND_ENDINGS), "en": _any_of(_ENGLISH_ENDINGS)}


def kept_hyphens(breaks: list[tuple[str, str]], language: str, seen: Counter[str]) -> list[bool]:
    """`keeps_hyphen` for all of a text's breaks, unless they show that it never cuts a word.

    A printer's breaks far outnumber the words' own. Word processors, by default, make none.
    """
    kept = [keeps_hyphen(left, right, language, seen) for left, right in breaks]
    whole = [seen[unicodedata.normalize("NFC", "".join(halves)).lower()] > 0 for halves in breaks]
    never_cuts = sum(kept) >= max(_LEAST_KEPT, 2 * kept.count(False), 10 * sum(whole))
    return [k or (never_cuts and not is_whole) for k, is_whole in zip(kept, whole, strict=True)]


def keeps_hyphen(left: str, right: str, language: str, seen: Counter[str]) -> bool:
    """Whether `left-right` is the word. `seen` counts the text's words, in small letters."""
    left, right = (unicodedata.normalize("NFC", part) for part in (left, right))
    joined, hyphenated = seen[(left + right).lower()], seen[f"{left}-{right}".lower()]
    if joined != hyphenated:
        return hyphenated > joined
    last = left.rpartition("-")[2]
    in_capitals = last.isupper() and not right.istitle()
    if last[-1:].isdigit() or right[:1].isdigit() or right[:1].isupper() != in_capitals:
        return True
    if len(last) == 1 and last.isascii():  # No printer leaves one letter: e-mail, y a-t-il.
        return True
    word = f"{left}~{right}".lower()
    return bool(_OWN[language].search(word)) and not _EXCEPTIONS[language].search(word)
