"""What the two sense models share: labelling texts and concordances from context terms."""

from collections.abc import Iterable, Sequence
from typing import Any

from classicnlp.errors import check_many
from classicnlp.estimator import Estimator
from classicnlp.senses.concordance import Concordance
from classicnlp.senses.contexts import Target, find_occurrences, target_of
from classicnlp.text import Analyzer, Text


class Disambiguator(Estimator):
    """A model of one word's senses. Subclasses say how a context's terms decide."""

    forms_: list[str]
    window_: int
    analyzer_: Analyzer

    def predict(self, texts: Iterable[Text]) -> list[Any]:
        """The sense of the word in each text, the whole of which is its context."""
        target = self._target()
        return self._senses([target.context(text) for text in check_many("predict", texts)])

    def concordance(self, corpus: Any) -> Concordance:
        """Every occurrence in a corpus (or in a concordance), with the sense that it is given."""
        self._check_fitted()
        if not isinstance(corpus, Concordance):
            options: dict[str, Any] = {"window": self.window_, "analyzer": self.analyzer_}
            corpus = find_occurrences(self.forms_, corpus, **options)
        return corpus.with_senses(self._senses([o.terms for o in corpus.occurrences]))  # type: ignore[no-any-return]

    def _remember(self, word: Any, window: int, analyzer: Analyzer | None) -> None:
        self.analyzer_ = target_of(word, analyzer).analyzer
        self.forms_, self.window_ = [word] if isinstance(word, str) else list(word), window

    def _target(self) -> Target:
        self._check_fitted()
        return target_of(self.forms_, self.analyzer_)

    def _senses(self, contexts: Sequence[Sequence[str]]) -> list[Any]:
        raise NotImplementedError
