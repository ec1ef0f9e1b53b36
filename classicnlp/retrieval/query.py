"""A query as a vector: a weight for each term."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeAlias

import numpy as np

from classicnlp.report import Explained, Report, Table, quoted, shortened, tr
from classicnlp.text import Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_TERMS_SHOWN = 20


@dataclass(frozen=True, eq=False, repr=False)
class Query(Explained):
    """`weights` by term, heaviest first. `terms` were typed; `unknown` are in no document."""

    text: str
    terms: tuple[str, ...]
    weights: dict[str, float]
    unknown: tuple[str, ...]

    # Whether the weights are log odds, which take the place of the idf in a score.
    is_log_odds: ClassVar[bool] = False

    def unknown_note(self) -> str:
        """A sentence that names the unknown terms, or nothing."""
        if not self.unknown:
            return ""
        words = ", ".join(map(quoted, self.unknown[:MOST_TERMS_SHOWN]))
        return tr("No document holds {words}.", words=words)

    def explain(self) -> Report:
        rows = list(self.weights.items())[:MOST_TERMS_SHOWN]
        table = Table([tr("term"), tr("weight")], rows, note=terms_left(len(self.weights)))
        return Report(table, self.unknown_note())

    def plot(self) -> "Figure":
        """A bar for each of the heaviest terms."""
        from classicnlp.report.style import plot_bars

        terms = list(self.weights)[:MOST_TERMS_SHOWN]
        bars = [("", np.array([self.weights[term] for term in terms]))]
        return plot_bars(terms, bars, tr("weight"), self.text)

    def __repr__(self) -> str:
        shown = ", ".join(f"{term} {w:.3g}" for term, w in list(self.weights.items())[:6])
        return f"<{type(self).__name__}: {shown}{' …' * (len(self.weights) > 6)}>"


AnyQuery: TypeAlias = Text | Query | Mapping[str, float]


def heaviest_first(weights: Mapping[str, float]) -> dict[str, float]:
    """The same weights, in order. Ties are alphabetical."""
    return dict(sorted(weights.items(), key=lambda item: (-round(item[1], 12), item[0])))


def terms_left(total: int, shown: int = MOST_TERMS_SHOWN) -> str:
    """A note for a table that shows only its first terms."""
    return tr("Terms not shown: {n}.", n=total - shown) if total > shown else ""


def listed_ids(ids: tuple[str, ...]) -> str:
    """Marked documents, for a report."""
    return shortened(", ".join(ids), 200) or "—"
