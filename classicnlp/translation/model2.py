"""IBM Model 2: Model 1, where the English position is no longer picked uniformly.

    P(f | e) = Π_j Σ_i q(i | j, l, m) × t(f_j | e_i)

Each pair of lengths (m, l) has its own table q. EM starts from Model 1, which is Model 2 with q
held uniform, because Model 2 alone has poor local optima. Lengths never seen keep the uniform q.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.2.
"""

import numpy as np

from classicnlp.translation import model1


def expectation(t: np.ndarray, q: np.ndarray) -> tuple[np.ndarray, float]:
    """The posteriors and Σ log P(f | e), from t (m, B, l + 1) and q (m, l + 1)."""
    joint = q[:, None, :] * t
    with np.errstate(divide="ignore"):
        return model1.posteriors(joint), float(np.log(joint.sum(axis=2)).sum())


def normalize_positions(counts: np.ndarray) -> np.ndarray:
    """M-step for one pair of lengths: q(i | j) = c(i, j) / Σ_i c(i, j)."""
    q: np.ndarray = counts / counts.sum(axis=1, keepdims=True)
    return q


def uniform_positions(m: int, l: int, null: bool) -> np.ndarray:
    """Model 1's q, of shape (m, l + 1)."""
    return np.tile(np.r_[null, np.ones(l)] / (l + null), (m, 1))
