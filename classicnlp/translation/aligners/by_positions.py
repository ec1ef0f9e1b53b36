"""`IBMModel2`: EM around the mathematics of `model2`."""

from collections import defaultdict
from typing import Any

import numpy as np

from classicnlp.errors import check_integer
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.translation import model1, model2
from classicnlp.translation.aligners.base import MAX_ITERATIONS, Aligner
from classicnlp.translation.indexing.bitext import MAX_WORDS, Bitext
from classicnlp.translation.indexing.cells import batches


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
        return model2.uniform_positions(m, l, bool(self.settings_["null"]))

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
                posteriors, log_probability = model2.expectation(t.take(cells), self._q(*shape))
                np.add.at(counts, cells.ravel(), posteriors.ravel())
                placed[shape] += posteriors.sum(axis=1)
                log_likelihood += log_probability
            self.log_likelihoods_.append(log_likelihood)
            if iteration < last:
                t = model1.normalize(counts, pairs.e)
                self._keep(pairs, t, counts)
            if self.model1_iterations <= iteration < last:
                self.q_ = {shape: model2.normalize_positions(c) for shape, c in placed.items()}

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        t = tables[0][1:]
        return model2.expectation(t, self._q(len(t), t.shape[2] - 1))
