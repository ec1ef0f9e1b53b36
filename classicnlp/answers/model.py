"""`Answerer`: find the passages, type the question, list the candidates, rank them."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp import pipeline
from classicnlp.answers import views
from classicnlp.answers.candidates import candidates
from classicnlp.answers.clues import LAG, Clue, clues
from classicnlp.answers.passages import (
    Match,
    Passage,
    find_passages,
    index_passages,
    match_sentences,
)
from classicnlp.answers.questions import Question, type_question
from classicnlp.answers.ranker import Choice, learn, rank
from classicnlp.answers.reading import Triple, as_rows, as_triples
from classicnlp.answers.results import Answer
from classicnlp.answers.sentences import LONGEST_WHOLE, Reader, Sentence
from classicnlp.errors import (
    InputError,
    check_integer,
    check_limit,
    check_number,
    listing,
    remark,
    warn,
)
from classicnlp.estimator import Estimator
from classicnlp.report import Report, quoted, tr
from classicnlp.retrieval import Index
from classicnlp.storage import State

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Training sees only the right paragraph, so this one weight is set and not learnt: a passage with
# half the best score divides its candidates' odds by e³, or 20.
LAG_WEIGHT = -6.0
MAX_QUESTION_WORDS, MAX_TRIPLES = 100, 30_000


class Answerer(Estimator):
    """Answer a French question with a few words quoted from a text.

    Parameters
    ----------
    chain : a pipeline with the steps of `pipeline.french()`, which is the default. It is not saved.
    passages : how many of a collection's passages are read.
    sentences : how many of their sentences give candidates.
    l2 : the penalty λ on the weights.

    `fit` learns `weights_`, by (clue, detail, kind of question).
    """

    weights_: dict[Clue, float]
    questions_: int
    steps_: list[str]

    def __init__(
        self,
        *,
        chain: pipeline.Pipeline | None = None,
        passages: int = 3,
        sentences: int = 4,
        l2: float = 5.0,
    ) -> None:
        self.chain, self.passages, self.sentences, self.l2 = chain, passages, sentences, l2

    def fit(self, triples: Iterable[Triple]) -> Self:
        """Learn the weights from (question, paragraph, answer) triples."""
        l2, given = check_number("l2", self.l2, 0, 10**9), as_triples(triples)
        check_limit(tr("Questions to learn from"), len(given), MAX_TRIPLES, tr("Pick some."))
        with self._refitting() as model:
            reader = model._reader()
            lessons = (
                (model._stages(reader, question, paragraph)[-1], answer)
                for question, paragraph, answer in reader.ahead(given, tr("Reading the questions"))
            )
            weights, model.questions_ = learn(lessons, l2)
            model.weights_, model.steps_ = weights | {LAG: LAG_WEIGHT}, list(model._chain().steps)
        if lost := len(given) - self.questions_:
            remark(tr("Questions not learnt from, since no candidate comes near: {n}.", n=lost))
        return self

    def answer(self, question: str, paragraph: Any) -> Answer:
        """The answer with each stage's working.

        In place of a paragraph, give documents by id, or for several questions `index_passages`
        of them. A long text is searched like a collection.
        """
        self._check_fitted()
        return self._answer(self._reader(), question, paragraph)

    def answer_many(self, pairs: Iterable[tuple[str, Any]]) -> list[str]:
        """The answer's text for each (question, paragraph), or "" where there is none."""
        self._check_fitted()
        reader = self._reader()
        rows = reader.ahead(as_rows(pairs, 2), tr("Answering"))
        return [self._answer(reader, *pair).text for pair in rows]

    def explain(self) -> Report:
        """The method, and the clues that weigh most."""
        self._check_fitted()
        return views.explain_model(self.weights_, self.questions_)

    def plot(self) -> "Figure":
        """The weights of those clues."""
        from classicnlp.report.style import plot_bars

        self._check_fitted()
        found = views.heaviest(self.weights_)
        weights = np.array([self.weights_[clue] for clue in found])
        return plot_bars(list(map(views.clue_name, found)), [("", weights)], tr("weight"))

    def to_state(self) -> State:
        state = super().to_state()
        if state["options"].pop("chain") is not None:
            remark(tr("The chain is not saved: once loaded, the model uses pipeline.french()."))
        return state

    def _answer(self, reader: Reader, text: str, source: Any) -> Answer:
        question, passages, matches, choices = self._stages(reader, text, source)
        return Answer(question, passages, matches, rank(choices, self.weights_), self.weights_)

    def _stages(
        self, reader: Reader, text: str, source: Any
    ) -> tuple[Question, list[Passage], list[Match], list[Choice]]:
        """Everything but the ranking."""
        question = type_question(_asked(reader, text))
        passages = self._passages(question, source)
        reader.prepare(passage.text for passage in passages)
        matches = match_sentences(question, {p: reader[p.text] for p in passages})
        by_promise = sorted(matches, key=lambda match: -round(match.promise, 9))
        best = by_promise[: check_integer("sentences", self.sentences, 1)]
        choices = [
            Choice(candidate, match, clues(question, match, candidate))
            for match in matches
            if match in best
            for candidate in candidates(match.sentence)
        ]
        return question, passages, by_promise, choices

    def _passages(self, question: Question, source: Any) -> list[Passage]:
        k = check_integer("passages", self.passages, 1, 100)
        if isinstance(source, str) and len(source.split()) <= LONGEST_WHOLE:
            return [Passage("", source)]
        source = {tr("text"): source} if isinstance(source, str) else source
        return find_passages(
            question, source if isinstance(source, Index) else index_passages(source), k
        )

    @cached_property
    def _french(self) -> pipeline.Pipeline:
        return pipeline.french()

    def _chain(self) -> pipeline.Pipeline:
        chain = self._french if self.chain is None else self.chain
        if not isinstance(chain, pipeline.Pipeline) or "tags" not in chain.steps:
            raise InputError(
                tr('chain must be a pipeline with a step "tags", as pipeline.french() is.')
            )
        return chain

    def _reader(self) -> Reader:
        chain = self._chain()
        if lacking := [step for step in getattr(self, "steps_", ()) if step not in chain.steps]:
            warn(
                tr(
                    "The model was trained with steps that this chain lacks: {steps}.",
                    steps=listing(lacking),
                )
            )
        return Reader(chain)


def _asked(reader: Reader, text: str) -> Sentence:
    """Of several sentences, the longest that asks something."""
    if not isinstance(text, str) or not any(map(str.isalnum, text)):
        raise InputError(
            tr("A question is a string with some words, not {value}.", value=f"{text!r:.60}")
        )
    check_limit(tr("Words in the question"), len(text.split()), MAX_QUESTION_WORDS, "")
    sentences = reader[text]
    asking = [s for s in sentences if type_question(s).asking is not None] or sentences
    chosen = max(asking, key=len)
    if sum(any(s.terms) for s in sentences) > 1:
        warn(tr("One question at a time: only {text} is answered.", text=quoted(chosen.text())))
    return chosen
