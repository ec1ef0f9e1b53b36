"""Baum-Welch's traps and its starting points."""

import numpy as np
import pytest

from classicnlp import InputError, ModelWarning, corpus
from classicnlp.hmm import (
    HMM,
    baum_welch,
    best_of_random_starts,
    dictionary_start,
    random_start,
    tagged_start,
)

EVEN = [[0.5, 0.5]] * 2
ALTERNATING = ["x y x y x y x y"]


def test_identical_states_warn_and_random_starts_separate_them():
    with pytest.warns(ModelWarning, match="A and B are identical"):
        stuck = baum_welch(HMM("AB", "xy", EVEN[0], EVEN, EVEN), ALTERNATING)
    assert stuck.log_likelihoods[-1] == pytest.approx(8 * np.log(0.5))
    best = best_of_random_starts(2, ALTERNATING)
    assert best.log_likelihoods[-1] == pytest.approx(0, abs=1e-6)
    assert len(set(best.model.viterbi("x y").tags)) == 2


def test_start_is_the_first_posterior():
    model = HMM("AB", "01", EVEN[0], EVEN, [[0.9, 0.1], [0.1, 0.9]])
    np.testing.assert_allclose(baum_welch(model, ["0 1"], 1).model.start, [0.9, 0.1])


@pytest.mark.parametrize("copies", [1, 2], ids=["plain", "fast"])
def test_a_state_never_visited_stays_usable(copies):
    # B would explain the long text far better, so its β overflows unless it is held back.
    model = HMM("AB", "xy", [1, 0], [[1, 0], [0, 1]], [[0.001, 0.999], [1, 0]])
    trained = baum_welch(model, [["x"] * 2000] * copies, 2).model
    np.testing.assert_allclose(list(trained.row_totals().values()), 1)
    assert trained.viterbi("x x").tags == ["A", "A"]


def test_running_out_of_iterations_is_not_converging():
    model = HMM.example("ice-cream")
    short = baum_welch(model, [model.sentence], 3, tolerance=1e-6)
    assert not short.converged
    assert "ran out of iterations" in short.explain().to_text()
    long = baum_welch(model, [model.sentence], 500, tolerance=1e-6)
    assert long.converged
    assert long.iterations < 100


def test_the_more_a_start_knows_the_better_it_tags():
    train, test = corpus.load("phrases"), corpus.load("phrases", "test")
    text, dictionary = train.words + test.words, {}
    for sentence in train + test:
        for word, tag in sentence:
            dictionary.setdefault(word, set()).add(tag)
    starts = [
        random_start(12, text),
        tagged_start(train[:60], text),
        dictionary_start(dictionary, text),
    ]
    runs = [baum_welch(start, text, 6, held_out=test) for start in starts]
    random, seeded, constrained = (run.accuracies[-1] for run in runs)
    assert random < seeded < constrained
    assert all(np.diff(run.log_likelihoods).min() > 0 for run in runs)


def test_a_dictionary_entry_holds_whichever_apostrophe_it_has():
    model = dictionary_start({"l’": "DET", "eau": "NOUN"}, ["l’eau"])
    assert "l'" not in model.to_tables()["emissions"]["NOUN"]


def test_random_start_is_seeded():
    first, again, other = (random_start(3, ALTERNATING, stop=True, seed=s) for s in (1, 1, 2))
    assert first.to_tables() == again.to_tables() != other.to_tables()


@pytest.mark.parametrize(("sentences", "message"), [("2 3", "takes a list"), ([[]], "nothing")])
def test_bad_corpus(sentences, message):
    with pytest.raises(InputError, match=message):
        baum_welch(HMM.example("ice-cream"), sentences)
