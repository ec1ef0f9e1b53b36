"""Splits, cross-validation, baselines and curves."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import InputError, ModelWarning, corpus
from classicnlp.classify import KNN, NaiveBayes
from classicnlp.evaluation.classifiers.baselines import MajorityBaseline, RandomBaseline
from classicnlp.evaluation.classifiers.curves import choose_k, learning_curve
from classicnlp.evaluation.classifiers.scores import (
    compare_classifiers,
    cross_validate,
    evaluate_classifier,
)
from classicnlp.evaluation.classifiers.splits import stratified_folds, stratified_split

TRAIN, TEST = corpus.load("messages"), corpus.load("messages", "test")
LABELS = st.lists(st.sampled_from("aaabbc"), min_size=8, max_size=60)


@given(LABELS, st.integers(0, 99))
def test_a_split_is_a_seeded_stratified_partition(labels, seed):
    train, test = stratified_split(range(len(labels)), labels, 0.25, seed=seed)
    assert sorted(train.examples + test.examples) == list(range(len(labels)))
    assert [labels[i] for i in test.examples] == test.labels
    assert len(test) == round(len(labels) / 4)
    assert set(train.labels) == set(labels)
    assert all(abs(test.labels.count(c) - n / 4) < 1.5 for c, n in Counter(labels).items())
    assert stratified_split(range(len(labels)), labels, seed=seed)[1].examples == test.examples


def test_another_seed_gives_another_split():
    assert stratified_split(*TRAIN, seed=1)[1].texts != stratified_split(*TRAIN)[1].texts


@given(LABELS, st.integers(2, 8))
def test_folds_are_even_in_every_class(labels, folds):
    fold = stratified_folds(labels, folds, 0)
    for members in (fold, *(fold[np.array(labels) == c] for c in set(labels))):
        assert np.ptp(np.bincount(members, minlength=folds)) <= 1


@pytest.mark.slow
def test_cross_validation_is_scikit_learns_on_the_same_folds():
    from scipy.stats import binomtest
    from sklearn.metrics import f1_score
    from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score

    model, same = NaiveBayes(), PredefinedSplit(stratified_folds(TRAIN.labels, 4, 7))
    scores = cross_validate(model, *TRAIN, folds=4, seed=7)
    assert scores.predictions == cross_val_predict(model, *TRAIN, cv=same).tolist()
    assert scores.accuracies == pytest.approx(cross_val_score(model, *TRAIN, cv=same))
    assert scores.macro_f1 == pytest.approx(
        f1_score(TRAIN.labels, scores.predictions, average="macro")
    )
    wilson = binomtest(scores.confusion.counts.trace(), len(TRAIN)).proportion_ci(method="wilson")
    assert scores.interval == pytest.approx(wilson)
    assert not hasattr(model, "classes_")


@pytest.mark.slow
def test_other_peoples_classifiers_are_welcome():
    from sklearn.naive_bayes import MultinomialNB

    X, y = np.array([[3, 0], [0, 3]] * 5), [0, 1] * 5
    assert cross_validate(MultinomialNB(), X, y).predictions == y


def test_nothing_is_learned_from_held_out_examples():
    seen = []

    class Spy(KNN):
        def predict(self, examples):
            learned = self.vectorizer_.vocabulary_ if self.vectorizer_ else self.scales_[1] + 1
            seen.append(set(np.ravel(examples)) & set(learned))
            return super().predict(examples)

    cross_validate(Spy(), [f"mot{i}" for i in range(10)], list("ab") * 5)
    cross_validate(Spy(rescale="range"), [1] * 5 + [2] * 4 + [1000], list("ab") * 5)
    assert seen[:5] == [set()] * 5
    assert not any(1000 in found for found in seen)


def test_baselines(tmp_path):
    labels = ["ham"] * 9 + ["spam"]
    assert MajorityBaseline().fit(range(10), labels).score(range(10), labels) == 0.9
    random = RandomBaseline(seed=3).fit(range(10), labels)
    drawn = random.predict(range(5000))
    assert drawn.count("spam") == pytest.approx(500, abs=60)
    random.save(tmp_path / "m")
    assert cn.load(tmp_path / "m").predict(range(5000)) == drawn


def test_the_random_baseline_draws_anew_in_each_fold():
    scores = cross_validate(RandomBaseline(), range(100), ["a"] * 50 + ["b"] * 50, folds=50)
    assert set(scores.accuracies) == {0, 0.5, 1}


def test_comparison():
    table = compare_classifiers([NaiveBayes(), KNN(5)], *TRAIN, test=TEST)
    assert list(table.scores) == ["NaiveBayes", "KNN(k=5)", "majority", "random"]
    assert table["NaiveBayes"].accuracy == NaiveBayes().fit(*TRAIN).score(*TEST)
    assert table["majority"].accuracy == TEST.labels.count("normal") / len(TEST)
    assert len(table.explain().tables[0].rows) == 4


def test_models_that_print_alike_both_appear():
    models = [KNN(measures=[lambda text: 1]), KNN(measures=[lambda text: len(text)])]
    table = compare_classifiers(models, *TRAIN, test=TEST, baselines=False)
    assert list(table.scores) == ["1. KNN(measures=[<lambda>])", "2. KNN(measures=[<lambda>])"]


def test_choice_of_k():
    choice = choose_k(KNN(), *TRAIN, ks=[9, 1], folds=3)
    for k in (1, 9):
        assert choice.errors[k] == pytest.approx(
            1 - cross_validate(KNN(k), *TRAIN, folds=3).accuracy
        )
    assert choice.training_errors[1] == 0
    assert choice.errors[choice.best] == min(choice.errors.values())


def test_learning_curve():
    curve = learning_curve({"b": NaiveBayes(), "k": KNN(9)}, *TRAIN, test=TEST)
    assert (curve.sizes[0], curve.sizes[-1]) == (9, len(TRAIN))
    bayes = curve.accuracies["b"]
    assert bayes[9] < bayes[len(TRAIN)] == NaiveBayes().fit(*TRAIN).score(*TEST)


def test_a_class_that_training_lacks_is_reported():
    with pytest.warns(ModelWarning, match="'Spam'"):
        evaluate_classifier(NaiveBayes().fit(*TRAIN), ["lot"], ["Spam"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stratified_split([1, 2], ["a", "b"], 0.5), "keep one for each"),
        (lambda: cross_validate(KNN(), [1, 2], ["a", "b"]), "5 folds but only 2"),
        (lambda: cross_validate(KNN, *TRAIN), "not a classifier"),
        (lambda: choose_k(NaiveBayes(), *TRAIN), "no k"),
        (lambda: choose_k(KNN(), *TRAIN, ks=[500]), "from 1 to 132"),
        (lambda: compare_classifiers([], *TRAIN), "no classifier"),
        (lambda: compare_classifiers(KNN(), *TRAIN, test="sms"), "test takes"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
