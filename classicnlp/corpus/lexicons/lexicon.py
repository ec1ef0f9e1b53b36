"""A lexicon: what each written form can be, before any context is seen."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from classicnlp.errors import InputError, check_many
from classicnlp.report import Explained, Report, Table, number, to_frame, tr
from classicnlp.storage import Savable, State
from classicnlp.text import normalize, unaccented


class LexiconEntry(NamedTuple):
    """One reading of a form. `traits` are codes between spaces, such as `f p` or `ind:pre:3s`."""

    form: str
    lemma: str = ""
    category: str = ""
    frequency: float = 1.0
    traits: str = ""


class Lexicon(Savable, Explained):
    """Rows of (form, lemma, category, frequency, traits), of which only the form is needed.

    Categories need not be a corpus's tags: taggers and the lemmatiser learn what they mean.

    >>> lexicon = Lexicon([("porte", "porter", "VER", 93), ("porte", "porte", "NOM", 536)])
    >>> [entry.lemma for entry in lexicon.lookup("Porte")]
    ['porte', 'porter']
    """

    def __init__(self, rows: Iterable[Sequence[Any] | str]) -> None:
        entries = dict.fromkeys(map(_entry, check_many("Lexicon", rows)))
        if not entries:
            raise InputError(tr("A lexicon needs at least one word."))
        ordered = sorted(entries, key=lambda entry: (-entry.frequency, entry))
        # One line an entry, parsed when it is asked for: a text uses few of 140,000.
        self._text = "\n".join("\t".join(map(str, entry)) for entry in ordered)

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        """By form, in small letters and without accents."""
        lines = self._text.split("\n")
        forms = _bare("\n".join([line.partition("\t")[0] for line in lines]))
        found: dict[str, list[str]] = {}
        for form, line in zip(forms.split("\n"), lines, strict=True):
            found.setdefault(form, []).append(line)
        return found

    def lookup(self, word: str) -> list[LexiconEntry]:
        """A word's entries, the commonest first, and then in alphabetical order.

        `Œuvre` finds `oeuvre`, `Etait` finds `était`, and `-t-il` finds `il`. But `etait` finds
        nothing, and `paris` does not find `Paris`.
        """
        word = _unjoined(normalize(word))
        for typed in dict.fromkeys([word, without_hyphen(word)]):
            entries = map(_parsed, self._lines.get(_bare(typed), ()))
            if found := [entry for entry in entries if _spells(typed, entry.form)]:
                return found
        return []

    def frequencies(self) -> dict[str, float]:
        """Each form's frequency, all its readings together."""
        found: dict[str, float] = {}
        for entry in self:
            found[entry.form] = found.get(entry.form, 0) + entry.frequency
        return found

    def lemmas(self) -> list[tuple[str, str, float]]:
        """(form, lemma, frequency) of the entries that have a lemma: what an `Analyzer` reads."""
        if found := [(entry.form, entry.lemma, entry.frequency) for entry in self if entry.lemma]:
            return found
        raise InputError(tr("This lexicon has no lemmas. Give its table a column 'lemme'."))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.lookup(word))

    def __iter__(self) -> Iterator[LexiconEntry]:
        return map(_parsed, self._text.split("\n"))

    def __len__(self) -> int:
        return self._text.count("\n") + 1

    def __bool__(self) -> bool:
        return True  # Never empty, and counting takes time.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} entries>"

    @classmethod
    def combined(cls, parts: dict[str, Self]) -> Self:
        """What `combine` gives."""
        return cls(entry for part in parts.values() for entry in part)

    def explain(self, word: str | None = None) -> Report:
        """One word's entries; or else each category's size and commonest forms."""
        if word is not None:
            rows = [[*e[:3], number(e.frequency), e.traits] for e in self.lookup(word)]
            header = [tr("form"), tr("lemma"), tr("category"), tr("frequency"), tr("traits")]
            absent = tr("{word} is not in the lexicon.", word=repr(word))
            return Report(Table(header, rows) if rows else absent)
        forms: dict[str, list[str]] = {}
        for entry in self:
            forms.setdefault(entry.category, []).append(entry.form)
        sizes = Counter({category: len(found) for category, found in forms.items()})
        return Report(
            tr("Entries: {n}. Forms: {forms}.", n=len(self), forms=len(self.frequencies())),
            Table(
                [tr("category"), tr("entries"), tr("commonest words")],
                [[name, n, ", ".join(forms[name][:5])] for name, n in sizes.most_common()],
            ),
        )

    def to_frame(self) -> Any:
        """One row an entry."""
        return to_frame(dict(zip(LexiconEntry._fields, zip(*self, strict=True), strict=True)))

    def to_state(self) -> State:
        return {"text": self._text}

    @classmethod
    def from_state(cls, state: State) -> "Lexicon":
        return _shared(state["text"])


def without_hyphen(word: str) -> str:
    """A pronoun that follows its verb, as it is written alone: `-t-il` is `il`."""
    return word.removeprefix("-t-").removeprefix("-") if word[1:2].isalpha() else word


def check_lexicon(lexicon: object) -> Lexicon | None:
    """Return `lexicon` if it is one, or None."""
    if lexicon is None or isinstance(lexicon, Lexicon):
        return lexicon
    raise InputError(
        tr(
            'A lexicon comes from corpus.load("lexique") or corpus.read_lexicon(path). '
            "{value} is not one.",
            value=f"{lexicon!r:.60}",
        )
    )


@lru_cache(maxsize=1)
def _shared(text: str) -> Lexicon:
    """The steps of a chain each save the same lexicon, and need index it only once."""
    lexicon = Lexicon.__new__(Lexicon)
    lexicon._text = text
    return lexicon


def _unjoined(text: str) -> str:
    return text.replace("œ", "oe").replace("Œ", "Oe").replace("æ", "ae").replace("Æ", "Ae")


def _bare(text: str) -> str:
    return unaccented(_unjoined(text).lower())


def _spells(typed: str, form: str) -> bool:
    """A typed capital may stand for a small letter, and may lack its accent."""
    form = _unjoined(form)
    return typed == form or all(
        a == b or (a.isupper() and a.lower() in (b.lower(), _bare(b)))
        for a, b in zip(typed, form, strict=False)
    )


def _parsed(line: str) -> LexiconEntry:
    form, lemma, category, frequency, traits = line.split("\t")
    return LexiconEntry(form, lemma, category, float(frequency), traits)


@lru_cache(maxsize=1 << 10)  # Categories, traits and lemmas come back row after row.
def _clean(text: str) -> str:
    return text if text.isalpha() and text.isascii() else normalize(" ".join(text.split()))


def _entry(row: Any) -> LexiconEntry:
    try:
        form, lemma, category, n, traits = LexiconEntry(*([row] if isinstance(row, str) else row))
        form, lemma, category, traits = map(_clean, (form, lemma, category, traits))
        if form and 0 <= n < math.inf:
            return LexiconEntry(form, lemma, category, float(n), traits)
    except (TypeError, AttributeError):
        pass
    raise InputError(
        tr(
            "{value} is not a lexicon's row. Write (form, lemma, category, frequency), with a "
            "frequency of 0 or more.",
            value=f"{row!r:.60}",
        )
    )
