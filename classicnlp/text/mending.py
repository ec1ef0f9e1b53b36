"""Undoing what typesetting leaves in the text of PDFs and scans: broken words and ligatures."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter

from classicnlp.text import lexicon
from classicnlp.text.hyphenation import keeps_hyphen, kept_hyphens

_HYPHENS = "-\u2010\u2011"
# Only ever a break: the soft hyphen, what text recognition writes, and PDFium's and Word's codes.
_BREAKS = "\u00ad¬\u2e17\ufffe\x02\x1f"
_LETTERS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "ſ": "s"}
_RESPELLED = _LETTERS | {"\u2010": "-", "\u2011": "-", "\u00ad": "", "\u2060": ""}
_TO_RESPELL = re.compile(f"[{''.join(_RESPELLED)}]")
_ODD = tuple(dict.fromkeys([*_BREAKS, *_RESPELLED]))
_ODD_ASCII = tuple(filter(str.isascii, _ODD))

_IN_WORD = r"[\w\u0300-\u036f]"
_GAP = r"[^\S\n\r\f\x85\u2028]{0,80}"
_LINE_END = rf"{_GAP}(?:(?:\r\n|[\n\r\f\x85\u2028]){_GAP}){{1,3}}"  # A page may end there too.
_FAULT = re.compile(
    rf"[{_HYPHENS}{''.join(_ODD)}](?:(?P<broken>(?<={_IN_WORD}.)(?:"
    rf"(?<=[{_HYPHENS}{_BREAKS}])[-\u00ad]??(?<!--){_LINE_END}"
    r"|(?<=[\ufffe\x02])"  # These stand for the line end as well,
    r"|(?<=[^\W\d]{2}[¬\u2e17\x1f]) ?(?=[^\W\d]{2})"  # and these stay when lines are joined.
    r"|(?<=\u00ad) "
    rf")(?=\w))|(?<={_TO_RESPELL.pattern}))"
)
_SUSPECT = re.compile(rf"-(?<={_IN_WORD}-)\s")
_HYPHEN_IN_WORD = re.compile(rf"[{_HYPHENS}](?<=\w.)\w")
_SOFT_IN_WORD = re.compile(rf"(?<={_IN_WORD})\u00ad\w")
_WORD = re.compile(r"[\w\u0300-\u036f]+(?:-[\w\u0300-\u036f]+)*")
_LAST_WORD = re.compile(r"[\w\u0300-\u036f-]*")  # Matched backwards.
_LONGEST = 40
_LISTING = ("et", "ou", "and", "or", "to")  # After a hanging hyphen: pré- et postopératoire.


def mend(text: str, language: str | None = None) -> str:
    """The text as it was before it was set in lines. With no `language`, its words tell.

    >>> mend("Le gouver-\\nnement ﬁnira peut-\\nêtre.")
    'Le gouvernement finira peut-être.'
    """
    return Mended(text, language).text if _is_suspect(text) else text


class Mended:
    """A mended `text`, and the way back from its offsets to the original's."""

    def __init__(self, original: str, language: str | None = None) -> None:
        self._starts: list[int] = []  # Of each repair, in the mended text.
        self._repairs: list[tuple[int, int, int]] = []  # Its end there, and its old start and end.
        pieces, done, length = [], 0, 0
        for start, end, repair in _repairs(original, language) if _is_suspect(original) else ():
            pieces += [original[done:start], repair]
            length += start - done + len(repair)
            self._starts.append(length - len(repair))
            self._repairs.append((length, start, end))
            done = end
        self.text = "".join([*pieces, original[done:]])
        self.is_changed = bool(pieces)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` was."""
        if (i := bisect_right(self._starts, start)) > 0:
            stop, old_start, old_end = self._repairs[i - 1]
            start = old_start if start < stop else old_end + start - stop
        if (i := bisect_left(self._starts, end)) > 0:
            stop, _, old_end = self._repairs[i - 1]
            end = old_end + max(0, end - stop)
        return start, end


def _is_suspect(text: str) -> bool:
    """Far quicker than `_FAULT`, and false of nearly all clean text."""
    for odd in _ODD_ASCII if text.isascii() else _ODD:
        if odd in text:
            return True
    return "-" in text and _SUSPECT.search(text) is not None


def _repairs(text: str, language: str | None) -> list[tuple[int, int, str]]:
    seen: Counter[str] = Counter()
    # Some PDFs give every hyphen as a soft one, so these may be a word's own even within a line.
    all_soft = "\u00ad" in text and not _HYPHEN_IN_WORD.search(text)
    spaced = text.replace("\u00ad", " ") if all_soft else text
    repairs, breaks = [], []
    for fault in _FAULT.finditer(text):
        start, end = fault.span()
        if fault["broken"] is None and not (all_soft and _SOFT_IN_WORD.match(text, start)):
            repairs.append((start, end, _RESPELLED[fault[0]]))
            continue
        seen = seen or Counter(
            _WORD.findall(unicodedata.normalize("NFC", _respelled(spaced).lower()))
        )
        language = language or max(
            lexicon.LANGUAGES, key=lambda name: sum(seen[w] for w in lexicon.STOP_WORDS[name])
        )
        before = _respelled(text[max(0, start - _LONGEST) : start])
        left = (_LAST_WORD.match(before[::-1]) or [""])[0][::-1]
        right = (_WORD.match(_respelled(text[end : end + _LONGEST])) or [""])[0]
        is_plain = fault[0][0] in _HYPHENS
        is_paragraph = fault[0].count("\n") > 1 and not right[:1].islower()
        if is_plain and (is_paragraph or right in _LISTING):
            repairs.append((start, start + 1, "-"))
        elif is_plain:
            breaks.append((start, end, left, right))
        else:
            repairs.append((start, end, "-" * keeps_hyphen(left, right, language, seen)))
    kept = kept_hyphens([halves[2:] for halves in breaks], language or "", seen)
    return sorted([*repairs, *((b[0], b[1], "-" * k) for b, k in zip(breaks, kept, strict=True))])


def _respelled(text: str) -> str:
    return _TO_RESPELL.sub(lambda found: _RESPELLED[found[0]], text)
