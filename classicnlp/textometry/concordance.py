"""A concordance: each occurrence of a query in its context, with the place to cite."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from classicnlp.corpus import Documents, column_key
from classicnlp.errors import check_choice, check_integer, listing
from classicnlp.report import Cell, Mark, Report, Table, number, quoted, short_names, tr
from classicnlp.text import Concordancer, in_context, unaccented
from classicnlp.textometry.table import Columns, Tabular, beside

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SORTS = ("text", "left", "right", "match")
_NAME_WIDTH = 24
_SORTED_ON = 4  # Words.


class Line(NamedTuple):
    """An occurrence. `line` counts from 1 in its document, and `offset` characters from 0."""

    document: str
    line: int
    offset: int
    left: str
    match: str
    right: str


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Tabular):
    """The `Line`s of `query`. Each match is `length` tokens from one of the `positions`."""

    query: str
    positions: np.ndarray
    length: int
    texts: Concordancer
    documents: Documents
    by: str | None = None
    width: int = 50

    def sorted(self, sort: str) -> Self:
        """By part if there is a variable, then in the text's order, or by the words on one side."""
        at, texts = np.sort(self.positions), self.texts
        steps = {
            "text": range(0),
            "left": range(-1, -1 - _SORTED_ON, -1),
            "right": range(self.length, self.length + _SORTED_ON),
            "match": range(self.length),
        }[check_choice("sort", sort, SORTS)]
        d = texts.text_of(at)
        keys = [self._alphabetical(at, d, step) for step in steps]
        if self.by:
            part = {
                id: n
                for n, ids in enumerate(self.documents.partition(self.by).values())
                for id in ids
            }
            keys.insert(0, np.array([part.get(id, -1) for id in self.documents])[d])
            at, keys = at[keys[0] >= 0], [key[keys[0] >= 0] for key in keys]
        return replace(self, positions=at[np.lexsort(keys[::-1])] if keys else at)

    def _alphabetical(self, at: np.ndarray, d: np.ndarray, step: int) -> np.ndarray:
        """The rank of the token `step` away, as in a dictionary: `été` comes before `fin`."""
        names, ids = self.texts.layer("form")
        there, edges = at + step, self.texts.edges
        found, which = np.unique(ids.take(there, mode="clip"), return_inverse=True)
        ranks = np.argsort([unaccented(names[j]) for j in found.tolist()], kind="stable").argsort()
        return np.where((edges[d] <= there) & (there < edges[d + 1]), ranks[which], -1)

    def _lines(self, positions: np.ndarray) -> Iterator[Line]:
        texts, ids = self.texts, list(self.documents)
        places = np.array(
            [texts.text_of(positions), texts.lines[positions], texts.starts[positions]]
        )
        contexts = texts.around(positions, self.length, self.width + 20)
        for (d, line, offset), parts in zip(places.T.tolist(), contexts, strict=True):
            yield Line(ids[d], line, offset, *in_context(*parts, self.width))

    def __iter__(self) -> Iterator[Line]:
        return self._lines(self.positions)

    def __len__(self) -> int:
        return len(self.positions)

    def columns(self) -> Columns:
        lines, metadata = list(self), self.documents.metadata
        own: Columns = {name: [line[j] for line in lines] for j, name in enumerate(Line._fields)}
        values: dict[str, Mapping[str, str | None]] = {
            v: {id: row.get(v) for id, row in metadata.items()} for v in self.documents.variables
        }
        if self.by and column_key(self.by) not in map(column_key, ["document", *values]):
            values[self.by] = self.documents.variable(self.by)
        return beside(own, {v: [x.get(line.document) for line in lines] for v, x in values.items()})

    def explain(self, *, most: int | None = 20) -> Report:
        """Up to `most` lines (all if None), taken at even steps."""
        n = len(self)
        shown = n if most is None else min(n, check_integer("most", most, 1))
        part = self.documents.variable(self.by) if self.by else {}
        short = dict(zip(self.documents, short_names(self.documents, _NAME_WIDTH), strict=True))
        parts: dict[str, list[list[Cell]]] = {}
        for x in self._lines(self.positions[np.arange(shown) * n // max(1, shown)]):
            row: list[Cell] = [short[x.document], x.line, x.left, Mark(x.match), x.right]
            parts.setdefault(part.get(x.document, ""), []).append(row)
        header = [tr("document"), tr("line"), tr("before"), "", tr("after")]
        return Report(
            self._summary(),
            *(Table(header, rows, caption=name) for name, rows in parts.items()),
            tr("{n} of them are shown.", n=shown) * (n > shown),
        )

    def _summary(self) -> str:
        names, ids = self.texts.layer("form")
        columns = (ids[self.positions + k].tolist() for k in range(self.length))
        forms = Counter(zip(*columns, strict=True)).most_common()
        counts = (f"{' '.join(names[j] for j in form)} ({number(k)})" for form, k in forms)
        return tr(
            "{query}: {n} {n:occurrence|occurrences} in {d} {d:document|documents}."
            "[[ Forms: {forms}.]]",
            query=quoted(self.query),
            n=len(self),
            d=len(np.unique(self.texts.text_of(self.positions))),
            forms=listing(counts, 10) if len(forms) > 1 else None,
        )

    def plot(self) -> "Figure":
        """Where the occurrences are in each document, or in each part."""
        from classicnlp.textometry.views.plots import plot_dispersion

        edges, row = self.texts.edges, {id: d for d, id in enumerate(self.documents)}
        is_hit = np.zeros(edges[-1], bool)
        is_hit[self.positions] = True
        rows = {
            part: np.concatenate([is_hit[edges[row[id]] : edges[row[id] + 1]] for id in ids])
            for part, ids in self.documents.partition(self.by or "document").items()
        }
        return plot_dispersion(
            {p: np.flatnonzero(x) / max(1, len(x)) for p, x in rows.items()}, self.query
        )
