"""Correspondence analysis: a map on which rows with like profiles are close.

With P the table divided by its total, and r and c its margins,

    S = (P − r cᵀ) / √(r cᵀ) = U Σ Vᵀ       the gaps from independence, whose squares sum to χ² / N
    F = U Σ / √r,   G = V Σ / √c            the rows' and the columns' coordinates

and axis k holds the inertia λₖ = σₖ². Reference: Benzécri (1973), L'Analyse des données, vol. 2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_integer, check_limit, listing, warn
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, percent, tr
from classicnlp.textometry.table import Columns, Tabular, left_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_CELLS = 20_000_000
_AXES_LISTED = 5


def correspondence_analysis(
    counts: Any, rows: Sequence[str] | None = None, columns: Sequence[str] | None = None
) -> "Correspondence":
    """Analyse a table of counts: lists, an array or a DataFrame, with names for its two sides.

    An axis has no direction of its own: here its farthest column is on the positive side.

    >>> correspondence_analysis([[3, 1], [1, 3]]).eigenvalues.round(4)
    array([0.25])
    """
    N, rows, columns = _checked(counts, rows, columns)
    P = N / N.sum()
    r, c = P.sum(axis=1, keepdims=True), P.sum(axis=0, keepdims=True)
    U, s, Vt = np.linalg.svd((P - r @ c) / np.sqrt(r @ c), full_matrices=False)
    F, G = U * s / np.sqrt(r), Vt.T * s / np.sqrt(c.T)

    k = int((s > 1e-9).sum())
    if k == 0:
        raise InputError(tr("All the rows have the same profile, so there is nothing to map."))
    signs = np.sign(G[np.abs(G).round(9).argmax(axis=0), range(len(s))])
    return Correspondence(
        N,
        s[:k] ** 2,
        Points(rows, r[:, 0], (F * signs)[:, :k]),
        Points(columns, c[0], (G * signs)[:, :k]),
    )


@dataclass(frozen=True, eq=False)
class Points:
    """The rows or the columns: their `masses`, and their principal `coordinates` on each axis."""

    names: list[str]
    masses: np.ndarray
    coordinates: np.ndarray

    @property
    def contributions(self) -> np.ndarray:
        """Each point's share of each axis's inertia: mass × coordinate² / λ."""
        inertia = self.masses[:, None] * self.coordinates**2
        return np.asarray(inertia / inertia.sum(axis=0))

    @property
    def qualities(self) -> np.ndarray:
        """cos²: the share of each point's distance from the centre that each axis shows."""
        squares = self.coordinates**2
        return np.asarray(squares / squares.sum(axis=1, keepdims=True).clip(1e-300))


