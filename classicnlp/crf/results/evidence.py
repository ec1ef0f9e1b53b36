"""The evidence at one word: each clue's weight for its tag and for a rival."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.report import Cell, Explained, Heading, Report, Table, fixed, percent, quoted, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_CLUES = 15


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Explained):
    """Why one word has `tag` and not `rival`.

    `weights` maps each clue that fired to its weight for the two tags, the most decisive first.
    `unseen` clues fired too, but training never met them, so they have no weight.
    """

    position: int
    word: str
    tag: str
    rival: str
    weights: Mapping[str, tuple[float, float]]
    unseen: tuple[str, ...]
    transitions: Mapping[str, tuple[float, float]]  # To and from the neighbours' tags.
    probabilities: tuple[float, float]

    def __repr__(self) -> str:
        return f"<Evidence on {self.word!r}: {self.tag} against {self.rival}>"

    def explain(self) -> Report:
        parts = _rows(self, _MOST_CLUES)
        totals = sum(a for _, (a, _) in parts), sum(b for _, (_, b) in parts)
        rows: list[list[Cell]] = [
            [name, *map(signed, pair), signed(lead(pair))]
            for name, pair in [*parts, (tr("total"), totals)]
        ]
        unseen = "  ".join(self.unseen[:_MOST_CLUES]) + " …" * (len(self.unseen) > _MOST_CLUES)
        note = tr("These fire too, but have no weight: {clues}", clues=unseen) if unseen else ""
        shares = tr(
            "The transitions keep the neighbours' tags as they are. Over all sequences, {tag} has "
            "probability {p} here, and {rival} {q}.",
            tag=self.tag,
            rival=self.rival,
            p=percent(self.probabilities[0]),
            q=percent(self.probabilities[1]),
        )
        header = [tr("clue"), self.tag, self.rival, tr("difference")]
        return Report(Heading(_title(self)), Table(header, rows, note=note), shares)

    def plot(self) -> "Figure":
        """The most decisive weights, for each of the two tags."""
        from classicnlp.report.style import plot_bars

        rows = _rows(self, 10)
        weights = np.array([pair for _, pair in rows]).reshape(-1, 2)
        names = [name + " (−∞)" * (-np.inf in pair) for name, pair in rows]
        weights[np.isinf(weights)] = 0
        bars = [(self.tag, weights[:, 0]), (self.rival, weights[:, 1])]
        return plot_bars(names, bars, tr("weight"), _title(self))


def signed(weight: float) -> str:
    return ("+" if round(weight, 2) > 0 else "") + fixed(weight, 2)


def lead(weights: tuple[float, float]) -> float:
    """How much a clue favours the first of two tags; 0 if it forbids both."""
    return 0.0 if weights[0] == weights[1] else weights[0] - weights[1]


def _rows(found: Evidence, most: int) -> list[tuple[str, tuple[float, float]]]:
    """The most decisive clues, the others as one sum, and the transitions."""
    clues = list(found.weights.items())
    rows, rest = clues[:most], [pair for _, pair in clues[most:]]
    if rest:
        total = sum(a for a, _ in rest), sum(b for _, b in rest)
        rows.append((tr("{n} other {n:clue|clues}", n=len(rest)), total))
    names = {"before": tr("transition into the word"), "after": tr("transition out of the word")}
    return rows + [(names[side], pair) for side, pair in found.transitions.items() if any(pair)]


def _title(found: Evidence) -> str:
    word = quoted(found.word)
    return tr("{word}: {tag} rather than {rival}", word=word, tag=found.tag, rival=found.rival)
