"""`Translator`: the English e that maximises P(e) × P(f | e)."""

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, cast

from classicnlp.corpus import words_of
from classicnlp.errors import (
    InputError,
    check_choice,
    check_integer,
    check_limit,
    check_many,
    check_number,
)
from classicnlp.estimator import SettledEstimator
from classicnlp.ngram import NgramModel
from classicnlp.progress import progress
from classicnlp.report import Heading, Report, in_python, tr
from classicnlp.text import LANGUAGES, Text
from classicnlp.translation.aligners.by_words import IBMModel1, Table
from classicnlp.translation.indexing.bitext import Pairs, check_pairs, read_words
from classicnlp.translation.indexing.phrase_table import PhrasePair, PhraseTable
from classicnlp.translation.phrases import MAX_PHRASE_LENGTH
from classicnlp.translation.translator.candidate import feature_names
from classicnlp.translation.translator.channels import PhraseChannel, WordChannel
from classicnlp.translation.translator.lengths import LengthModel
from classicnlp.translation.translator.presentation import Presenter
from classicnlp.translation.translator.results import Translation
from classicnlp.translation.translator.search import Limits, Searcher
from classicnlp.translation.translator.training import (
    PHRASE_WEIGHTS,
    WORD_WEIGHTS,
    Parts,
    explain_phrases,
    train,
)
from classicnlp.translation.translator.tuning import tune_weights
from classicnlp.translation.translator.writing import without_full_stop

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_SENTENCE_WORDS = 100
MAX_EXHAUSTIVE_WORDS = 8
MAX_CANDIDATES = 1_000
_TUNING_CANDIDATES = 40


