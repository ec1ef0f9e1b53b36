"""A sentence's probability, factor by factor."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Level(NamedTuple):
    """One order's part in a factor: P = `own` + `rest` × (P at the next shorter history).

    `count_with_word` is c(h w) and `count_of_history` is c(h). Below the highest order,
    Kneser-Ney counts distinct preceding words.
    """

    history: tuple[str, ...]
    count_with_word: int
    count_of_history: int
    own: float
    rest: float
    probability: float


@dataclass(frozen=True, repr=False)
class Factor(Explained):
    """P(word | history), with its `levels` from the longest history to the empty one."""

    word: str
    history: tuple[str, ...]
    probability: float
    known: bool
    levels: tuple[Level, ...]
    smoothing: str  # "table" for a hand-set model, which has no levels.
    k: float
    vocabulary_size: int

    def explain(self) -> Report:
        from classicnlp.ngram.explain import explain_factor

        return explain_factor(self)

    def plot(self) -> "Figure":
        """What each order adds to the probability."""
        from classicnlp.ngram.plots import plot_factor

        return plot_factor(self)

    def __repr__(self) -> str:
        return f"<P({self.word} | {' '.join(self.history)}) = {self.probability:.4g}>"


@dataclass(frozen=True, repr=False)
class SentenceProbability(Explained):
    """One factor for each word, and a last one for the end of the sentence."""

    factors: tuple[Factor, ...]

    @property
    def words(self) -> list[str]:
        return [factor.word for factor in self.factors[:-1]]

    @property
    def log_probability(self) -> float:
        return sum(math.log(f.probability) if f.probability else -math.inf for f in self.factors)

    @property
    def probability(self) -> float:
        return math.prod(factor.probability for factor in self.factors)

    @property
    def perplexity(self) -> float:
        return perplexity(self.log_probability, len(self.factors))

    def explain(self) -> Report:
        from classicnlp.ngram.explain import explain_sentence

        return explain_sentence(self)

    def plot(self) -> "Figure":
        """Each word's surprise, in bits."""
        from classicnlp.ngram.plots import plot_surprise

        return plot_surprise(self)

    def __repr__(self) -> str:
        return f"<P({' '.join(self.words):.60}) = {self.probability:.4g}>"


def perplexity(log_probability: float, factors: int) -> float:
    """The inverse of the factors' geometric mean."""
    mean = -log_probability / factors
    return math.exp(mean) if mean < 709 else math.inf
