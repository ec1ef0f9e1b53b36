"""The textbook's forms against the fast ones, and that one sentence runs the textbook's."""

import numpy as np
import pytest

from classicnlp.crf import CRFTagger
from classicnlp.hmm import HMM, Batch, HMMTagger, baum_welch, random_start
from classicnlp.hmm.forward_backward import expectations, gamma_and_xi
from classicnlp.hmm.tables import logs
from classicnlp.hmm.training import e_step, expected_counts
from classicnlp.hmm.viterbi import TIE, backtrack, best_path, viterbi

LENGTHS = [9, 6, 6, 2, 1]


def tables(seed):
    """start, A, B and stop. So few values make many ties, some of them blurred by rounding."""
    rng, K = np.random.default_rng(seed), 1 + seed % 4
    start, A, B, stop = (rng.choice([0.1, 0.2, 0.4], s) for s in (K, (K, K), (K, sum(LENGTHS)), K))
    A[1:] *= rng.random((K - 1, K)) > 0.2  # Zeros, which leave the first state a path.
    return start, A, B, stop


def sentences(array):
    return np.split(array, np.cumsum(LENGTHS)[:-1], axis=-1)


def test_viterbi_ties_included():
    batch, ties = Batch(LENGTHS), 0
    back = np.argsort(batch.words)
    for seed in range(60):
        start, A, B, stop = logs(*tables(seed))
        delta = viterbi(start, A, B[:, batch.words], batch)
        path = backtrack(delta, A, stop, batch)
        for b, d, p in zip(*map(sentences, (B, delta[:, back], path[back])), strict=True):
            plain_delta, _, plain_path = best_path(start, A, b, stop)
            np.testing.assert_array_equal(plain_delta, d)
            assert plain_path == p.tolist()
            arrivals = d[:, :-1] + A[:, p[1:]]
            ties += ((arrivals >= arrivals.max(axis=0) - TIE).sum(axis=0) > 1).sum()
    assert ties > 50


@pytest.mark.parametrize("seed", range(12))
def test_forward_backward(seed):
    (start, A, B, stop), batch = tables(seed), Batch(LENGTHS)
    fast = expectations(start, A, B[:, batch.words], stop, batch)
    log_p, gamma, xi = zip(
        *(gamma_and_xi(*logs(start, A, b, stop)) for b in sentences(B)), strict=True
    )
    assert sum(log_p) == pytest.approx(fast.log_probability)
    np.testing.assert_allclose(np.hstack(gamma)[:, batch.words], fast.gamma)
    np.testing.assert_allclose(sum(xi), fast.xi)


@pytest.mark.parametrize("seed", range(8))
def test_the_e_step(seed):
    model = random_start(3, ["a b c d"], stop=seed % 2 == 0, seed=seed)
    w, batch = np.random.default_rng(seed).integers(4, size=sum(LENGTHS)), Batch(LENGTHS)
    plain = zip(*(expected_counts(model, ids) for ids in sentences(w)), strict=True)
    for counts, fast in zip(plain, e_step(model, [(batch, w[batch.words])]), strict=True):
        np.testing.assert_allclose(sum(counts), fast)


@pytest.mark.parametrize("seed", range(4))
def test_a_taggers_lattice_ties_included(seed):
    rng = np.random.default_rng(seed)
    words = [rng.choice(list("uvw"), 4).tolist() for _ in range(8)]
    tags = ["".join(rng.choice(list("ABC"), 4)) for _ in words]
    mirrored = [row.translate(str.maketrans("AB", "BA")) for row in tags]  # A and B always tie.
    tagger = HMMTagger(2, own_states=0).fit(words * 2, map(list, tags + mirrored))
    for sentence, tagged in zip(words, tagger.tag_sents(words), strict=True):
        assert tagger.excerpt(sentence).viterbi(sentence).tags == tagged.tags


def test_one_sentence_runs_the_plain_forms(monkeypatch):
    for fast in ("hmm.decoding.viterbi", "crf.field.viterbi", "hmm.training_run.e_step"):
        monkeypatch.delattr(f"classicnlp.{fast}")
    model = HMM.example("ice-cream")
    assert model.viterbi("3 3").tags == CRFTagger.from_hmm(model).tag("3 3").tags == ["H", "H"]
    assert model.forward_backward("2 3").probability == pytest.approx(0.0072)
    run = baum_welch(model, [model.sentence], 1)
    assert run.log_likelihoods == pytest.approx([-41.54, -36.74], abs=0.01)
