"""A hidden Markov model given by its tables."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from classicnlp.corpus import read_text
from classicnlp.errors import InputError, check_choice, check_integer, check_limit
from classicnlp.hmm import explain_models, model_file, sampling, tables
from classicnlp.hmm.decoding import Decoder, symbols_of, symbols_of_many
from classicnlp.hmm.results import Force, Posteriors, Reading, Trellis, forced_tags, tag_named
from classicnlp.hmm.tables import Row, Rows, to_row
from classicnlp.hmm.viterbi import greedy, n_best
from classicnlp.report import Explained, Report
from classicnlp.resources import bundled
from classicnlp.storage import FilePath, Savable, State, write_file
from classicnlp.text import Text, Vocabulary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXAMPLES = ("brise", "ice-cream")


class HMM(Savable, Explained):
    """P(words, tags) = π(t₁) · b(w₁ | t₁) · Π a(tᵢ | tᵢ₋₁) · b(wᵢ | tᵢ), times stop(tₙ) if given.

    With K states and V symbols, `start` and `stop` are (K,), `transitions` (K, K) from row to
    column, and `emissions` (K, V). A row may sum to less than 1, as an excerpt of a larger model
    does; it is used as it is. `sentence` is an example to try. Ties go to the state that comes
    first in the alphabet, from the last word back.

    >>> HMM.example("brise").viterbi("la petite brise la glace").tags
    ['DÉT', 'NOM', 'VERBE', 'DÉT', 'NOM']
    """

    def __init__(
        self,
        states: Iterable[str],
        symbols: Iterable[str],
        start: ArrayLike,
        transitions: ArrayLike,
        emissions: ArrayLike,
        stop: ArrayLike | None = None,
        sentence: str = "",
    ) -> None:
        self.states, names = tuple(states), tuple(symbols)
        tables.check_names("States", self.states)
        tables.check_names("Symbols", names)
        K, V = len(self.states), len(names)
        tables.check_size(K, V)
        self.symbols = symbols if isinstance(symbols, Vocabulary) else Vocabulary(names)
        self.sentence = str(sentence)
        self.start = tables.frozen("start", start, (K,))
        self.transitions = tables.frozen("transitions", transitions, (K, K))
        self.emissions = tables.frozen("emissions", emissions, (K, V))
        self.stop = None if stop is None else tables.frozen("stop", stop, (K,))
        tables.check_totals(self.row_totals())

    @classmethod
    def from_tables(
        cls,
        start: Row,
        transitions: Rows,
        emissions: Rows,
        stop: Row | None = None,
        sentence: str = "",
    ) -> Self:
        """A model from dictionaries, such as `transitions={"DÉT": {"NOM": 0.7}}`. Absent is 0."""
        return cls(**tables.to_arrays(start, transitions, emissions, stop), sentence=sentence)

    @classmethod
    def from_toml(cls, path: FilePath, encoding: str | None = None) -> Self:
        """A model from a file like those that `to_toml` writes."""
        found = model_file.parse_tables(read_text(path, encoding), path)
        try:
            return cls.from_tables(**found)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    @classmethod
    def example(cls, name: str = "brise") -> Self:
        """A bundled model: "brise" (Jauvin) or "ice-cream" (Eisner)."""
        check_choice("model", name, EXAMPLES)
        return cls.from_toml(bundled("corpora", "models", f"{name}.toml"), "utf-8")

    def to_tables(self) -> dict[str, Any]:
        """Fresh dictionaries to edit and give back to `from_tables`. Zeros are left out."""
        states, symbols = self.states, self.symbols.words
        return {
            "start": to_row(states, self.start),
            "transitions": {s: to_row(states, self.transitions[i]) for i, s in enumerate(states)},
            "emissions": {s: to_row(symbols, self.emissions[i]) for i, s in enumerate(states)},
            "stop": None if self.stop is None else to_row(states, self.stop),
            "sentence": self.sentence,
        }

    def to_toml(self, path: FilePath) -> None:
        """Write the model as a file to edit."""
        write_file(path, model_file.format_tables(self.to_tables(), explain_models.file_comment()))

    def row_totals(self) -> dict[str, float]:
        """What each distribution sums to. A state's transitions include its stop."""
        leaving = self.transitions.sum(axis=1) + (0 if self.stop is None else self.stop)
        label = "transitions" if self.stop is None else "transitions+stop"
        totals = {"start": float(self.start.sum())}
        for name, sums in ((label, leaving), ("emissions", self.emissions.sum(axis=1))):
            totals |= {f"{name}.{s}": float(x) for s, x in zip(self.states, sums, strict=True)}
        return totals

    def viterbi(self, sentence: Text, force: Force | None = None) -> Trellis:
        """The most probable reading. `force` imposes tags, by position (from 0) or by word."""
        words = symbols_of(self, sentence)
        return self._decoder.trellis(words, forced_tags(force, words, self.states))

    def viterbi_many(self, sentences: Iterable[Text]) -> list[list[str]]:
        """The best tags of each sentence, with no working kept."""
        return self._decoder.decode(symbols_of_many(self, "viterbi_many", sentences))

    def readings(self, sentence: Text, n: int = 3) -> list[Reading]:
        """The `n` most probable readings, best first; fewer if fewer are possible."""
        d, words, K = self._decoder, symbols_of(self, sentence), len(self.states)
        cells = check_integer("n", n, 1) * K * max(K, len(words))
        check_limit("Readings × states × words", cells, tables.MAX_CELLS, "Ask for fewer readings.")
        B = d.emissions(words)
        paths = n_best(d.start, d.A, B, d.stop, n) if words else [[]]
        return [d.reading(words, path) for path in paths] or d.refuse([words])

    def greedy(self, sentence: Text) -> Reading:
        """The reading that takes the best tag word by word. It may even have probability 0."""
        d, words = self._decoder, symbols_of(self, sentence)
        B = d.emissions(words)
        if words:
            d.delta(words, B)  # Refuses a sentence that has no reading at all.
        return d.reading(words, greedy(d.start, d.A, B, d.stop))

    def reading(self, sentence: Text, tags: Sequence[str] | str) -> Reading:
        """The probability and factors of the reading that you propose."""
        d, words = self._decoder, symbols_of(self, sentence)
        given = tags.split() if isinstance(tags, str) else list(tags)
        if len(given) != len(words):
            raise InputError(f"There are {len(words)} words but {len(given)} tags.")
        d.emissions(words)  # Refuses an unknown word.
        alphabet = sorted(self.states)
        return d.reading(words, [alphabet.index(tag_named(tag, alphabet)) for tag in given])

    def forward_backward(self, sentence: Text) -> Posteriors:
        """P(words) over all paths, and each state's probability at each word."""
        return self._decoder.posteriors(symbols_of(self, sentence))

    def sample(self, length: int | None = None, *, seed: int = 0) -> Reading:
        """Draw tags and words: `length` of them, or else until the model stops."""
        return self.reading(*sampling.sample(self, length, seed))

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self)

    def explain(self) -> Report:
        return explain_models.hmm(self)

    def plot(self) -> "Figure":
        """The transition and emission tables."""
        from classicnlp.hmm.model_plots import plot_hmm

        return plot_hmm(self)

    def to_state(self) -> State:
        names = ("states", "symbols", "start", "transitions", "emissions", "stop", "sentence")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<HMM of {len(self.states)} states and {len(self.symbols):,} symbols>"

    def _outgoing(self) -> np.ndarray:
        """The transitions, with stop as a last column if the model has one."""
        return self.transitions if self.stop is None else np.c_[self.transitions, self.stop]
