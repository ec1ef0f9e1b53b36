"""Good-Turing: what was seen once tells how much is still unseen.

    c* = (c + 1) × N(c + 1) / N(c)          P(unseen) = N(1) / N

N(c) is the number of things seen c times, and N the number of observations. The N(c) are not
smoothed, so c* is 0 below a gap in them; `katz.py` trusts only the small counts.

Reference: Good (1953), The population frequencies of species.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from classicnlp.errors import InputError, check_integer, check_many
from classicnlp.report import Explained, Formula, Report, Table, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ROWS = 10


def adjusted_count(c: int, N: Counter[int]) -> float:
    """c*, for a count that occurs."""
    return (c + 1) * N[c + 1] / N[c]


@dataclass(frozen=True, repr=False)
class GoodTuring(Explained):
    """`counts_of_counts` maps c to N(c)."""

    counts_of_counts: Counter[int]

    @property
    def total(self) -> int:
        return sum(c * n for c, n in self.counts_of_counts.items())

    @property
    def unseen(self) -> float:
        """The probability that the next observation is new."""
        return self.counts_of_counts[1] / self.total

    def adjusted(self, count: int) -> float:
        """c* for a thing seen `count` times."""
        if not self.counts_of_counts[check_integer("count", count, 1)]:
            raise InputError(tr("Nothing was seen exactly {n} times.", n=count))
        return adjusted_count(count, self.counts_of_counts)

    def probability(self, count: int) -> float:
        """c* / N."""
        return self.adjusted(count) / self.total

    def to_frame(self) -> Any:
        """A row for each count."""
        counts, things = zip(*sorted(self.counts_of_counts.items()), strict=True)
        return to_frame({"count": counts, "things": things, "adjusted": map(self.adjusted, counts)})

    def explain(self) -> Report:
        N = self.counts_of_counts
        rows = [
            [c, N[c], f"{c + 1} × {N[c + 1]} / {N[c]}", self.adjusted(c)]
            for c in sorted(N)[:_MOST_ROWS]
        ]
        note = tr("The first {n} of {total} are shown.", n=len(rows), total=len(N))
        return Report(
            Formula("c* = (c + 1) × N(c + 1) / N(c)"),
            Table(["c", "N(c)", tr("calculation"), "c*"], rows, note=note * (len(rows) < len(N))),
            tr(
                "Freed for what was never seen: N(1) / N = {once} / {total} = {share}.",
                once=N[1],
                total=self.total,
                share=self.unseen,
            ),
        )

    def plot(self) -> "Figure":
        """The first counts of counts."""
        from classicnlp.report.style import plot_values

        shown = dict(sorted(self.counts_of_counts.items())[:_MOST_ROWS])
        names = [f"c = {c}" for c in shown]
        return plot_values(names, list(shown.values()), tr("Counts of counts"), "N(c)")

    def __repr__(self) -> str:
        return f"<GoodTuring: P(unseen) = {self.unseen:.4g}>"


def good_turing(seen: Mapping[Any, int] | Iterable[Hashable]) -> GoodTuring:
    """From each thing's count, or from the list of observations.

    >>> good_turing({"carp": 10, "perch": 3, "whitefish": 2, "trout": 1, "salmon": 1, "eel": 1})
    <GoodTuring: P(unseen) = 0.1667>
    """
    counts = seen if isinstance(seen, Mapping) else Counter(check_many("good_turing", seen))
    N = Counter(check_integer(tr("A count"), c) for c in counts.values() if c != 0)
    if not N:
        raise InputError(tr("Nothing was counted. Give at least one observation."))
    return GoodTuring(N)
