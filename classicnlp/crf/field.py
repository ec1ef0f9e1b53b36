"""A trained field: its tags, clues and weights, and Viterbi on many sentences with them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count, starmap
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.crf.clues import design
from classicnlp.crf.clues.stand_ins import CLUE, StandIns
from classicnlp.crf.feature_sets import is_ready_made
from classicnlp.crf.features import Feature
from classicnlp.crf.lexicon_features import lexicon_features
from classicnlp.crf.likelihood import Weights
from classicnlp.crf.word_lists import WordList
from classicnlp.errors import InputError, check_limit
from classicnlp.hmm import batches, in_sentences
from classicnlp.hmm.viterbi import backtrack, viterbi
from classicnlp.report import tr
from classicnlp.storage import State

MAX_SENTENCE = 10_000
_WORDS_AT_ONCE = 50_000  # Bounds the memory that X takes while tagging.


def field_state(tags: list[str], values: list[list[str]], weights: Weights) -> State:
    """What a model keeps and saves. `values` lists each feature's, in the order of W's rows."""
    return {
        "tags": tags,
        "values": values,
        "start": weights.start,
        "transitions": weights.A,
        "stop": weights.stop,
        "weights": sparse.csr_array(weights.W),
    }


def check_sentences(sentences: Sequence[Sequence[object]]) -> np.ndarray:
    """Their lengths, if none is too long."""
    lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
    advice = tr("Split the text into sentences: a blank line always ends one.")
    check_limit(tr("Words in a sentence"), int(lengths.max(initial=0)), MAX_SENTENCE, advice)
    return lengths


def no_path(words: list[str]) -> InputError:
    return InputError(
        tr(
            "No sequence of tags is allowed for {sentence}: each has a weight of −∞. "
            "Force other tags, or raise a weight.",
            sentence=f"{' '.join(words)!r:.80}",
        )
    )


class Field:
    """Tags are in alphabetical order, so the first in the alphabet wins a tie."""

    def __init__(self, features: list[Feature], state: State, scheme: str | None) -> None:
        self.features = features
        self.tags: list[str] = state["tags"]
        self.values: list[list[str]] = state["values"]
        self.offsets = np.cumsum([0, *map(len, self.values)])  # Each feature's first row of W.
        W = state["weights"].toarray()
        self.weights = Weights(state["start"], state["transitions"], state["stop"], W)
        K = len(self.tags)
        if [a.shape for a in self.weights] != [(K,), (K, K), (K,), (self.offsets[-1], K)]:
            raise InputError(tr("Its weights do not fit its tags and clues. Save the model again."))
        by_feature = zip(features, self.values, np.split(W, self.offsets[1:-1]), strict=True)
        # Weights set by hand mean what they say. A mark of any kind may be inside an entity.
        self._stand_ins = StandIns(by_feature if state["losses"] else (), strict=scheme is None)

    @cached_property
    def tables(self) -> list[dict[str, int]]:
        """Each feature's values, numbered. A tagger seldom needs those of both its fields."""
        return [dict(zip(values, count())) for values in self.values]

    def _readers(
        self, sentences: list[list[str]], likes: dict[str, str]
    ) -> Iterator[tuple[Feature, dict[str, int], list[list[str]]]]:
        """Each feature, its table and its text. Word lists and users' own read it as written."""
        familiar = [[likes.get(w, w) for w in words] for words in sentences] if likes else sentences
        for feature, table in zip(self.features, self.tables, strict=True):
            ours = is_ready_made(feature) and not isinstance(feature, WordList)
            ours = ours or feature.__module__ == lexicon_features.__module__
            yield feature, table, familiar if ours else sentences

    def scores(self, sentences: list[list[str]]) -> np.ndarray:
        """B, (K, N): the sum of the weights that fire, for each tag at each word."""
        likes = self._stand_ins.among(sentences)
        blocks = list(starmap(design.block, self._readers(sentences, likes)))
        B: np.ndarray = (sparse.hstack(blocks, format="csr", dtype=float) @ self.weights.W).T
        for n, word in enumerate(chain.from_iterable(sentences) if likes else ()):
            if word in likes:
                B[:, n] += self._stand_ins.weights(likes[word])
        return B

    def clue(self, row: int) -> str:
        """The name of a row of W."""
        f = int(np.searchsorted(self.offsets, row, side="right")) - 1
        return clue_name(self.features[f].__name__, self.values[f][row - self.offsets[f]])

    def fired(self, words: list[str]) -> list[dict[str, Any]]:
        """At each word, the clues that fire and their weights; None for a clue never seen."""
        likes = self._stand_ins.among([words])
        found: list[dict[str, Any]] = [
            {clue_name(CLUE, likes[w]): self._stand_ins.weights(likes[w])} if w in likes else {}
            for w in words
        ]
        readers = self._readers([words], likes)
        for (feature, table, [read]), offset in zip(readers, self.offsets, strict=False):
            for clues, values in zip(found, design.fired(feature, read), strict=True):
                for value in values:
                    row = self.weights.W[offset + table[value]].copy() if value in table else None
                    clues[clue_name(feature.__name__, value)] = row
        return found

    def decode(self, sentences: list[list[str]]) -> Iterator[list[str]]:
        """The best tags of each sentence."""
        start, A, stop, _ = self.weights
        lengths = check_sentences(sentences)
        cuts = np.flatnonzero(np.diff(lengths.cumsum() // _WORDS_AT_ONCE)) + 1
        for a, b in zip([0, *cuts], [*cuts, len(sentences)], strict=True):
            B = np.ascontiguousarray(self.scores(sentences[a:b]))
            path = np.empty(B.shape[1], dtype=np.intp)
            for batch in batches(lengths[a:b], len(self.tags)):
                delta = viterbi(start, A, B.take(batch.words, axis=1), batch)
                dead = np.isneginf(delta[:, batch.last] + stop[:, None]).all(axis=0)
                if dead.any():
                    end = batch.words[batch.last[dead.argmax()]]
                    raise no_path(sentences[a + int((lengths[a:b].cumsum() <= end).sum())])
                path[batch.words] = backtrack(delta, A, stop, batch)
            yield from in_sentences(np.array(self.tags, dtype=object)[path].tolist(), lengths[a:b])


def clue_name(feature: str, value: str) -> str:
    return feature if value == design.FIRES else f"{feature}={value}"
