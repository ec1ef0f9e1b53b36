"""One tag for each word, with the factors of its probability."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.report import Cell, Explained, Mark, Paragraph, Report, Table, from_log, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_WORDS = 40
MOST_COLUMNS = 10


class Factor(NamedTuple):
    """What one word multiplies a path's probability by. `history` is "" at the start."""

    word: str
    tag: str
    history: str
    transition: float
    emission: float


@dataclass(frozen=True, eq=False, repr=False)
class Reading(Explained):
    """One tag for each word. It iterates as (word, tag)."""

    factors: tuple[Factor, ...]
    stop: float | None

    @property
    def words(self) -> list[str]:
        return [factor.word for factor in self.factors]

    @property
    def tags(self) -> list[str]:
        return [factor.tag for factor in self.factors]

    @property
    def log_probability(self) -> float:
        """ln P(words, tags)."""
        terms = [p for factor in self.factors for p in (factor.transition, factor.emission)]
        terms += [] if self.stop is None else [self.stop]
        return math.fsum(map(math.log, terms)) if all(terms) else -math.inf

    @property
    def probability(self) -> float:
        """P(words, tags). On a long text it underflows to 0; `log_probability` does not."""
        return math.exp(self.log_probability)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((factor.word, factor.tag) for factor in self.factors)

    def __len__(self) -> int:
        return len(self.factors)

    def __getitem__(self, position: int) -> tuple[str, str]:
        return list(self)[position]

    def __repr__(self) -> str:
        pairs = " ".join(f"{factor.word}/{factor.tag}" for factor in self.factors[:30])
        return f"<{type(self).__name__} {pairs}{' …' if len(self) > 30 else ''}>"

    def explain(self) -> Report:
        if not len(self):
            return Report(tr("The sentence is empty."))
        summary = Paragraph(
            tr("Reading: "),
            Mark(joined(self.tags)),
            tr(", with probability {p}.", p=from_log(self.log_probability)),
        )
        return Report(summary, _factors(self))

    def plot(self) -> "Figure":
        """The path as a chain of tags over their words, with each factor on its arrow."""
        from classicnlp.report.style import plot_path

        steps = [factor.transition for factor in self.factors]
        steps += [] if self.stop is None else [self.stop]
        emissions = [factor.emission for factor in self.factors]
        title = f"P = {from_log(self.log_probability)}"
        return plot_path(self.words, self.tags, steps, emissions, title)


def _factors(found: Reading) -> Table:
    shown = found.factors[:MOST_WORDS]
    logs = accumulate(ln(f.transition) + ln(f.emission) for f in shown)
    rows: list[list[Cell]] = [
        [f.word, f.tag, f.history or tr("start"), f.transition, f.emission, from_log(log)]
        for f, log in zip(shown, logs, strict=True)
    ]
    if found.stop is not None and len(shown) == len(found):
        product = from_log(found.log_probability)
        rows.append([tr("(stop)"), None, found.tags[-1], found.stop, None, product])
    header = [tr("word"), tr("tag"), tr("after"), tr("transition"), tr("emission"), tr("product")]
    return Table(
        header, rows, caption=tr("Factors, word by word"), note=words_cut(len(found), len(shown))
    )


def readings_table(best: list[Reading], greedy: Reading) -> Table:
    """The best readings, and the greedy one beside them."""
    names = [*(str(rank + 1) for rank in range(len(best))), tr("greedy")]
    rows = [
        [name, joined(r.tags), from_log(r.log_probability)]
        for name, r in zip(names, [*best, greedy], strict=True)
    ]
    header = [tr("rank"), tr("tags"), tr("probability")]
    return Table(header, rows, caption=tr("Best readings, with no forced tag"))


def ln(p: float) -> float:
    return math.log(p) if p else -math.inf


def words_cut(words: int, shown: int) -> str:
    return tr("Only the first {n} of {all} words are shown.", n=shown, all=words) * (words > shown)


def joined(items: list[str]) -> str:
    return " ".join(items[:MOST_WORDS]) + " …" * (len(items) > MOST_WORDS)
