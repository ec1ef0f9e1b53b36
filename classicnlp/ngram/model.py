"""`NgramModel`: the words around the tree of counts and its smoothing."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, check_many, check_number
from classicnlp.estimator import SettledEstimator
from classicnlp.ngram.arpa import format_arpa, read_arpa
from classicnlp.ngram.automaton import Automaton
from classicnlp.ngram.counts import (
    END,
    END_ID,
    MAX_ORDER,
    START,
    UNKNOWN,
    UNKNOWN_ID,
    Ngrams,
    count_ngrams,
)
from classicnlp.ngram.estimates import Estimates
from classicnlp.ngram.hand_set import read_table
from classicnlp.ngram.results import Factor, SentenceProbability, factor_name, perplexity
from classicnlp.report import Report, tr
from classicnlp.storage import FilePath, write_file
from classicnlp.text import LANGUAGES, Text, Vocabulary, as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each smoothing, and the options that it reads.
SMOOTHINGS = {
    "mle": (),
    "add-k": ("k",),
    "interpolation": ("weights",),
    "kneser-ney": ("discount",),
    "katz": ("discount",),
}
_DEFAULT_PART = 0.7
_cut = re.compile(f"({START}|{END}|{UNKNOWN})").split


class NgramModel(SettledEstimator):
    """P(sentence) = Π P(word | the `order − 1` words before it), the end of the sentence included.

    Parameters
    ----------
    smoothing : "mle" (none), "add-k", "interpolation", "kneser-ney" or "katz".
    k : what add-k adds to each count.
    weights : for interpolation, the weight of unigrams, of bigrams and so on; what is left of 1
        goes to the uniform distribution. By default each order takes 0.7 of what longer ones leave.
    discount : what Kneser-Ney takes from each count; Katz too, if the corpus is too small.
    min_count : rarer training words become `<unk>`, as every unseen word does.
    unknown : False closes the vocabulary: V leaves `<unk>` out, and unseen words get 0.

    >>> model = NgramModel(order=2, smoothing="mle").fit(["le chat dort", "le chien dort"])
    >>> model.probability("chat", given="le"), model.sentence("le chat dort").probability
    (0.5, 0.5)
    """

    vocabulary_: Vocabulary
    tree_: dict[str, np.ndarray]
    hand_set_: np.ndarray | None
    back_off_: np.ndarray  # Only where it was read from an ARPA file.

    def __init__(
        self,
        order: int = 3,
        *,
        smoothing: str = "kneser-ney",
        k: float = 1.0,
        weights: Sequence[float] | None = None,
        discount: float = 0.75,
        min_count: int = 1,
        unknown: bool = True,
        lowercase: bool = True,
        language: str = "fr",
    ) -> None:
        self.order, self.smoothing = order, smoothing
        self.k, self.weights, self.discount = k, weights, discount
        self.min_count, self.unknown = min_count, unknown
        self.lowercase, self.language = lowercase, language

    def fit(self, sentences: Iterable[Text]) -> Self:
        """Count the n-grams of a list of sentences. Empty ones are skipped."""
        settings = self._checked_options()
        others = sorted({*chain(*SMOOTHINGS.values())} - {*SMOOTHINGS[self.smoothing]})
        self._warn_unused(f'smoothing="{self.smoothing}"', *others)
        given = check_many("fit", sentences)
        texts = [words for text in given if (words := _words(text, settings))]
        if not texts:
            raise InputError(tr("There is no sentence to learn from. Give at least one."))
        counts = Counter(chain.from_iterable(texts))
        if START in counts or END in counts:
            raise InputError(
                tr(
                    "The model adds {start} and {end} itself. Take them out of the text.",
                    start=START,
                    end=END,
                )
            )
        kept = sorted(word for word, count in counts.items() if count >= self.min_count)
        vocabulary = Vocabulary([START, END, UNKNOWN, *kept])
        ids, lengths = vocabulary.encode_many(texts, UNKNOWN_ID)
        if not self.unknown and UNKNOWN_ID in ids:
            raise InputError(
                tr("With unknown=False, keep min_count at 1 and use no {mark}.", mark=UNKNOWN)
            )
        ngrams = count_ngrams(ids, lengths, self.order, len(vocabulary))
        return self._keep(settings, vocabulary, ngrams, None)

    @classmethod
    def from_table(
        cls, table: Mapping[Any, Mapping[str, float]], *, language: str = "fr"
    ) -> "NgramModel":
        """A hand-set model: `{history: {word: probability}}`. What is not listed has probability 0.

        A history is a tuple of words, or a string of them between spaces.

        >>> table = {"<s>": {"le": 0.5}, "le": {"chat": 0.2}, "chat": {"</s>": 0.1}}
        >>> round(NgramModel.from_table(table).sentence("le chat").probability, 6)
        0.01
        """
        vocabulary, ngrams, own = read_table(table)
        model = cls(int(ngrams.length[-1]), smoothing="mle", unknown=False, language=language)
        settings = model._checked_options() | {"smoothing": "table"}
        return model._keep(settings, vocabulary, ngrams, own)

    @classmethod
    def from_arpa(
        cls, path: FilePath, *, language: str = "fr", encoding: str | None = None
    ) -> "NgramModel":
        """The model in an ARPA file. Text is put in lower case if all its words are."""
        vocabulary, ngrams, own, alpha = read_arpa(path, encoding)
        model = cls(
            int(ngrams.length[-1]),
            smoothing="katz",
            unknown=bool(own[1 + UNKNOWN_ID]),
            lowercase=all(word == word.lower() for word in vocabulary),
            language=language,
        )
        model._keep(model._checked_options() | {"smoothing": "arpa"}, vocabulary, ngrams, own)
        model.back_off_ = alpha
        return model

    def to_arpa(self, path: FilePath) -> None:
        """Write the model, whatever its smoothing, for KenLM or SRILM to read."""
        found = self._estimates
        text = format_arpa(found.ngrams, self.vocabulary_, found.probabilities(), found.rest)
        write_file(path, text)

    def probability(self, word: str, given: Text = ()) -> float:
        """P(word | given). A history shorter than `order − 1` words starts the sentence."""
        return self.factor(word, given).probability

    def factor(self, word: str, given: Text = ()) -> Factor:
        """The same probability with its working."""
        history = self._history(given)
        return self._estimates.factor(self._tokens([word])[0], history)

    def sentence(self, text: Text) -> SentenceProbability:
        """A sentence's probability, factor by factor."""
        words = self._sentence(text)
        n = self.settings_["order"] - 1
        padded = [*[START] * n, *words, END]
        factors = (
            self._estimates.factor(word, padded[i : i + n]) for i, word in enumerate(padded[n:])
        )
        return SentenceProbability(tuple(factors))

    def log_probability_many(self, sentences: Iterable[Text]) -> list[float]:
        """The natural logarithm of each sentence's probability."""
        machine = self.automaton
        texts = map(self._sentence, check_many("log_probability_many", sentences))
        return [machine.read(machine.start, [*self.ids(words), END_ID])[0] for words in texts]

    def perplexity(self, sentences: Iterable[Text]) -> float:
        """exp(−log P / N) over a list of sentences, where N counts words and sentence ends."""
        texts = [words for s in check_many("perplexity", sentences) if (words := self._sentence(s))]
        if not texts:
            raise InputError(tr("Perplexity needs at least one sentence."))
        return perplexity(sum(self.log_probability_many(texts)), sum(map(len, texts)) + len(texts))

    def distribution(self, given: Text = ()) -> dict[str, float]:
        """P(word | given) for every word, likeliest first, then in alphabetical order."""
        p = self._estimates.distribution(self._history(given)).tolist()
        words = zip(self.vocabulary_, p, self._estimates.predictable, strict=True)
        return dict(sorted(((w, x) for w, x, kept in words if kept), key=lambda i: (-i[1], i[0])))

    def generate(self, start: Text = (), *, seed: int = 0, max_words: int = 40) -> list[str]:
        """Draw words after `start` until the sentence ends. `<unk>` is never drawn."""
        words = self._sentence(start)
        random = np.random.default_rng(check_integer("seed", seed))
        check_integer("max_words", max_words, 1, 10_000)
        while len(words) < max_words:
            p = self._estimates.distribution(self._history(words))
            p[UNKNOWN_ID] = 0
            if not p.any() or (word := random.choice(len(p), p=p / p.sum())) == END_ID:
                break
            words.append(self.vocabulary_[word])
        return words

    def count(self, ngram: Text) -> int:
        """How often these words occur in a row in the training text."""
        words = self._tokens(ngram)
        check_integer(tr("The number of words"), len(words), 1, self.settings_["order"])
        node = self.ngrams.find(self.vocabulary_.encode(words).tolist())
        if node is None:
            return 0
        as_history = self.ngrams.occurrences[self.ngrams.continuations(node)].sum()
        return int(as_history if words[-1] == START else self.ngrams.occurrences[node])

    def explain(self) -> Report:
        self._check_fitted()
        return self._estimates.explain()

    def plot(self, given: Text = ()) -> "Figure":
        """The likeliest words after `given`."""
        from classicnlp.report.style import plot_values

        best = dict(islice(self.distribution(given).items(), 10))
        title = factor_name("w", tuple(self._history(given)))
        return plot_values(list(best), list(best.values()), title, tr("probability"))

    def ids(self, words: Iterable[str]) -> list[int]:
        """The numbers that `automaton` reads."""
        return [self.vocabulary_.ids.get(word, UNKNOWN_ID) for word in words]

    @property
    def ngrams(self) -> Ngrams:
        """The tree of counts."""
        return self._estimates.ngrams

    @cached_property
    def automaton(self) -> Automaton:
        """The model as a decoder reads it, one word at a time."""
        found = self._estimates
        return Automaton(found.ngrams, found.probabilities(), found.rest)

    @cached_property
    def _estimates(self) -> Estimates:
        self._check_fitted()
        ngrams = Ngrams(**{name: array.astype(np.intp) for name, array in self.tree_.items()})
        own = self.hand_set_
        given = None if own is None else (own, getattr(self, "back_off_", np.zeros(len(own))))
        return Estimates(ngrams, self.vocabulary_, self.settings_, given)

    def _checked_options(self) -> dict[str, Any]:
        check_integer("order", self.order, 1, MAX_ORDER)
        check_choice("smoothing", self.smoothing, SMOOTHINGS)
        check_choice("language", self.language, LANGUAGES)
        check_integer("min_count", self.min_count, 1)
        check_number("discount", self.discount, 0, 1)
        k = check_number("k", self.k, 0, 1e9) if self.smoothing == "add-k" else 0.0
        weights = [_DEFAULT_PART * (1 - _DEFAULT_PART) ** n for n in range(self.order)][::-1]
        if self.weights is not None:
            given = check_many("weights", self.weights)
            weights = [check_number(tr("A weight"), weight, 0, 1) for weight in given]
            if len(weights) != self.order or sum(weights) > 1 + 1e-9:
                raise InputError(
                    tr("Give {n} weights, unigrams first, with a sum up to 1.", n=self.order)
                )
        return self.get_params() | {"k": k, "weights": [max(1 - sum(weights), 0), *weights]}

    def _keep(
        self, settings: dict[str, Any], words: Vocabulary, ngrams: Ngrams, own: np.ndarray | None
    ) -> Self:
        with self._refitting() as model:
            model.settings_, model.vocabulary_, model.hand_set_ = settings, words, own
            model.tree_ = {name: x.astype(np.int32) for name, x in ngrams._asdict().items()}
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "automaton"}

    def _tokens(self, text: Text) -> list[str]:
        self._check_fitted()
        return _words(text, self.settings_)

    def _sentence(self, text: Text) -> list[str]:
        return [word for word in self._tokens(text) if word not in (START, END)]

    def _history(self, given: Text) -> list[str]:
        words = self._tokens(given)
        return [*[START] * (self.settings_["order"] - 1), *words][len(words) :]


def _words(text: Text, settings: Mapping[str, Any]) -> list[str]:
    language = settings["language"]
    if isinstance(text, str) and "<" in text:  # The tokenizer would cut the marks in three.
        parts = ([p] if p in (START, END, UNKNOWN) else as_tokens(p, language) for p in _cut(text))
        text = list(chain.from_iterable(parts))
    words = as_tokens(text, language)
    return [word.lower() for word in words] if settings["lowercase"] else list(words)
