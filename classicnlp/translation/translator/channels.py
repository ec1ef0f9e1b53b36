"""The two models of P(f | e) that the decoder can use: Model 1, and a phrase table.

A channel proposes translations for spans of the source, and then gives a finished candidate its
features. The decoder adds three of its own: the language model, the length and the jumps.
"""

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from classicnlp.corpus import Link
from classicnlp.translation import model1
from classicnlp.translation.aligners.by_words import IBMModel1
from classicnlp.translation.indexing.bitext import NULL
from classicnlp.translation.indexing.phrase_table import PhraseTable
from classicnlp.translation.translator.candidate import Piece
from classicnlp.translation.translator.lengths import LengthModel
from classicnlp.translation.translator.nbest import Path, jumps_on


class Proposal(NamedTuple):
    words: tuple[str, ...]
    features: tuple[float, ...]  # In the order of the channel's `FEATURES`.
    links: tuple[Link, ...]


class WordChannel:
    """The search follows one link for each word; candidates then get Model 1's sum over all."""

    FEATURES = ("channel", "words")
    # What guides the search only. Model 1 ignores word order, so this keeps it near the source's.
    SEARCH: ClassVar = {"words": 1.5, "jumps": -1.0}
    MIN_SHARE = 0.1
    longest = 1

    def __init__(self, model: IBMModel1, lengths: LengthModel) -> None:
        self.model, self.lengths, self._counts = model, lengths, model.expected_counts

    def copy(self, word: str) -> Proposal:
        return Proposal((word,), (0.0, 1.0), ((0, 0),))

    def propose(self, source: Sequence[str], most: int | None, _: np.ndarray) -> list[Proposal]:
        """The words most often linked to this one, and NULL.

        They are chosen by expected count. By t(f | e), the rarest English words would win.
        """
        model = self.model
        f = model.source_.ids.get(source[0], -1)
        rows = np.arange(*model.f_.searchsorted(np.array([f, f + 1], model.f_.dtype)))
        rows = rows[model.t_[rows] > 0]
        null, real = rows[model.e_[rows] == 0], rows[model.e_[rows] > 0]
        real = real[np.argsort(-self._counts[real].round(9), kind="stable")[:most]]
        if model.log_likelihoods_ and len(real):  # Learned, so its tail is noise.
            real = real[self._counts[real] >= self.MIN_SHARE * self._counts[real[0]]]
        found = [
            Proposal((model.target_[model.e_[row]],), (math.log(model.t_[row]), 1.0), ((0, 0),))
            for row in real
        ]
        return found + [Proposal((), (math.log(model.t_[row]), 0.0), ()) for row in null]

    def tables(self, source: list[str], sentences: list[tuple[str, ...]]) -> list[np.ndarray]:
        """t[j, i] for each sentence, after NULL if there is one. An unknown word gives itself."""
        null = [""] if self.model.settings_["null"] else []
        given = list(dict.fromkeys([*null, *(word for words in sentences for word in words)]))
        t = self.model.table(source, given)
        for j, word in enumerate(source):
            if word not in self.model.source_:
                t[j] = [word == other for other in given]
        column = {word: i for i, word in enumerate(given)}
        return [t[:, [column[word] for word in (*null, *words)]] for words in sentences]

    def features(self, t: np.ndarray) -> dict[str, float]:
        m, l = len(t), t.shape[1] - bool(self.model.settings_["null"])
        length = math.log(max(self.lengths.probability(m, l), 1e-300))
        return {"channel": length + model1.log_probability(t), "length": length}

    def working(
        self, source: list[str], words: tuple[str, ...]
    ) -> tuple[tuple[Piece, ...], set[Link]]:
        """The factors of P(f | e), and each source word's likeliest link."""
        (t,) = self.tables(source, [words])
        with_null = np.pad(t, ((0, 0), (len(words) + 1 - t.shape[1], 0)))
        chosen = np.argwhere(model1.best_links(with_null[:, None, :])[:, 0]).tolist()
        target = {j: words[i] for j, i in chosen}
        factors = model1.factors(range(len(t)), range(t.shape[1]), t)
        pieces = (
            Piece(f, target.get(j, NULL if p else ""), p)
            for j, (f, p) in enumerate(zip(source, factors, strict=True))
        )
        return tuple(pieces), {(j, i) for j, i in chosen}


class PhraseChannel:
    """A candidate's features are summed over the phrases of its best path."""

    FEATURES = (
        "channel",
        "direct",
        "lexical_channel",
        "lexical_direct",
        "rarity",
        "phrases",
        "words",
    )

    def __init__(self, table: PhraseTable) -> None:
        self.table, self.longest = table, table.sources.shape[1]

    def copy(self, word: str) -> Proposal:
        return Proposal((word,), (0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0), ((0, 0),))

    def propose(
        self, source: Sequence[str], most: int | None, weights: np.ndarray
    ) -> list[Proposal]:
        """The best pairs under `weights`. Rarity, 1 / count, lets tuning distrust one-off pairs."""
        table, rows = self.table, self.table.rows(source)
        if rows.start == rows.stop:
            return []
        counts, lengths = table.counts[rows], np.count_nonzero(table.targets[rows], axis=1)
        features = np.column_stack([table.scores[rows], 1 / counts, np.ones(len(counts)), lengths])
        return [
            Proposal(
                table.target(rows.start + k),
                tuple(features[k].tolist()),
                table.links_of(rows.start + k),
            )
            for k in np.argsort(-features @ weights, kind="stable")[:most].tolist()
        ]

    def features(self, path: Path | None) -> dict[str, float]:
        """With no path, the phrase table cannot produce the candidate."""
        sums = [sum(column) for column in zip(*(o.features for o in path or ()), strict=True)]
        found = dict(zip(self.FEATURES, sums or [0.0] * len(self.FEATURES), strict=True))
        found["jumps"] = jumps_on(path or ())
        return found | ({"channel": -math.inf} if path is None else {})

    def working(self, source: list[str], path: Path) -> tuple[tuple[Piece, ...], set[Link]]:
        """The phrase pairs in the target's order, and the links inside them."""
        pieces, links, written = [], set(), 0
        for option in path:
            phrase = " ".join(source[option.start : option.stop])
            pieces.append(Piece(phrase, " ".join(option.words), math.exp(option.features[0])))
            links |= {(option.start + j, written + i) for j, i in option.links}
            written += len(option.words)
        return tuple(pieces), links
