"""Pictures of a language model."""

from __future__ import annotations

import math
from itertools import islice
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from classicnlp.ngram.explain import MOST_FACTORS, factor_name
from classicnlp.report import number, tr
from classicnlp.report.style import BLUE, new_figure, styled

if TYPE_CHECKING:
    from classicnlp.ngram.results import Factor, SentenceProbability


def _bars(labels: list[str], values: list[float], title: str, unit: str) -> Figure:
    """Bars from top to bottom. An infinite one is hatched and runs past the others."""
    figure = new_figure(9, 1.8 + 0.42 * len(labels))
    axes = figure.subplots()
    longest = max(filter(math.isfinite, values), default=0) or 1
    bars = axes.barh(
        range(len(labels)),
        [min(value, 1.1 * longest) for value in values],
        color=[BLUE if math.isfinite(value) else "white" for value in values],
        hatch=["" if math.isfinite(value) else "//" for value in values],
        edgecolor=BLUE,
    )
    axes.bar_label(bars, [number(value, 3) for value in values], padding=4)
    axes.set_yticks(range(len(labels)), [f"{label:.40}" for label in labels])
    axes.set(title=title, xlabel=unit, xlim=(0, 1.3 * longest), ylim=(len(labels) - 0.4, -0.6))
    return figure


@styled
def plot_next_words(distribution: dict[str, float], history: list[str]) -> Figure:
    words = list(islice(distribution, 10))
    values = [distribution[word] for word in words]
    return _bars(words, values, factor_name("w", tuple(history)), tr("probability"))


@styled
def plot_surprise(sentence: SentenceProbability) -> Figure:
    shown = sentence.factors[:MOST_FACTORS]
    bits = [abs(math.log2(f.probability)) if f.probability else math.inf for f in shown]
    title = tr("Perplexity: {perplexity}", perplexity=sentence.perplexity)
    if left := len(sentence.factors) - len(shown):
        title += "\n" + tr("The last {n} factors are left out.", n=left)
    return _bars([f.word for f in shown], bits, title, tr("surprise in bits: −log₂ P(w | h)"))


@styled
def plot_factor(factor: Factor) -> Figure:
    labels, parts, reaching = [], [], 1.0
    for level in factor.levels:
        labels.append(f"c({' '.join([*level.history, factor.word])})")
        parts.append(reaching * level.own)
        reaching *= level.rest
    if factor.smoothing != "mle":
        labels.append("1 / V" if factor.levels else factor.word)
        parts.append(max(factor.probability - sum(parts), 0))
    title = f"{factor_name(factor.word, factor.history)} = {number(factor.probability)}"
    return _bars(labels, parts, title, tr("contribution to the probability"))
