"""Collocations: words that meet more often than their frequencies would have them.

A 2 × 2 table of observed counts O gives the expected ones, E = row total × column total / N:

    G²  = 2 Σ O ln(O / E)       the log-likelihood ratio: how sure the attraction is
    PMI = log₂(O₁₁ / E₁₁)       how strong it is; rare pairs get the highest

References: Dunning (1993), Accurate Methods for the Statistics of Surprise and Coincidence; Church
and Hanks (1990), Word Association Norms, Mutual Information, and Lexicography.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import xlogy

from classicnlp.errors import check_choice, check_integer, check_number
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, quoted, tr
from classicnlp.textometry.indexing.words import Words
from classicnlp.textometry.table import Columns, Tabular, left_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEASURES = ("log-likelihood", "pmi")


def log_likelihood(a: float, b: float, c: float, d: float) -> float:
    """G² of the counts: both words, the first alone, the second alone, neither.

    >>> round(log_likelihood(110, 2442, 111, 29114), 2)
    270.72
    """
    pairs = zip((a, b, c, d), expected(a, b, c, d), strict=True)
    return 2 * sum(O * math.log(O / E) for O, E in pairs if O > 0)


def pmi(a: float, b: float, c: float, d: float) -> float:
    """Pointwise mutual information, in bits, of the same four counts."""
    E = expected(a, b, c, d)[0]
    return math.log2(a / E) if a else -math.inf


def expected(a: float, b: float, c: float, d: float) -> list[float]:
    """The four counts that independent words would give."""
    N = sum(map(check_number, "abcd", (a, b, c, d))) or 1
    return [row / N * column for row in (a + b, c + d) for column in (a + c, b + d)]


@dataclass(frozen=True, eq=False, repr=False)
class Collocations(Tabular):
    """Pairs of terms, best first by `measure`. Each row of `tables` holds a pair's four counts.

    With a `window`, each pair is a query and a word found within so many words of it.
    """

    pairs: list[tuple[str, str]]
    tables: np.ndarray
    log_likelihood: np.ndarray
    pmi: np.ndarray
    measure: str
    window: int | None = None

    def columns(self) -> Columns:
        return {
            "first": [first for first, _ in self.pairs],
            "second": [second for _, second in self.pairs],
            **dict(
                zip(("count", "first_only", "second_only", "neither"), self.tables.T, strict=True)
            ),
            "log_likelihood": self.log_likelihood,
            "pmi": self.pmi,
        }

    def _name(self, i: int) -> str:
        return self.pairs[i][1] if self.window else " ".join(self.pairs[i])

    def explain(self, *, most: int = 15) -> Report:
        """The best pairs, then the first one's table."""
        if not self.pairs:
            return Report(tr("No words meet often enough to be compared."))
        rows = [
            [self._name(i), table[0], number(expected(*table)[0], 3), fixed(G2, 1), fixed(bits, 2)]
            for i, table, G2, bits in zip(
                range(check_integer("most", most, 1)),
                self.tables,
                self.log_likelihood,
                self.pmi,
                strict=False,
            )
        ]
        near = tr(
            "within {n} {n:word|words} of {word}", n=self.window, word=quoted(self.pairs[0][0])
        )
        header = [near if self.window else tr("pair"), tr("count"), tr("expected"), "G²", "PMI"]
        return Report(
            tr(
                "G² says how sure an attraction is: above 10.83, chance gives it less than once in "
                "1,000. PMI says how strong: 3 means 2³ = 8 times the expected count. Words that "
                "meet less than expected are not listed."
            ),
            Table(header, rows, note=left_out(most, len(self.pairs))),
            self.working(*self.pairs[0]),
        )

    def working(self, first: str, second: str) -> Report:
        """A pair's 2 × 2 table, and both measures from it."""
        i = self.pairs.index(check_choice(tr("pair"), (first, second), self.pairs))
        O = self.tables[i].tolist()
        E = expected(*O)
        terms = [2 * float(xlogy(o, o / (e or 1))) for o, e in zip(O, E, strict=True)]
        cells = [f"{number(o)} ({fixed(e, 2)})" for o, e in zip(O, E, strict=True)]
        A, B = quoted(first), quoted(second)
        if self.window:
            sides = tr("near {word}", word=A), tr("elsewhere")
        else:
            sides = tr("after {word}", word=A), tr("elsewhere")
        rows = [
            [sides[0], Mark(cells[0]), cells[1], O[0] + O[1]],
            [sides[1], cells[2], cells[3], O[2] + O[3]],
            [tr("total"), O[0] + O[2], O[1] + O[3], sum(O)],
        ]
        note = tr("In brackets, E = row total × column total / N. Terms are rounded.")
        added = " + ".join(fixed(x, 2) for x in terms).replace("+ −", "− ")
        return Report(
            Table(["", B, tr("another word"), tr("total")], rows, note=note),
            Formula(f"G² = Σ 2 O ln(O / E) = {added} = {fixed(sum(terms), 2)}"),
            Formula(f"PMI = log_{{2}}({number(O[0])} / {number(E[0])}) = {fixed(pmi(*O), 2)}"),
        )

    def plot(self, *, most: int = 15) -> "Figure":
        """The best pairs' scores."""
        from classicnlp.report.style import plot_bars

        label, scores = ("PMI", self.pmi) if self.measure == "pmi" else ("G²", self.log_likelihood)
        names = [self._name(i) for i in range(min(most, len(self.pairs)))]
        return plot_bars(names, [(label, scores[:most])], label)


