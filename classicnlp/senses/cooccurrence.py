"""A word's co-occurrence graph.

The nodes are the words most typical of its contexts, by Dunning's (1993) log-likelihood ratio
against the rest of the corpus. An edge weighs how often two of them share a context: with n(u) the
number of contexts that hold u,

    weight(u, v) = n(u, v) / √(n(u) n(v)).

The word itself is left out, for it would tie all its senses together.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from classicnlp.senses.concordance import Concordance
from classicnlp.text import Vocabulary

_SIGNIFICANT = 3.84  # χ² with one degree of freedom, at 5 %.


def log_likelihood_ratio(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> np.ndarray:
    """G² = 2 Σ O ln(O / E) over the cells of the tables [[a, b], [c, d]]."""

    def total(*counts: np.ndarray) -> np.ndarray:
        return np.asarray(sum(xlogy(n, n) for n in counts))

    cells, rows, columns = total(a, b, c, d), total(a + b, c + d), total(a + c, b + d)
    return np.asarray(2 * (cells - rows - columns + total(a + b + c + d)))


def typical_words(found: Concordance, n: int) -> list[str]:
    """The `n` words with the highest G², among those in two lines or more of the contexts.

    Where chance could explain G², a word is dropped. If the rest of the corpus is smaller than the
    contexts it proves little, and three lines are asked for instead. Ties go to the commoner
    word.
    """
    lines = {j: terms for o in found.occurrences for j, terms in o.context.items()}
    inside = Counter(term for terms in lines.values() for term in set(terms))
    words = sorted(word for word, count in inside.items() if count >= 2)
    a = np.array([inside[word] for word in words], dtype=float)
    c = np.array([found.background[word] for word in words], dtype=float)
    b, d = len(lines) - a, found.background_lines - c
    g2 = log_likelihood_ratio(a, b, c, d).round(6)
    attracted = a * d >= b * c  # G² is high as well for a word that avoids these contexts.
    kept = attracted & (g2 >= _SIGNIFICANT if found.background_lines >= len(lines) else a >= 3)
    return [words[i] for i in np.lexsort((-a, -g2)) if kept[i]][:n]


def presence(contexts: Sequence[Iterable[str]], words: Vocabulary) -> sparse.csr_array:
    """Contexts by words: 1 where the context holds the word."""
    rows = [sorted({words.ids[t] for t in terms if t in words.ids}) for terms in contexts]
    indices = np.array([j for row in rows for j in row], dtype=np.intp)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(indices)), indices, starts), (len(rows), len(words)))


def cooccurrences(X: sparse.csr_array) -> np.ndarray:
    """The edge weights, words by words, from the `presence` matrix."""
    together = (X.T @ X).toarray()
    n = together.diagonal()
    weights = (together / np.sqrt(np.outer(n, n))).round(12)  # So that equal ratios tie.
    np.fill_diagonal(weights, 0)
    return np.asarray(weights)
