"""What the two sense models share: labelling texts and concordances from context terms."""

from collections.abc import Iterable, Sequence
from typing import Any

from classicnlp.errors import warn
from classicnlp.estimator import Estimator
from classicnlp.report import tr
from classicnlp.senses.concordance import Concordance
from classicnlp.senses.contexts import Target, Word, find_occurrences, listed_texts, target_of
from classicnlp.text import Analyzer, Text


class Disambiguator(Estimator):
    """A model of one word's senses. Subclasses say how a context's terms decide."""

    word: Word
    analyzer: Analyzer | None
    forms_: list[str]
    window_: int
    analyzer_: Analyzer

    def predict(self, texts: Iterable[Text]) -> list[Any]:
        """The sense of the word in each text, the whole of which is its context."""
        target = self._target()
        return self._senses([target.context(text) for text in listed_texts("predict", texts)])

    def concordance(self, corpus: Any) -> Concordance:
        """Every occurrence in a corpus (or in a concordance), with the sense that it is given."""
        self._check_fitted()
        if not isinstance(corpus, Concordance):
            options: dict[str, Any] = {"window": self.window_, "analyzer": self.analyzer_}
            corpus = find_occurrences(self.forms_, corpus, **options)
        self._check_word(corpus, self._target())
        return corpus.with_senses(self._senses([o.terms for o in corpus.occurrences]))  # type: ignore[no-any-return]

    def _default(self, name: str) -> Any:
        return Analyzer(stop_words=True) if name == "analyzer" else None

    def _check_word(self, found: Concordance, target: Target | None = None) -> None:
        """A pseudo-word is named after the two words that it merges."""
        target = target or target_of(self.word, self.analyzer)
        if target.masked.isdisjoint(target.analyzer([found.word, *found.word.split("_")])):
            warn(
                tr(
                    "This concordance is of {other}, and the model is for {word}.",
                    other=repr(found.word),
                    word=repr(target.name),
                )
            )

    def _remember(self, window: int) -> None:
        self.analyzer_, self.window_ = target_of(self.word, self.analyzer).analyzer, window
        self.forms_ = [self.word] if isinstance(self.word, str) else list(self.word)

    def _target(self) -> Target:
        self._check_fitted()
        return target_of(self.forms_, self.analyzer_)

    def _senses(self, contexts: Sequence[Sequence[str]]) -> list[Any]:
        raise NotImplementedError
