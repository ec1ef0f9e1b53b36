"""`IBMModel1`: the words around the mathematics of `model1`."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from classicnlp.errors import InputError, check_limit
from classicnlp.ngram import check_probability_table
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.text import Text, Vocabulary, as_tokens, normalize
from classicnlp.threads import in_threads
from classicnlp.translation import model1
from classicnlp.translation.aligners.base import Aligner
from classicnlp.translation.aligners.results import EStep
from classicnlp.translation.indexing.bitext import MAX_WORDS, NULL, Bitext
from classicnlp.translation.indexing.cells import Block, WordPairs, model1_blocks

Table = Mapping[Any, Mapping[str, float]]

_MOST_PLAIN_CELLS = 2_500


class IBMModel1(Aligner):
    """Learn t(f | e) by EM, with no notion of word order.

    Parameters
    ----------
    null : whether a French word may come from the empty English word.
    start : the table to start from, `{e: {f: probability}}`. By default it is uniform.

    >>> pairs = [("le chat", "the cat"), ("le chien", "the dog")]
    >>> model = IBMModel1(iterations=1).fit(pairs)
    >>> model.probability("chat", given="the"), sorted(model.align(*pairs[0]).links)
    (0.25, [(0, 0), (1, 1)])
    """

    def __init__(
        self,
        iterations: int = 5,
        *,
        null: bool = True,
        start: Table | None = None,
        lowercase: bool = True,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self.iterations, self.null, self.start, self.lowercase = iterations, null, start, lowercase
        self.source_language, self.target_language = source_language, target_language

    @classmethod
    def from_table(
        cls, table: Table, *, source_language: str = "fr", target_language: str = "en"
    ) -> Self:
        """A hand-set model: `{e: {f: t(f | e)}}`. It has NULL if None or "NULL" is a key."""
        entries: dict[tuple[str, str], float] = {}
        for e, row in check_probability_table(table, tr("{e: {f: probability}}")).items():
            given = "" if e in (None, NULL) else normalize(as_tokens([e])[0]).lower()
            entries |= {(f, given): p for f, p in row.items()}
        null = any(e == "" for _, e in entries)
        model = cls(0, null=null, source_language=source_language, target_language=target_language)
        model._check_options()
        f, e = zip(*sorted(entries), strict=True)
        model.settings_ = model.get_params()
        model.source_, model.target_ = Vocabulary(["", *f]), Vocabulary(["", *sorted(e)])
        model.source_counts_ = np.ones(len(model.source_), int)
        model.target_counts_ = np.ones(len(model.target_), int)
        model.log_likelihoods_, model.history_ = [], []
        t = np.array([entries[key] for key in sorted(entries)])
        model._keep(WordPairs(model.source_.encode(f), model.target_.encode(e)), t, None)
        return model

    def e_step(self, f: Text, e: Text, *, iteration: int | None = None) -> EStep:
        """One pair's expected counts, under the table after `iteration` (0 is the start)."""
        source, target = self._read(f, e)
        check_limit(
            tr("Words"), max(len(source), len(target)), MAX_WORDS, tr("Cut it into sentences.")
        )
        null = [NULL] if self.settings_["null"] else []
        t = self.table(source, [None] * len(null) + target, iteration=iteration)
        if t.size > _MOST_PLAIN_CELLS:
            shares = model1.posteriors(t)
        else:  # Positions stand for the words, so that a repeated word keeps its own cells.
            c = model1.e_step([(range(len(t)), range(t.shape[1]))], t)
            shares = np.array(list(c.values()), float).reshape(t.shape)
        return EStep(source, null + target, t, t.sum(axis=1), shares, model1.log_probability(t))

    def _train(self, bitext: Bitext) -> None:
        pairs, blocks = model1_blocks(bitext, self.null)
        positions = float(bitext.f.lengths @ np.log(bitext.e.lengths + bool(self.null)))
        t = self._starting_table(pairs)
        for entries, M, _ in blocks if self.start else ():
            for row in np.flatnonzero(M @ t[entries] == 0)[:1]:
                word = repr(self.source_[pairs.f[entries][M.indices[M.indptr[row]]]])
                raise InputError(
                    tr("Under start, no word of its pair can produce {word}. Add one.", word=word)
                )
        self._keep(pairs, t, None)
        counts = np.empty_like(t)

        def expect(block: Block) -> float:
            entries, M, n = block
            # Widened once for both products; `astype` would copy the indices too.
            M = type(M)((M.data.astype(float), M.indices, M.indptr), M.shape)
            counts[entries], log_sum = model1.expected_counts(t[entries], M, n)
            return log_sum

        for left in progress(range(self.iterations)[::-1], tr("Model 1")):
            self.log_likelihoods_.append(sum(in_threads(expect, blocks)) - positions)
            t = model1.normalize(counts, pairs.e)
            self._keep(pairs, t, None if left else counts)  # Only the last counts are kept.
        log_sums = in_threads(lambda b: float((b.n * np.log(b.M @ t[b.entries])).sum()), blocks)
        self.log_likelihoods_.append(sum(log_sums) - positions)

    def _starting_table(self, pairs: WordPairs) -> np.ndarray:
        if self.start is None:
            return np.full(len(pairs.f), 1 / (len(self.source_) - 1))
        start = self.from_table(self.start)
        f = start.source_.encode(map(str.lower, self.source_))[pairs.f]
        e = start.target_.encode(map(str.lower, self.target_))[pairs.e]
        return start._learnt.look_up(start.t_, f, e)

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        t = tables[0][1:]
        seen = t[:, 0] if self.settings_["null"] else t[:, 0, 1:]
        return model1.posteriors(t), model1.log_probability(seen)
