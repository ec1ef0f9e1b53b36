"""From text to index terms: tokens, less punctuation and stop words, then as stems or lemmas."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass, fields
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, Protocol, runtime_checkable

from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.report import tr
from classicnlp.storage import Savable, State
from classicnlp.text.lexicon import LANGUAGES, STOP_WORDS
from classicnlp.text.rules import INCLUSIVE_DOT
from classicnlp.text.tokenizer import Text, as_tokens, chunks, cut, is_plain_word, normalize

_SPELLING = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
    | dict.fromkeys(" \u00a0\u202f\u2009", "")  # 10 000 and 10000 are one term.
)
_MOST_REMEMBERED = 1 << 19


@runtime_checkable
class LemmaSource(Hashable, Protocol):
    def lemmas(self) -> Iterable[tuple[str, str, float]]:
        """(form, lemma, frequency) for each reading of each form."""


@dataclass(frozen=True)
class Analyzer(Savable):
    """Turn a text into the terms that a bag of words counts.

    Parameters
    ----------
    language : "fr" or "en".
    lowercase : whether `Paris` and `paris` are one term.
    fold_accents : whether `élève` and `eleve` are one term.
    stop_words : True for the language's short list (`STOP_WORDS`), or your own words.
    stem : whether to keep only Snowball stems.
    split_hyphens : whether `porte-avions` gives the terms of `porte avions`.
    lemmas : a `Lexicon`, to give each word its commonest lemma there. The context is not read, so
        a word has the same term in a query as in a document.

    >>> Analyzer(stop_words=True)("Les œuvres de l’été")
    ['oeuvres', 'été']
    """

    language: str = "fr"
    _: KW_ONLY
    lowercase: bool = True
    fold_accents: bool = False
    stop_words: bool | Iterable[str] = False
    stem: bool = False
    split_hyphens: bool = False
    lemmas: LemmaSource | None = None

    def __post_init__(self) -> None:
        check_choice("language", self.language, LANGUAGES)
        if self.lemmas is not None and not isinstance(self.lemmas, LemmaSource):
            raise InputError(
                tr(
                    'lemmas takes a lexicon, such as corpus.load("lexique"), not {value}.',
                    value=f"{self.lemmas!r:.60}",
                )
            )
        if self.lemmas is not None and self.stem:
            raise InputError(tr("Choose stems or lemmas, not both."))
        if not isinstance(self.stop_words, bool):
            words = as_tokens(check_many("stop_words", self.stop_words or ()))
            object.__setattr__(self, "stop_words", tuple(sorted(set(words))))

    def __call__(self, text: Text) -> list[str]:
        """The terms of a string, or of a list of tokens, which is not cut again."""
        if isinstance(text, str):
            return list(chain.from_iterable(map(self._memory.__getitem__, self.chunks(text))))
        return [term for token in as_tokens(text) for term in self.token_terms(token)]

    def chunks(self, text: str) -> list[str]:
        """The pieces between spaces. A text's terms are those of its chunks, end to end."""
        return chunks(text, self.language)

    def chunk_terms(self, chunk: str) -> tuple[str, ...]:
        """The terms of one chunk."""
        if is_plain_word(chunk):
            term = self._reduce(chunk)
            return (term,) if term else ()
        tokens = cut(chunk, self.language)
        return tuple([term for token in tokens for term in self.token_terms(token.text)])

    def remembered_terms(self, chunk: str) -> tuple[str, ...]:
        """`chunk_terms`, worked out once for each chunk."""
        return self._memory[chunk]

    def token_terms(self, token: str) -> list[str]:
        """The terms of one token: at most one, unless it is split at its hyphens."""
        split = self.split_hyphens and not token.isalnum() and any(map(str.isalpha, token))
        parts = _respell(token).split("-") if split else [token]
        return [term for term in map(self.term, parts) if term]

    def term(self, token: str) -> str | None:
        """The term for one token, or None for punctuation and stop words."""
        if not (token.isalnum() or any(map(str.isalnum, token))):
            return None
        return self._reduce(_respell(token))

    def _reduce(self, word: str) -> str | None:
        if word.lower() in self.stop_list:
            return None
        if self.lowercase:
            word = word.lower()
        if self.fold_accents:  # Before stemming, or a word typed without accents could differ.
            word = _fold(word)
        if self.lemmas:
            return self._lemma(word)
        return self._stem(word) if self.stem else word

    def _lemma(self, word: str) -> str:
        lemma = self._lemmas.get(word.lower(), word)
        return lemma.capitalize() if word[:1].isupper() and lemma != word else lemma

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        return _commonest_lemmas(self.lemmas, self.fold_accents) if self.lemmas else {}

    @cached_property
    def stop_list(self) -> frozenset[str]:
        """The words that are dropped."""
        given = STOP_WORDS[self.language] if self.stop_words is True else self.stop_words or ()
        words = {_respell(word).lower() for word in given}
        return frozenset(words | set(map(_fold, words)) if self.fold_accents else words)

    def _stem(self, word: str) -> str:
        stem = _stemmer(self.language)(word)
        if self.fold_accents and self.language == "fr" and len(stem) > 3:
            stem = stem.removesuffix("e")  # Snowball knows -ée, but not its folded form -ee.
        # Snowball lowercases, so the word's own letters are put back.
        return word[: len(stem)] if word.lower().startswith(stem) else stem

    @cached_property
    def _memory(self) -> "_Memory":
        return _Memory(self.chunk_terms)

    def to_state(self) -> State:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __getstate__(self) -> State:
        return self.to_state()  # Copies start without the memory.


class _Memory(dict[str, tuple[str, ...]]):
    """Terms by chunk. Most chunks of a corpus are repeats, so most cost one look-up."""

    def __init__(self, compute: Callable[[str], tuple[str, ...]]) -> None:
        self.compute = compute

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        terms = self[chunk] = self.compute(chunk)
        return terms


def _respell(token: str) -> str:
    """One spelling for œ and for inclusive dots; `-t-il` is `il`, and `art.` is `art`."""
    if token.isascii() and token.isalnum():
        return token
    word = normalize(token).translate(_SPELLING).rstrip(".")
    word = INCLUSIVE_DOT.sub("·", word) if "/" not in word and "@" not in word else word
    if token.isupper():
        word = word.upper()
    if word[:3].lower() == "-t-":
        return word[3:]
    return word[1:] if word[:1] == "-" and word[1:2].isalpha() else word


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=2)  # Cross-validation copies its analyzer for each fold.
def _commonest_lemmas(source: LemmaSource, fold_accents: bool) -> dict[str, str]:
    """Each form's lemma where they differ, spelt as terms are. The alphabet settles a tie."""
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for *pair, frequency in source.lemmas():
        form, lemma = (_respell(word).lower() for word in pair)
        totals[(_fold(form), _fold(lemma)) if fold_accents else (form, lemma)] += frequency
    best = dict(sorted(totals, key=lambda pair: (-totals[pair], pair), reverse=True))
    return {form: lemma for form, lemma in best.items() if lemma != form}


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer

    stemmer: Any = SnowballStemmer({"fr": "french", "en": "english"}[language])
    return stemmer.stem  # type: ignore[no-any-return]
