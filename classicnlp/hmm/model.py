"""A hidden Markov model given by its tables."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classicnlp.corpus import as_tagged, read_text
from classicnlp.errors import InputError, check_choice, check_integer, check_limit, check_number
from classicnlp.hmm import model_file, sampling, tables
from classicnlp.hmm.decoding import Decoder, symbols_of, symbols_of_many
from classicnlp.hmm.results.naming import Force, forced_tags, tag_named
from classicnlp.hmm.results.posteriors import Posteriors
from classicnlp.hmm.results.reading import Reading
from classicnlp.hmm.results.tables_report import MOST_SYMBOLS, tables_report, transition_table
from classicnlp.hmm.results.trellis import Trellis
from classicnlp.hmm.tables import Row, Rows, Tables, to_row
from classicnlp.hmm.viterbi import greedy, n_best
from classicnlp.report import Explained, Report, tr
from classicnlp.resources import bundled
from classicnlp.storage import FilePath, Savable, State, write_file
from classicnlp.text import Text, Vocabulary, normalize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXAMPLES = ("brise", "ice-cream")


class HMM(Tables, Savable, Explained):
    """P(words, tags) = π(t₁) · b(w₁ | t₁) · Π a(tᵢ | tᵢ₋₁) · b(wᵢ | tᵢ), times stop(tₙ) if given.

    With K states and V symbols, `start` and `stop` are (K,), `transitions` (K, K) from row to
    column, and `emissions` (K, V). A row may sum to less than 1, as an excerpt of a larger model
    does; it is used as it is. `sentence` is an example to try. Ties go to the state that comes
    first in the alphabet, from the last word back.

    >>> HMM.example("brise").viterbi("la petite brise la glace").tags
    ['DÉT', 'NOM', 'VERBE', 'DÉT', 'NOM']
    """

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
    def from_counts(cls, tagged: Iterable[Any], *, add_k: float = 0, stop: bool = True) -> Self:
        """The relative frequencies of tagged sentences: what was never seen has probability 0.

        a(j | i) = c(i j) / c(i) and b(w | j) = c(j, w) / c(j). The end of a sentence counts as
        what follows its last tag, unless `stop` is False. `add_k` is added to every count. Words
        are taken as they are, capitals included.

        >>> model = HMM.from_counts([[("le", "DÉT"), ("chat", "NOM")], [("Léa", "NOM")]])
        >>> model.to_tables()["start"], model.to_tables()["emissions"]["NOM"]
        ({'DÉT': 0.5, 'NOM': 0.5}, {'chat': 0.5, 'Léa': 0.5})
        """
        k = check_number("add_k", add_k, 0, 1e9)
        sentences = [[(normalize(w), normalize(t)) for w, t in s] for s in as_tagged(tagged) if s]
        if not sentences:
            raise InputError(tr("There is no tagged sentence to count."))
        symbols = Vocabulary(word for sentence in sentences for word, _ in sentence)
        states = Vocabulary(tag for sentence in sentences for _, tag in sentence)
        K, V = len(states), len(symbols)
        tables.check_size(K, V)
        A, B = np.full((K + 1, K + 1), k), np.full((K, V), k)  # State K is the start and the stop.
        for sentence in sentences:
            path = [states.ids[tag] for _, tag in sentence]
            np.add.at(A, ([K, *path], [*path, K]), 1)
            np.add.at(B, (path, [symbols.ids[word] for word, _ in sentence]), 1)
        A[K if stop else slice(None), K] = 0
        A, B = (c / np.maximum(c.sum(axis=1, keepdims=True), 1e-300) for c in (A, B))
        return cls(states.words, symbols, A[K, :K], A[:K, :K], B, A[:K, K] if stop else None)

    @classmethod
    def from_toml(cls, path: FilePath, encoding: str | None = None) -> Self:
        """A model from a file like those that `to_toml` writes."""
        found = model_file.parse_tables(read_text(path, encoding), path)
        try:
            return cls.from_tables(**found)
        except InputError as error:
            raise InputError(tr("{path}: {error}", path=path, error=error)) from error

    @classmethod
    def example(cls, name: str = "brise") -> Self:
        """A bundled model: "brise" (Jauvin) or "ice-cream" (Eisner)."""
        check_choice(tr("model"), name, EXAMPLES)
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
        write_file(path, model_file.format_tables(self.to_tables()))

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
        check_limit(
            tr("Readings × states × words"), cells, tables.MAX_CELLS, tr("Ask for fewer readings.")
        )
        B = d.emissions(words)
        paths = n_best(d.start, d.A, B, d.stop, n) if words else [[]]
        return [d.reading(words, path) for path in paths] or d.refuse([words])

    def greedy(self, sentence: Text) -> Reading:
        """The reading that takes the best tag word by word. It may even have probability 0."""
        d, words = self._decoder, symbols_of(self, sentence)
        B = d.emissions(words)
        d.solve(words, B)  # Refuses a sentence that has no reading at all.
        return d.reading(words, greedy(d.start, d.A, B, d.stop))

    def reading(self, sentence: Text, tags: Sequence[str] | str) -> Reading:
        """The probability and factors of the reading that you propose."""
        d, words = self._decoder, symbols_of(self, sentence)
        given = tags.split() if isinstance(tags, str) else list(tags)
        if len(given) != len(words):
            raise InputError(
                tr("There are {words} words but {tags} tags.", words=len(words), tags=len(given))
            )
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
        return tables_report(self)

    def plot(self) -> "Figure":
        """The transition and emission tables."""
        from classicnlp.hmm.results.plots import plot_tables

        return plot_tables(
            *transition_table(self), self.emissions, self.symbols.words, MOST_SYMBOLS
        )

    def to_state(self) -> State:
        names = ("states", "symbols", "start", "transitions", "emissions", "stop", "sentence")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<HMM of {len(self.states)} states and {len(self.symbols):,} symbols>"

    def __setattr__(self, name: str, value: object) -> None:
        vars(self).pop("_decoder", None)  # It holds the logarithms of the tables as they were.
        super().__setattr__(name, value)
