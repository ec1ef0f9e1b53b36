"""Tagging one sentence, and keeping the tables that did it."""

import math

import numpy as np

from classicnlp.crf.field import Field, check_sentences, no_path
from classicnlp.crf.likelihood import crf_marginals, maxent_marginals
from classicnlp.crf.results.labelling import Labelling
from classicnlp.hmm import Batch
from classicnlp.hmm.viterbi import best_path


def decide(
    field: Field, words: list[str], forced: dict[int, str], chained: bool, scheme: str | None
) -> Labelling:
    """Viterbi and forward-backward on one sentence, keeping their tables."""
    check_sentences([words])
    start, A, stop, _ = field.weights
    steps = np.block([[A, stop[:, None]], [start, 0]])
    B = field.scores([words])
    delta, gamma, back, log_Z = B, B, np.full(B.shape, -1), 0.0
    path: list[int] = []
    if words:
        allowed = B.copy()
        for t, tag in forced.items():
            allowed[np.array(field.tags) != tag, t] = -np.inf
        delta, back, path = best_path(start, A, allowed, stop)
        if np.isneginf(delta[:, -1] + stop).all():
            raise no_path(words)
        back[np.isneginf(delta)] = -1
        marginals = crf_marginals if chained else maxent_marginals
        log_Z, gamma, _ = marginals(field.weights, B, Batch([len(words)]))
        if not math.isfinite(log_Z):
            raise no_path(words)
    return Labelling(
        words=words,
        tags=[field.tags[k] for k in path],
        states=tuple(field.tags),
        word_scores=B,
        delta=delta,
        back_pointers=back,
        gamma=gamma,
        transitions=steps[[-1, *path], [*path, -1]],
        log_partition=float(log_Z),
        chained=chained,
        scheme=scheme,
        forced=forced,
        free=decide(field, words, {}, chained, scheme) if forced else None,
        _clues=field.fired(words),
        _steps=steps,
    )
