"""What a Boolean search gives: the documents, and each merge of postings that led to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.report import Explained, Line, Mark, Report, Table, quoted, to_frame, tr
from classicnlp.retrieval.boolean import KEEPS, Step, walk
from classicnlp.retrieval.engine.expressions import NOT, Expression, named, written
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.snippets import keyword_in_context

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_NUMBERS, _MOST_WALKS = 16, 4


@dataclass(frozen=True, eq=False, repr=False)
class Matches(Explained):
    """The `ids` that match, in the collection's order. The last of the `steps` holds them."""

    query: Expression
    steps: tuple[Step, ...]
    _scorer: Scorer

    @property
    def ids(self) -> list[str]:
        return self._scorer.tfidf.documents_.decode(self.steps[-1].documents)

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.steps[-1].documents)

    def snippet(self, id: str, words: int = 24) -> Line:
        """A document's passage that is richest in the query's terms, each in a `Mark`."""
        tfidf, terms = self._scorer.tfidf, {s.text: 1 for s in self.steps if s.operator == "term"}
        return keyword_in_context(self._scorer.text(tfidf.row(id)), terms, tfidf.analyzer_, words)

    def to_frame(self) -> Any:
        return to_frame({"id": self.ids, "text": map(self._scorer.text, self.steps[-1].documents)})

    def explain(self, *, most: int = 20, walks: bool = True) -> Report:
        """Each list, the `walks` that merge them, and the first `most` documents."""
        lists = [
            [f"({i})", self._name(step), len(step.documents), _numbers(step.documents)]
            for i, step in enumerate(self.steps, 1)
        ]
        merges = [i for i, step in enumerate(self.steps) if walks and step.operator in KEEPS]
        shown = self.steps[-1].documents[: check_integer("most", most, 1)]
        found = [[row + 1, id, self.snippet(id)] for row, id in zip(shown, self.ids, strict=False)]
        rest = tr("Results not shown: {n}.", n=len(self) - most) * (len(self) > most)
        return Report(
            tr("The query is read as: {query}", query=written(self.query)),
            Table(
                [tr("list"), tr("made from"), tr("length"), tr("postings")],
                lists,
                note=tr("Documents are numbered in the collection's order."),
            ),
            *map(self._walk, merges[:_MOST_WALKS]),
            tr("Merges not shown: {n}.", n=len(merges) - _MOST_WALKS) * (len(merges) > _MOST_WALKS),
            Table([tr("no."), tr("document"), tr("snippet")], found, note=rest)
            if found
            else tr("No document matches."),
        )

    def plot(self) -> "Figure":
        """The length of each list."""
        from classicnlp.report.style import plot_bars

        names = [f"({i}) {self._name(step)}" for i, step in enumerate(self.steps, 1)]
        sizes = np.array([len(step.documents) for step in self.steps])
        return plot_bars(names, [("", sizes)], tr("documents"), written(self.query))

    def __repr__(self) -> str:
        return f"<Matches: {', '.join(self.ids[:8]) or '∅'}{' …' * (len(self) > 8)}>"

    def _name(self, step: Step) -> str:
        inputs = [f"({i + 1})" for i in step.inputs]
        if step.operator == "phrase":
            return tr("{text} in the texts of {list}", text=quoted(step.text), list=inputs[0])
        if step.operator in KEEPS:
            operator = tr("AND NOT") if step.operator == NOT else named(step.operator)
            return f" {operator} ".join(inputs)
        return step.text or tr("every document")

    def _walk(self, i: int) -> Table:
        """The two lists side by side, with a column for each number that either holds."""
        step = self.steps[i]
        a, b = (self.steps[j].documents for j in step.inputs)
        seen = list(islice(walk(a, b), _MOST_NUMBERS + 1))
        more, seen = len(seen) > _MOST_NUMBERS, seen[:_MOST_NUMBERS]
        header = [tr("no."), *(str(n + 1) for n, _, _ in seen)]
        rows: list[list[Any]] = [
            [f"({j + 1})", *("•" * place[side] for place in seen)]
            for side, j in enumerate(step.inputs, 1)
        ]
        kept = [Mark("•") if KEEPS[step.operator](x, y) else "" for _, x, y in seen]
        caption, note = f"({i + 1}) = {self._name(step)}", tr("The walk goes on.") * more
        return Table(header, [*rows, [f"({i + 1})", *kept]], caption=caption, note=note)


def _numbers(rows: list[int]) -> str:
    shown = " → ".join(str(row + 1) for row in rows[:10])
    return f"{shown}{' …' * (len(rows) > 10)}" or "∅"
