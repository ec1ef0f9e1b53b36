"""The tags of one sentence, with their weights and their trellis."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.crf.results.evidence import Evidence, lead, signed
from classicnlp.errors import InputError, check_integer, warn
from classicnlp.evaluation import Span, tags_to_spans
from classicnlp.hmm import TrellisGrid, position_of, tag_named
from classicnlp.report import (
    Cell,
    Explained,
    Formula,
    Heading,
    Mark,
    Paragraph,
    Report,
    Table,
    fixed,
    from_log,
    percent,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_WORDS = 40
_DECIDING = 3  # Clues shown for each word.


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
            raise InputError(
                tr(
                    "{word} is tagged {tag}. Name another tag.",
                    word=repr(self.words[t]),
                    tag=self.tags[t],
                )
            )

        def pair(row: np.ndarray) -> tuple[float, float]:
            return float(row[k]), float(row[j])

        seen = {name: pair(row) for name, row in self._clues[t].items() if row is not None}
        weights = dict(sorted(seen.items(), key=lambda x: (-abs(lead(x[1])), x[0])))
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
        if top is not None and not self.chained:
            warn(tr("top has no effect: a maximum-entropy tagger's report has no trellis."))
        top = 3 if top is None else check_integer("top", top, 1)
        if not self.words:
            return Report(tr("The sentence is empty."))
        sentence = " ".join(self.words[:_MOST_WORDS]) + " …" * (len(self) > _MOST_WORDS)
        title = "CRF" if self.chained else tr("Maximum entropy")
        total = tr(
            "The score is {score}. Over all sequences, ln Z = {log}, "
            "so P = exp(score − ln Z) = {p}.",
            score=fixed(self.score, 2),
            log=fixed(self.log_partition, 2),
            p=from_log(self.log_probability),
        )
        return Report(
            Heading(tr("{model} on {sentence}", model=title, sentence=quoted(sentence))),
            _highlighted(self) if self.spans else None,
            _path(self),
            total,
            _comparison(self),
            Formula("δ_{t}(j) = max_{i} δ_{t−1}(i) + A(i, j) + B(j, t)") if self.chained else None,
            _grid(self).best(top, dead_too=True) if self.chained else None,
        )

    def plot(self) -> "Figure":
        """The trellis, with each word's deciding clues below it."""
        from classicnlp.crf.results.plots import add_clues
        from classicnlp.report.style import plot_trellis

        title = tr(
            "Viterbi trellis: score {score}, P(tags | words) = {p}",
            score=fixed(self.score, 2),
            p=from_log(self.log_probability, 3),
        )
        figure = plot_trellis(*_grid(self), title)
        columns = range(len(figure.axes[0].get_xticks()))
        clues = [[(clue, signed(weight)) for clue, weight in _deciding(self, t)] for t in columns]
        return add_clues(figure, clues, _DECIDING)


def _deciding(found: Labelling, t: int) -> list[tuple[str, float]]:
    """Of the clues that favour a word's tag over its rival, the heaviest for that tag."""
    weights = found.why(t).weights
    telling = (clue for clue, pair in weights.items() if lead(pair) > 0 and clue != "bias")
    return sorted(((clue, weights[clue][0]) for clue in telling), key=lambda x: -x[1])[:_DECIDING]


def _highlighted(found: Labelling) -> Paragraph:
    parts: list[str | Mark] = list(found.words)
    for start, stop, label in reversed(found.spans):
        parts[start:stop] = [Mark(" ".join(found.words[start:stop]), label)]
    shown = [piece for part in parts[:_MOST_WORDS] for piece in (" ", part)][1:]
    return Paragraph(*shown, " …" * (len(parts) > _MOST_WORDS))


def _cut(found: Labelling) -> str:
    note = tr("Only the first {n} of {all} words are shown.", n=_MOST_WORDS, all=len(found))
    return f" {note}" * (len(found) > _MOST_WORDS)


def _path(found: Labelling) -> Table:
    rows: list[list[Cell]] = [
        [
            found.words[t],
            found.tags[t],
            percent(found.gamma[k, t]),
            signed(found.transitions[t]),
            signed(found.word_scores[k, t]),
            "  ".join(f"{clue} ({signed(weight)})" for clue, weight in _deciding(found, t)),
        ]
        for t, k in enumerate(found.path[:_MOST_WORDS])
    ]
    header = [tr("word"), tr("tag"), "P", tr("transition"), tr("clues"), tr("deciding clues")]
    if not found.chained:
        header, rows = header[:3] + header[4:], [row[:3] + row[4:] for row in rows]
    elif len(found) <= _MOST_WORDS:
        rows.append([tr("(stop)"), None, None, signed(found.transitions[-1]), None, None])
    note = tr("The column of clues adds the weights of all those that fire; why(word) lists them.")
    return Table(header, rows, caption=tr("Weights, word by word"), note=note + _cut(found))


def _grid(found: Labelling) -> TrellisGrid:
    table = found.states, found.delta, found.back_pointers
    return TrellisGrid(found.words, *table, found.tags, lambda x: fixed(x, 2))


def _comparison(found: Labelling) -> str | None:
    if found.free is None:
        return None
    forced = ", ".join(f"{found.words[t]}={tag}" for t, tag in found.forced.items())
    if found.tags == found.free.tags:
        return tr("Forcing {forced} changes nothing: this is the free reading.", forced=forced)
    return tr(
        "With {forced}, this reading is {ratio} times less probable than the free one.",
        forced=forced,
        ratio=from_log(found.free.score - found.score, 3),
    )
