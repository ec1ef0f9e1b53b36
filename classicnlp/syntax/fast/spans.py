"""CKY on arrays: all the spans of one width at once, for the rules that can apply to them.

Only δ is kept. The few back-pointers of the best tree are found again afterwards.
"""

from collections.abc import Sequence

import numpy as np

from classicnlp.syntax.cky import TIE, Entry, cky, follow
from classicnlp.syntax.rules import Grammar, Rule, is_terminal


class _Rules:
    """Rules of one length as arrays, in the order of their left-hand sides."""

    def __init__(self, rules: list[Rule], number: dict[str, int]) -> None:
        self.rules = rules
        self.A = np.array([number[rule.lhs] for rule in rules], int)
        self.B, self.C = (np.array([number[rule.rhs[k]] for rule in rules], int) for k in (0, -1))
        self.log_p = np.log([rule.probability for rule in rules])

    def of(self, a: int) -> slice:
        return slice(*np.searchsorted(self.A, [a, a + 1]))

    def best(self, chosen: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From a row of scores for each chosen rule, the symbols and the best row of each."""
        A = self.A[chosen]
        first = np.append(0, 1 + np.flatnonzero(A[1:] != A[:-1]))
        scores += self.log_p[chosen, None]
        return A[first], np.maximum.reduceat(scores, first)


class ArrayParser:
    """`delta[width, symbol, i]` is ln δ(symbol, i, i + width)."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        rules = [r for r in grammar.rules if len(r.rhs) == 2 or not is_terminal(r.rhs[0])]
        symbols = sorted({grammar.start, *(s for lhs, rhs, _ in rules for s in (lhs, *rhs))})
        self.number = {symbol: a for a, symbol in enumerate(symbols)}
        self.unary, self.binary = (
            _Rules([rule for rule in rules if len(rule.rhs) == k], self.number) for k in (1, 2)
        )

    def best_entries(self, leaves: Sequence[str]) -> list[Entry]:
        """What `follow` gives on the plain chart; nothing if the sentence has no parse."""
        n, start = len(leaves), self.grammar.start
        if not n:
            return []
        words = [cky(self.grammar, [leaf])[0, 1] for leaf in leaves]
        delta = np.full((n + 1, len(self.number), n), -np.inf)
        for i, cell in enumerate(words):
            for A in cell.keys() & self.number.keys():
                delta[1, self.number[A], i] = cell[A].log_probability
        self._fill(delta)

        def pointer(A: str, i: int, j: int) -> Entry:
            if j == i + 1:
                return words[i][A]._replace(split=j)
            return self._pointer(delta, self.number[A], i, j)

        found = delta[n, self.number[start], 0] > -np.inf
        return follow(pointer, (start, 0, n)) if found else []

    def _fill(self, delta: np.ndarray) -> None:
        n, binary, unary = len(delta) - 1, self.binary, self.unary
        alive = np.isfinite(delta).any(axis=2)
        size = len(self.number)
        # rows[(width × size + symbol) × n + i] is delta[width, symbol, i:], and then some.
        rows = np.lib.stride_tricks.sliding_window_view(delta.ravel(), n)
        for width in range(2, n + 1):
            m = n - width + 1
            r, k = np.nonzero((alive[1:width, binary.B] & alive[width - 1 : 0 : -1, binary.C]).T)
            if not len(r):
                continue
            k += 1  # The width of the first child.
            scores = rows[(k * size + binary.B[r]) * n, :m]
            scores += rows[((width - k) * size + binary.C[r]) * n + k, :m]
            cells = delta[width, :, :m]
            symbols, best = binary.best(r, scores)
            cells[symbols] = best
            while unary.rules:
                symbols, best = unary.best(np.arange(len(unary.A)), cells[unary.B])
                if not (best > cells[symbols]).any():
                    break
                cells[symbols] = np.maximum(best, cells[symbols])
            alive[width] = np.isfinite(cells).any(axis=1)

    def _pointer(self, delta: np.ndarray, a: int, i: int, j: int) -> Entry:
        score, binary, unary = delta[j - i, a, i], self.binary, self.unary
        r, k = binary.of(a), np.arange(i + 1, j)[:, None]
        scores = binary.log_p[r] + delta[k - i, binary.B[r], i] + delta[j - k, binary.C[r], k]
        for split, rule in np.argwhere(scores >= score - TIE):
            return Entry(score, binary.rules[r][rule], i + 1 + int(split))
        r = unary.of(a)
        rule = np.argmax(unary.log_p[r] + delta[j - i, unary.B[r], i] >= score - TIE)
        return Entry(score, unary.rules[r][rule], j)
