"""Between a hand-set model's words and the arrays that the recurrences take."""

from collections.abc import Iterable
from typing import NoReturn

import numpy as np

from classicnlp.errors import InputError, check_limit, check_many, listing
from classicnlp.hmm.batch import batches, in_sentences, short_rows
from classicnlp.hmm.forward_backward import log_alpha, log_beta, log_sum
from classicnlp.hmm.results.posteriors import Posteriors
from classicnlp.hmm.results.reading import Factor, Reading
from classicnlp.hmm.results.trellis import Arrival, Trellis
from classicnlp.hmm.tables import MAX_CELLS, Tables, logs
from classicnlp.hmm.viterbi import backtrack, best_path, viterbi
from classicnlp.report import in_python, option, tr
from classicnlp.text import Text, as_tokens, normalize

_WORDS_AT_ONCE = 30_000  # Viterbi keeps fewer arrays than forward-backward, so more words fit.


def symbols_of(model: Tables, text: Text) -> list[str]:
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


def symbols_of_many(model: Tables, name: str, texts: Iterable[Text]) -> list[list[str]]:
    """Lists are neither copied nor checked here: `encode` reads them once, and finds any fault."""
    return [t if type(t) is list else symbols_of(model, t) for t in check_many(name, texts)]


def encode(model: Tables, sentences: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The symbols' ids end to end, and the lengths. An unknown symbol is an error."""
    try:
        ids, lengths = model.symbols.encode_many(sentences)
    except TypeError:
        ids, lengths = model.symbols.encode_many(list(map(as_tokens, sentences)))  # Names it.
    cells = int(lengths.max(initial=0)) * len(model.states)
    check_limit(
        tr("Words × states in a sentence"), cells, MAX_CELLS, tr("Split it into sentences.")
    )
    if (ids < 0).any():
        n = int(np.searchsorted(lengths.cumsum(), np.argmax(ids < 0), side="right"))
        word = next(word for word in as_tokens(sentences[n]) if word not in model.symbols)
        message = tr(
            "{word} is not among the model's words ({words}). Add it to the emissions"
            "[[, or use a trained tagger, which guesses unknown words: {tagger}]].",
            word=repr(word),
            words=listing(sorted(model.symbols), 20),
            tagger=tr("--train phrases, or HMMTagger in Python")
            if in_python()
            else option("train", "phrases"),
        )
        raise InputError(_sentence(n, sentences) + message)
    return ids, lengths


def _sentence(n: int, sentences: list[list[str]]) -> str:
    return tr("Sentence {n}: ", n=str(n + 1)) if len(sentences) > 1 else ""


class Decoder:
    """A model's tables as logarithms, states in alphabetical order: the first state wins a tie."""

    def __init__(self, model: Tables) -> None:
        self.model = model
        self.order = order = np.argsort(model.states)
        A, E = model.transitions[np.ix_(order, order)], model.emissions[order]
        by_word = np.ascontiguousarray(E.T)  # (V, K): rows gather faster.
        self.start, self.A, self.E, self.stop = logs(
            model.start[order], A, by_word, model._stops()[order]
        )

    def emissions(self, words: list[str]) -> np.ndarray:
        """B for one sentence, (K, T)."""
        return self._columns(encode(self.model, [words])[0])

    def _columns(self, ids: np.ndarray) -> np.ndarray:
        return np.asarray(self.E.take(ids, axis=0).T)

    def solve(
        self, words: list[str], B: np.ndarray, prefix: str = ""
    ) -> tuple[np.ndarray, np.ndarray, list[int]]:
        """`best_path` for one sentence, or an error that names the word where every path dies."""
        if not words:
            return B, np.full(B.shape, -1), []
        delta, psi, path = best_path(self.start, self.A, B, self.stop)
        dead = np.flatnonzero(np.isneginf(delta).all(axis=0))
        if len(dead) or np.isneginf(delta[:, -1] + self.stop).all():
            t = dead[0] if len(dead) else len(words) - 1
            cause = (
                tr("every path has probability 0 at") if len(dead) else tr("no path can stop after")
            )
            message = tr(
                "The model cannot produce this sentence: {cause} {word} "
                "(position {t}, counted from 0). Raise a probability that is 0 there.",
                cause=cause,
                word=repr(words[t]),
                t=str(t),
            )
            raise InputError(prefix + message)
        return delta, psi, path

    def refuse(self, sentences: list[list[str]]) -> NoReturn:
        """Find which of the sentences has no path."""
        for n, words in enumerate(sentences):
            self.solve(words, self.emissions(words), _sentence(n, sentences))
        raise InputError(
            tr("A sequence is too improbable for this model. Cut it into shorter ones.")
        )

    def trellis(self, words: list[str], forced: dict[int, str]) -> Trellis:
        model, order = self.model, self.order
        B = self.emissions(words)
        free = self.trellis(words, {}) if forced else None
        for t, tag in forced.items():
            B[np.take(model.states, order) != tag, t] = -np.inf
        imposed = listing(f"{words[t]}={tag}" for t, tag in forced.items())
        delta, psi, path = self.solve(
            words, B, tr("With {forced}: ", forced=imposed) * bool(forced)
        )
        back = np.where(np.isfinite(delta) & (psi >= 0), order[psi], -1)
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
        B, rows = self.emissions(words), np.argsort(self.order)
        if not words:
            return Posteriors(words, self.model.states, B, B, 0.0)
        alpha, beta = log_alpha(self.start, self.A, B), log_beta(self.A, B, self.stop)
        total = float(log_sum(alpha[:, -1] + self.stop))
        if total == -np.inf:
            self.refuse([words])
        return Posteriors(words, self.model.states, alpha[rows], beta[rows], total)

    @short_rows()
    def decode(self, sentences: list[list[str]]) -> list[list[str]]:
        ids, lengths = encode(self.model, sentences)
        path = np.empty_like(ids)
        for batch in batches(lengths, len(self.order), _WORDS_AT_ONCE):
            delta = viterbi(self.start, self.A, self._columns(ids[batch.words]), batch)
            if np.isneginf(delta[:, batch.last] + self.stop[:, None]).all(axis=0).any():
                self.refuse(sentences)
            path[batch.words] = backtrack(delta, self.A, self.stop, batch)
        return in_sentences(
            np.array(sorted(self.model.states), dtype=object)[path].tolist(), lengths
        )
