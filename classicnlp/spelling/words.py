"""A corrector's words: their spelling, their prior, and the candidates for a typed one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from classicnlp.corpus import Lexicon
from classicnlp.errors import InputError, check_limit, check_many, check_number, listing, warn
from classicnlp.report import tr
from classicnlp.spelling.nearby import MOST_EDITS, Nearby
from classicnlp.text import Edit, as_tokens, fewest_edits, normalize, unaccented

MAX_LETTERS = 50
_LEAST_FREQUENCY = 0.01  # Lexique gives 0 to the words that its corpora lack.
_MOST_ACCENTS = 4
Ways = tuple[tuple[Edit, ...], ...]


class Words:
    def __init__(self, frequencies: Mapping[str, float], power: float) -> None:
        self.frequencies, self.power = frequencies, power
        self._total = sum(max(n, _LEAST_FREQUENCY) ** power for n in frequencies.values())
        self._nearby = Nearby(list(frequencies))
        self._rivals: dict[str, dict[str, Ways]] = {}  # Of known words, which a text repeats.
        self._accented: dict[str, list[str]] = defaultdict(list)
        bare = unaccented("\n".join(frequencies)).split("\n")
        for key, word in zip(bare, frequencies, strict=True):
            self._accented[key].append(word)

    def __contains__(self, word: object) -> bool:
        return spelled(str(word)) in self.frequencies

    def prior(self, word: str) -> float:
        return float(max(self.frequencies[word], _LEAST_FREQUENCY) ** self.power / self._total)

    def ways(self, typed: str, known_too: bool) -> dict[str, Ways]:
        """Each candidate's edits. A known word has rivals only if `known_too`, at one edit."""
        if typed not in self.frequencies:
            return self._within(typed, MOST_EDITS)
        if known_too and typed not in self._rivals:
            self._rivals[typed] = self._within(typed, 1)
        return self._rivals[typed] if known_too else {typed: ((),)}

    def _within(self, typed: str, edits: int) -> dict[str, Ways]:
        if len(typed) > MAX_LETTERS or not any(map(str.isalpha, typed)):
            return {}
        most = dict.fromkeys(self._nearby(typed), edits)
        most |= dict.fromkeys(self._accented.get(unaccented(typed), ()), _MOST_ACCENTS)
        found = {word: tuple(fewest_edits(word, typed, n)) for word, n in most.items()}
        return {word: ways for word, ways in found.items() if ways}


def spelled(word: str) -> str:
    """In small letters and without ligatures, as Lexique writes."""
    return word.lower().replace("œ", "oe").replace("æ", "ae")


def cased_like(typed: str, word: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return word.upper()
    return word.capitalize() if typed[:1].isupper() else word


def check_word(word: object) -> str:
    if not isinstance(word, str):
        raise InputError(tr("A text was expected, not {value}.", value=repr(word)[:40]))
    if len(word) > MAX_LETTERS:
        check_limit(tr("Letters in a word"), len(word), MAX_LETTERS, tr("Correct it as a text."))
    return normalize(word)


def frequencies_in(lexicon: Any, language: str) -> dict[str, float]:
    """Of a lexicon, of a mapping of word to frequency, or counted in texts."""
    if isinstance(lexicon, Lexicon):
        given = lexicon.frequencies()
    elif isinstance(lexicon, Mapping) and not all(isinstance(x, str) for x in lexicon.values()):
        given = {normalize(w): check_number(repr(w), n) for w, n in lexicon.items()}
    else:
        texts = lexicon.values() if isinstance(lexicon, Mapping) else lexicon or ()
        several = [texts] if isinstance(texts, str) else check_many("lexicon", texts)
        tokens = (token for text in several for token in as_tokens(text, language))
        given = dict(Counter(t.lstrip("-") for t in tokens if any(map(str.isalpha, t))))
    found: dict[str, float] = defaultdict(float)
    for word, n in given.items():
        if 0 < len(word) <= MAX_LETTERS and "\n" not in word:
            found[spelled(word)] += n
    if not found:
        raise InputError(tr('A corrector needs words: corpus.load("lexique"), or any text.'))
    return dict(found)


def as_pairs(pairs: Iterable[Any]) -> list[tuple[str, str]]:
    """(typed, meant) in small letters, less those that are no slip."""
    kept, far = [], []
    for pair in check_many("fit", pairs):
        if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise InputError(tr("{value} is not a pair (typed, meant).", value=repr(pair)[:40]))
        typed, meant = (check_word(word).lower() for word in pair)
        if any(fewest_edits(meant, typed)):
            kept.append((typed, meant))
        elif typed != meant:
            far.append(f"{typed} → {meant}")
    if far:
        warn(tr("Not used, being over two edits apart: {pairs}.", pairs=listing(far, 4)))
    return kept
