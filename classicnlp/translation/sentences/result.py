"""Two texts, cut into beads."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classicnlp.corpus import ParallelCorpus, write_table, write_tmx
from classicnlp.report import (
    Explained,
    Formula,
    Mark,
    Report,
    Table,
    fixed,
    percent,
    shortened,
    to_frame,
    tr,
)
from classicnlp.storage import FilePath
from classicnlp.translation import gale_church
from classicnlp.translation.gale_church import Bead
from classicnlp.translation.sentences.lattice import corners

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SURE = 0.9
_MOST_SHOWN = 12
_MOST_IN_TABLE = 8


@dataclass(frozen=True, repr=False)
class SentenceAlignment(Explained):
    """`beads` lists (source indices, target indices), from 0. A side may be empty.

    Each bead has its cost, and its `confidence`: its probability among all the ways to cut the two
    texts, or None for a sentence with no translation.
    """

    source: list[str]
    target: list[str]
    beads: list[Bead]
    costs: list[float]
    confidence: list[float | None]
    ratio: float  # c
    variance: float  # s²
    lexical: bool

    @cached_property
    def doubtful(self) -> list[int]:
        """The numbers of the beads under 90 %, and of the lone sentences beside them."""
        low = {k for k, p in enumerate(self.confidence) if p is not None and p < SURE}
        lone = {k for k, p in enumerate(self.confidence) if p is None and {k - 1, k + 1} & low}
        return sorted(low | lone)

    def pairs(self, *, doubtful: bool = True) -> ParallelCorpus:
        """The beads that have both their sides, as (f, e) strings."""
        left_out = set() if doubtful else set(self.doubtful)
        kept = (bead for k, bead in enumerate(self.beads) if all(bead) and k not in left_out)
        return ParallelCorpus(map(self._texts, kept))

    def columns(self) -> dict[str, list[Any]]:
        """One row for each bead, lone sentences included. Sentences are numbered from 1."""
        texts, doubtful = list(map(self._texts, self.beads)), set(self.doubtful)
        return {
            "source": [f for f, _ in texts],
            "target": [e for _, e in texts],
            "source_sentences": [_numbers(i) for i, _ in self.beads],
            "target_sentences": [_numbers(j) for _, j in self.beads],
            "confidence": [None if p is None else round(p, 3) for p in self.confidence],
            "doubtful": [k in doubtful for k in range(len(texts))],
        }

    def to_frame(self) -> Any:
        return to_frame(self.columns())

    def write(self, path: FilePath, languages: tuple[str, str] = ("fr", "en")) -> None:
        """Save the pairs as .tmx, or every bead as .csv or .tsv. `read_parallel` reads each."""
        if Path(path).suffix.lower() == ".tmx":
            write_tmx(path, self.pairs(), languages, notes=self.notes())
        else:
            columns = self.columns()
            write_table(path, columns, zip(*columns.values(), strict=True))

    def notes(self) -> dict[int, str]:
        """For each doubtful one of `pairs()`, by its number from 0, a note that says so."""
        paired = (p for p in self.confidence if p is not None)
        return {k: f"{tr('doubtful')} ({percent(p, 0)})" for k, p in enumerate(paired) if p < SURE}

    def summary(self) -> str:
        return tr(
            "Pairs: {n}, of which doubtful: {doubtful}. "
            "Sentences with no translation: {f} in f, {e} in e.",
            n=sum(map(all, self.beads)),
            doubtful=len(self.notes()),
            f=sum(not j for _, j in self.beads),
            e=sum(not i for i, _ in self.beads),
        )

    def explain(self) -> Report:
        shown = sorted({*range(min(len(self.beads), _MOST_SHOWN)), *self.doubtful[:_MOST_SHOWN]})
        cut = tr(
            "The first beads and the first doubtful ones are shown, of {n}.", n=len(self.beads)
        )
        words = tr(
            "The second pass adds the words: those that look alike, and Model 1's translations, "
            "lower a bead's cost when they are on both sides. Lone sentences cost a fixed amount."
        )
        return Report(
            self.summary(),
            Formula("−log P(a–b) − log P(≥ |δ|),   δ = (l₂ − c × l₁) / √(s² × (l₁ + l₂ / c) / 2)"),
            f"c = {fixed(self.ratio, 3)}, s² = {fixed(self.variance, 1)}",
            self._table(),
            words if self.lexical else None,
            Table(
                ["f", "e", "l₁", "l₂", "δ", tr("cost"), tr("confidence"), tr("text")],
                map(self._row, shown),
                caption=tr("Beads"),
                note=cut if len(shown) < len(self.beads) else "",
            ),
        )

    def plot(self) -> "Figure":
        """The path through the two texts. A missing passage is a flat or upright stretch."""
        from classicnlp.translation.aligners.plots import plot_path

        return plot_path(corners(self.beads), self.doubtful)

    def _table(self) -> Table:
        f, e = ([len(s) for s in text if s] for text in (self.source, self.target))
        whole = max(len(f), len(e)) <= _MOST_IN_TABLE
        f, e = f[:_MOST_IN_TABLE], e[:_MOST_IN_TABLE]
        D = gale_church.table(f, e, self.ratio)
        path = {*map(tuple, corners(gale_church.beads(D)).tolist())} if whole else set()
        cells = {ij: Mark(fixed(x, 2)) if ij in path else fixed(x, 2) for ij, (x, _) in D.items()}
        rows, columns = (["0", *(f"{k} ({n})" for k, n in enumerate(x, 1))] for x in (f, e))
        return Table(
            ["f \\ e", *columns],
            [[name, *(cells[i, j] for j in range(len(columns)))] for i, name in enumerate(rows)],
            caption=tr("Gale and Church's table: the least cost, by lengths alone (in brackets)"),
            note="" if whole else tr("Only its first corner is shown."),
        )

    def _row(self, k: int) -> list[Any]:
        (i, j), p = self.beads[k], self.confidence[k]
        l1, l2 = sum(len(self.source[x]) for x in i), sum(len(self.target[x]) for x in j)
        delta = gale_church.delta(l1, l2, self.ratio, self.variance)
        sure = "—" if p is None else percent(math.floor(100 * p + 1e-6) / 100, 0)
        text = " / ".join(shortened(side, 24) or "—" for side in self._texts((i, j)))
        figures = fixed(delta, 2), fixed(self.costs[k], 2)
        marked = Mark(f"{sure} ?") if k in self.doubtful else sure
        return [_numbers(i) or "—", _numbers(j) or "—", l1, l2, *figures, marked, text]

    def _texts(self, bead: Bead) -> tuple[str, str]:
        return " ".join(self.source[i] for i in bead[0]), " ".join(self.target[j] for j in bead[1])

    def __repr__(self) -> str:
        return f"<SentenceAlignment of {len(self.beads):,} beads, {len(self.doubtful):,} doubtful>"


def _numbers(indices: tuple[int, ...]) -> str:
    return "+".join(str(k + 1) for k in indices)
