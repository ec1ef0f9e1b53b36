"""Supervised disambiguation: any of the toolkit's classifiers, on the words of the context."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from classicnlp.classify import NaiveBayes
from classicnlp.corpus import LabelledCorpus, as_labelled
from classicnlp.errors import InputError, check_integer, remark
from classicnlp.estimator import Estimator, clone
from classicnlp.report import Report, tr
from classicnlp.senses.concordance import Concordance
from classicnlp.senses.contexts import MAX_WINDOW, Word, find_occurrences
from classicnlp.senses.disambiguator import Disambiguator
from classicnlp.storage import State
from classicnlp.text import Analyzer, Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class SenseClassifier(Disambiguator):
    """Learn the senses of `word`, a form or a list of forms, from labelled contexts.

    Parameters
    ----------
    classifier : a model of `classicnlp.classify`, of which a copy is trained; `NaiveBayes()`
        by default.
    window : lines of context on each side, when `concordance` labels a corpus.
    analyzer : gives the context words; `Analyzer(stop_words=True)` by default.

    >>> texts = ["un avocat au tribunal", "un avocat en salade"]
    >>> SenseClassifier("avocat").fit(texts, ["juriste", "fruit"]).predict(["salade d'avocat"])
    ['fruit']
    """

    def __init__(
        self,
        word: Word,
        classifier: Any = None,
        *,
        window: int = 2,
        analyzer: Analyzer | None = None,
    ) -> None:
        self.word, self.classifier, self.window, self.analyzer = word, classifier, window, analyzer

    def fit(self, texts: Any, senses: Iterable[Any] | None = None) -> Self:
        """Learn from texts and their senses, a labelled corpus, or a concordance with senses.

        Texts that lack the word are left aside, so one file may serve for several words.
        """
        window = check_integer("window", self.window, 0, MAX_WINDOW)
        given = self._default("classifier") if self.classifier is None else self.classifier
        if not (isinstance(given, Estimator) and hasattr(given, "predict")):
            raise InputError(
                tr(
                    "classifier must be a model such as NaiveBayes(), not {given}.",
                    given=f"{given!r:.60}",
                )
            )
        found = texts if senses is None else as_labelled(texts, senses)
        if isinstance(found, LabelledCorpus):
            total, found = len(found), find_occurrences(self.word, found, analyzer=self.analyzer)
            if n := total - len({occurrence.passage for occurrence in found.occurrences}):
                word = repr(found.word)
                remark(tr("Texts left aside because they lack {word}: {n}.", word=word, n=n))
        if not isinstance(found, Concordance) or None in found.senses:
            raise InputError(tr("Give the contexts with their senses: fit(texts, senses)."))
        self._check_word(found)
        if len(set(found.senses)) < 2:
            raise InputError(
                tr(
                    "{word} has one sense in these contexts. Give at least two.",
                    word=repr(found.word),
                )
            )
        classifier: Any = clone(given)
        classifier.fit([occurrence.terms for occurrence in found.occurrences], found.senses)
        self._remember(window)
        self.classifier_, self.classes_ = classifier, classifier.classes_
        return self

    def classify(self, text: Text) -> Any:
        """The classifier's own decision on one context, whose `label` is the sense."""
        terms = list(self._target().context(text))
        return self.classifier_.classify(terms)

    def score(self, texts: Iterable[Text], senses: Iterable[Any]) -> float:
        """The share of texts that are given their sense."""
        examples, labels = as_labelled(texts, senses)
        right = sum(a == b for a, b in zip(self.predict(examples), labels, strict=True))
        return right / len(labels)

    def explain(self) -> Report:
        """The classifier's report: for most, the words that tell each sense."""
        self._check_fitted()
        return Report(self.classifier_.explain())

    def plot(self) -> "Figure":
        """The classifier's picture."""
        self._check_fitted()
        figure: Figure = self.classifier_.plot()
        return figure

    def to_state(self) -> State:
        """Only a trained model can be saved, so the trained copy stands in for the option."""
        state = super().to_state()
        state["options"]["classifier"] = None if self.classifier is None else self.classifier_
        return state

    def _default(self, name: str) -> Any:
        return NaiveBayes() if name == "classifier" else super()._default(name)

    def _senses(self, contexts: Sequence[Sequence[str]]) -> list[Any]:
        return list(self.classifier_.predict(contexts)) if contexts else []
