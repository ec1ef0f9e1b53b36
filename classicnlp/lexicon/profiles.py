"""What a lexicon tells a tagger about a word: its categories, from possible to commonest.

Saved taggers hold these strings as clues, so they must never change.
"""

from typing import NamedTuple

from classicnlp.corpus import Lexicon, LexiconEntry

USUAL = 0.05  # The least share of a word's frequency that makes a reading usual.


class Profile(NamedTuple):
    """Several categories are joined, as in `NOM|VER`. `traits` are those of the usual readings."""

    possible: str
    usual: str
    commonest: str
    traits: tuple[str, ...] = ()


def profile(lexicon: Lexicon, word: str) -> Profile | None:
    """None if the lexicon lacks the word.

    >>> rows = [("pris", "prendre", "VER", 99, "par:pas"), ("pris", "pris", "ADJ", 1)]
    >>> profile(Lexicon(rows), "pris")
    Profile(possible='ADJ|VER', usual='VER', commonest='VER:par', traits=('VER:par:pas',))
    """
    entries = lexicon.lookup(word)
    if not entries:
        return None
    total = sum(entry.frequency for entry in entries)
    usual = [entry for entry in entries if entry.frequency >= USUAL * total] or entries
    possible, likely = ("|".join(sorted(set(map(_category, x)))) for x in (entries, usual))
    traits = {f"{_category(e)}:{_coarse(code)}" for e in usual for code in e.traits.split()}
    return Profile(possible, likely, _with_verb_form(entries[0]), tuple(sorted(traits)))


def _category(entry: LexiconEntry) -> str:
    return entry.category or "listed"


def _coarse(code: str) -> str:
    """A verb's mood matters more than its tense and person: `ind:pre:3s` is `ind`."""
    return code.partition(":")[0] if code.count(":") > 1 else code


def _with_verb_form(entry: LexiconEntry) -> str:
    """Participles and infinitives, in Lexique's codes, keep other company than finite verbs."""
    codes = entry.traits.split()
    participle = "par:pas" in codes and not any(":pre:" in code for code in codes)
    return _category(entry) + (":par" if participle else ":inf" if "inf" in codes else "")
