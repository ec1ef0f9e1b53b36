"""What `IBMModel3`, `IBMModel4` and `IBMModel5` share: EM around `climbing`."""

from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from classicnlp.errors import InputError, check_choice, check_number
from classicnlp.progress import progress
from classicnlp.report import Report, tr
from classicnlp.text import Text
from classicnlp.translation import fertility, model1
from classicnlp.translation.aligners.base import Aligner
from classicnlp.translation.aligners.by_jumps import HMMAligner
from classicnlp.translation.aligners.stories import Deficiency, Story, fertility_table
from classicnlp.translation.climbing import Neighbourhoods, climb_all
from classicnlp.translation.fertility import Placement
from classicnlp.translation.indexing.bitext import Bitext, check_lengths
from classicnlp.translation.indexing.cells import batches, cell_values

MAX_WORDS = 300
_FERTILITIES = 10  # The last column of n is for 9 or more: half for 9, a quarter for 10, and so on.
_FLOOR = 1e-7  # Of t, so that a link that no neighbourhood held can still be made.
_NEGLIGIBLE = 1e-7
# Each word's n starts with this many uses of an average word. Without them, a rare word learns a
# high fertility and collects its neighbours' translations.
_USUAL_FERTILITY = 16


class Words(NamedTuple):
    """B pairs of the same lengths. A word that the model does not know has number 0."""

    t: np.ndarray  # (B, m, l + 1)
    f: np.ndarray  # (B, m)
    e: np.ndarray  # (B, l + 1)


class Counts(NamedTuple):
    t: np.ndarray
    n: np.ndarray
    null: np.ndarray  # The words that NULL did not follow, and those that it did.
    d: dict[Any, np.ndarray]


