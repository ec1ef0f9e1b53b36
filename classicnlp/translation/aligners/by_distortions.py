"""`IBMModel3`, `IBMModel4` and `IBMModel5`: their options, and their tables d."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import gammaln

from classicnlp.errors import InputError, check_integer, check_limit, listing, remark, warn
from classicnlp.report import tr
from classicnlp.text import Vocabulary
from classicnlp.translation import model3, model4, model5
from classicnlp.translation.aligners.base import Aligner
from classicnlp.translation.aligners.by_fertility import (
    MAX_WORDS,
    FertilityAligner,
    Words,
    smoothed,
)
from classicnlp.translation.aligners.by_positions import IBMModel2
from classicnlp.translation.fertility import SAME_CEPT, Placement

MAX_CLASSES = 64
# Each row of d starts with this many draws: near the diagonal, or as for all classes together.
_USUAL_DRAWS = 50
_TENSION = 8
_JUMPS = np.arange(-MAX_WORDS, MAX_WORDS + 1)
_SHORT_JUMPS = np.stack([np.ones(len(_JUMPS)), _JUMPS > 0]) / (2 + np.abs(_JUMPS - 1)) ** 2
# Model 4 keeps this share of d on short jumps. Otherwise, where word orders mostly agree, EM drives
# other jumps towards 0, and `voiture rouge` is linked straight down to `red car`.
_FIXED_SHARE = 0.2


class IBMModel3(FertilityAligner):
    """Learn t, the fertilities n(φ | e), NULL's rate p₁, and the positions d(j | i, l, m).

    Parameters
    ----------
    start : "hmm" starts from the one-way HMM aligner. "previous" starts from the IBM model before,
        which starts from the one before it.
    null_probability : p₁. None learns it, as Brown and others do; but NULL's words are the only
        ones placed without loss, so EM then gives it too many.
    """

    _MODEL = model3

    def __init__(
        self,
        iterations: int = 3,
        *,
        start: str = "hmm",
        null_probability: float | None = 0.02,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.start, self.null_probability = iterations, start, null_probability
        self.lowercase = lowercase
        self.source_language, self.target_language = source_language, target_language

    def positions(self, source_length: int, target_length: int) -> np.ndarray:
        """d(j | i) for these lengths: one row for each English word."""
        self._check_fitted()
        m = check_integer("source_length", source_length, 1, MAX_WORDS)
        l = check_integer("target_length", target_length, 1, MAX_WORDS)
        return self._positions(m, l)[1:].copy()

    def _positions(self, m: int, l: int) -> np.ndarray:
        return self.d_[m, l] if (m, l) in self.d_ else _diagonal(m, l)

    def _previous(self, options: dict[str, Any]) -> Aligner:
        return IBMModel2(**options)

    def _orders(self, a: tuple[int, ...], l: int) -> int:
        return model3.orders(a, l)

    def _log_orders(self, most: int) -> np.ndarray:
        return np.asarray(gammaln(np.arange(most + 1) + 1))

    def _d(self, placed: Placement, words: Words, pair: Any) -> np.ndarray:
        _, m, positions = words.t.shape
        return np.asarray(self._positions(m, positions - 1)[placed.given, placed.outcome - 1])

    def _count_d(
        self, c: dict[Any, Any], placed: Placement, words: Words, pair: Any, weight: np.ndarray
    ) -> None:
        _, m, positions = words.t.shape
        table = c.setdefault((m, positions - 1), np.zeros((positions, m)))
        np.add.at(table, (placed.given, placed.outcome - 1), weight)

    def _maximize_d(self, c: dict[Any, np.ndarray]) -> None:
        self.d_: dict[tuple[int, int], np.ndarray] = {
            lengths: smoothed(c[lengths], _diagonal(*lengths), _USUAL_DRAWS) for lengths in c
        }


def _diagonal(m: int, l: int) -> np.ndarray:
    distance = (np.arange(m) + 0.5) / m - (np.arange(l + 1)[:, None] - 0.5) / l
    weights = np.exp(-_TENSION * np.abs(distance))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


class _ByJumps(FertilityAligner):
    """`d_[A, B]` holds each jump's share, for the classes A of e and B of f. The last A is d₊."""

    source_classes: Mapping[str, Any] | None
    d_: np.ndarray

    @property
    def jumps(self) -> dict[str, dict[int, float]]:
        """For a cept's "first" word and its "later" ones: the jumps up to 10, classes together."""
        self._check_fitted()
        near = np.abs(_JUMPS) <= 10
        rows = (row[near].tolist() for row in self.usual_jumps_)
        first, later = (dict(zip(_JUMPS[near].tolist(), row, strict=True)) for row in rows)
        return {"first": first, "later": {jump: p for jump, p in later.items() if jump > 0}}

    def _prepare(self) -> None:
        self.source_classes_ = self._classes("source_classes", self.source_)
        self.target_classes_ = self._classes("target_classes", self.target_)
        shape = self.target_classes_.max() + 2, self.source_classes_.max() + 1, len(_JUMPS)
        _ByJumps._maximize_d(self, {"jumps": np.zeros(shape)})

    def _classes(self, name: str, words: Vocabulary) -> np.ndarray:
        """Each word's class, from 1. The words that have none share class 0."""
        given = self.settings_.get(name)
        if given is None:
            return np.zeros(len(words), int)
        if not isinstance(given, Mapping):
            raise InputError(tr("{name} maps each word to its class: {'chat': 'NOUN'}.", name=name))
        labels: dict[str, str] = {}
        for word, label in given.items():
            if labels.setdefault(self._spelled(word), str(label)) != str(label):
                raise InputError(
                    tr("{name} gives {word} two classes. Keep one.", name=name, word=repr(word))
                )
        kinds = Vocabulary(sorted({labels[word] for word in words if word in labels}))
        check_limit(name, len(kinds), MAX_CLASSES, tr("Merge some classes."))
        without = [word for word in words if word and word not in labels]
        if without:
            (remark if len(kinds) else warn)(
                tr(
                    "{name} has no class for these words, which share one: {words}.",
                    name=name,
                    words=listing(without, 5),
                )
            )
        return np.array([kinds.ids[labels[word]] + 1 if word in labels else 0 for word in words])

    def _zero_jump(self, placed: Placement, words: Words, pair: Any) -> np.ndarray:
        """For each draw, where its row of the flattened `d_` has the jump 0."""
        A, B, width = self.d_.shape
        of_e = self.target_classes_[words.e][pair, placed.given] if A > 2 else 0
        of_f = self.source_classes_[words.f][pair, placed.j - 1] if B > 1 else 0
        row = np.where(placed.given == SAME_CEPT, A - 1, of_e) * B + of_f
        return np.asarray(row * width + MAX_WORDS)

    def _d(self, placed: Placement, words: Words, pair: Any) -> np.ndarray:
        return np.asarray(self.d_.take(self._zero_jump(placed, words, pair) + placed.outcome))

    def _count_d(
        self, c: dict[Any, Any], placed: Placement, words: Words, pair: Any, weight: np.ndarray
    ) -> None:
        self._add(c, "jumps", self._zero_jump(placed, words, pair) + placed.outcome, weight)

    def _add(self, c: dict[Any, Any], name: str, cells: np.ndarray, weight: np.ndarray) -> None:
        if name not in c:
            c[name] = np.zeros(self.d_.shape)
        np.add.at(c[name].reshape(-1), cells[weight != 0], weight[weight != 0])

    def _maximize_d(self, c: dict[Any, np.ndarray]) -> None:
        counts = c["jumps"]
        together = np.stack([counts[:-1].sum(axis=(0, 1)), counts[-1].sum(axis=0)])
        self.usual_jumps_ = smoothed(together, _SHORT_JUMPS, _USUAL_DRAWS)
        rows = [0] * (len(counts) - 1) + [1]
        self.d_ = smoothed(counts, self.usual_jumps_[rows, None], _USUAL_DRAWS)


