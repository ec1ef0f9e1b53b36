"""A translation, with the candidates that it beat and the search that found it."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.corpus import Link
from classicnlp.errors import check_choice
from classicnlp.ngram import SentenceProbability
from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Piece(NamedTuple):
    """One factor of P(f | e): a source word with its Σ_i t(f | e_i) / (l + 1), or a phrase pair."""

    source: str
    target: str  # For a word, the one that contributes most, or NULL.
    probability: float


class StackEntry(NamedTuple):
    """A hypothesis: its words so far, the source positions it covers, and how many it absorbed."""

    words: tuple[str, ...]
    covered: tuple[int, ...]
    score: float
    future: float
    recombined: int


@dataclass(frozen=True, eq=False, repr=False)
class Candidate(Explained):
    """One possible translation e of f.

    `score` ranks candidates: it is the sum of `features` times `weights`. Word by word, that is
    the language model's weight × log P(e) + log P(f | e).
    """

    text: str
    source: list[str]
    words: list[str]
    links: set[Link]  # (index in source, index in words)
    fluency: SentenceProbability  # P(e), factor by factor.
    pieces: tuple[Piece, ...]  # P(f | e), factor by factor.
    features: dict[str, float]
    weights: dict[str, float]
    score: float

    @property
    def log_p_e(self) -> float:
        return self.features["language_model"]

    @property
    def log_p_f_given_e(self) -> float:
        return self.features["channel"]

    @property
    def p_e(self) -> float:
        return math.exp(self.log_p_e)

    @property
    def p_f_given_e(self) -> float:
        return math.exp(self.log_p_f_given_e)

    @property
    def p_length(self) -> float:
        """ε(m | l), the factor of P(f | e) beside `pieces`. It is 1 for phrases and set tables."""
        return math.exp(self.features.get("length", 0))

    @property
    def product(self) -> float:
        """P(e) × P(f | e)."""
        return math.exp(self.log_p_e + self.log_p_f_given_e)

    def explain(self) -> Report:
        from classicnlp.translation.explain_translation import explain_candidate

        return explain_candidate(self)

    def plot(self) -> "Figure":
        """The links."""
        from classicnlp.translation.plots import plot_links

        return plot_links(self.source, self.words, self.links)

    def __repr__(self) -> str:
        return f"<Candidate {self.text!r:.80}: {self.p_e:.3g} × {self.p_f_given_e:.3g}>"


@dataclass(frozen=True, eq=False, repr=False)
class Translation(Explained):
    """`candidates` are best first. `unknown` lists the source words that were copied.

    `stacks[k]` holds the hypotheses that cover k source words. There are none for candidates that
    the user supplied.
    """

    candidates: list[Candidate]
    unknown: list[str]
    stacks: list[list[StackEntry]]

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def text(self) -> str:
        return self.best.text

    @property
    def source(self) -> list[str]:
        return self.best.source

    @property
    def words(self) -> list[str]:
        return self.best.words

    @property
    def links(self) -> set[Link]:
        return self.best.links

    def explain(self, *, details: bool = False, stacks: bool = False) -> Report:
        """The candidates; with `details`, the winner's factors; with `stacks`, the search."""
        from classicnlp.translation.explain_translation import explain_translation

        return explain_translation(self, details, stacks)

    def plot(self, kind: str = "links") -> "Figure":
        """The winner's "links", or the "candidates" by P(e) and P(f | e)."""
        from classicnlp.translation.plots import plot_candidates

        if check_choice("kind", kind, ("links", "candidates")) == "links":
            return self.best.plot()
        return plot_candidates(self.candidates)

    def __repr__(self) -> str:
        return f"<Translation {self.text!r:.200}>"