class FertilityAligner(Aligner):
    """`start_` is the trained simpler model whose alignments each climb starts from.

    `n_` has a row for each word of e, and row 0 is the average word. `log_likelihoods_` sum over
    neighbourhoods, not over all alignments, and the tables are smoothed, so they may fall.
    """

    MAX_WORDS = MAX_WORDS
    _MODEL: ModuleType
    start: str
    null_probability: float | None
    start_: Aligner
    n_: np.ndarray
    p1_: float

    def fertility(self, word: str) -> list[float]:
        """n(φ | word), for φ from 0 to 8, then for 9 or more."""
        self._check_fitted()
        if not (e := self.target_.ids.get(self._spelled(word))):
            raise InputError(
                tr("{word} is not a word of the target side. Give a word of e.", word=repr(word))
            )
        return list(map(float, self.n_[e]))

    def align(self, f: Text, e: Text) -> Story:
        """The best alignment found, with each factor of its probability."""
        found = super().align(f, e)
        m, l = len(found.source), len(found.target)
        words, linked = self._one_pair(found.source, found.target), dict(found.links)
        a = tuple(linked.get(j, -1) + 1 for j in range(m))
        placed = [(p, self._d_of(words, p)) for p in self._MODEL.placements(a, l)]
        return Story(
            **vars(found) | {"t": words.t[0]},
            a=a,
            n=self._n(words.e[0], m),
            p1=self.p1_,
            placements=placed,
            orders=self._orders(a, l),
        )

    def deficiency(self, f: Text, e: Text) -> Deficiency:
        """Place the words of this pair in every possible order, and see what is left over."""
        story = self.align(f, e)
        l = len(story.target)
        found: dict[Any, Any] = {}
        for a, sentence in story.rearrangements():
            d = partial(self._d_of, self._one_pair(sentence, story.target))
            p = self._orders(a, l) * np.prod([*map(d, self._MODEL.placements(a, l))])
            found[" ".join(sentence)] = found.get(" ".join(sentence), 0.0) + float(p)
        return Deficiency(dict(sorted(found.items(), key=lambda item: -item[1])))

    def explain(self, iteration: int | None = None) -> Report:
        """Training as for the other models, then the fertilities and p₁."""
        report = super().explain(iteration)
        if iteration is not None:
            return report
        return Report(report, fertility_table(self.target_, self.target_counts_, self.n_, self.p1_))

    def _train(self, bitext: Bitext) -> None:
        check_lengths(bitext, MAX_WORDS, self._advice())
        self._prepare()
        options = {name: getattr(self, name) for name in _SHARED_OPTIONS}
        hmm = HMMAligner(agreement=False, **options)
        self.start_ = (hmm if self.start == "hmm" else self._previous(options)).fit_encoded(bitext)
        pairs, found = batches(bitext)
        starts = [self._start(tables) for tables in cell_values(found, self.start_._directions())]
        self._keep(pairs, self.start_.t_.astype(float), self.start_.expected_counts)
        # Round −1 takes n, p₁ and d from the starting alignments, as if they were certain.
        for iteration in progress(range(-1, self.iterations + 1), type(self).__name__):
            n = np.zeros((len(self.target_), _FERTILITIES))
            counts, log_likelihood = Counts(np.zeros(len(self.t_)), n, np.zeros(2), {}), 0.0
            for batch, a in zip(found, starts, strict=True):
                cells = batch.cells
                words = _words(self.t_[cells], pairs.f[cells[:, :, :1]], pairs.e[cells[:1]])
                certain = Neighbourhoods(a[:, None], np.zeros((len(a), 1)))
                near = certain if iteration < 0 else self._climb(a, words)
                log_likelihood += self._count(near, words, cells, counts)
            if iteration >= 0:
                self.log_likelihoods_.append(log_likelihood)
            if 0 <= iteration < self.iterations:
                self._keep(pairs, model1.normalize(counts.t, pairs.e), counts.t)
            if iteration < self.iterations:
                self._maximize(counts)

    def _count(self, near: Neighbourhoods, words: Words, cells: np.ndarray, c: Counts) -> float:
        """The E-step on one batch. It adds to `c`, and returns Σ log P(f | e)."""
        a, pair, weight, log_probability = _weighted(near)
        m, l = a.shape[1], words.e.shape[1] - 1
        np.add.at(c.t, cells[1:].ravel(), _link_shares(a, pair, weight, words).ravel())
        phi = fertility.sums_by_cept(a, l)
        events = words.e[pair, 1:], phi[:, 1:].clip(max=_FERTILITIES - 1)
        np.add.at(c.n, events, weight[:, None])
        c.null[:] += weight @ (m - 2 * phi[:, 0]).clip(0), weight @ phi[:, 0]
        placed = self._MODEL.all_placements(a, l)
        self._count_d(c.d, placed, words, pair[:, None], weight[:, None] * (placed.i > 0))
        return log_probability

    def _maximize(self, c: Counts) -> None:
        usual = c.n.sum(axis=0) + 0.1 ** np.arange(_FERTILITIES)
        self.n_ = smoothed(c.n, usual, _USUAL_FERTILITY)
        self.p1_ = float(self.null_probability or (c.null[1] + 0.1) / (c.null.sum() + 1))
        self._maximize_d(c.d)

    def _climb(self, a: np.ndarray, words: Words) -> Neighbourhoods:
        m, l = a.shape[1], words.e.shape[1] - 1
        log_n = np.log(self._n(words.e, m + 1)) + self._log_orders(m + 1)
        log_n[:, 0] = fertility.log_null_factors(m, self.p1_)

        def log_d(alignments: np.ndarray, pair: np.ndarray) -> np.ndarray:
            placed = self._MODEL.all_placements(alignments, l)
            with np.errstate(divide="ignore", invalid="ignore"):  # In NULL's columns.
                logs = np.log(self._d(placed, words, pair[:, None]))
            return np.asarray(np.where(placed.i > 0, logs, 0).sum(axis=1))

        return climb_all(a, np.log(words.t), log_n, log_d)

    def _n(self, e: np.ndarray, most: int) -> np.ndarray:
        """n(φ | e) for φ from 0 to `most`, on a new last axis."""
        phi, last = np.arange(most + 1), _FERTILITIES - 1
        return np.asarray(self.n_[e][..., phi.clip(max=last)] * 0.5 ** (phi - last + 1).clip(0))

    def _d_of(self, words: Words, placement: Placement) -> float:
        return float(self._d(placement, words, 0))

    def _one_pair(self, source: list[str], target: list[str]) -> Words:
        t = self.table(source, [None, *target]).clip(_FLOOR)
        f, e = self.source_.encode(source).clip(0), self.target_.encode(["", *target]).clip(0)
        return Words(t[None], f[None], e[None])

    def _start(self, tables: list[np.ndarray]) -> np.ndarray:
        links = self.start_._links(*tables)
        return np.asarray(links @ np.arange(1, links.shape[2] + 1)).T

    def _directions(self) -> list[np.ndarray]:
        return [self.t_, self.f_, self.e_, *self.start_._directions()]

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        words = _words(*tables[:3])
        *weighted, log_probability = _weighted(self._climb(self._start([*tables[3:]]), words))
        return _link_shares(weighted[0], weighted[1], weighted[2], words), log_probability

    def _links(self, *tables: np.ndarray) -> np.ndarray:
        summits = self._climb(self._start([*tables[3:]]), _words(*tables[:3])).alignments[:, 0]
        return np.asarray(summits.T[:, :, None] == np.arange(1, tables[0].shape[2]))

    def _encode(self, pairs: list[tuple[Text, Text]]) -> Bitext:
        return check_lengths(super()._encode(pairs), MAX_WORDS, self._advice())

    def _advice(self) -> str:
        return tr("Cut it into sentences, or use the HMM aligner.")

    def _check_options(self) -> None:
        super()._check_options()
        check_choice("start", self.start, ("hmm", "previous"))
        if self.null_probability is not None:
            check_number("null_probability", self.null_probability, 1e-6, 0.99)

    # What each model gives.

    def _previous(self, options: dict[str, Any]) -> Aligner:
        raise NotImplementedError

    def _prepare(self) -> None:
        """Read the options that depend on the vocabularies."""

    def _orders(self, a: tuple[int, ...], l: int) -> int:
        return 1

    def _log_orders(self, most: int) -> np.ndarray:
        return np.zeros(most + 1)

    def _d(self, placed: Placement, words: Words, pair: Any) -> np.ndarray:
        raise NotImplementedError

    def _count_d(
        self, c: dict[Any, Any], placed: Placement, words: Words, pair: Any, weight: np.ndarray
    ) -> None:
        raise NotImplementedError

    def _maximize_d(self, c: dict[Any, np.ndarray]) -> None:
        raise NotImplementedError


