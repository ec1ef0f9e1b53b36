"""A sentence's probability, factor by factor."""

import math
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.errors import listing
from classicnlp.ngram.counts import END, UNKNOWN
from classicnlp.report import Explained, Formula, Mark, Report, Table, from_log, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BACKING_OFF = ("katz", "arpa")
_MOST_FACTORS = 40
_FORMULAS = {
    "mle": "P(w | h) = c(h w) / c(h)",
    "add-k": "P(w | h) = (c(h w) + k) / (c(h) + k V)",
    "interpolation": "P(w | h) = λ c(h w) / c(h) + (1 − λ) P(w | h′)",
    "kneser-ney": "P(w | h) = max(c(h w) − d, 0) / c(h) + d N(h) / c(h) × P(w | h′)",
    "katz": "P(w | h) = d × c(h w) / c(h)  ;  α(h) × P(w | h′)",
    "arpa": "P(w | h)  ;  α(h) × P(w | h′)",
}


class Level(NamedTuple):
    """One order's part in a factor: P = `own` + `rest` × (P at the next shorter history).

    `count_with_word` is c(h w) and `count_of_history` is c(h). Below the highest order,
    Kneser-Ney counts distinct preceding words.
    """

    history: tuple[str, ...]
    count_with_word: int
    count_of_history: int
    own: float
    rest: float
    probability: float


@dataclass(frozen=True, repr=False)
class Factor(Explained):
    """P(word | history), with its `levels` from the longest history to the empty one."""

    word: str
    history: tuple[str, ...]
    probability: float
    known: bool
    levels: tuple[Level, ...]
    smoothing: str  # "table" for a hand-set model, which has no levels.
    k: float
    vocabulary_size: int
    freed: tuple[float, ...] = ()  # In back-off, what each level's history leaves to unseen words.

    def explain(self) -> Report:
        result = " = ".join(
            filter(None, [factor_name(self.word, self.history), _calculation(self)]),
        )
        rows = [[factor_name(self.word, level.history), *level[1:]] for level in self.levels]
        table = Table(
            [tr("factor"), "c(h w)", "c(h)", tr("own share"), tr("handed down"), tr("probability")],
            rows,
            note=tr(
                "Each probability is the own share, plus the share handed down times the next row. "
                "After the last row comes 1 / V, with V = {size}.",
                size=self.vocabulary_size,
            ),
        )
        return Report(
            explain_smoothing(self.smoothing),
            f"{result} = {number(self.probability)}",
            table if self.smoothing in ("interpolation", "kneser-ney") else None,
            self._back_off() if self.freed else None,
            _unknown_note((self,)),
        )

    def _back_off(self) -> Table:
        """The levels down to the first that has seen the word."""
        last = next((n for n, level in enumerate(self.levels) if level.own), len(self.levels))
        rows = [
            [
                *(factor_name(self.word, x.history), x.count_with_word, x.count_of_history),
                *((None, None) if x.own else (freed, x.rest)),
                x.probability,
            ]
            for x, freed in zip(self.levels[: last + 1], self.freed, strict=False)
        ]
        header = [tr("factor"), "c(h w)", "c(h)", tr("freed mass"), "α(h)", tr("probability")]
        columns = itemgetter(*range(6)) if self.smoothing == "katz" else itemgetter(0, 3, 4, 5)
        note = tr(
            "α(h) is the freed mass, divided by what the next row's distribution gives to the "
            "words never seen after h. After the last row comes 1 / V, with V = {size}.",
            size=self.vocabulary_size,
        )
        return Table(columns(header), map(columns, rows), note=note)

    def plot(self) -> "Figure":
        """What each order adds to the probability."""
        from classicnlp.report.style import plot_values

        labels, parts, reaching = [], [], 1.0
        for level in self.levels:
            labels.append(f"c({' '.join([*level.history, self.word])})")
            parts.append(reaching * level.own)
            reaching *= 0 if self.freed and level.own else level.rest
        if self.smoothing != "mle":
            labels.append("1 / V" if self.levels else self.word)
            parts.append(max(self.probability - sum(parts), 0))
        title = f"{factor_name(self.word, self.history)} = {number(self.probability)}"
        return plot_values(labels, parts, title, tr("contribution to the probability"))

    def __repr__(self) -> str:
        return f"<P({self.word} | {' '.join(self.history)}) = {self.probability:.4g}>"


