"""IBM Model 1: each French word picks an English position at random, then is drawn from t(f | e).

    P(f | e) = Π_j  1 / (l + 1) × Σ_i t(f_j | e_i)            with e_0 = NULL

EM shares each French word among the English words of its pair, in proportion to t, then turns the
shares into the next t. For a whole corpus this is two products with one sparse matrix:

    t  (P,)    t(f | e) for the P pairs of words that share a sentence pair
    e  (P,)    the English word of each
    M  (R, P)  one row for each distinct French word f of each sentence pair; at (f, e) it holds
               how often e occurs in the English sentence
    n  (R,)    how often f occurs in the French sentence

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), The mathematics of statistical
machine translation. The constant ε for the French length is 1.
"""

import numpy as np
from scipy import sparse


def expected_counts(t: np.ndarray, M: sparse.csr_array, n: np.ndarray) -> tuple[np.ndarray, float]:
    """E-step: c(f, e), and Σ log Σ_i t(f_j | e_i) over the corpus."""
    z = M @ t  # Σ_i t(f_j | e_i), for each French word
    return t * (M.T @ (n / z)), float(n @ np.log(z))


def normalize(counts: np.ndarray, e: np.ndarray) -> np.ndarray:
    """M-step: t(f | e) = c(f, e) / Σ_f c(f, e)."""
    totals = np.bincount(e, counts)
    t: np.ndarray = counts / np.where(totals > 0, totals, 1).take(e)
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
