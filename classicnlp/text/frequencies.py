"""Word frequencies, and Zipf's law: the r-th commonest word occurs about 1/r as often."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_many
from classicnlp.report import Explained, Report, Table, percent, tr
from classicnlp.text.analyzer import Analyzer
from classicnlp.text.tokenizer import Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Frequencies(Explained):
    """`counts` maps each term to its count, commonest first, ties in alphabetical order."""

    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def hapaxes(self) -> list[str]:
        """The terms that occur once."""
        return [term for term, count in self.counts.items() if count == 1]

    @property
    def exponent(self) -> float:
        """s in count ∝ 1 / rankˢ: least squares on the logarithms, each decade weighing alike."""
        counts = np.array(list(self.counts.values()))
        ranks = np.arange(1, len(counts) + 1)
        if len(counts) < 2:
            return 0.0
        return -float(np.polyfit(np.log(ranks), np.log(counts), 1, w=ranks**-0.5)[0])

    def __repr__(self) -> str:
        return f"<Frequencies of {len(self.counts):,} terms in {self.total:,} words>"

    def explain(self) -> Report:
        items, total = list(self.counts.items()), self.total
        ranks = [r for r in (*range(1, 11), 20, 50, 100, 200, 500, 1000) if r <= len(items)]
        rows = [
            [r, *items[r - 1], percent(items[r - 1][1] / total), r * items[r - 1][1]] for r in ranks
        ]
        return Report(
            tr(
                "Words: {n}. Distinct: {distinct}. Seen only once: {once} ({share} of them).",
                n=total,
                distinct=len(items),
                once=len(self.hapaxes),
                share=percent(len(self.hapaxes) / len(items), 0),
            ),
            Table([tr("rank"), tr("word"), tr("count"), tr("share"), tr("rank × count")], rows),
        )

    def plot(self) -> "Figure":
        """Count against rank, on logarithmic axes, beside Zipf's line."""
        from classicnlp.text.plots import plot_zipf

        return plot_zipf(self.counts)


def word_frequencies(texts: str | Iterable[Text], analyzer: Analyzer | None = None) -> Frequencies:
    """Count the terms of one text, or of several: a list, a corpus, or a table of one column.

    >>> word_frequencies("La brise, la glace.").counts
    {'la': 2, 'brise': 1, 'glace': 1}
    """
    analyzer = analyzer or Analyzer()
    counts: Counter[str] = Counter()
    for text in _texts_of(texts):
        counts.update(analyzer(text))
    if not counts:
        raise InputError(tr("There is no word to count."))
    return Frequencies(dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))))


def _texts_of(given: Any) -> Iterable[Text]:
    """Corpora and tables, which as plain iterables would give their ids, labels or headers."""
    if hasattr(given, "sources") or getattr(given, "shape", ())[1:] > (1,):
        raise InputError(tr("These texts have several columns. Give one of them."))
    if getattr(given, "ndim", 0) == 2:
        return list(np.asarray(given)[:, 0])
    if not hasattr(given, "ndim"):  # A Series would take these names for its own rows'.
        given = getattr(given, "documents", getattr(given, "texts", given))
    if isinstance(given, Mapping):
        return given.values()
    return [given] if isinstance(given, str) else check_many("texts", given)