def adjacent(words: Words, min_count: int, measure: str) -> Collocations:
    """Each word with the next, unless punctuation parts them. N is the number of words."""
    V, ids = len(words.terms), words.ids.astype(np.int64)
    at = np.flatnonzero(words.follows[1:] & words.counted[:-1] & words.counted[1:])
    codes, a = np.unique(ids[at] * V + ids[at + 1], return_counts=True)
    (A, B), a = np.divmod(codes[a >= min_count], V), a[a >= min_count]
    pairs = [(words.terms[i], words.terms[j]) for i, j in zip(A.tolist(), B.tolist(), strict=True)]
    n = words.counts()
    return _ranked(pairs, a, n[A], n[B], len(ids), measure)


def nearby(
    words: Words, query: str, hits: np.ndarray, window: int, min_count: int, measure: str
) -> Collocations:
    """The words around those that `hits` marks. One that is near two hits counts once."""
    near, at = np.zeros(len(hits), bool), np.flatnonzero(hits)
    for offset in range(-window, window + 1):
        there = (at + offset).clip(0, len(hits) - 1)
        near[there[words.documents[there] == words.documents[at]]] = True
    near &= ~hits
    a, n = words.counts(near), words.counts(~hits)
    B = np.flatnonzero(a >= min_count)
    pairs = [(query, words.terms[j]) for j in B.tolist()]
    return _ranked(pairs, a[B], near.sum(), n[B], int((~hits).sum()), measure, window)


def _ranked(
    pairs: list[tuple[str, str]],
    a: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    N: int,
    measure: str,
    window: int | None = None,
) -> Collocations:
    """Both measures for all pairs at once, from the counts together and the margins."""
    check_choice("measure", measure, MEASURES)
    O = np.column_stack([a, first - a, second - a, (N - first - second + a).clip(0)])
    square = O.reshape(-1, 2, 2).astype(float)
    margins = square.sum(axis=2, keepdims=True) * square.sum(axis=1, keepdims=True)
    E = margins.reshape(-1, 4) / O.sum(axis=1, keepdims=True)
    G2, bits = 2 * (xlogy(O, O) - xlogy(O, E)).sum(axis=1), np.log2(a / E[:, 0])
    order = np.argsort(-(bits if measure == "pmi" else G2).round(7), kind="stable")
    order = order[bits[order] > 0]
    return Collocations(
        [pairs[i] for i in order], O[order], G2[order], bits[order], measure, window
    )
