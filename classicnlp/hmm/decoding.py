"""Between a hand-set model's words and the arrays that the recurrences take."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from classicnlp.errors import InputError, check_limit, check_many, listing
from classicnlp.hmm.batch import Batch, batches, short_rows, split
from classicnlp.hmm.results import Arrival, Factor, Posteriors, Reading, Trellis
from classicnlp.hmm.tables import MAX_CELLS
from classicnlp.hmm.viterbi import backtrack, first_best, viterbi
from classicnlp.text import Text, as_tokens, normalize

if TYPE_CHECKING:
    from classicnlp.hmm.model import HMM


def symbols_of(model: "HMM", text: Text) -> list[str]:
    """A list as it is; a string cut into the model's symbols, as a student would mean it."""
    if not isinstance(text, str):
        return as_tokens(text)
    known = model.symbols.ids
    spaced = normalize(text).split()
    if all(map(known.__contains__, spaced)):
        return spaced
    words = as_tokens(text)
    if all(len(symbol) == 1 for symbol in known):  # DNA bases, days of ice cream: "GGCA", "233".
        words = [letter for word in words for letter in "".join(word.split())]
    # A small model has no capitals and no full stop, and should not trip on the student's.
    while len(words) > 1 and words[-1] not in known and not words[-1].strip(".!?…"):
        words.pop()
    return [
        next((w for w in (word, word.lower(), word.upper()) if w in known), word) for word in words
    ]


def symbols_of_many(model: "HMM", name: str, texts: Iterable[Text]) -> list[list[str]]:
    """Lists are neither copied nor checked here: `encode` reads them once, and finds any fault."""
    return [t if type(t) is list else symbols_of(model, t) for t in check_many(name, texts)]


