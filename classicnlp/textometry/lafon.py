"""Lafon's specificities: is a word more frequent in a part than chance would make it?

An urn holds the T words of the corpus, F of which are the word. Drawing the t words of the part
gives X of them, and the part really holds f:

    P(X = k) = C(F, k) C(T − F, t − k) / C(T, t)
    score    = −log₁₀ P(X ≥ f)   if f ≥ F t / T
               +log₁₀ P(X ≤ f)   otherwise

Reference: Lafon (1980), Sur la variabilité de la fréquence des formes dans un corpus.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import gammaln

from classicnlp.errors import InputError, check_choice, check_integer
from classicnlp.report import Explained, Formula, Mark, Report, Table, fixed, from_log, quoted, tr
from classicnlp.textometry.table import Columns, Tabular

if TYPE_CHECKING:
    from matplotlib.figure import Figure

THRESHOLD = 2  # One chance in a hundred.
_TERMS_SHOWN = 6


def specificity(f: int, F: int, t: int, T: int) -> float:
    """The score of a word seen f times among a part's t words, and F times among all T.

    >>> round(specificity(f=14, F=296, t=6903, T=61449), 4)
    -4.1743
    """
    logs = [log_probability(k, F, t, T) for k in tail(f, F, t, T)]
    log_p = logs[0] + math.log(sum(math.exp(x - logs[0]) for x in logs))
    return abs(log_p) / math.log(10) * (1 if f * T >= F * t else -1)


def tail(f: int, F: int, t: int, T: int) -> range:
    """The counts at least as far from the expected one as f, on its side."""
    f, F, t, T = (check_integer(n, x) for n, x in zip("fFtT", (f, F, t, T), strict=True))
    low, high = max(0, t + F - T), min(F, t)
    if max(F, t) > T or not low <= f <= high:
        raise InputError(tr("No urn gives these counts: f ≤ F ≤ T, f ≤ t and t − f ≤ T − F."))
    return range(f, high + 1) if f * T >= F * t else range(f, low - 1, -1)


def log_probability(k: int, F: int, t: int, T: int) -> float:
    """log P(X = k). In logarithms, since C(T, t) has thousands of digits."""

    def log_C(n: int, r: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(r + 1) - math.lgamma(n - r + 1)

    return log_C(F, k) + log_C(T - F, t - k) - log_C(T, t)


def specificities(counts: np.ndarray) -> np.ndarray:
    """The scores of a whole table of words by parts, whose margins give F, t and T.

    Each term of a tail is the one before times a ratio, and the sum stops once they are negligible.
    """
    counts = np.asarray(counts, float)
    T = counts.sum()
    F, t = np.broadcast_arrays(counts.sum(axis=1, keepdims=True), counts.sum(axis=0))
    over = counts * T >= F * t
    # Too few of the word is too many of the others, so only upper tails are summed.
    k, F, t = (
        np.where(over, counts, t - counts).ravel(),
        np.where(over, F, T - F).ravel(),
        t.ravel(),
    )

    def log_C(n: np.ndarray, r: np.ndarray) -> np.ndarray:
        return np.asarray(gammaln(n + 1) - gammaln(r + 1) - gammaln(n - r + 1))

    log_first = log_C(F, k) + log_C(T - F, t - k) - log_C(T, t)
    total, term, cells = np.ones(k.size), np.ones(k.size), np.arange(k.size)
    while cells.size:
        term = term * (F - k) * (t - k) / ((k + 1) * (T - F - t + k + 1))
        total[cells] += term
        going = term > 1e-15
        cells, term, k, F, t = cells[going], term[going], k[going] + 1, F[going], t[going]
    log_p = (log_first + np.log(total)).reshape(counts.shape)
    return np.asarray(np.where(over, 1, -1) * np.abs(log_p) / math.log(10))


@dataclass(frozen=True, repr=False)
class Urn(Explained):
    """The working behind one score."""

    term: str
    part: str
    f: int
    F: int
    t: int
    T: int

    @property
    def score(self) -> float:
        return specificity(self.f, self.F, self.t, self.T)

    def explain(self) -> Report:
        f, F, t, T = self.f, self.F, self.t, self.T
        ks, score = tail(f, F, t, T), self.score
        logs = np.array([log_probability(k, F, t, T) for k in ks])
        event, sign = (f"X ≥ {f}", "−") if ks.step > 0 else (f"X ≤ {f}", "")
        shown = _TERMS_SHOWN + (len(ks) == _TERMS_SHOWN + 1)  # One term is no range.
        rows = [[f"X = {k}", from_log(x)] for k, x in zip(ks[:shown], logs, strict=False)]
        if rest := ks[shown:]:
            others = from_log(np.logaddexp.reduce(logs[shown:]))
            rows.append([f"X = {rest[0]} … {rest[-1]}", others])
        p = from_log(np.logaddexp.reduce(logs))
        return Report(
            tr(
                "An urn holds the T = {T} words counted, of which F = {F} are {term}. Draw t = {t} "
                "of them, as many as {part} has: X of them are that word, on average F × t / T = "
                "{expected}. The part really holds f = {f}.",
                T=T,
                F=F,
                t=t,
                f=f,
                term=quoted(self.term),
                part=quoted(self.part),
                expected=fixed(F * t / T, 2),
            ),
            Formula("P(X = k) = C(F, k) × C(T − F, t − k) / C(T, t)"),
            Table(
                [tr("draw"), tr("probability")],
                [*rows, [Mark(event), Mark(p)]],
                note=tr("Each probability is rounded to four digits."),
            ),
            Formula(f"{tr('score')} = {sign}log_{{10}}({p}) = {fixed(score, 2)}"),
        )

    def plot(self) -> "Figure":
        """The law of X, with the tail that the score measures."""
        from classicnlp.textometry.views.plots import plot_urn

        f, F, t, T = self.f, self.F, self.t, self.T
        mean, reach = F * t / T, 4 * math.sqrt(F * t / T) + 3
        ks = np.arange(max(0, t + F - T, int(mean - reach)), min(F, t, int(mean + reach)) + 1)
        p = np.exp([log_probability(k, F, t, T) for k in ks.tolist()])
        return plot_urn(ks, p, ks >= f if f >= mean else ks <= f, f, f"{self.term} · {self.part}")

    def __repr__(self) -> str:
        return self.explain().to_text()


@dataclass(frozen=True, eq=False, repr=False)
class Specificities(Tabular):
    """`counts`, `scores` and `documents` have a row for each term and a column for each part.

    `documents` counts those of the part that hold the term, out of its `sizes`.
    """

    terms: list[str]
    parts: list[str]
    counts: np.ndarray
    scores: np.ndarray
    documents: np.ndarray
    sizes: np.ndarray

    def top(
        self, part: str, n: int = 10, *, under: bool = False, spread: bool = False
    ) -> list[tuple[str, float]]:
        """A part's most over-used terms, or its most `under`-used, with their scores.

        `spread` keeps those that most of its documents hold, or five of them: few names are left.
        """
        j = self._column(part)
        return [(self.terms[i], float(self.scores[i, j])) for i in self._best(j, n, under, spread)]

    def urn(self, term: str, part: str) -> Urn:
        """The working behind one score."""
        i, j = self.terms.index(check_choice(tr("term"), term, self.terms)), self._column(part)
        counts = self.counts
        f, F, t, T = map(int, (counts[i, j], counts[i].sum(), counts[:, j].sum(), counts.sum()))
        return Urn(term, self.parts[j], f, F, t, T)

    def _column(self, part: str) -> int:
        return self.parts.index(check_choice(tr("part"), str(part), self.parts))

    def _best(self, j: int, n: int, under: bool = False, spread: bool = False) -> list[int]:
        scores = self.scores[:, j] * (-1 if under else 1)
        if spread:
            scores *= self.documents[:, j] > min(4, self.sizes[j] / 2)
        order = np.argsort(-scores.round(9), kind="stable")[: check_integer("n", n, 1)]
        return [i for i in order.tolist() if scores[i] >= THRESHOLD]

    def columns(self) -> Columns:
        i = np.argsort(-self.scores.round(9), axis=0, kind="stable").T.ravel()
        j = np.repeat(np.arange(len(self.parts)), len(self.terms))
        return {
            "part": [self.parts[n] for n in j.tolist()],
            "term": [self.terms[n] for n in i.tolist()],
            "count": self.counts[i, j],
            "score": self.scores[i, j],
        }

    def explain(self, *, most: int = 10) -> Report:
        """Each part's most over-used and under-used terms, and the urn behind one score."""
        check_integer("most", most, 1)
        first = next(
            (self.urn(t, part) for part in self.parts for t, _ in self.top(part, 1, spread=True)),
            None,
        )
        return Report(
            tr(
                "A score of 2 means that chance alone would give so many occurrences once in 100 "
                "draws, and 3 once in 1,000; a negative score is a lack. Scores from −2 to 2 are "
                "not shown. A word that few of a part's documents hold describes those documents, "
                "not the part."
            ),
            *(self._table(j, most) for j in range(len(self.parts))),
            first.explain() if first else None,
        )

    def _table(self, j: int, most: int) -> Table | str:
        F, t = self.counts.sum(axis=1), self.counts[:, j].sum()
        rows = [
            [
                *(self.terms[i], self.counts[i, j], fixed(F[i] * t / F.sum(), 1), F[i]),
                *(f"{self.documents[i, j]} / {self.sizes[j]}", fixed(self.scores[i, j], 1)),
            ]
            for i in self._best(j, most) + self._best(j, (most + 1) // 2, under=True)[::-1]
        ]
        header = [
            tr("word"),
            tr("here"),
            tr("expected"),
            tr("in all"),
            tr("documents"),
            tr("score"),
        ]
        caption = tr("{part}: {n} {n:word|words}", part=self.parts[j], n=t)
        if not rows:
            return tr("{part}: no word stands out.", part=self.parts[j])
        spread = self._best(j, most, spread=True)
        note = tr(
            "Spread over its documents: {words}.", words=", ".join(self.terms[i] for i in spread)
        )
        return Table(
            header,
            rows,
            caption=caption,
            note=note if spread not in ([], self._best(j, most)) else "",
        )

    def plot(self, terms: list[str] | None = None) -> "Figure":
        """The scores of some terms in every part; by default, of each part's first spread ones."""
        from classicnlp.textometry.views.plots import plot_scores

        if terms is None:
            n = max(1, 20 // len(self.parts))
            terms = list(
                dict.fromkeys(t for part in self.parts for t, _ in self.top(part, n, spread=True))
            )
        terms = terms or [self.terms[int(self.scores.max(axis=1).argmax())]]
        rows = [self.terms.index(check_choice(tr("term"), term, self.terms)) for term in terms]
        return plot_scores(self.scores[rows], terms, self.parts)
