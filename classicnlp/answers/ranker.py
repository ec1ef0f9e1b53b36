"""The log-linear ranker: the candidates of one question share its probability.

    P(c | q) = exp(w · x(q, c)) / Σ_c' exp(w · x(q, c'))
    loss     = − Σ_q ln Σ_c gain(c) P(c | q) + λ/2 ‖w‖²

This is maximum entropy where the classes change with each question. The expected answer is often
no candidate at all, so each candidate has a gain: its word F₁ to the power `SHARPNESS`.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from classicnlp.answers.candidates import Candidate
from classicnlp.answers.clues import Clue
from classicnlp.answers.measures import word_f1
from classicnlp.answers.passages import Match
from classicnlp.classify import minimise
from classicnlp.errors import InputError
from classicnlp.report import tr

SHARPNESS = 3
ITERATIONS = 50


def ranking_loss(
    w: np.ndarray, X: Any, gain: np.ndarray, question: np.ndarray, l2: float
) -> tuple[float, np.ndarray]:
    """The loss and its gradient. X is candidates by clues, and `question` numbers its rows."""
    scores = X @ w
    best = np.full(question[-1] + 1, -np.inf)
    np.maximum.at(best, question, scores)
    P = np.exp(scores - best[question])
    P /= np.bincount(question, P)[question]
    expected_gain = np.bincount(question, gain * P) + 1e-300
    wished = gain * P / expected_gain[question]  # P, had the model known the answer.
    return -np.log(expected_gain).sum() + l2 / 2 * w @ w, X.T @ (P - wished) + l2 * w


class Choice(NamedTuple):
    """A candidate, in its sentence, with the values of its clues and their weighted sum."""

    candidate: Candidate
    match: Match
    clues: dict[Clue, float]
    score: float = 0.0


def rank(choices: Iterable[Choice], weights: Mapping[Clue, float]) -> list[Choice]:
    """The highest w · x first. Equal scores stay in the order of the text."""
    scored = [
        choice._replace(score=sum(weights.get(clue, 0) * x for clue, x in choice.clues.items()))
        for choice in choices
    ]
    return sorted(scored, key=lambda choice: -round(choice.score, 9))


def learn(lessons: Iterable[tuple[list[Choice], str]], l2: float) -> tuple[dict[Clue, float], int]:
    """The weights for (choices, expected answer) pairs, and how many pairs had some gain."""
    ids: dict[Clue, int] = defaultdict(count().__next__)
    columns, values, ends, gains, sizes = array("i"), array("d"), array("q", [0]), [], []
    for choices, expected in lessons:
        gain = [word_f1(choice.candidate.text, expected) ** SHARPNESS for choice in choices]
        if any(gain):
            gains += gain
            sizes.append(len(gain))
            for choice in choices:
                columns.extend(map(ids.__getitem__, choice.clues))
                values.extend(choice.clues.values())
                ends.append(len(columns))
    if not sizes:
        raise InputError(
            tr("No candidate shares a word with its answer: there is nothing to learn.")
        )
    X = sparse.csr_array((np.asarray(values), np.asarray(columns), np.asarray(ends, np.int32)))
    data = X, np.array(gains), np.repeat(np.arange(len(sizes)), sizes), l2
    w = minimise(lambda w: ranking_loss(w, *data), np.zeros(len(ids)), ITERATIONS, 0.05).x
    return dict(zip(ids, w.tolist(), strict=True)), len(sizes)
