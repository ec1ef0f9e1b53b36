"""The Viterbi trellis, on a hand-set model or on a bigram tagger."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, check_sentence, typed_text
from classicnlp.classroom.demos.pages import probabilities
from classicnlp.corpus import Pairs, catalogue
from classicnlp.errors import InputError, listing
from classicnlp.hmm import HMM, HMMTagger, Reading, Trellis, symbols_of
from classicnlp.report import from_log, number, quoted, tr
from classicnlp.text import as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WORDS = 40


class TrellisDemo(Demo):
    """`model` replaces the hand-set model, and `train` the corpus of the trained one."""

    name = "trellis"

    def __init__(
        self,
        sentence: str | None = None,
        model: HMM | None = None,
        train: Iterable[Pairs] | None = None,
        language: str = "fr",
    ) -> None:
        if not isinstance(model, HMM | None):
            raise InputError(tr("model must be an HMM, such as HMM.from_toml(path) gives."))
        self._bundled = model is None and train is None
        self._model = model or HMM.example("brise")
        tagged = catalogue.load("phrases") if train is None else list(train)
        self._tagger = HMMTagger(order=2, own_states=0, language=language).fit(tagged)
        self._tagger.excerpt("la porte")  # Builds its tables now, rather than at a click.
        if sentence is None and train is not None and model is None:
            sentence = " ".join(word for word, _ in list(next(filter(None, tagged)))[:MAX_WORDS])
        if sentence is None:
            sentence = self._model.sentence or " ".join(self._model.sample(5).words)
        typed_text(sentence)
        known = all(word in self._model.symbols for word in symbols_of(self._model, sentence))
        self._opening = {
            "sentence": sentence,
            "model": "hand" if known and (train is None or model is not None) else "trained",
            "step": MAX_WORDS + 1,  # Columns shown. One more than the words reveals the path.
            "force": {},
            "cell": "",
            "edits": {},
            "panel": "working",
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Viterbi trellis"), tr("Find the likeliest tags, one column at a time.")

    def plot(self) -> "Figure":
        model, words = self._read(Fields(self._opening, {}))
        return model.viterbi(words).plot()

    def _read(self, state: Fields) -> tuple[HMM, list[str]]:
        sentence = state.text("sentence")
        by_hand = state.choice("model", ("hand", "trained")) == "hand"
        language = self._tagger.language
        words = symbols_of(self._model, sentence) if by_hand else as_tokens(sentence, language)
        check_sentence(words, MAX_WORDS)
        if not by_hand:
            return self._tagger.excerpt(sentence), words
        for word in words:
            if word not in self._model.symbols:
                message = tr(
                    "The hand-set model lacks {word}. Choose the trained one, or use: {words}.",
                    word=quoted(word[:30]),
                    words=listing(sorted(self._model.symbols), 24),
                )
                raise InputError(message)
        return self._model, words

    def _view(self, state: Fields) -> Data:
        model, words = self._read(state)
        entries, edits = probabilities.entries(model, words), state.mapping("edits")
        model = probabilities.edited(model, {e: edits[e.key] for e in entries if e.key in edits})
        force = state.mapping("force")
        forced = {t: force[str(t)] for t in range(len(words)) if str(t) in force}
        try:
            trellis = model.viterbi(words, forced)
        except InputError as error:
            raise InputError(
                tr("Every path has probability 0. Free a tag, or raise a probability that is 0.")
            ) from error
        step = min(state.integer("step", 1, MAX_WORDS + 1), len(words) + 1)
        free, tables = trellis.free or trellis, probabilities.tables_of(model)
        rows = np.flatnonzero(np.isfinite(free.log_delta).any(axis=1)).tolist()
        cells = [
            _cell(trellis, t, k, rows)
            for t, k in np.argwhere(np.isfinite(free.log_delta[:, :step].T)).tolist()
        ]
        return {
            "words": words,
            "tags": [model.states[k] for k in rows],
            "step": step,
            "cells": cells,
            "working": _working(trellis, cells, state.text("cell"), step),
            "readings": _readings(trellis) if step > len(words) else [],
            "verdict": _verdict(trellis, model, step),
            "probabilities": [
                {"key": e.key, "label": e.label, "value": number(tables[e.table][e.row, e.column])}
                for e in entries
            ],
        }

    def _labels(self) -> dict[str, str]:
        return {
            "sentence": tr("Sentence to tag"),
            "model": tr("Model of the tags"),
            "hand": tr("Hand-set"),
            "trained": tr("Trained"),
            "step": tr("Columns"),
            "done": tr("end"),
            "working": tr("Working"),
            "probabilities": tr("Probabilities"),
            "arrivals": tr("Each way in: its δ × the transition"),
            "maximum": tr("The maximum × the emission"),
            "restore": tr("Restore the model"),
            "shrink": tr("If a row exceeds 1, its other values shrink."),
        }

    def _suggestions(self) -> list[Suggestion]:
        steps = Suggestion(
            tr("Go forward column by column. When do you know the first word's tag?"), {"step": 1}
        )
        if not self._bundled:
            retype = tr("Change a probability until another path wins.")
            return [steps, Suggestion(retype, {"panel": "probabilities"})]
        brise = {"sentence": "la petite brise la glace", "model": "hand"}
        return [
            steps,
            Suggestion(
                tr("Here “brise” is forced to be a noun. What does the sentence mean now?"),
                brise | {"force": {"2": "NOM"}, "cell": "2 NOM"},
            ),
            Suggestion(
                tr("Raise P(brise | NOM). From what value does the other reading win?"),
                brise | {"panel": "probabilities"},
            ),
            Suggestion(
                tr("The trained model has never seen two of these words. How does it guess?"),
                {"sentence": "les zorglubs gloupissaient", "model": "trained"},
            ),
        ]


def _cell(trellis: Trellis, t: int, k: int, rows: list[int]) -> Data:
    """A cell that forcing has emptied stays on the page, so that it can be forced in turn."""
    log_delta, back, tag = trellis.log_delta[k, t], trellis.back_pointers[k, t], trellis.states[k]
    return {
        "key": f"{t} {tag}",
        "column": t,
        "row": rows.index(k),
        "delta": from_log(log_delta, 3),
        "alive": bool(np.isfinite(log_delta)),
        "back": rows.index(back) if back >= 0 else None,
        "forced": trellis.forced.get(t) == tag,
    }


def _working(trellis: Trellis, cells: list[Data], chosen: str, step: int) -> Data:
    """That of the chosen cell, or else of the best one in the last column shown."""
    if chosen not in [cell["key"] for cell in cells if cell["alive"]]:
        t = min(step, len(trellis)) - 1
        best = trellis.states[trellis.log_delta[:, t].argmax()]
        chosen = f"{t} {trellis.tags[t] if step > len(trellis) else best}"
    position, tag = chosen.split(" ", 1)
    cell = trellis.cell(int(position), tag)
    return {
        "key": chosen,
        "column": cell.position,
        "tag": tag,
        "title": tr("The cell {tag} under {word}", tag=tag, word=quoted(cell.word)),
        "arrivals": [
            {
                "from": a.history or tr("start"),
                "delta": from_log(a.log_delta, 3),
                "transition": number(a.transition, 3),
                "product": from_log(a.log_delta + np.log(a.transition), 3),
            }
            for a in cell.arrivals
        ],
        "emission": number(cell.emission, 3),
        "delta": from_log(cell.log_probability, 3),
    }


def _readings(trellis: Trellis) -> list[Data]:
    def line(name: str, reading: Reading) -> Data:
        return {"name": name, "tags": reading.tags, "p": from_log(reading.log_probability)}

    if trellis.free is None or trellis.free.tags == trellis.tags:
        return [line(tr("Best reading"), trellis)]
    return [line(tr("Best reading"), trellis.free), line(tr("Forced reading"), trellis)]


def _verdict(trellis: Trellis, model: HMM, step: int) -> str:
    if step <= len(trellis):
        return tr("Each cell keeps its best way in. The path is read at the end, backwards.")
    if trellis.free is None:
        hint = tr("Click a cell to force its tag.")
        if model.stop is None:
            return hint
        return f"{tr('P is the last δ times P(stop | tag) = {p}.', p=trellis.stop)} {hint}"
    if trellis.free.tags == trellis.tags:
        return tr("The forced tags change nothing. Click them again to free them.")
    ratio = from_log(trellis.log_ratio, 3)
    return tr("The forced reading is {ratio} times less probable.", ratio=ratio)