class IBMModel4(_ByJumps):
    """Model 3, with jumps from the words placed just before instead of positions.

    Parameters
    ----------
    source_classes, target_classes : `{word: class}`. The jumps then depend on the classes.
    start, null_probability : as for `IBMModel3`.
    """

    _MODEL = model4

    def __init__(
        self,
        iterations: int = 3,
        *,
        start: str = "hmm",
        null_probability: float | None = 0.02,
        source_classes: Mapping[str, Any] | None = None,
        target_classes: Mapping[str, Any] | None = None,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.start, self.null_probability = iterations, start, null_probability
        self.source_classes, self.target_classes = source_classes, target_classes
        self.lowercase = lowercase
        self.source_language, self.target_language = source_language, target_language

    def _previous(self, options: dict[str, Any]) -> Aligner:
        return IBMModel3(start="previous", null_probability=self.null_probability, **options)

    def _maximize_d(self, c: dict[Any, np.ndarray]) -> None:
        super()._maximize_d(c)
        short = _SHORT_JUMPS / _SHORT_JUMPS.sum(axis=1, keepdims=True)
        self.d_ *= 1 - _FIXED_SHARE
        self.d_[:-1] += _FIXED_SHARE * short[0]
        self.d_[-1] += _FIXED_SHARE * short[1]


class IBMModel5(_ByJumps):
    """Model 4, with jumps among the vacant positions. Only the words of f have classes.

    No word is placed at a loss, so p₁ is learnt by default.
    """

    _MODEL = model5

    def __init__(
        self,
        iterations: int = 3,
        *,
        start: str = "hmm",
        null_probability: float | None = None,
        source_classes: Mapping[str, Any] | None = None,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.start, self.null_probability = iterations, start, null_probability
        self.source_classes, self.lowercase = source_classes, lowercase
        self.source_language, self.target_language = source_language, target_language

    def _previous(self, options: dict[str, Any]) -> Aligner:
        shared = {"null_probability": self.null_probability, "source_classes": self.source_classes}
        return IBMModel4(start="previous", **shared, **options)  # type: ignore[arg-type]

    def _d(self, placed: Placement, words: Words, pair: Any) -> np.ndarray:
        zero = self._zero_jump(placed, words, pair)
        return np.asarray(self.d_.take(zero + placed.outcome) / self._open(zero, placed))

    def _open(self, zero: np.ndarray, placed: Placement) -> np.ndarray:
        """The sum of the open jumps' weights."""
        low, high = (zero + end for end in placed.choices)
        return np.asarray(self._sums.take(high, mode="clip") - self._sums.take(low - 1))

    @cached_property
    def _sums(self) -> np.ndarray:
        return self.d_.cumsum(axis=2)

    def _count_d(
        self, c: dict[Any, Any], placed: Placement, words: Words, pair: Any, weight: np.ndarray
    ) -> None:
        super()._count_d(c, placed, words, pair, weight)
        zero = self._zero_jump(placed, words, pair)
        share = weight / np.where(weight > 0, self._open(zero, placed), 1)
        self._add(c, "opens", zero + placed.choices[0], share)
        self._add(c, "closes", zero + placed.choices[1], share)

    def _maximize_d(self, c: dict[Any, np.ndarray]) -> None:
        """A jump that is seldom open is seldom counted, so divide by how often it was open."""
        offered = (c["opens"] - c["closes"]).cumsum(axis=2) + c["closes"]
        draws = c["jumps"].sum(axis=2, keepdims=True)
        super()._maximize_d(
            {"jumps": c["jumps"] * (draws + _USUAL_DRAWS) / (offered + _USUAL_DRAWS)}
        )
        vars(self).pop("_sums", None)
