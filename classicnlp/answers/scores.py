"""Measuring an answerer, and finding which stage loses most."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.answers.candidates import Candidate
from classicnlp.answers.clues import clues
from classicnlp.answers.measures import exact_match, word_f1
from classicnlp.answers.model import Answerer
from classicnlp.answers.passages import index_passages
from classicnlp.answers.ranker import Choice, rank
from classicnlp.answers.reading import Triple, as_triples
from classicnlp.answers.results import Answer
from classicnlp.answers.views import kind_name
from classicnlp.errors import InputError
from classicnlp.pipeline import Ceiling, StepScores
from classicnlp.report import Explained, Heading, Report, Table, percent, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Outcome(NamedTuple):
    """One question, given its paragraph. `window` is the baseline's answer."""

    question: str
    kind: str
    expected: str
    answer: str
    window: str

    @property
    def f1(self) -> float:
        return word_f1(self.answer, self.expected)

    @property
    def window_f1(self) -> float:
        return word_f1(self.window, self.expected)


@dataclass(frozen=True, eq=False, repr=False)
class AnswerScores(Explained):
    """Means over the `outcomes`, from 0 to 1, and the `ceiling` analysis if it was asked for."""

    outcomes: list[Outcome]
    ceiling: Ceiling | None

    @property
    def f1(self) -> float:
        return fmean(o.f1 for o in self.outcomes)

    @property
    def exact_match(self) -> float:
        return fmean(exact_match(o.answer, o.expected) for o in self.outcomes)

    @property
    def window_f1(self) -> float:
        return fmean(o.window_f1 for o in self.outcomes)

    def by_kind(self) -> dict[str, "AnswerScores"]:
        """The scores of each kind of question, commonest first."""
        parts: dict[str, list[Outcome]] = {}
        for outcome in self.outcomes:
            parts.setdefault(outcome.kind, []).append(outcome)
        return {
            k: AnswerScores(parts[k], None)
            for k in sorted(parts, key=lambda k: (-len(parts[k]), k))
        }

    def to_frame(self) -> Any:
        """One row a question."""
        names = (*Outcome._fields, "f1", "window_f1")
        return to_frame({name: [getattr(o, name) for o in self.outcomes] for name in names})

    def explain(self) -> Report:
        parts = {kind_name(k): part for k, part in self.by_kind().items()} | {
            tr("all questions"): self
        }
        rows = [
            [name, len(part.outcomes), *map(percent, (part.exact_match, part.f1, part.window_f1))]
            for name, part in parts.items()
        ]
        header = [
            tr("sought"),
            tr("questions"),
            tr("exact match"),
            tr("word F₁"),
            tr("sliding window's F₁"),
        ]
        note = tr("Words are compared in lower case, without punctuation, articles, de, du or au.")
        return Report(
            Table(header, rows, caption=tr("Given the right paragraph"), note=note),
            _explain_ceiling(self.ceiling) if self.ceiling else None,
            tr(
                "This method is far from today's: neural language models get most such "
                "questions right."
            ),
        )

    def plot(self) -> "Figure":
        """The ceiling analysis; without it, the F₁ by kind beside the baseline's."""
        from classicnlp.report.style import plot_bars

        if self.ceiling:
            return _translated(self.ceiling).plot()
        parts = self.by_kind()
        ours, window = 100 * np.array([(part.f1, part.window_f1) for part in parts.values()]).T
        bars = [(tr("ranker"), ours), (tr("sliding window"), window)]
        return plot_bars(list(map(kind_name, parts)), bars, tr("word F₁"))

    def __repr__(self) -> str:
        return f"<AnswerScores: exact match {self.exact_match:.3f}, word F1 {self.f1:.3f}>"


def evaluate_answers(
    answerer: Answerer, triples: Iterable[Triple], *, ceiling: bool = False, documents: Any = None
) -> AnswerScores:
    """Score the answers given each question's paragraph.

    With `ceiling`, or `documents` to add to the triples' paragraphs, each question is also put to
    the whole collection. Perfect retrieval gives the right paragraph; perfect candidates include
    the expected answer; a perfect ranker picks the candidate of highest F₁.
    """
    if not isinstance(answerer, Answerer):
        raise InputError(tr("evaluate_answers takes a trained Answerer, then triples."))
    answerer._check_fitted()
    given, reader = as_triples(triples), answerer._reader()
    index = None
    if ceiling or documents is not None:
        others = index_passages(documents).texts_ if documents is not None else []
        texts = dict.fromkeys([*(paragraph for _, paragraph, _ in given), *others])
        index = index_passages({f"p{n}": text for n, text in enumerate(texts, 1)})
        reader.prepare(index.texts_ if len(texts) <= 3 * len(given) else ())  # Most will be read.
    outcomes, trials = [], []
    for question, paragraph, expected in reader.ahead(given, tr("Answering")):
        told = answerer._answer(reader, question, paragraph)
        outcomes.append(Outcome(question, told.question.kind, expected, told.text, told.baseline))
        if index is not None:
            found = answerer._answer(reader, question, index)
            is_read = any(passage.text in paragraph for passage in found.passages)
            trials.append([is_read, *_trials(found, expected), *_trials(told, expected)])
    return AnswerScores(outcomes, _ceiling(np.mean(trials, axis=0).tolist()) if trials else None)


def _trials(answer: Answer, expected: str) -> tuple[float, float, float]:
    """The F₁ as it is, with perfect candidates, and with a perfect ranker."""
    choices = answer.choices[:1]
    for match in answer.matches:
        s = match.sentence
        if (at := s.text().find(expected)) >= 0:
            at += s.tokens[0].start
            inside = [
                i for i, t in enumerate(s.tokens) if at < t.end and t.start < at + len(expected)
            ]
            gold = Candidate(s, inside[0], inside[-1] + 1, ("parse",))
            choices.append(Choice(gold, match, clues(answer.question, match, gold)))
    helped = [choice.candidate.text for choice in rank(choices, answer.weights)] or [""]
    best = max((word_f1(choice.candidate.text, expected) for choice in answer.choices), default=0)
    return word_f1(answer.text, expected), word_f1(helped[0], expected), best


def _ceiling(means: Sequence[float]) -> Ceiling:
    recall, score, helped, best, told, told_helped, told_best = means
    steps = {
        "retrieval": StepScores(recall, recall, told, told, told - score),
        "candidates": StepScores(told_best, best, helped, told_helped, told_helped - told),
        "ranking": StepScores(told_helped, score, best, 1.0, 1 - told_helped),
    }
    return Ceiling(score, steps)


def _translated(ceiling: Ceiling) -> Ceiling:
    names = tr("retrieval"), tr("candidates"), tr("ranking")
    return replace(ceiling, steps=dict(zip(names, ceiling.steps.values(), strict=True)))


def _explain_ceiling(ceiling: Ceiling) -> Report:
    return Report(
        Heading(tr("When the paragraph must be found among all the others")),
        _translated(ceiling).explain(),
        tr(
            "F is the word F₁. Retrieval's own figure is how often the right paragraph is read; "
            "the candidates' is the F₁ of the best of them."
        ),
    )