@dataclass(frozen=True, repr=False)
class SentenceProbability(Explained):
    """One factor for each word, and a last one for the end of the sentence."""

    factors: tuple[Factor, ...]

    @property
    def words(self) -> list[str]:
        return [factor.word for factor in self.factors[:-1]]

    @property
    def log_probability(self) -> float:
        return sum(math.log(f.probability) if f.probability else -math.inf for f in self.factors)

    @property
    def probability(self) -> float:
        return math.prod(factor.probability for factor in self.factors)

    @property
    def perplexity(self) -> float:
        return perplexity(self.log_probability, len(self.factors))

    def explain(self) -> Report:
        total = tr(
            "The product of the {n} factors, {end} included, is {p}. "
            "The perplexity is {perplexity}.",
            n=len(self.factors),
            end=END,
            p=from_log(self.log_probability),
            perplexity=self.perplexity,
        )
        impossible = self.log_probability == -math.inf
        return Report(
            explain_smoothing(self.factors[0].smoothing),
            factor_table(self),
            total,
            tr("One factor of 0 makes the whole sentence impossible.") if impossible else None,
            _unknown_note(self.factors),
        )

    def plot(self) -> "Figure":
        """Each word's surprise, in bits."""
        from classicnlp.report.style import plot_values

        shown = self.factors[:_MOST_FACTORS]
        bits = [abs(math.log2(f.probability)) if f.probability else math.inf for f in shown]
        title = tr("Perplexity: {perplexity}", perplexity=self.perplexity)
        if left := len(self.factors) - len(shown):
            title += "\n" + tr("The last {n} factors are left out.", n=left)
        return plot_values(
            [f.word for f in shown], bits, title, tr("surprise in bits: −log₂ P(w | h)")
        )

    def __repr__(self) -> str:
        return f"<P({' '.join(self.words):.60}) = {self.probability:.4g}>"


def perplexity(log_probability: float, factors: int) -> float:
    """The inverse of the factors' geometric mean."""
    mean = -log_probability / factors
    return math.exp(mean) if mean < 709 else math.inf


def factor_name(word: str, history: tuple[str, ...]) -> str:
    return f"P({word} | {' '.join(history)})" if history else f"P({word})"


def explain_smoothing(smoothing: str) -> Report:
    if smoothing == "table":
        return Report(tr("The probabilities are set by hand."))
    notes = {
        "interpolation": tr("h′ is the history h without its first word."),
        "kneser-ney": tr(
            "h′ is the history h without its first word, and N(h) is the number of distinct words "
            "seen after h. Below the highest order, c counts distinct preceding words."
        ),
    }
    notes |= dict.fromkeys(
        BACKING_OFF,
        tr(
            "The first form is for a seen n-gram. "
            "Any other backs off to h′: h without its first word."
        ),
    )
    return Report(Formula(_FORMULAS[smoothing]), notes.get(smoothing))


def _calculation(factor: Factor) -> str:
    if not factor.levels:
        return ""
    top = factor.levels[0]
    count, total = number(top.count_with_word), number(top.count_of_history)
    if factor.smoothing == "mle":
        return f"{count} / {total}"
    if not factor.probability:
        return ""
    if factor.smoothing == "add-k":
        k = number(factor.k)
        return f"({count} + {k}) / ({total} + {k} × {number(factor.vocabulary_size)})"
    below = factor.levels[1].probability if factor.history else 1 / factor.vocabulary_size
    if factor.freed and top.own:
        d = top.own * top.count_of_history / (top.count_with_word or math.inf)
        return f"{number(d)} × {count} / {total}" if d else ""
    if factor.freed:
        return f"{number(top.rest)} × {number(below)}"
    return f"{number(top.own)} + {number(top.rest)} × {number(below)}"


def _unknown_note(factors: tuple[Factor, ...]) -> str | None:
    words = listing(dict.fromkeys(factor.word for factor in factors if not factor.known))
    return tr("Unknown, so read as {mark}: {words}.", mark=UNKNOWN, words=words) if words else None


def factor_table(sentence: SentenceProbability) -> Table:
    """One row for each factor; a factor of 0 is highlighted."""
    shown = sentence.factors[:_MOST_FACTORS]
    rows = [
        [factor_name(f.word, f.history), _calculation(f), f.probability or Mark("0")] for f in shown
    ]
    header = [tr("factor"), tr("calculation"), tr("probability")]
    step = 1 if shown[0].levels else 2
    left = len(sentence.factors) - len(shown)
    note = tr("The last {n} factors are left out.", n=left) if left else ""
    return Table(header[::step], [row[::step] for row in rows], note=note)
