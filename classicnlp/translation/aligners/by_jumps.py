"""`HMMAligner`: EM around the recurrences of `model_hmm`, in one direction or in both."""

from typing import Any

import numpy as np

from classicnlp.errors import check_integer, check_number
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.text import Text
from classicnlp.translation import model1
from classicnlp.translation.aligners.base import MAX_ITERATIONS, Aligner
from classicnlp.translation.indexing.bitext import Bitext
from classicnlp.translation.indexing.cells import Batch, batches, cell_values
from classicnlp.translation.model_hmm import agree, forward_backward, jump_kinds, transitions

# Single precision halves the time. The floor keeps products clear of underflow, and lets a word
# that was never seen take its place from its neighbours.
_FLOAT = np.float32
_FLOOR = 1e-12
# The share of the jumps that stays uniform. Without it EM drives rare jumps towards 0, and
# `maison bleue` then loses a link to NULL rather than cross.
_EVEN_JUMPS = 0.15


class HMMAligner(Aligner):
    """Learn t(f | e) and the jumps: `model1_iterations` of Model 1, then `iterations` of the HMM.

    Parameters
    ----------
    agreement : train both directions together, each counting only what both believe.
    null_probability : p₀, the chance that a word comes from NULL.
    max_jump : longer jumps share one weight.
    threshold : with agreement, a link needs a product of posteriors above it. Without, each word
        of f takes its likeliest position. A change needs no new `fit`.
    """

    _ACT_AT_ONCE = ("threshold",)

    def __init__(
        self,
        iterations: int = 5,
        *,
        model1_iterations: int = 5,
        agreement: bool = True,
        null_probability: float = 0.2,
        max_jump: int = 7,
        threshold: float = 0.25,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.model1_iterations = iterations, model1_iterations
        self.agreement, self.threshold = agreement, threshold
        self.null_probability, self.max_jump = null_probability, max_jump
        self.lowercase = lowercase
        self.source_language, self.target_language = source_language, target_language

    @property
    def jumps(self) -> dict[int, float]:
        """The share of each jump between the English positions of successive French words."""
        self._check_fitted()
        K = self.settings_["max_jump"]
        return dict(enumerate((self.jumps_[0] / self.jumps_[0].sum()).tolist(), -K))

    def _check_options(self) -> None:
        super()._check_options()
        check_integer("model1_iterations", self.model1_iterations, 0, MAX_ITERATIONS)
        check_integer("max_jump", self.max_jump, 1, 100)
        check_number("null_probability", self.null_probability, 0, 0.99)
        self._threshold()

    def _threshold(self) -> float:
        return check_number("threshold", self.threshold, 0, 1)

    def _train(self, bitext: Bitext) -> None:
        pairs, found = batches(bitext)
        t = ((pairs.f > 0) / (len(self.source_) - 1)).astype(_FLOAT)
        reverse = ((pairs.e > 0) / (len(self.target_) - 1)).astype(_FLOAT)
        self.reverse_ = reverse if self.agreement else None
        self.jumps_ = np.ones((1 + bool(self.agreement), 2 * self.max_jump + 1))
        self._keep(pairs, t, None)
        last = self.model1_iterations + self.iterations
        for iteration in progress(range(last + 1), tr("HMM aligner")):
            ordered = iteration >= self.model1_iterations
            if iteration == last:
                self._count(found, [self.t_], ordered)  # For its likelihood only.
                break
            counts, jumps = self._count(found, self._directions(), ordered)
            forward = counts * (pairs.f > 0)
            self._keep(pairs, model1.normalize(forward, pairs.e).astype(_FLOAT), forward)
            if self.agreement:
                self.reverse_ = model1.normalize(counts * (pairs.e > 0), pairs.f).astype(_FLOAT)
            if ordered:
                shares = jumps / jumps.sum(axis=1, keepdims=True)
                self.jumps_ = (1 - _EVEN_JUMPS) * shares + _EVEN_JUMPS / shares.shape[1]

    def _count(
        self, found: list[Batch], directions: list[np.ndarray], ordered: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """The E-step, of the HMM if `ordered` and else of Model 1: word counts and jump counts."""
        counts, jumps = np.zeros(len(self.t_)), np.zeros_like(self.jumps_)
        log_likelihood = 0.0
        for batch, tables in zip(found, cell_values(found, directions), strict=True):
            shares, log_probability = self._shares(tables, jumps if ordered else None)
            np.add.at(counts, batch.cells.ravel(), shares.ravel())
            log_likelihood += log_probability
        self.log_likelihoods_.append(log_likelihood)
        return counts, jumps

    def _shares(
        self, tables: list[np.ndarray], jumps: np.ndarray | None
    ) -> tuple[np.ndarray, float]:
        """What each cell (m + 1, B, l + 1) adds to its count. It adds to `jumps` as it goes."""
        shares = np.zeros(tables[0].shape)
        forward, log_probability = self._one_way(tables[0][1:], 0, jumps)
        shares[1:] = forward
        if len(tables) == 2:
            backward, _ = self._one_way(tables[1].T[1:], 1, jumps)
            shares[1:, :, 1:] = agree(forward, backward)
            shares[0, :, 1:] = backward[:, :, 0].T
        return shares, log_probability

    def _one_way(
        self, t: np.ndarray, direction: int, jumps: np.ndarray | None
    ) -> tuple[np.ndarray, float]:
        t = np.maximum(t, _FLOOR, order="C")
        l = t.shape[2] - 1
        if jumps is None:
            return model1.posteriors(t), model1.log_probability(t.reshape(-1, l + 1))
        A = transitions(self.jumps_[direction], l).astype(_FLOAT)
        found = forward_backward(t, A, self.settings_["null_probability"])
        kind, _ = jump_kinds(l, self.settings_["max_jump"])
        jumps[direction] += np.bincount(kind.ravel(), found.jumps.ravel(), jumps.shape[1])
        return found.posteriors, found.log_probability

    def _encode(self, pairs: list[tuple[Text, Text]]) -> Bitext:
        bitext = super()._encode(pairs)
        if self.reverse_ is None:
            self._warn_unused("agreement=False", "threshold")
        return bitext

    def _directions(self) -> list[np.ndarray]:
        return [self.t_] if self.reverse_ is None else [self.t_, self.reverse_]

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        shares, log_probability = self._shares(list(tables), np.zeros_like(self.jumps_))
        return shares[1:], log_probability

    def _links(self, *tables: np.ndarray) -> np.ndarray:
        if self.reverse_ is None:
            return super()._links(*tables)
        chosen: np.ndarray = self._posteriors(*tables)[0][:, :, 1:] > self._threshold()
        return chosen

    def _method(self) -> dict[str, Any]:
        threshold = None if self.reverse_ is None else self._threshold()
        return super()._method() | {"threshold": threshold}
