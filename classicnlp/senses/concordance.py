"""The occurrences of a word, each with its context and perhaps its sense."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from classicnlp.errors import InputError, check_integer, check_many
from classicnlp.report import Explained, Mark, Report, Table, tr
from classicnlp.text import in_context

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SIDE = 36


class Occurrence(NamedTuple):
    """A word as written, between the `left` and `right` of its line. Numbers count from 0."""

    left: str
    word: str
    right: str
    line: int
    passage: int
    context: dict[int, tuple[str, ...]]  # The terms of each line around it, without the word.
    sense: Any = None

    @property
    def terms(self) -> list[str]:
        """The whole context's terms."""
        return [term for terms in self.context.values() for term in terms]


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Explained):
    """Occurrences in the corpus's order.

    `background` counts the lines that hold each term, among the `background_lines` that are in no
    context: a word's company is judged against them.
    """

    word: str
    occurrences: tuple[Occurrence, ...]
    background: Counter[str]
    background_lines: int

    @property
    def senses(self) -> list[Any]:
        """The sense of each occurrence."""
        return [occurrence.sense for occurrence in self.occurrences]

    def with_senses(self, senses: Iterable[Any]) -> Self:
        """A copy with one sense for each occurrence."""
        given = check_many("senses", senses)
        if len(given) != len(self):
            raise InputError(
                tr("There are {n} occurrences and {given} senses.", n=len(self), given=len(given))
            )
        pairs = zip(self.occurrences, given, strict=True)
        return replace(self, occurrences=tuple(o._replace(sense=sense) for o, sense in pairs))

    def explain(self, *, most: int | None = 6) -> Report:
        """Up to `most` lines of each sense (all if None), spread over the corpus."""
        most = len(self) if most is None else check_integer("most", most, 1)
        tables = []
        for sense, count in Counter(self.senses).most_common():
            lines = [o for o in self.occurrences if o.sense == sense]
            shown = [lines[i * count // min(most, count)] for i in range(min(most, count))]
            caption = tr(
                "{sense}: {n} {n:occurrence|occurrences}",
                sense=self.word if sense is None else str(sense),
                n=count,
            )
            cut = ((o.line + 1, *in_context(o.left, o.word, o.right, _SIDE)) for o in shown)
            rows = [[line, left, Mark(word), right] for line, left, word, right in cut]
            note = tr("{n} of them are shown.", n=most) if count > most else ""
            header = [tr("line"), tr("before"), "", tr("after")]
            tables.append(Table(header, rows, caption=caption, note=note))
        return Report(*tables)

    def plot(self) -> "Figure":
        """Where in the corpus each sense occurs."""
        from classicnlp.senses.views.plots import plot_dispersion

        return plot_dispersion(self.word, [o.line + 1 for o in self.occurrences], self.senses)

    def __len__(self) -> int:
        return len(self.occurrences)

    def __repr__(self) -> str:
        return f"<Concordance of {self.word!r}, {len(self):,} occurrences>"
