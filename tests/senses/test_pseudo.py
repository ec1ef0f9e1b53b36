"""Pseudo-words: nothing leaks, and doubtful pairs are flagged."""

import numpy as np
import pytest

from classicnlp import InputError, ModelWarning, corpus
from classicnlp.senses import evaluate_pseudo_word
from tests.figures import bars


def debate(seed, topical=True, share=0.5):
    """Passages of ten lines about one of two words, which each have their plural nearby."""
    random, lines = np.random.default_rng(seed), []
    for _ in range(60):
        word = "banane" if random.random() < share else "radio"
        topic = [f"{word[0] if topical else 'm'}{letter}" for letter in "bcdfghjkpqr"]
        block = ["suite du débat"] * 10
        for line in (1, 8, 9) if len(lines) % 20 else (0,):
            block[line] = " ".join([*random.choice(topic, 6), word, f"{word.title()}s"])
        lines += block
    return lines


def evaluate(lines, **options):
    return evaluate_pseudo_word("banane", "radio", lines, passage=10, window=1, **options)


def test_topics_are_recovered_and_the_controls_are_not():
    found = evaluate(debate(0))
    assert found.accuracy["supervised"] == found.accuracy["induced"] == 1
    assert found.accuracy["most_frequent"] == max(found.counts.values()) / 120
    assert found.accuracy["shuffled"] < 0.7
    assert found.predictions == evaluate(debate(0)).predictions
    assert "100.0%" in found.explain().to_text()
    assert bars(found.plot().axes[0]) == [[100 * share] for share in found.accuracy.values()]


def test_with_no_topic_nothing_beats_chance():
    scores = [evaluate(debate(seed, topical=False)).accuracy["supervised"] for seed in range(3)]
    assert np.mean(scores) < 0.6


def test_words_are_masked_and_no_line_is_in_two_folds():
    found = evaluate(debate(1))
    fold_of = {}
    for occurrence, fold in zip(found.concordance.occurrences, found.folds, strict=True):
        assert all(fold_of.setdefault(line, fold) == fold for line in occurrence.context)
        seen = " ".join([*occurrence[:3], *occurrence.terms]).replace("banane_radio", "").lower()
        assert "banane" not in seen
        assert "radio" not in seen


def test_a_repeated_line_counts_once():
    assert evaluate(debate(0) * 2).counts == evaluate(debate(0)).counts


def test_warnings():
    with pytest.warns(ModelWarning, match="occurs .* times and 'radio' only"):
        evaluate(debate(0, share=0.85))
    mixed = [
        f"{line} radio" if i % 3 == 0 and "banane" in line else line
        for i, line in enumerate(debate(0))
    ]
    with pytest.warns(ModelWarning, match="no cluster"):
        assert evaluate(debate(0), shared=50).accuracy["supervised"] == 1
    with pytest.warns(ModelWarning, match="share contexts"):
        evaluate(mixed)


@pytest.mark.parametrize(
    ("second", "message"),
    [("Banane", "same word"), ("trombone", "'trombone' does not occur"), ("singe", "too few")],
)
@pytest.mark.filterwarnings("ignore::classicnlp.ModelWarning")
def test_bad_pairs(second, message):
    with pytest.raises(InputError, match=message):
        evaluate_pseudo_word("banane", second, corpus.load("senses"))


def test_one_pair_of_the_hansard(real):
    found = evaluate_pseudo_word("pêcheurs", "policiers", real("hansard")).accuracy
    assert found["supervised"] > 0.9
    assert found["induced"] > 0.85
    assert found["shuffled"] < 0.6
