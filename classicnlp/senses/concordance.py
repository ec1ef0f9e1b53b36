"""The occurrences of a word, each with its context and perhaps its sense."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from classicnlp.errors import InputError, check_integer, check_many
from classicnlp.report import Explained, Report
from classicnlp.senses import explain

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
            raise InputError(f"There are {len(self)} occurrences and {len(given)} senses.")
        pairs = zip(self.occurrences, given, strict=True)
        return replace(self, occurrences=tuple(o._replace(sense=sense) for o, sense in pairs))

    def explain(self, *, most: int | None = 6) -> Report:
        """Up to `most` lines of each sense (all if None), spread over the corpus."""
        return explain.concordance(
            self, len(self) if most is None else check_integer("most", most, 1)
        )

    def plot(self) -> "Figure":
        """Where in the corpus each sense occurs."""
        from classicnlp.senses.plots import plot_dispersion

        return plot_dispersion(self)

    def __len__(self) -> int:
        return len(self.occurrences)

    def __repr__(self) -> str:
        return f"<Concordance of {self.word!r}, {len(self):,} occurrences>"
