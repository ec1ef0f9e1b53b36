"""One possible translation, with the factors of its score."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.corpus import Link
from classicnlp.ngram import SentenceProbability, factor_table
from classicnlp.report import (
    Explained,
    Formula,
    Heading,
    Report,
    Table,
    fixed,
    from_log,
    number,
    tr,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def feature_names() -> dict[str, str]:
    return {
        "language_model": "log P(e)",
        "channel": "log P(f | e)",
        "direct": "log P(e | f)",
        "lexical_channel": "log lex(f | e)",
        "lexical_direct": "log lex(e | f)",
        "rarity": tr("rarity of the phrases"),
        "phrases": tr("phrase pairs"),
        "words": tr("words"),
        "jumps": tr("jumps"),
    }


class Piece(NamedTuple):
    """One factor of P(f | e): a source word with its Σ_i t(f | e_i) / (l + 1), or a phrase pair."""

    source: str
    target: str  # For a word, the one that contributes most, or NULL.
    probability: float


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
        header = ["f", "e", "φ(f | e)"]
        if not self._by_phrase:
            header = ["f", tr("mostly from"), tr("mean of t(f | e) over e")]
        rows = [list(piece) for piece in self.pieces]
        if self.p_length != 1:
            lengths = f"m = {len(self.source)}, l = {len(self.words)}"
            rows.append([tr("length: ε(m | l)"), lengths, self.p_length])
        return Report(
            Heading(f"P(e) = {from_log(self.log_p_e)}"),
            factor_table(self.fluency),
            Heading(f"P(f | e) = {from_log(self.log_p_f_given_e)}"),
            Table(header, rows) if rows else None,
            self._feature_table() if self._by_phrase and rows else None,
        )

    def plot(self) -> "Figure":
        """The links."""
        from classicnlp.translation.aligners.plots import plot_links

        return plot_links(self.source, self.words, self.links)

    @property
    def _by_phrase(self) -> bool:
        return "phrases" in self.weights

    def _rule(self) -> Report:
        weight = self.weights["language_model"]
        off = None if weight else tr("The language model is off.")
        if self._by_phrase:
            rule = tr("The score is a weighted sum of log P(e), log P(f | e) and other features.")
            return Report(rule, off)
        power = "" if weight == 1 else f"^{{{number(weight)}}}"
        return Report(Formula(f"ê = argmax_{{e}} P(e){power} × P(f | e)"), off)

    def _feature_table(self) -> Report:
        names, values = feature_names(), self.features
        rows = [
            [
                names[name],
                *(fixed(x, 2) for x in (values[name], weight, weight and values[name] * weight)),
            ]
            for name, weight in self.weights.items()
        ]
        return Report(
            Heading(f"{tr('score')} = {fixed(self.score, 2)}"),
            Table([tr("criterion"), tr("value"), tr("weight"), tr("product")], rows),
        )

    def __repr__(self) -> str:
        return f"<Candidate {self.text!r:.80}: {self.p_e:.3g} × {self.p_f_given_e:.3g}>"