def encode(model: "HMM", sentences: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The symbols' ids end to end, and the lengths. An unknown symbol is an error."""
    try:
        ids, lengths = model.symbols.encode_many(sentences)
    except TypeError:
        ids, lengths = model.symbols.encode_many(list(map(as_tokens, sentences)))  # Names it.
    cells = int(lengths.max(initial=0)) * len(model.states)
    check_limit("Words × states in a sentence", cells, MAX_CELLS, "Split it into sentences.")
    if (ids < 0).any():
        n = int(np.searchsorted(lengths.cumsum(), np.argmax(ids < 0), side="right"))
        word = next(word for word in as_tokens(sentences[n]) if word not in model.symbols)
        raise InputError(
            f"{_sentence(n, sentences)}{word!r} is not among the model's words "
            f"({listing(sorted(model.symbols), 20)}). Add it to the emissions, or use a trained "
            "tagger, which guesses unknown words: --train phrases, or HMMTagger in Python."
        )
    return ids, lengths


def _sentence(n: int, sentences: list[list[str]]) -> str:
    return f"Sentence {n + 1}: " if len(sentences) > 1 else ""


class Decoder:
    """A model's tables as logarithms, states in alphabetical order: the first state wins a tie."""

    def __init__(self, model: "HMM") -> None:
        self.model = model
        self.order = order = np.argsort(model.states)
        stop = np.ones(len(order)) if model.stop is None else model.stop
        with np.errstate(divide="ignore"):
            self.start, self.stop = np.log(model.start[order]), np.log(stop[order])
            self.A = np.log(model.transitions[np.ix_(order, order)])
            self.E = np.log(model.emissions[order].T, order="C")  # (V, K): rows gather faster.

    def emissions(self, words: list[str]) -> np.ndarray:
        """B for one sentence, (K, T)."""
        return self._columns(encode(self.model, [words])[0])

    def _columns(self, ids: np.ndarray) -> np.ndarray:
        return np.asarray(self.E.take(ids, axis=0).T)

    def delta(self, words: list[str], B: np.ndarray, prefix: str = "") -> np.ndarray:
        """δ for one non-empty sentence, or an error that names the word where every path dies."""
        delta = viterbi(self.start, self.A, B, Batch([len(words)]))
        dead = np.flatnonzero(np.isneginf(delta).all(axis=0))
        if len(dead) or np.isneginf(delta[:, -1] + self.stop).all():
            t = dead[0] if len(dead) else len(words) - 1
            cause = "every path has probability 0 at" if len(dead) else "no path can stop after"
            raise InputError(
                f"{prefix}The model cannot produce this sentence: {cause} {words[t]!r} "
                f"(position {t}, counted from 0). Raise a probability that is 0 there."
            )
        return delta

    def refuse(self, sentences: list[list[str]]) -> NoReturn:
        """Find which of the sentences has no path."""
        for n, words in enumerate(sentences):
            if words:
                self.delta(words, self.emissions(words), _sentence(n, sentences))
        raise InputError("A sequence is too improbable for this model. Cut it into shorter ones.")

    def trellis(self, words: list[str], forced: dict[int, str]) -> Trellis:
        model, order = self.model, self.order
        B = self.emissions(words)
        free = self.trellis(words, {}) if forced else None
        for t, tag in forced.items():
            B[np.take(model.states, order) != tag, t] = -np.inf
        prefix = f"With {listing(f'{words[t]}={tag}' for t, tag in forced.items())}: "
        delta = self.delta(words, B, prefix if forced else "") if words else B
        path = backtrack(delta, self.A, self.stop, Batch([len(words)])).tolist() if words else []
        back = np.full(delta.shape, -1)
        for j, into_j in enumerate(self.A.T):
            back[j, 1:] = order[first_best(delta[:, :-1] + into_j[:, None])]
        back[np.isneginf(delta)] = -1
        rows = np.argsort(order)
        delta, back, B = delta[rows], back[rows], B[rows]

        def working(t: int, k: int) -> tuple[list[Arrival], float]:
            before = zip(model.states, delta[:, t - 1], model.transitions[:, k], strict=True)
            arrivals = [Arrival(i, float(d), float(a)) for i, d, a in before]
            emission = model.emissions[k, model.symbols.ids[words[t]]] * np.isfinite(B[k, t])
            return arrivals if t else [Arrival("", 0.0, float(model.start[k]))], float(emission)

        best = self.reading(words, path)
        return Trellis(best.factors, best.stop, model.states, delta, back, forced, free, working)

    def reading(self, words: list[str], path: list[int]) -> Reading:
        """The factors along a path of alphabetical state numbers."""
        model, k = self.model, self.order[np.array(path, dtype=int)]
        tags = [model.states[i] for i in k]
        a = np.concatenate([model.start[k[:1]], model.transitions[k[:-1], k[1:]]])
        b = model.emissions[k, model.symbols.encode(words)]
        factors = tuple(map(Factor, words, tags, ["", *tags], a.tolist(), b.tolist()))
        return Reading(
            factors, None if model.stop is None or not words else float(model.stop[k[-1]])
        )

    def posteriors(self, words: list[str]) -> Posteriors:
        """In logarithms, which keep α and β themselves on show and lose no state, however faint."""
        B, rows = self.emissions(words), np.argsort(self.order)
        if not words:
            return Posteriors(words, self.model.states, B, B, 0.0)
        batch = Batch([len(words)])
        alpha = viterbi(self.start, self.A, B, batch, np.logaddexp)
        total = float(np.logaddexp.reduce(alpha[:, -1] + self.stop))
        if total == -np.inf:
            self.refuse([words])
        beta = np.empty_like(B)
        beta[:, -1] = self.stop
        for before, now in reversed(batch.steps):
            beta[:, before] = np.logaddexp.reduce(self.A.T + B[:, now] + beta[:, now])[:, None]
        return Posteriors(words, self.model.states, alpha[rows], beta[rows], total)

    @short_rows()
    def decode(self, sentences: list[list[str]]) -> list[list[str]]:
        ids, lengths = encode(self.model, sentences)
        path = np.empty_like(ids)
        for batch in batches(lengths, len(self.order)):
            delta = viterbi(self.start, self.A, self._columns(ids[batch.words]), batch)
            if np.isneginf(delta[:, batch.last] + self.stop[:, None]).all(axis=0).any():
                self.refuse(sentences)
            path[batch.words] = backtrack(delta, self.A, self.stop, batch)
        return split(np.array(sorted(self.model.states), dtype=object)[path].tolist(), lengths)
