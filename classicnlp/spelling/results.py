"""A correction with its candidates, and a corrected text with its changes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.errors import listing
from classicnlp.report import (
    Explained,
    Formula,
    Mark,
    Report,
    Table,
    option,
    percent,
    quoted,
    to_frame,
    tr,
)
from classicnlp.text import Edit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LISTED = 30


class Candidate(NamedTuple):
    """A word that may have been meant, and each shortest way from it to what was typed."""

    word: str
    prior: float
    channel: float
    ways: tuple[tuple[Edit, ...], ...] = ()

    @property
    def product(self) -> float:
        return self.prior * self.channel


@dataclass(frozen=True, repr=False)
class Correction(Explained):
    """`candidates` come best first. With none, `word` is what was typed."""

    typed: str
    word: str
    candidates: tuple[Candidate, ...]
    prior: str  # What P(word) stands for, in the locale.

    @property
    def posteriors(self) -> list[float]:
        """P(word | typed): each candidate's share of all the products."""
        total = sum(c.product for c in self.candidates)
        return [c.product / total if total else 0.0 for c in self.candidates]

    def to_frame(self) -> Any:
        """A row for each candidate."""
        names = ("word", "prior", "channel", "product")
        columns = {name: [getattr(c, name) for c in self.candidates] for name in names}
        return to_frame(columns | {"posterior": self.posteriors})

    def explain(self, top: int = 8) -> Report:
        if not self.candidates:
            return Report(
                tr("No known word is within two edits of {word}.", word=quoted(self.typed))
            )
        shares = self.posteriors
        rows = [
            [
                c.word if n else Mark(c.word),
                _written(c.ways),
                c.prior,
                c.channel,
                c.product,
                percent(shares[n]),
            ]
            for n, c in enumerate(self.candidates[:top])
        ]
        note = tr("e[s→z]# reads: s was typed z, after e and at the end of the word.")
        if rest := shares[top:]:
            note += " " + tr(
                "Other candidates: {n}, with {share}.", n=len(rest), share=percent(sum(rest))
            )
        header = [
            tr("candidate"),
            tr("edits"),
            tr("P(word)"),
            tr("P(typed | word)"),
            tr("product"),
            tr("share"),
        ]
        return Report(
            Formula(tr("correction = argmax P(word) × P(typed | word)")),
            Table(header, rows, caption=f"{self.typed} → {self.word}", note=note),
            self.prior,
        )

    def plot(self, top: int = 8) -> "Figure":
        """Each candidate's share of the priors, of the channel, and of the products."""
        from classicnlp.report.style import plot_bars

        legends = {
            "prior": tr("P(word)"),
            "channel": tr("P(typed | word)"),
            "product": tr("product"),
        }
        values = {name: np.array([getattr(c, name) for c in self.candidates]) for name in legends}
        bars = [(legends[n], 100 * x[:top] / (x.sum() or 1)) for n, x in values.items()]
        words = [c.word for c in self.candidates[:top]]
        return plot_bars(words, bars, tr("share among the candidates (%)"), self.typed)

    def __repr__(self) -> str:
        return f"<Correction {self.typed!r} → {self.word!r}>"


def _written(ways: tuple[tuple[Edit, ...], ...]) -> str:
    """Edits in a row multiply, and ways add up."""
    return listing((" × ".join(map(str, way)) or "=" for way in ways), 2).replace(", ", " + ")


class Change(NamedTuple):
    """`typed` stood at `start` in the text, on `line`, counted from 1."""

    line: int
    start: int
    typed: str
    word: str
    correction: Correction


@dataclass(frozen=True, repr=False)
class CorrectedText(Explained):
    """`unknown` words had no candidate, and `names` are unknown ones with a capital. Both stay.

    `suggestions` are the changes that were not made to sentences' first words.
    """

    text: str
    changes: tuple[Change, ...]
    unknown: tuple[str, ...]
    names: tuple[str, ...]
    suggestions: tuple[Change, ...] = ()

    def to_frame(self) -> Any:
        """A row for each change."""
        return to_frame(
            {name: [getattr(c, name) for c in self.changes] for name in Change._fields[:4]}
        )

    def left_alone(self) -> list[str]:
        """What the text keeps though it may be wrong, in sentences."""
        doubts = {c.typed: f"{c.typed} → {c.word}" for c in self.suggestions}
        names = [name for name in self.names if name not in doubts]
        notes = {
            tr(
                "Unknown, and near no known word: {words}.", words=listing(self.unknown, _LISTED)
            ): self.unknown,
            tr("Taken for names, so left alone: {words}.", words=listing(names, _LISTED)): names,
            tr(
                "First words may be names, so these changes are not made"
                "[[ without {option}]]: {words}.",
                option=option("first_words", True),
                words=listing(doubts.values(), _LISTED),
            ): doubts,
        }
        return [note for note, words in notes.items() if words]

    def explain(self) -> Report:
        rows = [
            [
                str(c.line),
                c.typed,
                c.word,
                percent(c.correction.posteriors[0], 0),
                ", ".join(other.word for other in c.correction.candidates[1:4]),
            ]
            for c in self.changes
        ]
        header = [tr("line"), tr("typed"), tr("correction"), tr("share"), tr("next candidates")]
        return Report(
            Table(header, rows) if rows else tr("Nothing was changed."), *self.left_alone()
        )

    def __repr__(self) -> str:
        return f"<CorrectedText with {len(self.changes)} changes>"
