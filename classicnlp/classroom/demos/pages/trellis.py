"""The Viterbi trellis, on a hand-set model or on a bigram tagger."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, check_sentence, typed_text
from classicnlp.classroom.demos.pages.parts import probabilities
from classicnlp.classroom.demos.pages.parts.probabilities import EMITS, Entry
from classicnlp.classroom.demos.pages.parts.retyping import ratio
from classicnlp.corpus import Pairs, load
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
    _sources = ("edits", "trained_edits")
    _material = ("sentence", "model", *_sources)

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
        tagged = load("phrases") if train is None else list(train)
        self._tagger = HMMTagger(order=2, own_states=0, language=language).fit(tagged)
        # With a word for each tag, an excerpt holds every transition.
        samples = {tag: word for pairs in tagged for word, tag in pairs}
        self._transitions = self._tagger.excerpt(list(samples.values()))
        self._unedited = lru_cache(256)(self._trained_value)
        by_hand = train is None or model is not None
        if sentence is None and not by_hand:
            sentence = " ".join(word for word, _ in list(next(filter(None, tagged)))[:MAX_WORDS])
        usual = self._model.sentence or " ".join(self._model.sample(5).words)
        sentence = typed_text(usual if sentence is None else sentence)
        words = symbols_of(self._model, sentence)
        if by_hand and (unknown := [word for word in words if word not in self._model.symbols]):
            by_hand = model is not None
            if by_hand:
                sentence = " ".join(word for word in words if word not in unknown) or usual
            self._notices = [lambda: _lacking(unknown, by_hand)]
        self._opening = {
            "sentence": sentence,
            "model": "hand" if by_hand else "trained",
            "step": MAX_WORDS + 1,  # Columns shown. One more than the words reveals the path.
            "force": {},
            "cell": "",
            "edits": {},
            "trained_edits": {},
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

    def _trained_value(self, entry: Entry) -> float:
        part = self._tagger.excerpt([entry.outcome]) if entry.kind == EMITS else self._transitions
        return probabilities.value_in(part, entry)

    def _view(self, state: Fields) -> Data:
        model, words = self._read(state)
        by_hand = state.values["model"] == "hand"
        field = "edits" if by_hand else "trained_edits"
        typed = {Entry.from_key(key): text for key, text in state.mapping(field).items()}
        # What was retyped for another sentence still counts, so it stays in sight.
        entries = dict.fromkeys([*probabilities.entries(model, words), *typed])
        model = probabilities.edited(model, typed, None if by_hand else self._unedited)
        force = state.mapping("force")
        forced = {t: force[str(t)] for t in range(len(words)) if str(t) in force}
        try:
            trellis = model.viterbi(words, forced)
        except InputError as error:
            raise InputError(
                tr("Every path has probability 0. Free a tag, or raise a probability that is 0.")
            ) from error
        step = min(state.integer("step", 1, MAX_WORDS + 1), len(words) + 1)
        free, tables = trellis.free or trellis, probabilities.rows_of(model)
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
            "edits": field,
            "probabilities": [
                {
                    "key": e.key,
                    "label": e.label,
                    "value": typed.get(e) or number(tables.get(e[:2], {}).get(e.outcome, 0)),
                }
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
        brise = {"sentence": "la petite brise la glace", "model": "hand", "edits": {}}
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


def _lacking(unknown: list[str], by_hand: bool) -> str:
    words = listing(map(quoted, dict.fromkeys(unknown)), 4)
    if by_hand:
        return tr("Left out of the sentence, since your model lacks them: {words}.", words=words)
    return tr("The hand-set model lacks {words}, so the trained one is shown.", words=words)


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


def _is_tied(trellis: Trellis, model: HMM) -> bool:
    """Whether the best path won some choice by nothing: its last tag, or a way into a cell."""
    choices = [np.exp(trellis.log_delta[:, -1] - trellis.log_delta[:, -1].max())]
    choices[0] *= 1 if model.stop is None else model.stop
    for t, tag in enumerate(trellis.tags):
        ways = trellis.cell(t, tag).arrivals
        choices.append([np.exp(a.log_delta - ways[0].log_delta) * a.transition for a in ways])
    return any(np.isclose(values, max(values), 1e-9, 0).sum() > 1 for values in choices)


def _verdict(trellis: Trellis, model: HMM, step: int) -> str:
    if step <= len(trellis):
        return tr("Each cell keeps its best way in. The path is read at the end, backwards.")
    if trellis.free is None:
        hint = tr("Click a cell to force its tag.")
        if _is_tied(trellis, model):
            hint = f"{tr('Another reading is as probable: the alphabet decides.')} {hint}"
        if model.stop is None:
            return hint
        return f"{tr('P is the last δ times P(stop | tag) = {p}.', p=trellis.stop)} {hint}"
    if trellis.free.tags == trellis.tags:
        return tr("The forced tags change nothing. Click them again to free them.")
    if trellis.log_ratio < 1e-9:
        return tr("The two readings are equally probable.")
    return tr("The forced reading is {ratio} times less probable.", ratio=ratio(trellis.log_ratio))
