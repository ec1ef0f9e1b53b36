"""What every result of a study shares: it is a table, for pandas or for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from classicnlp.corpus import write_table
from classicnlp.report import Explained, to_frame, tr
from classicnlp.storage import FilePath

Columns = dict[str, Sequence[Any] | np.ndarray]


class Tabular(Explained):
    """`explain()` shows the top of a result; these give all of it."""

    def columns(self) -> Columns:
        """The whole table, by column. The names are English in every locale."""
        raise NotImplementedError

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return zip(*self._lists().values(), strict=True)

    def to_frame(self) -> Any:
        """The whole table as a pandas DataFrame."""
        return to_frame(self._lists())

    def to_csv(self, path: FilePath) -> None:
        """Write the whole table for a French spreadsheet, or with tabs if `path` ends in .tsv."""
        columns = self._lists()
        write_table(path, columns, zip(*columns.values(), strict=True))

    def _lists(self) -> dict[str, Sequence[Any]]:
        return {
            n: c.tolist() if isinstance(c, np.ndarray) else c for n, c in self.columns().items()
        }

    def __repr__(self) -> str:
        return self.explain().to_text()


def beside(fixed: Columns, more: Columns) -> Columns:
    """Columns that the user named, after ours. One that has the name of ours gets a `_`."""
    columns = dict(fixed)
    for name, column in more.items():
        while name in columns:
            name += "_"
        columns[name] = column
    return columns


def left_out(shown: int, total: int) -> str:
    """A table's note, if it has more rows than it shows."""
    return tr("The first {shown} of {n} are shown.", shown=shown, n=total) * (total > shown)
