"""An answer, with what each stage made of the question."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import softmax

from classicnlp.answers import views
from classicnlp.answers.clues import Clue
from classicnlp.answers.passages import Match, Passage
from classicnlp.answers.questions import Question
from classicnlp.answers.ranker import Choice
from classicnlp.answers.window import sliding_window
from classicnlp.report import (
    Explained,
    Heading,
    Mark,
    Paragraph,
    Report,
    percent,
    quoted,
    to_frame,
    tr,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_BARS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Answer(Explained):
    """The typed `question`, the `passages` read, their sentences in `matches`, and the `choices`.

    All three lists start with the best. With no candidate, `text` is empty.
    """

    question: Question
    passages: list[Passage]
    matches: list[Match]
    choices: list[Choice]
    weights: Mapping[Clue, float]

    @property
    def text(self) -> str:
        return self.choices[0].candidate.text if self.choices else ""

    @property
    def sentence(self) -> str:
        """The sentence that the answer is quoted from."""
        return self.choices[0].match.sentence.text() if self.choices else ""

    @property
    def source(self) -> str:
        """The id of that sentence's passage, if it was found in a collection."""
        return self.choices[0].match.passage.id if self.choices else ""

    @property
    def probabilities(self) -> np.ndarray:
        """Each choice's share of exp score. They suppose that one of the choices is right."""
        return softmax([choice.score for choice in self.choices]) if self.choices else np.zeros(0)

    @property
    def baseline(self) -> str:
        """What the sliding window answers from the first passage."""
        first = self.passages[0].text if self.passages else ""
        return sliding_window(self.question.sentence.text(), first)

    def to_frame(self) -> Any:
        """One row a candidate, best first."""
        columns: dict[str, Any] = {
            "text": [choice.candidate.text for choice in self.choices],
            "source": [choice.match.passage.id for choice in self.choices],
            "proposed_by": ["+".join(choice.candidate.sources) for choice in self.choices],
            "score": [choice.score for choice in self.choices],
        }
        return to_frame(columns | {"probability": self.probabilities})

    def explain(self, *, brief: bool = False) -> Report:
        """Each stage, then the answer in its sentence; if `brief`, only that."""
        if brief:
            return Report(quoted(self.question.sentence.text()), self._verdict())
        return Report(
            Heading(tr("1. The question")),
            views.explain_question(self.question),
            Heading(tr("2. Passages and sentences")),
            views.explain_search(self.passages, self.matches, self.choices),
            self._ranking() if self.choices else None,
            self._verdict(),
        )

    def plot(self) -> "Figure":
        """The probabilities of the best candidates."""
        from classicnlp.report.style import plot_bars

        texts = [choice.candidate.text for choice in self.choices[:_MOST_BARS]]
        bars = [("", self.probabilities[:_MOST_BARS])]
        return plot_bars(texts, bars, tr("probability"), self.question.sentence.text())

    def __repr__(self) -> str:
        return f"<Answer {self.text!r}>"

    def _ranking(self) -> Report:
        return Report(
            Heading(tr("3. Candidates")),
            views.explain_candidates(self.choices, self.probabilities),
            Heading(tr("4. Ranking")),
            views.explain_scores(self.choices[:2], self.weights),
            tr("The sliding window would answer {text}.", text=quoted(self.baseline)),
        )

    def _verdict(self) -> Report:
        if not self.choices:
            return Report(tr("No answer: no text holds a keyword of the question and a candidate."))
        best, share = self.choices[0], percent(self.probabilities[0], 0)
        return Report(
            Paragraph(tr("Answer:"), " ", Mark(self.text), f" (P = {share})"),
            Paragraph(f"{self.source} — " * bool(self.source), *views.quotation(best.candidate)),
            views.doubts(self.question, self.matches, best.match),
        )
