"""IBM Model 2: Model 1, where the English position is no longer picked uniformly.

    P(f | e) = Π_j Σ_i q(i | j, l, m) × t(f_j | e_i)

Each pair of lengths (m, l) has its own table q. EM starts from Model 1, which is Model 2 with q
held uniform, because Model 2 alone has poor local optima. Lengths never seen keep the uniform q.

Reference: Brown, Della Pietra, Della Pietra and Mercer (1993), section 4.2.
"""

from collections import defaultdict
from typing import Any

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.translation import model1
from classicnlp.translation.aligner import MAX_ITERATIONS, Aligner
from classicnlp.translation.bitext import MAX_WORDS, Bitext
from classicnlp.translation.cells import batches


def expectation(t: np.ndarray, q: np.ndarray) -> tuple[np.ndarray, float]:
    """The posteriors and Σ log P(f | e), from t (m, B, l + 1) and q (m, l + 1)."""
    joint = q[:, None, :] * t
    with np.errstate(divide="ignore"):
        return model1.posteriors(joint), float(np.log(joint.sum(axis=2)).sum())


class IBMModel2(Aligner):
    """Learn t(f | e) and q(i | j, l, m): `model1_iterations` of Model 1, then `iterations`."""

    def __init__(
        self,
        iterations: int = 5,
        *,
        model1_iterations: int = 5,
        null: bool = True,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.model1_iterations = iterations, model1_iterations
        self.null, self.lowercase = null, lowercase
        self.source_language, self.target_language = source_language, target_language

    def positions(self, source_length: int, target_length: int) -> np.ndarray:
        """q(i | j) for these lengths: one row for each French word; column 0 is NULL."""
        self._check_fitted()
        m = check_integer("source_length", source_length, 1, MAX_WORDS)
        l = check_integer("target_length", target_length, 1, MAX_WORDS)
        return self._q(m, l).copy()

    def _q(self, m: int, l: int) -> np.ndarray:
        if (m, l) in self.q_:
            return self.q_[m, l]
        null = bool(self.settings_["null"])
        return np.tile(np.r_[null, np.ones(l)] / (l + null), (m, 1))

    def _check_options(self) -> None:
        super()._check_options()
        check_integer("model1_iterations", self.model1_iterations, 0, MAX_ITERATIONS)

    def _train(self, bitext: Bitext) -> None:
        pairs, found = batches(bitext)
        t = (pairs.f > 0) * ((pairs.e > 0) | bool(self.null)) / (len(self.source_) - 1)
        self.q_: dict[tuple[int, int], np.ndarray] = {}
        self._keep(pairs, t, None)
        last = self.model1_iterations + self.iterations
        for iteration in progress(range(last + 1), tr("Model 2")):
            counts, log_likelihood = np.zeros(len(t)), 0.0
            placed: dict[tuple[int, int], Any] = defaultdict(float)
            for batch in found:
                cells = batch.cells[1:]
                shape = len(cells), cells.shape[2] - 1
                posteriors, log_probability = expectation(t.take(cells), self._q(*shape))
                np.add.at(counts, cells.ravel(), posteriors.ravel())
                placed[shape] += posteriors.sum(axis=1)
                log_likelihood += log_probability
            self.log_likelihoods_.append(log_likelihood)
            if iteration < last:
                t = model1.normalize(counts, pairs.e)
                self._keep(pairs, t, counts)
            if self.model1_iterations <= iteration < last:
                self.q_ = {shape: c / c.sum(axis=1, keepdims=True) for shape, c in placed.items()}

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        t = tables[0][1:]
        return expectation(t, self._q(len(t), t.shape[2] - 1))
