"""One translator's search under one set of weights: options in, ranked candidates out."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from classicnlp.ngram import END, NgramModel
from classicnlp.translation.decoder import Hypothesis, Option, Options, Search, decode
from classicnlp.translation.noisy_channel import DECIMALS, best_translation, weighted_score
from classicnlp.translation.translator.channels import PhraseChannel, Proposal, WordChannel
from classicnlp.translation.translator.nbest import Path, distinct_paths, jumps_on, words_on

_MARGIN = 7.0
_RESCORED = 30
_MOST_PLAIN = 20  # Picking winners one by one is slower than sorting when many are wanted.
# Stands for log 0 in the search, so that an unsmoothed language model still yields a translation.
_NEARLY_IMPOSSIBLE = -1_000.0


class Scored(NamedTuple):
    words: tuple[str, ...]
    features: dict[str, float]
    score: float
    path: Path | None


class Limits(NamedTuple):
    """`Translator`'s options of decoding."""

    beam: int | None
    options: int
    max_jump: int


class Searcher:
    """It remembers each phrase's options, so keep it from one sentence to the next."""

    def __init__(
        self,
        channel: WordChannel | PhraseChannel,
        language_model: NgramModel,
        weights: Mapping[str, float],
        limits: Limits,
    ) -> None:
        self.channel, self.language_model, self.weights = channel, language_model, dict(weights)
        guide = {**getattr(channel, "SEARCH", {}), **weights}
        self._vector = np.array([guide[name] for name in channel.FEATURES])
        beam, self._most, max_jump = limits
        margin = math.inf if beam is None else _MARGIN * max(1, weights["language_model"])
        self._search = Search(beam, margin, max_jump, guide["jumps"])
        self._fluency = lru_cache(1 << 18)(self._weighted_language_model)
        self._proposals = lru_cache(1 << 14)(self._best_proposals)

    def best(self, source: list[str], n: int) -> tuple[list[Scored], list[list[Hypothesis]]]:
        """The n best candidates, and the stacks."""
        options = self.options(source, self._proposals)
        start = self.language_model.automaton.start
        stacks = decode(len(source), options, self._fluency, start, self._search)
        wanted = max(n, _RESCORED) if isinstance(self.channel, WordChannel) else n
        paths = distinct_paths(stacks[-1], wanted if self._search.beam else 100 * wanted)
        found = [(words_on(path), path) for path in paths]
        # Nothing is found only if every word can come from NULL alone.
        return self._ranked(source, found or [(tuple(source), None)], n), stacks

    def given(self, source: list[str], sentences: Sequence[tuple[str, ...]]) -> list[Scored]:
        """The user's own candidates, ranked."""
        if isinstance(self.channel, WordChannel):
            return self._ranked(source, [(words, None) for words in sentences], len(sentences))
        options = self.options(source, lambda phrase: self._priced(phrase, None))
        found = [(e, self._forced(source, options, e)) for e in sentences]
        return self._ranked(source, found, len(found))

    def options(self, source: list[str], proposals: Callable[..., list[Any]]) -> Options:
        """What each span may become. A word with no translation of its own is copied."""
        found = {}
        for start, word in enumerate(source):
            for stop in range(start + 1, min(start + self.channel.longest, len(source)) + 1):
                if priced := proposals(tuple(source[start:stop])):
                    found[start, stop] = [Option(start, stop, *item) for item in priced]
            if (start, start + 1) not in found:
                copy = self._price(self.channel.copy(word))
                found[start, start + 1] = [Option(start, start + 1, *copy)._replace(copied=True)]
        return found

    def copies(self, word: str) -> bool:
        """Whether a word has no translation of its own."""
        return not self._proposals((word,))

    def _best_proposals(self, phrase: tuple[str, ...]) -> list[Any]:
        return self._priced(phrase, self._most)

    def _priced(self, phrase: tuple[str, ...], most: int | None) -> list[Any]:
        proposals = self.channel.propose(phrase, most, self._vector)
        return sorted(map(self._price, proposals), key=lambda item: -item[-1])

    def _price(self, proposal: Proposal) -> tuple[Any, ...]:
        score = float(self._vector @ proposal.features)
        alone = self._fluency(0, proposal.words, False)[0]
        # An unsmoothed model knows nothing without context: that is no reason to drop the option.
        return *proposal, score, score + (alone if alone > _NEARLY_IMPOSSIBLE else 0)

    def _weighted_language_model(
        self, state: int, words: tuple[str, ...], last: bool
    ) -> tuple[float, int]:
        if not (weight := self.weights["language_model"]):
            return 0.0, 0
        model = self.language_model
        log_p, state = model.automaton.read(state, model.ids((*words, END) if last else words))
        return max(weight * log_p, _NEARLY_IMPOSSIBLE), state

    def _forced(self, source: list[str], options: Options, e: tuple[str, ...]) -> Path | None:
        """The best path that writes exactly e. Here the state is the number of words written."""

        def follow(written: int, words: tuple[str, ...], last: bool) -> tuple[float, int]:
            end = written + len(words)
            fits = e[written:end] == words and (end == len(e)) == last
            return (0.0 if fits else -math.inf), end

        inside = {e[a:b] for a in range(len(e)) for b in range(a + 1, a + self.channel.longest + 1)}
        usable = {
            span: [option for option in found if option.words in inside] or list(found[:1])
            for span, found in options.items()
        }
        search = self._search._replace(beam=200, margin=math.inf)
        return next(
            iter(distinct_paths(decode(len(source), usable, follow, 0, search)[-1], 1)), None
        )

    def _ranked(
        self, source: list[str], found: Sequence[tuple[tuple[str, ...], Path | None]], n: int
    ) -> list[Scored]:
        """The n best. Equal scores go to the fewest jumps, then to alphabetical order."""
        sentences = [words for words, _ in found]
        if isinstance(self.channel, WordChannel):
            rows = [self.channel.features(t) for t in self.channel.tables(source, sentences)]
        else:
            rows = [self.channel.features(path) for _, path in found]
        fluency = self.language_model.log_probability_many(sentences)
        scored = []
        for (words, path), row, log_p_e in zip(found, rows, fluency, strict=True):
            features = {"language_model": log_p_e, **row}
            scored.append(Scored(words, features, weighted_score(features, self.weights), path))
        scored.sort(key=lambda c: (jumps_on(c.path or ()), c.words))
        others = {name: w for name, w in self.weights.items() if name != "language_model"}
        if others == {"channel": 1} and n <= _MOST_PLAIN:
            return self._winners(source, scored, n)
        return sorted(scored, key=lambda c: -round(c.score, DECIMALS))[:n]

    def _winners(self, f: list[str], candidates: list[Scored], n: int) -> list[Scored]:
        """The noisy channel's choice, then its choice among the rest, and so on."""
        weight, winners = self.weights["language_model"], list[Scored]()
        while candidates and len(winners) < n:
            best = best_translation(
                f,
                candidates,
                log_p_e=lambda e: weight and weight * e.features["language_model"],
                log_p_f_given_e=lambda _, e: e.features["channel"],
            )
            winners.append(best)
            candidates = [e for e in candidates if e is not best]
        return winners
