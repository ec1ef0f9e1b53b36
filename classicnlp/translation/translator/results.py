"""A translation, with the candidates that it beat and the search that found it."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from classicnlp.corpus import Link
from classicnlp.errors import check_choice, listing
from classicnlp.report import (
    Explained,
    Heading,
    Mark,
    Report,
    Table,
    fixed,
    from_log,
    tr,
)
from classicnlp.translation.translator.candidate import Candidate

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_MOST_CANDIDATES = 20
_MOST_IN_STACK = 3


class StackEntry(NamedTuple):
    """A hypothesis: its words so far, the source positions it covers, and how many it absorbed."""

    words: tuple[str, ...]
    covered: tuple[int, ...]
    score: float
    future: float
    recombined: int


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
        best, shown = self.best, self.candidates[:_MOST_CANDIDATES]
        width = 5 if best._by_phrase or best.weights["language_model"] != 1 else 4
        header = [tr("candidate e"), "P(e)", "P(f | e)", "P(e) × P(f | e)", tr("score")]
        rows = [
            [
                Mark(c.text) if c is best else c.text,
                *map(from_log, (c.log_p_e, c.log_p_f_given_e, c.log_p_e + c.log_p_f_given_e)),
                fixed(c.score, 2),
            ][:width]
            for c in shown
        ]
        total = len(self.candidates)
        note = tr("The first {n} of {total} are shown.", n=len(shown), total=total)
        unknown = tr("Unknown, so copied: {words}.", words=listing(self.unknown))
        impossible = tr("P(f | e) = 0: the model knows no way to produce f from that candidate.")
        return Report(
            f"f = {' '.join(self.source)}",
            best._rule(),
            Table(header[:width], rows, note=note if total > len(shown) else ""),
            impossible if any(c.log_p_f_given_e == -math.inf for c in shown) else None,
            unknown if self.unknown else None,
            best.explain() if details else None,
            self._search_report() if stacks and self.stacks else None,
        )

    def plot(self, kind: str = "links") -> "Figure":
        """The winner's "links", or the "candidates" by P(e) and P(f | e)."""
        from classicnlp.translation.translator.plots import plot_candidates

        if check_choice("kind", kind, ("links", "candidates")) == "links":
            return self.best.plot()
        shown = self.candidates[:10]
        logs = np.array([[c.log_p_e, c.log_p_f_given_e] for c in shown])
        return plot_candidates([c.text for c in shown], logs)

    def _search_report(self) -> Report:
        positions = range(len(self.source))
        rows = [
            [
                f"{size} ({len(stack)})" if entry is stack[0] else "",
                "".join("●" if j in entry.covered else "○" for j in positions),
                " ".join(entry.words),
                fixed(entry.score, 2),
                fixed(entry.future, 2),
                entry.recombined,
            ]
            for size, stack in enumerate(self.stacks)
            for entry in stack[:_MOST_IN_STACK]
        ]
        header = [
            tr("stack (size)"),
            tr("covered"),
            "e",
            tr("score"),
            tr("to come"),
            tr("recombined"),
        ]
        note = tr("The best {n} hypotheses of each stack are shown.", n=_MOST_IN_STACK)
        rescored = tr(
            "The search follows one link for each word, and penalises jumps. Its best translations "
            "are then ranked with Model 1's sum over all links."
        )
        return Report(
            Heading(tr("The search")),
            Table(header, rows, note=note),
            None if self.best._by_phrase else rescored,
        )

    def __repr__(self) -> str:
        return f"<Translation {self.text!r:.200}>"
