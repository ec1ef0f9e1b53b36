"""What decoding one sentence returns. Each result keeps its working."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, listing
from classicnlp.hmm import explain
from classicnlp.report import Explained, Report
from classicnlp.text import normalize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Force: TypeAlias = Mapping[int, str] | Mapping[str, str] | Mapping[int | str, str]


class Factor(NamedTuple):
    """What one word multiplies a path's probability by. `history` is "" at the start."""

    word: str
    tag: str
    history: str
    transition: float
    emission: float


class Arrival(NamedTuple):
    """One way into a cell: from `history`, whose δ is given, by a transition."""

    history: str
    log_delta: float
    transition: float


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
        return explain.reading(self)

    def plot(self) -> "Figure":
        """The path as a chain of tags over their words, with each factor on its arrow."""
        from classicnlp.hmm.plots import plot_reading

        return plot_reading(self)


@dataclass(frozen=True, eq=False)
class TrellisCell(Explained):
    """One cell's maximum: its arrivals, best first, and the emission that multiplies it."""

    position: int
    word: str
    tag: str
    arrivals: tuple[Arrival, ...]
    emission: float
    log_probability: float

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)

    def explain(self) -> Report:
        return explain.cell(self)


@dataclass(frozen=True, eq=False, repr=False)
class Trellis(Reading):
    """The best reading, and the table that found it.

    Attributes
    ----------
    states : the names of the K rows.
    log_delta : (K, T), ln δ; −∞ where no path arrives.
    back_pointers : (K, T), the row that each cell's best path comes from; −1 where there is none.
    forced : the tags that were imposed, by position.
    free : when tags were imposed, the trellis without them.
    """

    states: tuple[str, ...]
    log_delta: np.ndarray
    back_pointers: np.ndarray
    forced: Mapping[int, str]
    free: "Trellis | None"
    _working: Callable[[int, int], tuple[list[Arrival], float]]

    @property
    def delta(self) -> np.ndarray:
        return np.asarray(np.exp(self.log_delta))

    @property
    def log_ratio(self) -> float:
        return 0.0 if self.free is None else self.free.log_probability - self.log_probability

    @property
    def ratio(self) -> float:
        """How many times less probable this reading is than the free one."""
        return math.exp(self.log_ratio) if self.log_ratio < 700 else math.inf

    def cell(self, where: int | str, tag: str) -> TrellisCell:
        """The working of one cell, named by a position (from 0) or a word, and a tag."""
        t = position_of(where, self.words)
        k = self.states.index(tag_named(tag, self.states))
        arrivals, emission = self._working(t, k)
        arrivals = [a for a in arrivals if a.transition and a.log_delta > -math.inf]
        arrivals.sort(key=lambda a: (-round(a.log_delta + math.log(a.transition), 10), a.history))
        log_delta = float(self.log_delta[k, t])
        return TrellisCell(t, self.words[t], self.states[k], tuple(arrivals), emission, log_delta)

    def explain(self, top: int | None = None) -> Report:
        """The trellis, the reading and its factors. `top` shows only each column's best cells."""
        return explain.trellis(self, None if top is None else check_integer("top", top, 1))

    def plot(self) -> "Figure":
        """The trellis with its back-pointers, the best path in bold."""
        from classicnlp.hmm.plots import plot_trellis

        return plot_trellis(self)


@dataclass(frozen=True, eq=False, repr=False)
class Posteriors(Explained):
    """Forward-backward on one sentence. The tables have a row per state and a column per word."""

    words: list[str]
    states: tuple[str, ...]
    log_alpha: np.ndarray
    log_beta: np.ndarray
    log_probability: float

    @property
    def probability(self) -> float:
        """P(words), summed over every path."""
        return math.exp(self.log_probability)

    @property
    def gamma(self) -> np.ndarray:
        """P(state | words) at each word."""
        joint = self.log_alpha + self.log_beta
        return np.asarray(np.exp(joint - np.logaddexp.reduce(joint, axis=0)))

    def of(self, state: str) -> np.ndarray:
        """One state's probability at each word."""
        return np.asarray(self.gamma[self.states.index(tag_named(state, self.states))])

    def __repr__(self) -> str:
        return f"<Posteriors of {len(self.words):,} words, ln P = {self.log_probability:.4f}>"

    def explain(self) -> Report:
        return explain.posteriors(self)

    def plot(self) -> "Figure":
        """Each state's probability along the sentence."""
        from classicnlp.hmm.plots import plot_posteriors

        return plot_posteriors(self)


def position_of(where: int | str, words: Sequence[str]) -> int:
    """A position from 0, or the position of a word that occurs once."""
    if isinstance(where, Integral) or not isinstance(where, str):
        return check_integer("A position (counted from 0)", where, 0, len(words) - 1)
    word = normalize(where).casefold()
    found = [t for t, other in enumerate(words) if other.casefold() == word]
    if not found:
        raise InputError(f"The word {where!r} is not in the sentence: {listing(words, 30)}.")
    if len(found) > 1:
        raise InputError(
            f"The word {where!r} is at positions {listing(found)} (counted from 0). "
            "Give one position in its place."
        )
    return found[0]


def tag_named(tag: str, states: Sequence[str]) -> str:
    """The state that the user means, whatever the letter case."""
    typed = normalize(str(tag))
    alike = [state for state in states if state.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else check_choice("tag", typed, states)


def forced_tags(force: Force | None, words: Sequence[str], states: Sequence[str]) -> dict[int, str]:
    """`force` with positions for keys."""
    if not isinstance(force, Mapping | None):
        raise InputError('force maps positions or words to tags, like {"brise": "NOM"}.')
    forced: dict[int, str] = {}
    for where, tag in (force or {}).items():
        t, state = position_of(where, words), tag_named(tag, states)
        if forced.setdefault(t, state) != state:
            raise InputError(f"{words[t]!r} is forced to both {forced[t]} and {state}. Choose one.")
    return dict(sorted(forced.items()))