@dataclass(frozen=True, eq=False, repr=False)
class Correspondence(Tabular):
    """In a study, the `row_points` are words and the `column_points` are parts."""

    counts: np.ndarray
    eigenvalues: np.ndarray
    row_points: Points
    column_points: Points

    @property
    def inertia(self) -> float:
        """χ² / N."""
        return float(self.eigenvalues.sum())

    @property
    def shares(self) -> np.ndarray:
        """Each axis's share of the inertia."""
        return np.asarray(self.eigenvalues / self.inertia)

    def columns(self) -> Columns:
        sides = self.column_points, self.row_points
        table: Columns = {
            "side": ["column"] * len(sides[0].names) + ["row"] * len(sides[1].names),
            "name": sides[0].names + sides[1].names,
            "mass": np.concatenate([side.masses for side in sides]),
        }
        values = {
            "axis": np.vstack([side.coordinates for side in sides]),
            "contribution": np.vstack([side.contributions for side in sides]),
            "cos2": np.vstack([side.qualities for side in sides]),
        }
        axes = range(min(_AXES_LISTED, len(self.eigenvalues)))
        return table | {f"{name}_{k + 1}": x[:, k] for k in axes for name, x in values.items()}

    def explain(self, *, most: int = 10) -> Report:
        """The inertia of each axis, and the points that make the first two."""
        check_integer("most", most, 1)
        N, shares = self.counts.sum(), self.shares
        axes = [
            [k + 1, number(value), percent(shares[k]), percent(shares[: k + 1].sum())]
            for k, value in enumerate(self.eigenvalues[:_AXES_LISTED])
        ]
        header = [tr("axis"), tr("inertia"), tr("share"), tr("running total")]
        total = f"{number(self.inertia * N, 6)} / {number(N, 9)} = {number(self.inertia)}"
        return Report(
            tr(
                "The table has {rows} rows and {columns} columns. Its inertia measures how far it "
                "is from one where all columns have the same profile.",
                rows=len(self.counts),
                columns=self.counts.shape[1],
            ),
            Formula(f"{tr('inertia')} = χ² / N = {total}"),
            Table(header, axes, note=left_out(_AXES_LISTED, len(shares))),
            tr(
                "A point's contribution to an axis is mass × coordinate² / the axis's inertia; "
                "cos² is the share of the point that the axis shows. Compare the directions of a "
                "row and a column from the centre, not the distance between them."
            ),
            *(self._axis(k, most) for k in range(min(2, len(shares)))),
        )

    def _axis(self, k: int, most: int) -> Table:
        rows = []
        for side, wrap in ((self.column_points, Mark), (self.row_points, str)):
            x, share, cos2 = side.coordinates[:, k], side.contributions[:, k], side.qualities[:, k]
            rows += [
                [
                    wrap(side.names[i]),
                    number(side.masses[i]),
                    fixed(x[i]),
                    percent(share[i]),
                    fixed(cos2[i], 2),
                ]
                for i in sorted(np.argsort(-share, kind="stable")[:most], key=lambda i: -x[i])
            ]
        header = ["", tr("mass"), tr("coordinate"), tr("contribution"), "cos²"]
        caption = tr("Axis {k}: the largest contributions", k=k + 1)
        return Table(header, rows, caption=caption)

    def plot(
        self, *, axes: Sequence[int] = (1, 2), most: int = 40, groups: Sequence[str] | None = None
    ) -> "Figure":
        """The columns, and the `most` rows that contribute most. `groups` colours the columns."""
        from classicnlp.textometry.views.maps import plot_map

        n = len(self.eigenvalues)
        if len(axes) != 2 or axes[0] == axes[1]:
            raise InputError(tr("A map takes two different axes, such as 1,2."))
        ks = (
            [0]
            if n == 1 and tuple(axes) == (1, 2)
            else [check_integer("axes", k, 1, n) - 1 for k in axes]
        )
        words, parts = self.row_points, self.column_points
        shown = np.argsort(-words.contributions[:, ks].max(axis=1), kind="stable")
        shown = shown[: check_integer("most", most)]
        titles = [
            tr("axis {k} ({share} of the inertia)", k=k + 1, share=percent(self.shares[k]))
            for k in ks
        ]
        names = [words.names[i] for i in shown]
        return plot_map(
            parts.coordinates[:, ks],
            parts.names,
            groups,
            words.coordinates[shown][:, ks],
            names,
            titles,
        )


def _checked(counts: Any, *given: Sequence[str] | None) -> tuple[np.ndarray, list[str], list[str]]:
    """The table without its empty rows and columns, and the names of the others."""
    try:
        N = np.array(counts, float)
    except (TypeError, ValueError):
        N = np.zeros(0)
    if N.ndim != 2 or not (np.isfinite(N) & (N >= 0)).all():
        raise InputError(tr("Give a table of counts: rows of one length, with no negative number."))
    check_limit(tr("Cells of the table"), N.size, MAX_CELLS, tr("Use fewer words or parts."))
    own = (
        (counts.index, counts.columns)
        if hasattr(counts, "iloc")
        else [range(1, n + 1) for n in N.shape]
    )
    names = [list(map(str, b if a is None else a)) for a, b in zip(given, own, strict=True)]
    if tuple(map(len, names)) != N.shape:
        raise InputError(tr("Give one name for each row, and one for each column."))
    filled = N.any(axis=1), N.any(axis=0)
    if empty := [names[side][i] for side in (0, 1) for i in np.flatnonzero(~filled[side])]:
        warn(tr("Empty rows or columns are left out: {names}.", names=listing(empty, 6)))
    N = N[np.ix_(*filled)]
    if min(N.shape) < 2:
        raise InputError(
            tr(
                "A table of {rows} × {columns} is too small to analyse: it takes at least two rows "
                "and two columns.",
                rows=N.shape[0],
                columns=N.shape[1],
            )
        )
    rows, columns = ([names[side][i] for i in np.flatnonzero(filled[side])] for side in (0, 1))
    return N, rows, columns