_SHARED_OPTIONS = ("lowercase", "source_language", "target_language")


def smoothed(counts: np.ndarray, usual: np.ndarray, uses: float) -> np.ndarray:
    """Relative frequencies on the last axis, after adding `uses` spread like `usual`."""
    total = counts + uses * usual / usual.sum(axis=-1, keepdims=True)
    return np.asarray(total / total.sum(axis=-1, keepdims=True))


def _words(t: np.ndarray, f: np.ndarray, e: np.ndarray) -> Words:
    """From the cells' values. Each known word has an entry with NULL, which gives its number."""
    return Words(t[1:].transpose(1, 0, 2).clip(_FLOOR), f[1:, :, 0].T.astype(int), e[0].astype(int))


def _weighted(near: Neighbourhoods) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """The alignments that count, their pairs and their shares; then Σ log P(f | e)."""
    summit = near.log_probabilities[:, :1]
    ratios = np.exp(near.log_probabilities - summit)
    totals = ratios.sum(axis=1, keepdims=True)
    kept = ratios > _NEGLIGIBLE
    log_probability = float((summit + np.log(totals)).sum())
    return near.alignments[kept], kept.nonzero()[0], (ratios / totals)[kept], log_probability


def _link_shares(a: np.ndarray, pair: np.ndarray, weight: np.ndarray, words: Words) -> np.ndarray:
    """P(a_j = i), as (m, B, l + 1)."""
    B, m, positions = words.t.shape
    cells = (np.arange(m) * B + pair[:, None]) * positions + a
    return np.bincount(cells.ravel(), weight.repeat(m), words.t.size).reshape(m, B, positions)
