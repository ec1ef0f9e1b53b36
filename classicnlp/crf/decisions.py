"""What tagging one sentence returns: its tags, their trellis, and the evidence at each word."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.crf import explain
from classicnlp.crf.field import Field, check_sentences, no_path
from classicnlp.crf.likelihood import crf_marginals, maxent_marginals
from classicnlp.errors import InputError, check_integer
from classicnlp.evaluation import Span, tags_to_spans
from classicnlp.hmm import Batch, position_of, tag_named
from classicnlp.hmm.viterbi import backtrack, first_best, viterbi
from classicnlp.report import Explained, Report

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Evidence(Explained):
    """Why one word has `tag` and not `rival`.

    `weights` maps each clue that fired to its weight for the two tags, the most decisive first.
    `unseen` clues fired too, but training never met them, so they have no weight.
    """

    position: int
    word: str
    tag: str
    rival: str
    weights: Mapping[str, tuple[float, float]]
    unseen: tuple[str, ...]
    transitions: Mapping[str, tuple[float, float]]  # To and from the neighbours' tags.
    probabilities: tuple[float, float]

    def __repr__(self) -> str:
        return f"<Evidence on {self.word!r}: {self.tag} against {self.rival}>"

    def explain(self) -> Report:
        return explain.evidence(self)

    def plot(self) -> "Figure":
        """The most decisive weights, for each of the two tags."""
        from classicnlp.crf.plots import plot_evidence

        return plot_evidence(self)


@dataclass(frozen=True, eq=False, repr=False)
class Labelling(Explained):
    """The best tags of a sentence. It iterates as (word, tag).

    Attributes
    ----------
    states : the K tags, which name the rows of the (K, T) arrays.
    word_scores : the sum of the weights that fire, for each tag at each word.
    delta, back_pointers : Viterbi's trellis, as for an HMM.
    gamma : P(tag | sentence) at each word.
    transitions : the T + 1 weights along the path, from the start to the stop.
    forced, free : the tags that were imposed, and the labelling without them.
    """

    words: list[str]
    tags: list[str]
    states: tuple[str, ...]
    word_scores: np.ndarray
    delta: np.ndarray
    back_pointers: np.ndarray
    gamma: np.ndarray
    transitions: np.ndarray
    log_partition: float
    chained: bool
    scheme: str | None
    forced: Mapping[int, str]
    free: "Labelling | None"
    _clues: list[dict[str, Any]]
    _steps: np.ndarray  # (K + 1, K + 1): A, with the start as last row and the stop as last column.

    @property
    def path(self) -> list[int]:
        """Each word's row."""
        return [self.states.index(tag) for tag in self.tags]

    @property
    def score(self) -> float:
        """The sum of every weight along the path."""
        return float(self.transitions.sum() + self.word_scores[self.path, range(len(self))].sum())

    @property
    def log_probability(self) -> float:
        """ln P(tags | words) = score − ln Z."""
        return min(0.0, self.score - self.log_partition)

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)

    @property
    def spans(self) -> list[Span]:
        """The entities, if the tags are BIO or IO."""
        return tags_to_spans(self.tags) if self.scheme else []

    def why(self, where: int | str, against: str | None = None) -> Evidence:
        """The evidence at a position (from 0) or a word, against the likeliest other tag."""
        t = position_of(where, self.words)
        before, k, after = (
            self.states.index(self.tags[u]) if 0 <= u < len(self) else -1 for u in (t - 1, t, t + 1)
        )
        if against is None:
            j = int(np.where(np.arange(len(self.states)) == k, -1, self.gamma[:, t]).argmax())
        elif (j := self.states.index(tag_named(against, self.states))) == k:
            raise InputError(f"{self.words[t]!r} is tagged {self.tags[t]}. Name another tag.")

        def pair(row: np.ndarray) -> tuple[float, float]:
            return float(row[k]), float(row[j])

        seen = {name: pair(row) for name, row in self._clues[t].items() if row is not None}
        weights = dict(sorted(seen.items(), key=lambda x: (-abs(explain.lead(x[1])), x[0])))
        unseen = tuple(name for name in self._clues[t] if name not in seen)
        steps = {"before": pair(self._steps[before]), "after": pair(self._steps[:, after])}
        tags, shares = (self.tags[t], self.states[j]), pair(self.gamma[:, t])
        return Evidence(t, self.words[t], *tags, weights, unseen, steps, shares)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.words, self.tags, strict=True)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, position: int) -> tuple[str, str]:
        return list(self)[position]

    def __repr__(self) -> str:
        pairs = " ".join(f"{word}/{tag}" for word, tag in list(self)[:30])
        return f"<Labelling {pairs}{' …' if len(self) > 30 else ''}>"

    def explain(self, top: int | None = None) -> Report:
        """The path's weights and deciding clues, and the `top` cells of each trellis column."""
        return explain.labelling(self, 3 if top is None else check_integer("top", top, 1))

    def plot(self) -> "Figure":
        """The trellis, with each word's deciding clues below it."""
        from classicnlp.crf.plots import plot_labelling

        return plot_labelling(self)


def decide(
    field: Field, words: list[str], forced: dict[int, str], chained: bool, scheme: str | None
) -> Labelling:
    """Viterbi and forward-backward on one sentence, keeping their tables."""
    check_sentences([words])
    start, A, stop, _ = field.weights
    steps = np.block([[A, stop[:, None]], [start, 0]])
    B = field.scores([words])
    delta, gamma, back = B.copy(), B.copy(), np.full(B.shape, -1)
    path, log_Z = [], 0.0
    if words:
        batch = Batch([len(words)])
        for t, tag in forced.items():
            delta[np.array(field.tags) != tag, t] = -np.inf
        delta = viterbi(start, A, delta, batch)
        if np.isneginf(delta[:, -1] + stop).all():
            raise no_path(words)
        path = backtrack(delta, A, stop, batch).tolist()
        for j, into_j in enumerate(A.T):
            back[j, 1:] = first_best(delta[:, :-1] + into_j[:, None])
        back[np.isneginf(delta)] = -1
        log_Z, gamma, _ = (crf_marginals if chained else maxent_marginals)(field.weights, B, batch)
        if not math.isfinite(log_Z):
            raise no_path(words)
    return Labelling(
        words=words,
        tags=[field.tags[k] for k in path],
        states=tuple(field.tags),
        word_scores=B,
        delta=delta,
        back_pointers=back,
        gamma=gamma,
        transitions=steps[[-1, *path], [*path, -1]],
        log_partition=float(log_Z),
        chained=chained,
        scheme=scheme,
        forced=forced,
        free=decide(field, words, {}, chained, scheme) if forced else None,
        _clues=field.fired(words),
        _steps=steps,
    )
