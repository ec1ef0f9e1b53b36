"""Running Baum-Welch: the checks around the loop, when to stop, and what to record."""

from collections.abc import Iterable

import numpy as np

from classicnlp.corpus import Pairs, TaggedCorpus, as_tagged
from classicnlp.errors import InputError, check_integer, check_many, check_number, warn
from classicnlp.hmm.batch import batches
from classicnlp.hmm.decoding import encode, symbols_of_many
from classicnlp.hmm.model import HMM
from classicnlp.hmm.results.run import BaumWelchRun
from classicnlp.hmm.starts import random_start
from classicnlp.hmm.training import Corpus, ExpectedCounts, e_step, em, expected_counts
from classicnlp.hmm.viterbi import backtrack, viterbi
from classicnlp.progress import progress
from classicnlp.report import in_python, tr
from classicnlp.text import Text

_CONVERGED = 1e-6
_MOST_NUMBERS_KEPT = 2_000_000
_MOST_PLAIN_STEPS = 20_000  # Words × states². Past this, matrix products are much quicker.
_FLOOR = 1e-12


def baum_welch(
    model: HMM,
    sentences: Iterable[Text],
    iterations: int = 10,
    *,
    tolerance: float | None = None,
    held_out: Iterable[Pairs] | None = None,
) -> BaumWelchRun:
    """Re-estimate `model` on untagged sentences.

    With a `tolerance`, it stops early once an iteration gains less log-likelihood than that.
    With `held_out` tagged sentences, it measures each iteration's tagging accuracy; states that
    are not named after the tags stand for the tag that they most often meet.

    >>> ice_cream = HMM.example("ice-cream")
    >>> run = baum_welch(ice_cream, [ice_cream.sentence], iterations=1)
    >>> [round(value, 2) for value in run.log_likelihoods]
    [-41.54, -36.74]
    """
    return _run(model, sentences, iterations, tolerance, held_out, _MOST_PLAIN_STEPS)


def _run(
    model: HMM,
    sentences: Iterable[Text],
    iterations: int,
    tolerance: float | None,
    held_out: Iterable[Pairs] | None,
    most_plain_steps: int,
) -> BaumWelchRun:
    check_integer("iterations", iterations, 0, 100_000)
    least_gain = _CONVERGED if tolerance is None else check_number("tolerance", tolerance)
    texts = symbols_of_many(model, "baum_welch", sentences)
    ids, lengths = encode(model, texts)
    if not len(ids):
        raise InputError(tr("There is nothing to train on. Give at least one sentence."))
    corpus = [(batch, ids[batch.words]) for batch in batches(lengths, len(model.states))]
    gold = None if held_out is None else as_tagged(held_out)
    keep = (model.emissions.size + model.transitions.size) * iterations <= _MOST_NUMBERS_KEPT
    plain = len(texts) == 1 and len(ids) * model.transitions.size <= most_plain_steps
    _warn_of_twins(model)

    def expect(model: HMM, corpus: Corpus) -> ExpectedCounts:
        counts = expected_counts(model, ids) if plain else e_step(model, corpus)
        if not np.isfinite(counts.transitions.sum()):
            model._decoder.refuse(texts)
        return counts

    history: list[float] = []
    models, accuracies = [], []
    steps = progress(em(model, corpus, iterations, expect), "Baum-Welch", iterations + 1)
    with np.errstate(all="ignore"):  # An impossible sentence is named, not warned of.
        for model, log_likelihood in steps:
            if not np.isfinite(log_likelihood):
                model._decoder.refuse(texts)
            history.append(log_likelihood)
            models += [model] if keep else []
            accuracies += [] if gold is None else [_accuracy(model, gold)]
            converged = len(history) > 1 and history[-1] - history[-2] < least_gain
            if converged and tolerance is not None:
                break
    return BaumWelchRun(model, history, models, accuracies, converged)


def best_of_random_starts(
    states: int | Iterable[str],
    sentences: Iterable[Text],
    iterations: int = 50,
    *,
    starts: int = 5,
    seed: int = 0,
    held_out: Iterable[Pairs] | None = None,
) -> BaumWelchRun:
    """The likeliest of several runs, from the seeds `seed`, `seed + 1` …: EM finds local maxima."""
    texts = check_many("best_of_random_starts", sentences)
    names = list(states) if isinstance(states, Iterable) else states
    gold = None if held_out is None else as_tagged(held_out)
    seeds = range(check_integer("seed", seed), seed + check_integer("starts", starts, 1))
    models = (random_start(names, texts, seed=s) for s in seeds)
    # Many runs, so the fast form even on one sentence.
    runs = (_run(model, texts, iterations, None, gold, most_plain_steps=0) for model in models)
    return max(runs, key=lambda run: run.log_likelihoods[-1])


def _warn_of_twins(model: HMM) -> None:
    """Two states that can be swapped with no change to the model get the same counts for ever."""
    A, alike = model.transitions, dict[bytes, int]()
    stop = model.start if model.stop is None else model.stop
    for j, row in enumerate(np.c_[model.emissions, model.start, stop]):
        i = alike.setdefault(row.tobytes(), j)
        swap = np.arange(len(A))
        swap[[i, j]] = j, i
        if i != j and np.array_equal(A[np.ix_(swap, swap)], A):
            warn(
                tr(
                    "The states {first} and {second} are identical, so Baum-Welch "
                    "cannot separate them. Make them differ[[, or use {function}]].",
                    first=model.states[i],
                    second=model.states[j],
                    function="best_of_random_starts" if in_python() else None,
                )
            )
            return


def _accuracy(model: HMM, gold: TaggedCorpus) -> float:
    """Zeros are floored, and an unknown word suits every state: held-out text must have a path."""
    ids, lengths = model.symbols.encode_many(gold.words)
    if not len(ids):
        raise InputError(tr("held_out has no word. Give tagged sentences, or None."))
    K = len(model.states)
    tables = model.start, model.transitions, np.c_[model.emissions, np.ones(K)], model.stop
    start, A, E, stop = (np.log(np.ones(K) if p is None else p + _FLOOR) for p in tables)
    path = np.empty_like(ids)
    for batch in batches(lengths, K):
        delta = viterbi(start, A, E.take(ids[batch.words], axis=1), batch)
        path[batch.words] = backtrack(delta, A, stop, batch)
    tags = np.array([tag for sentence in gold for _, tag in sentence])
    if set(model.states) & set(tags):
        return float(np.mean(np.take(model.states, path) == tags))
    met = (np.unique(tags[path == k], return_counts=True)[1] for k in range(K))
    return sum(int(counts.max(initial=0)) for counts in met) / len(tags)