class Translator(SettledEstimator):
    """A noisy-channel translator, word by word with Model 1 or, with `phrases`, phrase by phrase.

    Parameters
    ----------
    order : the language model's. It is smoothed by Kneser-Ney.
    iterations : of EM, for each alignment model.
    beam : how many hypotheses grow in each stack. None keeps them all, for short sentences.
    options : how many translations of each word or phrase are tried.
    max_jump : the limit on reordering. 0 keeps the source's order, and a swap takes 2.

    The last three guide the search: a change acts at once, with no new `fit`.

    >>> pairs = [("le chat", "the cat"), ("le chien", "the dog"), ("un chien", "a dog")]
    >>> Translator().fit(pairs).translate("un chat").text
    'A cat'
    """

    _ACT_AT_ONCE = ("beam", "options", "max_jump")
    language_model_: NgramModel
    word_model_: IBMModel1 | None
    phrase_table_: dict[str, Any] | None
    lengths_: dict[tuple[int, int], int]
    spellings_: dict[str, str]
    weights_: dict[str, float]
    tuning_: list[float]

    def __init__(
        self,
        phrases: bool = False,
        *,
        source_language: str = "fr",
        target_language: str = "en",
        order: int = 3,
        iterations: int = 5,
        max_phrase_length: int = 5,
        beam: int | None = 20,
        options: int = 10,
        max_jump: int = 3,
    ) -> None:
        self.phrases = phrases
        self.source_language, self.target_language = source_language, target_language
        self.order, self.iterations = order, iterations
        self.max_phrase_length = max_phrase_length
        self.beam, self.options, self.max_jump = beam, options, max_jump

    def fit(self, pairs: Pairs, *, monolingual: Iterable[Text] = ()) -> Self:
        """Learn from (f, e) pairs. The language model also reads the `monolingual` sentences."""
        settings = self._checked_options()
        if not self.phrases:
            self._warn_unused("phrases=False", "max_phrase_length")
        given = check_pairs("fit", pairs), check_many("monolingual", monolingual)
        return self._keep(settings, train(*given, settings))

    @classmethod
    def from_tables(
        cls,
        translations: IBMModel1 | Table,
        language_model: NgramModel | Table,
        **options: Any,
    ) -> Self:
        """A word-based translator from two models, or from the tables of their `from_table`."""
        translator = cls(**options)
        settings = translator._checked_options()
        translator._warn_unused("from_tables", "order", "iterations", "max_phrase_length")
        if not isinstance(translations, IBMModel1):
            translations = IBMModel1.from_table(translations)
        if not isinstance(language_model, NgramModel):
            language_model = NgramModel.from_table(
                language_model, language=translator.target_language
            )
        for model in (translations, language_model):
            model._check_fitted()
            if translator.phrases or not model.settings_["lowercase"]:
                raise InputError(tr("from_tables takes lower-case models, and works word by word."))
        return translator._keep(settings, Parts(language_model, translations, None, {}, {}))

    def translate(self, text: Text, *, n: int = 5, lm_weight: float = 1.0) -> Translation:
        """One sentence's n best translations. `lm_weight=0` turns the language model off."""
        presenter, searcher = self._prepare(text, lm_weight)
        found, stacks = searcher.best(presenter.source, check_integer("n", n, 1, MAX_CANDIDATES))
        return presenter.translation(found, stacks)

    def translate_many(self, sentences: Iterable[Text], *, lm_weight: float = 1.0) -> list[str]:
        """The best translation of each sentence."""
        self._check_fitted()
        given = enumerate(check_many("translate_many", sentences), 1)
        prepared = [self._prepare(text, lm_weight, k) for k, text in given]
        return [
            presenter.text(searcher.best(presenter.source, 1)[0][0].words)
            for presenter, searcher in progress(prepared, tr("Translating"))
        ]

    def unknown_words(self, text: Text) -> list[str]:
        """The words of a sentence that have no translation, and so are copied."""
        return list(self._prepare(text, 1)[0].copied.values())

    def compare(
        self, text: Text, candidates: Iterable[Text], *, lm_weight: float = 1.0
    ) -> Translation:
        """Score and rank your own translations of a sentence."""
        presenter, searcher = self._prepare(text, lm_weight)
        given = check_many("candidates", candidates)
        check_integer(tr("The number of candidates"), len(given), 1, MAX_CANDIDATES)
        tokens = (self._tokens(e, "target_language", "candidate") for e in given)
        sentences = [tuple(map(str.lower, without_full_stop(e))) for e in tokens]
        return presenter.translation(searcher.given(presenter.source, sentences), [])

    def tune(self, pairs: Pairs, *, rounds: int = 4) -> Self:
        """Set `weights_` for the best BLEU on dev pairs. `tuning_` holds each round's BLEU."""
        self._check_fitted()
        if self.phrase_table_ is None:
            raise InputError(tr("Only a translator with phrases=True has weights to tune."))
        dev = [(self._prepare(f, 1, "dev")[0], e) for f, e in check_pairs("tune", pairs)]
        check_integer(tr("The number of dev pairs"), len(dev), 1, 10_000)
        language = self.settings_["target_language"]
        references = [e if isinstance(e, str) else " ".join(words_of(e, language)) for _, e in dev]

        def decode(weights: dict[str, float]) -> list[list[tuple[str, dict[str, float]]]]:
            searcher = self._searcher(weights)
            found = ((p, searcher.best(p.source, _TUNING_CANDIDATES)[0]) for p, _ in dev)
            return [[(p.text(c.words), c.features) for c in best] for p, best in found]

        check_integer("rounds", rounds, 1, 100)
        self.weights_, self.tuning_ = tune_weights(decode, references, self.weights_, rounds)
        return self

    def phrase_pairs(self, phrase: Text) -> list[PhrasePair]:
        """What the phrase table holds for a source phrase, commonest first."""
        self._check_fitted()
        channel = self._searcher(self.weights_).channel
        if not isinstance(channel, PhraseChannel):
            raise InputError(tr("Only a translator with phrases=True has a phrase table."))
        words = read_words(phrase, self.settings_["source_language"], lowercase=True)
        return channel.table.pairs(words)

    def explain(self) -> Report:
        self._check_fitted()
        if self.word_model_ is not None:
            channel = self.word_model_.explain()
        else:
            table = PhraseTable(**self.phrase_table_ or {})
            channel = explain_phrases(table, self.weights_, self.tuning_)
        return Report(Heading("P(f | e)"), channel, Heading("P(e)"), self.language_model_.explain())

    def plot(self) -> "Figure":
        """The weights of a phrase-based translator; else Model 1's likelihood or table."""
        from classicnlp.translation.aligners.plots import plot_bars

        self._check_fitted()
        if self.word_model_ is not None:
            return self.word_model_.plot()
        names = feature_names()
        return plot_bars({names[k]: w for k, w in self.weights_.items()}, tr("Feature weights"))

    def _checked_options(self) -> dict[str, Any]:
        check_choice("source_language", self.source_language, LANGUAGES)
        check_choice("target_language", self.target_language, LANGUAGES)
        NgramModel(self.order)._checked_options()
        check_integer("iterations", self.iterations, 1, 1_000)
        check_integer("max_phrase_length", self.max_phrase_length, 1, MAX_PHRASE_LENGTH)
        self._limits()
        return self.get_params()

    def _limits(self) -> Limits:
        return Limits(
            None if self.beam is None else check_integer("beam", self.beam, 1, 10_000),
            check_integer("options", self.options, 1, 1_000),
            check_integer("max_jump", self.max_jump, 0, MAX_SENTENCE_WORDS),
        )

    def _keep(self, settings: dict[str, Any], parts: Parts) -> Self:
        with self._refitting() as new:
            new.settings_ = settings
            new.language_model_, new.word_model_, table, new.lengths_, new.spellings_ = parts
            new.phrase_table_ = dict(vars(table)) if table else None
            new.weights_ = dict(PHRASE_WEIGHTS if table else WORD_WEIGHTS)
            new.tuning_ = []
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_last_search"}

    def _searcher(self, weights: dict[str, float]) -> Searcher:
        """The last one, with all that it remembers, unless what it was made from has changed."""
        words, table, limits = self.word_model_, self.phrase_table_, self._limits()
        # Each `fit` makes these anew, so they tell when a model was trained again in place.
        parts = self.language_model_.tree_, words.t_ if words else table, self.lengths_
        old_parts, old_options, searcher = vars(self).get("_last_search", ((), None, None))
        same_parts = searcher is not None and all(map(operator.is_, parts, old_parts))
        if not same_parts or (weights, limits) != old_options:
            channel = searcher.channel if same_parts else self._channel()
            searcher = Searcher(channel, self.language_model_, weights, limits)
            self._last_search = parts, (dict(weights), limits), searcher
        return cast(Searcher, searcher)

    def _channel(self) -> WordChannel | PhraseChannel:
        if self.word_model_ is not None:
            return WordChannel(self.word_model_, LengthModel(self.lengths_))
        return PhraseChannel(PhraseTable(**self.phrase_table_ or {}))

    def _tokens(self, text: Text, side: str, which: int | str) -> list[str]:
        tokens = read_words(text, self.settings_[side], lowercase=False)
        if len(tokens) > MAX_SENTENCE_WORDS:
            cutter = "classicnlp.split_sentences" if in_python() else None
            advice = tr(
                "Translate one sentence at a time[[: {cutter} cuts a text]].", cutter=cutter
            )
            check_limit(_words_in(which), len(tokens), MAX_SENTENCE_WORDS, advice)
        return tokens

    def _prepare(
        self, text: Text, lm_weight: float, which: int | str = "only"
    ) -> tuple[Presenter, Searcher]:
        self._check_fitted()
        tokens = self._tokens(text, "source_language", which)
        if self.beam is None and len(tokens) > MAX_EXHAUSTIVE_WORDS:
            check_limit(_words_in(which), len(tokens), MAX_EXHAUSTIVE_WORDS, tr("Give a beam."))
        weights = dict(self.weights_)
        weights["language_model"] *= check_number("lm_weight", lm_weight, 0, 100)
        searcher = self._searcher(weights)
        language = self.settings_["target_language"]
        return Presenter(tokens, searcher, self.spellings_, language), searcher


def _words_in(which: int | str) -> str:
    """What a limit counts, in a numbered sentence or in a kind of sentence."""
    kinds: dict[int | str, str] = {
        "only": tr("Words in the sentence"),
        "dev": tr("Words in a dev pair"),
        "candidate": tr("Words in a candidate"),
    }
    return kinds.get(which) or tr("Words in sentence {number}", number=str(which))
