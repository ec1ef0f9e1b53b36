"""Baum-Welch: training an HMM on untagged text, by expectation-maximisation.

E step: count each start, transition and emission, weighing every path by its probability.
M step: divide the counts by their row's total, exactly as if a corpus had given them.
The likelihood never falls. Nothing says that the tags get better (Merialdo 1994).

`expected_counts` is the textbook's E step and `e_step` the fast one. When to stop, and what to
record on the way, is in `training_run.py`.

Reference: Eisner 2002, "An interactive spreadsheet for teaching the forward-backward algorithm".
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from classicnlp.hmm.batch import Batch, short_rows
from classicnlp.hmm.forward_backward import expectations, forward, gamma_and_xi
from classicnlp.hmm.model import HMM
from classicnlp.hmm.tables import logs

Corpus: TypeAlias = list[tuple[Batch, np.ndarray]]  # Each batch with its symbol ids.


class ExpectedCounts(NamedTuple):
    log_likelihood: float
    start: np.ndarray  # (K,)
    transitions: np.ndarray  # (K, K)
    emissions: np.ndarray  # (K, V)
    stop: np.ndarray  # (K,)


def em(
    model: HMM, corpus: Corpus, iterations: int, expect: Callable[[HMM, Corpus], ExpectedCounts]
) -> Iterator[tuple[HMM, float]]:
    """Each model in turn, from the first, with the log-likelihood that it gives the corpus."""
    for _ in range(iterations):
        counts = expect(model, corpus)  # E
        yield model, counts.log_likelihood
        model = m_step(model, counts)  # M
    yield model, log_likelihood(model, corpus)


def expected_counts(model: HMM, w: np.ndarray) -> ExpectedCounts:
    """The E step on one sentence, given as symbol ids."""
    start, A, B, stop = logs(model.start, model.transitions, model.emissions[:, w], model._stops())
    log_p, gamma, xi = gamma_and_xi(start, A, B, stop)
    emissions = np.zeros_like(model.emissions)
    for t, symbol in enumerate(w):
        emissions[:, symbol] += gamma[:, t]
    return ExpectedCounts(
        log_p, start=gamma[:, 0], transitions=xi, emissions=emissions, stop=gamma[:, -1]
    )


def m_step(model: HMM, counts: ExpectedCounts) -> HMM:
    """The model whose probabilities are the counts' relative frequencies."""
    K, stops = len(model.states), model.stop is not None
    leaving = np.c_[counts.transitions, counts.stop] if stops else counts.transitions
    leaving = normalize(leaving, model._outgoing())
    return HMM(
        model.states,
        model.symbols,
        start=normalize(counts.start, model.start),
        transitions=leaving[:, :K],
        emissions=normalize(counts.emissions, model.emissions),
        stop=leaving[:, K] if stops else None,
        sentence=model.sentence,
    )


def normalize(counts: np.ndarray, old: np.ndarray) -> np.ndarray:
    """Each row divided by its total. A state that was never visited keeps its old row."""
    totals = counts.sum(axis=-1, keepdims=True)
    rows = np.array(old)
    np.divide(counts, totals, out=rows, where=totals > 0)
    return rows


@short_rows()
def e_step(model: HMM, corpus: Corpus) -> ExpectedCounts:
    """The fast E step: `expected_counts`, summed over the sentences of a corpus."""
    from scipy import sparse  # Here, so that `classicnlp viterbi` starts quickly.

    K, V = model.emissions.shape
    start, transitions, emissions, stop = (np.zeros(shape) for shape in (K, (K, K), (V, K), K))
    total = 0.0
    for batch, w, B in _with_emissions(model, corpus):
        log_p, gamma, xi = expectations(model.start, model.transitions, B, model._stops(), batch)
        total += log_p
        start += gamma[:, batch.first].sum(axis=1)
        transitions += xi
        stop += gamma[:, batch.last].sum(axis=1)
        is_symbol = sparse.csc_array((np.ones(len(w)), w, np.arange(len(w) + 1)), (V, len(w)))
        emissions += is_symbol @ gamma.T
    return ExpectedCounts(total, start, transitions, emissions.T, stop)


@short_rows()
def log_likelihood(model: HMM, corpus: Corpus) -> float:
    """ln P(corpus), for which the forward pass is enough."""
    total = 0.0
    for batch, _, B in _with_emissions(model, corpus):
        alpha, c = forward(model.start, model.transitions, B, batch)
        total += np.log(c).sum()
        total += 0 if model.stop is None else np.log(model.stop @ alpha[:, batch.last]).sum()
    return float(total)


def _with_emissions(model: HMM, corpus: Corpus) -> Iterator[tuple[Batch, np.ndarray, np.ndarray]]:
    """Each batch's B, (K, N), stored word by word: a step's columns are then one run of memory."""
    by_symbol = np.ascontiguousarray(model.emissions.T)
    return ((batch, w, by_symbol.take(w, axis=0).T) for batch, w in corpus)
