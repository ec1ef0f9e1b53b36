"""Spelling correction by the noisy channel: the typist meant a word, and slipped.

    correction = argmax over words  P(word) × P(typed | word)

The candidates are the lexicon's words within two edits, or differing only by accents. P(word) comes
from their frequencies, or from a language model; `channel.py` gives P(typed | word).

Reference: Kernighan, Church and Gale (1990), A spelling correction program based on a noisy
channel model.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Self

from classicnlp.corpus import Lexicon
from classicnlp.errors import InputError, check_many, check_number, warn
from classicnlp.estimator import SettledEstimator
from classicnlp.ngram import END, NgramModel
from classicnlp.report import Report, Table, tr
from classicnlp.spelling.channel import Channel, Made, count_confusions
from classicnlp.spelling.prose import correct_in_place
from classicnlp.spelling.results import Candidate, CorrectedText, Correction
from classicnlp.spelling.words import (
    Words,
    as_pairs,
    cased_like,
    check_word,
    frequencies_in,
    spelled,
)
from classicnlp.text import Text, as_tokens


def ranked(
    typed: str,
    words: Iterable[str],
    p_word: Callable[[str], float],
    p_typed: Callable[[str, str], float],
) -> list[Candidate]:
    """The words by P(word) × P(typed | word), the best first; equals in alphabetical order."""
    candidates = [Candidate(word, p_word(word), p_typed(typed, word)) for word in words]
    return sorted(candidates, key=lambda c: (-c.prior * c.channel, c.word))


class Corrector(SettledEstimator):
    """Correct words that the lexicon lacks; with a `context`, known words too.

    Parameters
    ----------
    lexicon : a `Lexicon`, a mapping of word to frequency, or any text or texts to count.
    power : P(word) is proportional to frequency ** power. Under 1 it favours rare words, which
        are misspelt more often; 1 is the textbook's.
    context : a trained `NgramModel`. It gives P(word) between its neighbours.
    error_rate : with a context, the probability that a word is mistyped.

    >>> corrector = Corrector(lexicon="la porte de la poste").fit([("porrt", "port")])
    >>> corrector.correct_many(["porrte", "la", "xyz"])
    ['porte', 'la', 'xyz']
    """

    _ACT_AT_ONCE = ("context", "error_rate")
    frequencies_: dict[str, float]
    made_: Made
    chances_: dict[str, int]

    def __init__(
        self,
        lexicon: Lexicon | Mapping[str, float] | str | Iterable[Text] | None = None,
        *,
        power: float = 0.6,
        context: NgramModel | None = None,
        error_rate: float = 0.05,
        language: str = "fr",
    ) -> None:
        self.lexicon, self.power, self.language = lexicon, power, language
        self.context, self.error_rate = context, error_rate

    def fit(self, pairs: Iterable[tuple[str, str]] = ()) -> Self:
        """Count the confusions in (typed, meant) pairs. With none, each kind has a fixed guess."""
        check_number("power", self.power, 0, 10)
        self._check_context()
        with self._refitting() as model:
            model.settings_ = {"power": self.power, "language": self.language}
            model.frequencies_ = frequencies_in(self.lexicon, self.language)
            model.made_, model.chances_ = count_confusions(as_pairs(pairs))
        return self

    def correct(self, word: str, before: Text = (), after: Text = ()) -> Correction:
        """One word, with its candidates. `before` and `after` are the rest of its sentence."""
        self._check_fitted()
        self._check_context()
        if (before or after) and self.context is None:
            warn(tr("before and after have no effect without a context model."))
        return self._correction(
            check_word(word), *(as_tokens(x, self.language) for x in (before, after))
        )

    def correct_many(self, words: Iterable[str]) -> list[str]:
        """The best correction of each word, taken alone."""
        self._check_fitted()
        given = list(map(check_word, check_many("correct_many", words)))
        best = {word: self._correction(word, (), ()).word for word in set(given)}
        return [best[word] for word in given]

    def correct_text(self, text: str, *, first_words: bool = False) -> CorrectedText:
        """A text with its words corrected. Those with a capital or a digit are left alone.

        A sentence's first word gets a suggestion, which `first_words` applies.
        """
        self._check_fitted()
        self._check_context()
        alone = cache(lambda typed: self._correction(typed, (), ()))  # A slip comes back.
        correct = self._correction if self.context else lambda typed, *_: alone(typed)
        return correct_in_place(text, self.settings_["language"], self._words, correct, first_words)

    def explain(self, top: int = 12) -> Report:
        """The commonest confusions."""
        self._check_fitted()
        plain = {edit: n for edit, n in self._channel.made.items() if not (edit[0] or edit[3])}
        rows = [
            [meant or "∅", typed or "∅", n, self.chances_[meant], n / self.chances_[meant]]
            for (_, meant, typed, _), n in Counter(plain).most_common(top)
        ]
        header = [tr("meant"), tr("typed"), tr("times made"), tr("chances"), tr("rate")]
        note = tr("The first {n} of {total} are shown.", n=len(rows), total=len(plain))
        return Report(
            tr("Words in the lexicon: {n}.", n=len(self.frequencies_)),
            Table(header, rows, note=note * (len(rows) < len(plain)))
            if rows
            else tr("No pair was given, so each kind of edit has a fixed probability."),
        )

    def to_state(self) -> dict[str, Any]:
        state = super().to_state()
        state["options"]["lexicon"] = None  # `frequencies_` holds it.
        return state

    def _correction(self, typed: str, before: Sequence[str], after: Sequence[str]) -> Correction:
        x, words = spelled(typed), self._words
        in_context = self.context is not None and bool(before or after)
        ways = words.ways(x, known_too=in_context and self._in_context(x) is not None)
        rate = self.error_rate if in_context else 1

        def p_typed(x: str, word: str) -> float:
            if word == x:
                return 1 - rate if in_context else 1
            return rate * self._channel.probability(ways[word])

        def p_word(word: str) -> float:
            return self._between(before, word, after) if in_context else words.prior(word)

        found = tuple(c._replace(ways=ways[c.word]) for c in ranked(x, ways, p_word, p_typed))
        best = typed if not found or found[0].word == x else cased_like(typed, found[0].word)
        prior = (
            tr("P(word) is the language model's, for the word and those that follow it.")
            if in_context
            else tr("P(word) is proportional to the frequency to the power {p}.", p=words.power)
        )
        return Correction(typed, best, found, prior)

    def _between(self, before: Sequence[str], word: str, after: Sequence[str]) -> float:
        """The model's factors that `word` enters."""
        model: Any = self.context
        machine, reach = model.automaton, model.settings_["order"] - 1
        lower = str.lower if model.settings_["lowercase"] else str
        _, state = machine.read(machine.start, model.ids(map(lower, before)))
        known = self._in_context(word)
        log_p, _ = machine.read(
            state, model.ids([known or word, *[*map(lower, after), END][:reach]])
        )
        # For a word that it lacks, the model falls back on 1 / V: the lexicon knows better.
        return math.exp(log_p) * (1 if known else len(model.vocabulary_) * self._words.prior(word))

    def _in_context(self, word: str) -> str | None:
        """The word as the context model spells it, if it has seen it."""
        seen = () if self.context is None else self.context.vocabulary_
        return next((w for w in (word, word.replace("oe", "œ")) if w in seen), None)

    def _check_context(self) -> None:
        check_number("error_rate", self.error_rate, 0, 1)
        if not isinstance(self.context, NgramModel | None):
            raise InputError(tr("context must be a trained NgramModel."))
        if self.context is not None:
            self.context._check_fitted()

    @cached_property
    def _words(self) -> Words:
        return Words(self.frequencies_, self.settings_["power"])

    @cached_property
    def _channel(self) -> Channel:
        return Channel(self.made_, self.chances_)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_channel"}
