"""What Models 3, 4 and 5 say about one pair: its story, and the stories that make no sentence."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.corpus import format_links
from classicnlp.errors import InputError, check_limit
from classicnlp.report import Explained, Report, Table, fixed, from_log, number, to_frame, tr
from classicnlp.text import Vocabulary
from classicnlp.translation.aligners.grids import formula
from classicnlp.translation.aligners.results import Alignment
from classicnlp.translation.fertility import SAME_CEPT, Placement, cepts, null_factor
from classicnlp.translation.indexing.bitext import NULL

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_REARRANGED = 7
_MOST_SHOWN = 12


class Factor(NamedTuple):
    step: str  # "fertility", "null", "translation", "orders" or "distortion".
    term: str
    value: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Story(Alignment):
    """An `Alignment` whose `posteriors` and `probability` sum over the neighbourhood of `a`."""

    a: tuple[int, ...]  # For each word of f, its position in e, from 1; 0 is NULL.
    n: np.ndarray  # n[i, φ]
    p1: float
    placements: list[tuple[Placement, float]]
    orders: int  # Π φ_i!, in Model 3.

    @property
    def fertilities(self) -> list[int]:
        """The number of words that each word of `target` gives."""
        return [self.a.count(i) for i in range(1, len(self.target) + 1)]

    @property
    def factors(self) -> list[Factor]:
        """In the order of the story. Their product is P(f, a | e)."""
        e, m, phi_0 = [NULL, *self.target], len(self.a), self.a.count(0)
        found = [
            Factor("fertility", f"n({phi} | {e[i]})", float(self.n[i, phi]))
            for i, phi in enumerate(self.fertilities, 1)
        ]
        p0, p1 = number(1 - self.p1), number(self.p1)
        term = f"C({m - phi_0}, {phi_0}) × {p1}^{phi_0} × {p0}^{max(m - 2 * phi_0, 0)}"
        found.append(Factor("null", term, null_factor(phi_0, m, self.p1)))
        for j, i in enumerate(self.a):
            found.append(
                Factor("translation", f"t({self.source[j]} | {e[i]})", float(self.t[j, i]))
            )
        if self.orders > 1:
            term = " × ".join(f"{phi}!" for phi in self.fertilities if phi > 1)
            found.append(Factor("orders", term, self.orders))
        return found + [Factor("distortion", self._draw(p), d) for p, d in self.placements]

    @property
    def log_joint(self) -> float:
        """log P(f, a | e)."""
        return sum(math.log(factor.value) if factor.value else -math.inf for factor in self.factors)

    def to_frame(self) -> Any:
        """One row for each factor."""
        return to_frame(dict(zip(Factor._fields, zip(*self.factors, strict=True), strict=True)))

    def rearrangements(self) -> Iterator[tuple[tuple[int, ...], list[str]]]:
        """Each alignment with these fertilities, and the sentence that these words then make."""
        if not (self.source and self.target):
            raise InputError(tr("There is nothing to place: a sentence is empty."))
        check_limit(tr("Words"), len(self.a), MAX_REARRANGED, tr("Give a shorter sentence."))
        groups = cepts(self.a, len(self.target))
        for a in sorted(set(permutations(self.a))):
            positions = list(map(iter, groups))
            yield a, [self.source[next(positions[i]) - 1] for i in a]

    def explain(self) -> Report:
        groups = zip([NULL, *self.target], cepts(self.a, len(self.target)), strict=True)
        rows = [
            [str(i), e, len(cept), " ".join(self.source[j - 1] for j in cept) or "—"]
            for i, (e, cept) in enumerate(groups)
        ]
        steps = {
            "fertility": tr("fertility"),
            "null": tr("words from NULL"),
            "translation": tr("translation"),
            "orders": tr("orders within cepts"),
            "distortion": tr("distortion"),
        }
        return Report(
            formula(self.model, True),
            Table(["i", "e", "φ", "f"], rows, caption=tr("The words that each word of e gives")),
            Table(
                [tr("step"), tr("factor"), tr("value")],
                [[steps[step], term, value] for step, term, value in self.factors],
                caption=tr("The story, factor by factor"),
                note=tr("The factors are rounded; their product is worked out before rounding."),
            ),
            f"P(f, a | e) = {from_log(self.log_joint)}",
            tr(
                "With the neighbours of this alignment, P(f | e) is at least {p}.",
                p=from_log(self.log_probability),
            ),
            tr("Links: {links}", links=format_links(self.links) or "—"),
        )

    def _draw(self, placed: Placement) -> str:
        word = self.source[placed.j - 1]
        if self.model == "IBMModel3":
            return f"d({placed.j} | {placed.i}, {len(self.target)}, {len(self.a)})  [{word}]"
        table = "d₊" if placed.given == SAME_CEPT else "d₁"
        choices = " | {:+} … {:+}".format(*placed.choices) if placed.choices else ""
        return f"{table}({placed.outcome:+}{choices})  [{word}]".replace("(-", "(−").replace(
            " -", " −"
        )


@dataclass(frozen=True, repr=False)
class Deficiency(Explained):
    """Once the words are drawn: the chance that placing them gives each of the `sentences`."""

    sentences: dict[str, float]

    @property
    def lost(self) -> float:
        """The chance of two words in one position, or of a word outside the sentence."""
        return max(0.0, round(1 - sum(self.sentences.values()), 10))

    def to_frame(self) -> Any:
        return to_frame({"sentence": [*self.sentences], "probability": [*self.sentences.values()]})

    def explain(self) -> Report:
        rows = [[name, fixed(p, 4)] for name, p in self._shares().items()]
        table = Table(
            [tr("result"), tr("probability")],
            [*rows, [tr("sum"), fixed(1, 4)]],
            caption=tr("Where placing these words can lead"),
            note=tr("Each figure is rounded by itself."),
        )
        lost = tr("The model is deficient: it may put two words in one place, or one outside.")
        return Report(table, lost if self.lost else tr("No probability is lost."))

    def plot(self) -> "Figure":
        """The likeliest sentences, and what is lost."""
        from classicnlp.translation.aligners.plots import plot_bars

        return plot_bars(self._shares(), tr("Where placing these words can lead"))

    def _shares(self) -> dict[str, float]:
        found = list(self.sentences.items())
        shown, rest = dict(found[:_MOST_SHOWN]), [p for _, p in found[_MOST_SHOWN:]]
        others = {tr("other orders: {n}", n=len(rest)): sum(rest)} if rest else {}
        return shown | others | {tr("impossible sentences"): self.lost}

    def __repr__(self) -> str:
        return f"<Deficiency: {self.lost:.4f} lost>"


def fertility_table(words: Vocabulary, counts: np.ndarray, n: np.ndarray, p1: float) -> Table:
    """The commonest words, then those that give most words, among the common."""
    common = np.argsort(-counts[1:], kind="stable")[:200] + 1
    fertile = common[np.argsort(-(n[common] @ np.arange(n.shape[1])), kind="stable")]
    rows = [
        [words[e], *(fixed(p, 2) for p in (*n[e, :3], n[e, 3:].sum()))]
        for e in dict.fromkeys([*common[:6], *fertile[:6]])
    ]
    return Table(
        ["e", "φ = 0", "φ = 1", "φ = 2", "φ ≥ 3"],
        rows,
        caption=tr("Fertility n(φ | e) of the commonest words, and of the most fertile"),
        note=tr("After each word, NULL adds one with probability p₁ = {p}.", p=number(p1)),
    )
