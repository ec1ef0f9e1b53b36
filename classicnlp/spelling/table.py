"""An edit distance with its working: the table, the back-pointers and the alignment."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from classicnlp.report import Explained, Mark, Report, Table, number, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Cell: TypeAlias = tuple[int, int]

_MOST_SHOWN = 20
_ARROWS = {(1, 1): "↖", (2, 2): "⇖", (1, 0): "↑", (0, 1): "←"}


class Costs(NamedTuple):
    """A `swap` of 0 stands for no swaps."""

    insertion: float = 1
    deletion: float = 1
    substitution: float = 1
    swap: float = 0


class Operation(NamedTuple):
    """One column of an alignment. `kind` is "match", or a field of `Costs`."""

    kind: str
    source: str
    target: str
    cost: float


@dataclass(frozen=True, repr=False, eq=False)
class EditDistance(Explained):
    """`table[i, j]` is the distance from the first i of `source` to the first j of `target`."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    costs: Costs
    table: np.ndarray
    back_pointers: dict[Cell, Cell]

    @property
    def distance(self) -> float:
        found = float(self.table[-1, -1])
        return int(found) if found.is_integer() else found

    @property
    def path(self) -> list[Cell]:
        """The cells of the walk back, in reading order."""
        cells = [(len(self.source), len(self.target))]
        while cells[-1] in self.back_pointers:
            cells.append(self.back_pointers[cells[-1]])
        return cells[::-1]

    @property
    def alignment(self) -> list[Operation]:
        """One cheapest list of operations."""
        kinds = {(0, 1): "insertion", (1, 0): "deletion", (1, 1): "substitution", (2, 2): "swap"}
        space = " " * any(len(word) > 1 for word in (*self.source, *self.target))
        found = []
        for (i, j), (k, l) in pairwise(self.path):
            a, b = space.join(self.source[i:k]), space.join(self.target[j:l])
            kind = "match" if a == b else kinds[k - i, l - j]
            found.append(Operation(kind, a, b, getattr(self.costs, kind, 0)))
        return found

    def to_frame(self) -> Any:
        """The alignment, a row for each operation."""
        found = self.alignment
        return to_frame({name: [getattr(o, name) for o in found] for name in Operation._fields})

    def explain(self) -> Report:
        names = {"insertion": tr("insertion"), "deletion": tr("deletion")}
        names |= {"substitution": tr("substitution"), "swap": tr("swap"), "match": "="}
        costs = self.costs._asdict().items()
        rows, columns, cells = self._grid()
        on_path, alignment = set(self.path), self.alignment
        marked = [
            [name, *(Mark(text) if (i, j) in on_path else text for j, text in enumerate(row))]
            for i, (name, row) in enumerate(zip(rows, cells, strict=True))
        ]
        note = tr(
            "Each arrow points to the cell that this one comes from. The walk back is marked."
        )
        paid = " + ".join(number(o.cost) for o in alignment if o.kind != "match") or "0"
        return Report(
            tr(
                "Costs: {costs}.",
                costs=", ".join(f"{names[k]} {number(c)}" for k, c in costs if c or k != "swap"),
            ),
            Table(["", *columns], marked, note=f"{note} {self._left_out()}".strip()),
            Table(
                [tr("operation"), tr("source"), tr("target"), tr("cost")],
                [[names[o.kind], o.source or "∅", o.target or "∅", o.cost] for o in alignment],
            ),
            tr("Distance: {terms} = {distance}.", terms=paid, distance=self.distance),
        )

    def plot(self) -> "Figure":
        """The table, with the walk back."""
        from classicnlp.spelling.plots import plot_table

        title = tr("Edit distance: {distance}", distance=self.distance)
        return plot_table(*self._grid(), self.path, f"{title}\n{self._left_out()}".strip())

    def _grid(self) -> tuple[list[str], list[str], list[list[str]]]:
        rows, columns = (["#", *side[:_MOST_SHOWN]] for side in (self.source, self.target))

        def written(i: int, j: int) -> str:
            k, l = self.back_pointers.get((i, j), (i, j))
            return _ARROWS.get((i - k, j - l), "") + number(self.table[i, j], 6)

        return (
            rows,
            columns,
            [[written(i, j) for j in range(len(columns))] for i in range(len(rows))],
        )

    def _left_out(self) -> str:
        is_cut = max(len(self.source), len(self.target)) > _MOST_SHOWN
        return tr("Only the first {n} rows and columns are shown.", n=_MOST_SHOWN + 1) * is_cut

    def __repr__(self) -> str:
        return f"<EditDistance {self.distance:g}>"
