"""Every recurrence against the list of all paths, on tiny random models."""

import math
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from classicnlp import InputError
from classicnlp.hmm import HMM, HMMTagger, baum_welch


def tiny_case(seed):
    """A model with some zeros and unsorted states, with or without stop, and a few sentences."""
    rng = np.random.default_rng(seed)
    K, stops = rng.integers(1, 4), seed % 2

    def rows(*shape):
        weights = rng.random(shape) * (rng.random(shape) > 0.15) + 1e-300
        return np.round(weights / weights.sum(axis=-1, keepdims=True) * 0.999, 6)

    leaving = rows(K, K + stops)
    stop = leaving[:, K] if stops else None
    model = HMM("CAB"[:K], "xyz", rows(K), leaving[:, :K], rows(K, 3), stop)
    return model, [rng.choice(list("xyz"), n).tolist() for n in rng.integers(1, 6, 4)]


def all_paths(model, words):
    found = {}
    for path in product(range(len(model.states)), repeat=len(words)):
        p = model.start[path[0]] * (1 if model.stop is None else model.stop[path[-1]])
        p *= math.prod(model.transitions[i, j] for i, j in pairwise(path))
        p *= math.prod(model.emissions[k, "xyz".index(w)] for k, w in zip(path, words, strict=True))
        if p:
            found[tuple(model.states[k] for k in path)] = p
    return found


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("seed", range(40))
def test_decoding(seed):
    model, sentences = tiny_case(seed)
    for words in sentences:
        paths = all_paths(model, words)
        if not paths:
            for decode in (model.viterbi, model.readings, model.forward_backward, model.greedy):
                with pytest.raises(InputError, match="cannot produce"):
                    decode(words)
            continue
        ranked = sorted(paths.values(), reverse=True)
        trellis = model.viterbi(words)
        assert paths[tuple(trellis.tags)] == close(ranked[0]) == trellis.probability
        readings = model.readings(words, n=7)
        assert [paths[tuple(r.tags)] for r in readings] == close(ranked[:7])
        assert len({tuple(r.tags) for r in readings}) == len(readings)
        assert model.greedy(words).probability <= ranked[0] * (1 + 1e-9)

        posteriors = model.forward_backward(words)
        assert posteriors.probability == close(sum(ranked))
        for (k, state), t in product(enumerate(model.states), range(len(words))):
            through = [p for path, p in paths.items() if path[t] == state]
            assert posteriors.gamma[k, t] == close(sum(through) / sum(ranked))
            if through:
                assert model.viterbi(words, force={t: state}).probability == close(max(through))
            cell = trellis.cell(t, state)
            best = [math.exp(a.log_delta) * a.transition for a in cell.arrivals] or [0]
            assert best[0] * cell.emission == close(trellis.delta[k, t])
            if t and cell.probability:
                assert cell.arrivals[0].history == model.states[trellis.back_pointers[k, t]]
    possible = [words for words in sentences if all_paths(model, words)]
    one_by_one = [model.viterbi(words).tags for words in possible]
    assert model.viterbi_many([[], *possible]) == [[], *one_by_one]


@pytest.mark.parametrize("seed", range(40))
def test_baum_welch(seed):
    model, sentences = tiny_case(seed)
    possible = [words for words in sentences if all_paths(model, words)]
    if len(possible) < len(sentences):
        with pytest.raises(InputError, match=r"Sentence \d: The model cannot produce"):
            baum_welch(model, sentences)
    if not possible:
        return
    counts = Counter()
    for words in possible:
        paths = all_paths(model, words)
        for path, p in paths.items():
            steps = pairwise(["start", *path, *["stop"] * (model.stop is not None)])
            for event in [*steps, *((f"emit {s}", w) for s, w in zip(path, words, strict=True))]:
                counts[event] += p / sum(paths.values())
    run = baum_welch(model, possible, iterations=8)
    tables = run.models[1].to_tables()
    rows = {"start": tables["start"]} | {f"emit {s}": row for s, row in tables["emissions"].items()}
    for s, row in tables["transitions"].items():
        rows[s] = row | {"stop": (tables["stop"] or {}).get(s, 0)}
    for (row, column), count in counts.items():
        total = sum(n for (other, _), n in counts.items() if other == row)
        assert rows[row][column] == close(count / total)
    assert np.diff(run.log_likelihoods).min() > -1e-9


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_tagger(order, seed):
    rng = np.random.default_rng(seed)
    corpus = [
        [(str(rng.choice(list("uvwxy"))), str(rng.choice(list("ABC")))) for _ in range(n)]
        for n in rng.integers(1, 7, 40)
    ]
    tagger = HMMTagger(order, own_states=2).fit(corpus)
    chain = tagger._decoders[0]
    boundary, found = len(chain.names), chain.emissions
    assert boundary > 3
    np.testing.assert_allclose(np.exp(chain.A).sum(axis=1), 1)

    def log_probability(choices):
        states = [boundary, boundary, *found.states[list(choices)], boundary]
        histories = [tuple(states[i - order + 1 : i]) for i in range(2, len(states))]
        steps = [chain.A[chain.histories[h], s] for h, s in zip(histories, states[2:], strict=True)]
        return sum(steps) + found.log_probabilities[list(choices)].sum()

    sentences = [rng.choice(list("uvwxyz"), n).tolist() for n in (1, 2, 3, 5, 4)]
    for words, tagged in zip(sentences, tagger.tag_sents(sentences), strict=True):
        options = found.options[found.rows(words, np.array([0]))]
        best = max(map(log_probability, product(*(range(a, b) for a, b in options))))
        trellis = tagger.tag(words)
        assert trellis.log_probability == close(best)
        assert list(trellis) == tagged
        if order == 2:
            assert tagger.excerpt(words).viterbi(words).log_probability == close(best)
