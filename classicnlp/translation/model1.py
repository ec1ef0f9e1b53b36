"""IBM Model 1: each French word picks an English position at random, then is drawn from t(f | e).

    P(f | e) = Π_j  1 / (l + 1) × Σ_i t(f_j | e_i)            with e_0 = NULL

EM shares each French word among the English words of its pair, in proportion to t, then turns the
shares into the next t. The plain form comes first: f and e are lists of words, and t[f_j, e_i] is
t(f_j | e_i). It works out the single pairs that reports show. The array form below trains corpora.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), The mathematics of statistical
machine translation. The constant ε for the French length is 1.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

Words: TypeAlias = Sequence[Any]
Table: TypeAlias = dict[tuple[Any, Any], float]  # By (French word, English word).


def train(pairs: Sequence[tuple[Words, Words]], iterations: int) -> Table:
    """EM from a uniform t. To allow NULL, put it in every English sentence."""
    french = {f_j for f, _ in pairs for f_j in f}
    t = {(f_j, e_i): 1 / len(french) for f, e in pairs for f_j in f for e_i in e}
    for _ in range(iterations):
        t = m_step(e_step(pairs, t))
    return t


def e_step(pairs: Sequence[tuple[Words, Words]], t: Table | np.ndarray) -> Table:
    """c(f, e): each French word counts once, shared among the English words of its pair."""
    c: Table = defaultdict(float)
    for f, e in pairs:
        for f_j in f:
            z = sum(t[f_j, e_i] for e_i in e)
            for e_i in e:
                c[f_j, e_i] += t[f_j, e_i] / z if z else 0
    return c


def m_step(c: Table) -> Table:
    """t(f | e) = c(f, e) / Σ_f c(f, e)."""
    total: dict[Any, float] = defaultdict(float)
    for (_, e_i), count in c.items():
        total[e_i] += count
    return {(f_j, e_i): count / total[e_i] for (f_j, e_i), count in c.items()}


def factors(f: Words, e: Words, t: Table | np.ndarray) -> list[float]:
    """For each French word, the mean of t(f_j | e_i) over e. P(f | e) is their product."""
    return [float(sum(t[f_j, e_i] for e_i in e) / len(e)) if e else 0.0 for f_j in f]


# The array form. On a whole corpus, the E-step is two products with one sparse matrix:
#
#     t  (P,)    t(f | e) for the P pairs of words that share a sentence pair
#     e  (P,)    the English word of each
#     M  (R, P)  one row for each distinct French word f of each sentence pair; at (f, e) it holds
#                how often e occurs in the English sentence
#     n  (R,)    how often f occurs in the French sentence


def expected_counts(t: np.ndarray, M: sparse.csr_array, n: np.ndarray) -> tuple[np.ndarray, float]:
    """E-step: c(f, e), and Σ log Σ_i t(f_j | e_i) over the corpus."""
    z = M @ t  # Σ_i t(f_j | e_i), for each French word
    return t * (M.T @ (n / z)), float((n * np.log(z)).sum())


def normalize(counts: np.ndarray, e: np.ndarray) -> np.ndarray:
    """M-step: t(f | e) = c(f, e) / Σ_f c(f, e)."""
    totals = np.bincount(e, counts)
    t: np.ndarray = np.where(totals > 0, totals, 1)[e]
    np.divide(counts, t, out=t)
    return t


def log_probability(t: np.ndarray) -> float:
    """log P(f | e) for one pair, from t[j, i] = t(f_j | e_i)."""
    with np.errstate(divide="ignore"):
        return float(np.log(t.sum(axis=1) / max(t.shape[1], 1)).sum())


def posteriors(t: np.ndarray) -> np.ndarray:
    """P(a_j = i | f, e), with i on the last axis. All 0 where no word can produce f_j."""
    z = t.sum(axis=-1, keepdims=True)
    shares: np.ndarray = t / np.where(z > 0, z, 1)
    return shares


def best_links(scores: np.ndarray) -> np.ndarray:
    """Each f_j's best position, from (m, B, l + 1) with NULL first to a mask (m, B, l).

    A tie goes to a word before NULL, then to the word nearest the diagonal, then to the leftmost.
    """
    m, _, positions = scores.shape
    j, i = np.arange(m)[:, None, None], np.arange(positions)
    distance = np.abs((2 * j + 1) * (positions - 1) - (2 * i - 1) * m)
    distance[..., 0] = 2 * m * positions
    top = scores.max(axis=2, keepdims=True)
    best = np.where(scores >= top * (1 - 1e-9), distance, np.inf).argmin(axis=2)
    chosen: np.ndarray = (best[:, :, None] == i[1:]) & (top > 0)
    return chosen
