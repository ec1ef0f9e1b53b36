"""Baum-Welch, one iteration at a time."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, one_per_line
from classicnlp.classroom.demos.pages.shapes import heat_table, likelihood_curve
from classicnlp.errors import InputError, check_many
from classicnlp.hmm import HMM, BaumWelchRun, baum_welch, dictionary_start, random_start, symbols_of
from classicnlp.report import quoted, tr
from classicnlp.text import as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ITERATIONS = 20
MAX_LINES, MAX_SYMBOLS, MAX_STATES = 1_000, 200, 8
_COLUMNS, _POSITIONS = 8, 60


class BaumWelchDemo(Demo):
    """`sentences` replace Eisner's diary, and `model` his first guess."""

    name = "baum-welch"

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
        self._opening = {
            "text": one_per_line(check_many("sentences", sentences)),
            "start": "given" if model or self._bundled else "random",
            "states": 2,
            "seed": 1,
            "iteration": 0,
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return "Baum-Welch", tr("Learn hidden states from a sequence that nobody has tagged.")

    def plot(self) -> "Figure":
        run, first = self._read(Fields(self._opening, {}))
        return run.model.forward_backward(first).plot()

    def _read(self, state: Fields) -> tuple[BaumWelchRun, list[str]]:
        start = state.choice("start", ("given", "random", "even"))
        sequences = []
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
            sequences.append(tuple(symbols))
        states, seed = state.integer("states", 2, 4), state.integer("seed", 1, 20)
        return self._run(tuple(sequences), start, states, seed), list(sequences[0])

    def _train(
        self, sequences: tuple[tuple[str, ...], ...], start: str, states: int, seed: int
    ) -> BaumWelchRun:
        model, names = self._model, "ABCD"[:states]
        if start == "random":
            model = random_start(list(names), sequences, seed=seed)
        elif start == "even":
            model = dictionary_start({sequences[0][0]: list(names)}, sequences)
        run = baum_welch(model, sequences, ITERATIONS)
        if not run.models:
            raise InputError(tr("This is too much text for a demo. Shorten it."))
        return run

    def _view(self, state: Fields) -> Data:
        run, first = self._read(state)
        now = state.integer("iteration", 0, ITERATIONS)
        model, shown = run.models[now], first[:_POSITIONS]
        gammas = (m.forward_backward(first).gamma for m in (model, run.models[max(now - 1, 0)]))
        gamma, earlier = (g[:, :_POSITIONS].round(4).tolist() for g in gammas)
        # The last model picks the columns, so that they stay in place from step to step.
        likeliest = np.argsort(-run.model.emissions.max(axis=0), kind="stable")[:_COLUMNS]
        columns = sorted(likeliest.tolist())
        stop = [] if model.stop is None else [model.stop]
        numeric = all(symbol.isascii() and symbol.isdigit() and len(symbol) < 4 for symbol in shown)
        return {
            "iteration": now,
            "states": list(model.states),
            "symbols": shown,
            "heights": list(map(int, shown)) if numeric else None,
            "gamma": gamma,
            "earlier": earlier,
            "transitions": heat_table(
                model.states,
                [*model.states, *[tr("stop")] * len(stop)],
                np.column_stack([model.transitions, *stop]),
            ),
            "emissions": heat_table(
                model.states, model.symbols.decode(columns), model.emissions[:, columns]
            ),
            "likelihood": likelihood_curve(run.log_likelihoods, now),
            "note": self._note(state, len(first), len(model.symbols)),
        }

    def _note(self, state: Fields, length: int, symbols: int) -> str:
        if state.values["start"] == "even":
            return tr("Identical states get identical counts: they never separate.")
        if length > _POSITIONS or symbols > _COLUMNS:
            return tr("Only part of the model is shown.")
        if state.values["start"] == "given" and self._bundled:
            return tr("Ice creams eaten each day. C: a cold day; H: a hot one.")
        return ""

    def _labels(self) -> dict[str, str]:
        return {
            "text": tr("Sequences, one to a line"),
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
            "likelihood": tr("Log-likelihood"),
        }

    def _suggestions(self) -> list[Suggestion]:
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
                {"text": _SENTENCES, "start": "random", "states": 3, "iteration": ITERATIONS},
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
