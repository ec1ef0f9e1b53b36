"""Baum-Welch, one iteration at a time."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
import scipy.sparse  # noqa: F401 (training loads it; better now than during a click)

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import MAX_TEXT, Fields, first_that_fit, one_per_line
from classicnlp.classroom.demos.pages.parts.shapes import (
    chance,
    heat_table,
    likelihood_curve,
    with_the_rest,
)
from classicnlp.errors import InputError, check_many
from classicnlp.hmm import HMM, BaumWelchRun, baum_welch, dictionary_start, random_start, symbols_of
from classicnlp.report import quoted, tr
from classicnlp.text import as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ITERATIONS = 20
MAX_LINES, MAX_SYMBOLS, MAX_STATES = 1_000, 200, 8
_WORDS_SHOWN = 30
_SAMPLE = 12_000  # Characters kept of a corpus that is too long: few enough to train at a click.


class BaumWelchDemo(Demo):
    """`sentences` replace Eisner's diary, and `model` his first guess."""

    name = "baum-welch"
    _material = _sources = ("text",)

    def __init__(self, sentences: Iterable[str] | None = None, model: HMM | None = None) -> None:
        if not isinstance(model, HMM | None) or (model and len(model.states) > MAX_STATES):
            raise InputError(
                tr("model must be an HMM of at most {max_states} states.", max_states=MAX_STATES)
            )
        self._bundled = model is None and sentences is None
        self._model = model or HMM.example("ice-cream")
        self._run = lru_cache(8)(self._train)
        if sentences is None:
            sentences = [self._model.sentence or " ".join(self._model.sample(30).words)]
        self._starts = ["given"] * bool(model or self._bundled) + ["random", "even"]
        text = self._fitting(one_per_line(check_many("sentences", sentences)))
        lengths = [len(line.split()) for line in text.split("\n")]
        self._opening = {
            "text": text,
            "shown": next((n for n, length in enumerate(lengths, 1) if length > 2), 1),  # No title.
            "start": self._starts[0],
            "states": 2,
            "seed": 1,
            "iteration": 0,
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return "Baum-Welch", tr("Learn hidden states from a sequence that nobody has tagged.")

    def plot(self) -> "Figure":
        run, sequences, line = self._read(Fields(self._opening, {}))
        return run.model.forward_backward(list(sequences[line])).plot()

    def _fitting(self, text: str) -> str:
        """As much as a page can hold, in sequences that the first start can read."""
        is_given, notices = self._starts[0] == "given", []
        cut = partial(symbols_of, self._model) if is_given else _own_symbols
        lines = [(line, cut(line)) for line in text.split("\n") if line]
        known = self._model.symbols
        usable = [pair for pair in lines if not is_given or all(s in known for s in pair[1])]
        if not usable:
            return text  # The page's own message names the fault.
        if lost := len(lines) - len(usable):
            notices.append(
                lambda: tr("Lines left out, for a word that the model lacks: {n}.", n=lost)
            )
        pieces = [
            line if len(symbols) <= MAX_SYMBOLS else " ".join(symbols[i : i + MAX_SYMBOLS])
            for line, symbols in usable
            for i in range(0, len(symbols), MAX_SYMBOLS)
        ]
        if len(pieces) > len(usable):
            notices.append(lambda: tr("Long lines are cut every {n} words.", n=MAX_SYMBOLS))
        kept = first_that_fit(pieces, MAX_LINES)
        if len(kept) < len(pieces):
            kept = first_that_fit(pieces, MAX_LINES, _SAMPLE)
            notices.append(
                lambda: tr(
                    "The demo takes the first {n} sequences of {all}.", n=len(kept), all=len(pieces)
                )
            )
        self._notices = notices
        return "\n".join(kept)

    def _read(self, state: Fields) -> tuple[BaumWelchRun, dict[int, tuple[str, ...]], int]:
        """The run, the sequences by line, and the line on show."""
        start = state.choice("start", ("given", "random", "even"))
        sequences = {}
        for n, line in state.lines("text", MAX_LINES).items():
            symbols = symbols_of(self._model, line) if start == "given" else _own_symbols(line)
            unknown = [s for s in symbols if start == "given" and s not in self._model.symbols]
            if unknown:
                message = tr(
                    "Line {n}: the given model lacks {word}. Choose a random start.",
                    n=n,
                    word=quoted(unknown[0][:30]),
                )
                raise InputError(message)
            if not 0 < len(symbols) <= MAX_SYMBOLS:
                raise InputError(tr("Line {n} must have 1 to {most} words.", n=n, most=MAX_SYMBOLS))
            sequences[n] = tuple(symbols)
        states, seed = state.integer("states", 2, 4), state.integer("seed", 1, 20)
        wanted = state.integer("shown", 1, MAX_TEXT)
        shown = min(sequences, key=lambda n: abs(n - wanted))  # That line may have been deleted.
        return self._run(tuple(sequences.values()), start, states, seed), sequences, shown

    def _train(
        self, sequences: tuple[tuple[str, ...], ...], start: str, states: int, seed: int
    ) -> BaumWelchRun:
        model, names = self._model, "ABCD"[:states]
        stop = model.stop is not None  # In every start or in none, so that likelihoods compare.
        if start == "random":
            model = random_start(list(names), sequences, stop=stop, seed=seed)
        elif start == "even":
            model = dictionary_start({sequences[0][0]: list(names)}, sequences, stop=stop)
        run = baum_welch(model, sequences, ITERATIONS)
        if not run.models:
            raise InputError(tr("This is too much text for a demo. Shorten it."))
        return run

    def _view(self, state: Fields) -> Data:
        run, sequences, line = self._read(state)
        symbols = list(sequences[line])
        now = state.integer("iteration", 0, ITERATIONS)
        model = run.models[now]
        gammas = (m.forward_backward(symbols).gamma for m in (model, run.models[max(now - 1, 0)]))
        gamma, earlier = (g.round(4).tolist() for g in gammas)
        # The last model picks the words, so that they stay in place from step to step.
        likeliest = np.argsort(-run.model.emissions.max(axis=0), kind="stable")[:_WORDS_SHOWN]
        shown = (np.sort(likeliest) if len(likeliest) < _WORDS_SHOWN else likeliest).tolist()
        words, emissions = with_the_rest(model.symbols.decode(shown), model.emissions[:, shown])
        leaving = np.vstack([model.start, model.transitions])
        if model.stop is not None:
            leaving = np.column_stack([leaving, [0, *model.stop]])
        reached = with_the_rest([*model.states, tr("stop")][: leaving.shape[1]], leaving)
        numeric = all(s.isascii() and s.isdigit() and len(s) < 4 for s in symbols)
        write = partial(chance, decimals=3)
        return {
            "iteration": now,
            "starts": self._starts,
            "states": list(model.states),
            "line": line,
            "lines": [[n, f"#{n}"] for n in sequences],
            "symbols": symbols,
            "heights": list(map(int, symbols)) if numeric else None,
            "gamma": gamma,
            "earlier": earlier,
            "transitions": heat_table([tr("start"), *model.states], *reached, write),
            "emissions": heat_table(words, model.states, emissions.T, write),
            "likelihood": likelihood_curve(run.log_likelihoods, now),
            "note": self._note(state),
        }

    def _note(self, state: Fields) -> str:
        if state.values["start"] == "even":
            return tr("Identical states get identical counts: they never separate.")
        if state.values["start"] == "given" and self._bundled:
            return tr("Ice creams eaten each day. C: a cold day; H: a hot one.")
        return ""

    def _labels(self) -> dict[str, str]:
        return {
            "text": tr("Sequences, one to a line"),
            "shown": tr("Sequence on show"),
            "start": tr("Starting model"),
            "given": tr("Given start"),
            "random": tr("Random start"),
            "even": tr("Even start"),
            "states": tr("Hidden states"),
            "seed": tr("Draw no."),
            "iteration": tr("Iteration"),
            "gamma": tr("P(state | whole sequence)"),
            "earlier": tr("one iteration earlier"),
            "transitions": tr("Transitions"),
            "emissions": tr("Emissions"),
            "transitionsSum": tr("a row sums to 1, before rounding"),
            "emissionsSum": tr("a column sums to 1"),
            "likelihood": tr("Log-likelihood"),
        }

    def _suggestions(self) -> list[Suggestion]:
        sample = {"text": _SENTENCES} if self._bundled else {}
        return [
            Suggestion(tr("Step forward. Can the likelihood ever go down?"), {"iteration": 1}),
            Suggestion(
                tr("Change the draw. Does training always end at the same model?"),
                {"start": "random", "iteration": ITERATIONS},
            ),
            Suggestion(
                tr("The states begin alike. Why can no iteration tell them apart?"),
                {"start": "even", "iteration": ITERATIONS},
            ),
            Suggestion(
                tr("Three states, and no tags given. Has each found a part of speech?"),
                sample | {"start": "random", "states": 3, "iteration": ITERATIONS},
            ),
        ]


def _own_symbols(line: str) -> list[str]:
    """In a series of figures, `2 100` is two observations and not one French number."""
    return as_tokens(line.lower()) if any(map(str.isalpha, line)) else line.split()


_SENTENCES = """le chat voit un chien
un chien suit le chat
le loup voit le chat
un chat dort
le chien suit un loup
un loup dort"""
