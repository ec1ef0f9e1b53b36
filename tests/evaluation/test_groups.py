"""Examples of one source stay together, in every split."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import InputError, ModelWarning
from classicnlp.classify import KNN
from classicnlp.corpus import LabelledCorpus, as_labelled
from classicnlp.evaluation import (
    choose_k,
    compare_classifiers,
    cross_validate,
    evaluate_classifier,
    learning_curve,
    stratified_split,
)
from classicnlp.evaluation.classifiers.splits import plan_rounds

# Book b lies at 10 b, and neighbouring books have different authors: only a leak can be right.
BOOKS = [b for b in range(6) for _ in range(4)]
X, AUTHORS = [10 * b + i % 4 / 10 for i, b in enumerate(BOOKS)], ["ab"[b % 2] for b in BOOKS]
SHELVES = st.lists(st.lists(st.integers(2, 9), min_size=2, max_size=5), min_size=2, max_size=3)


def shelf(sizes):
    """Labels and groups, from the sizes of each class's groups."""
    groups = [(c, g) for c, row in enumerate(sizes) for g, n in enumerate(row) for _ in range(n)]
    return [c for c, _ in groups], groups


def folds_of(labels, groups, folds, seed=0):
    return plan_rounds(as_labelled(labels, labels), groups, None, folds, seed).fold


def test_a_book_no_longer_gives_its_author_away():
    assert cross_validate(KNN(1), X, AUTHORS).accuracy == 1
    how = {"groups": BOOKS, "folds": 6}
    results = [
        scores := cross_validate(KNN(1), X, AUTHORS, **how),
        table := compare_classifiers({"k": KNN(1)}, X, AUTHORS, **how),
        choice := choose_k(KNN(), X, AUTHORS, ks=[1], **how),
        curve := learning_curve({"k": KNN(1)}, X, AUTHORS, sizes=[20], **how),
    ]
    assert scores.accuracy == table["k"].accuracy == curve.accuracies["k"][20] == 0
    assert choice.errors == {1: 1}
    assert all("6 groups" in result.explain().to_text() for result in results)
    cn.set_locale("fr")
    assert "6 groupes" in scores.explain().to_text()


@given(SHELVES, st.integers(2, 4), st.integers(0, 9))
def test_folds_keep_groups_whole_and_spread_each_class(sizes, folds, seed):
    labels, groups = shelf(sizes)
    fold = folds_of(labels, groups, folds, seed)
    assert len(set(zip(groups, fold, strict=True))) == len(set(groups))
    assert set(fold) == set(range(folds))
    for c, row in enumerate(sizes):
        counts = np.bincount(fold[np.array(labels) == c], minlength=folds)
        assert np.ptp(counts) <= max(row)
        assert np.count_nonzero(counts) == min(folds, len(row))


@pytest.mark.parametrize("row", [[3, 3, 2, 2, 2], [5, 4, 3, 3, 3], [8, 7, 6, 5, 4], [9, 2, 2]])
def test_the_balance_is_the_best_of_all_assignments(row):
    labels, groups = shelf([row, row])
    best = min(abs(np.dot(signs, row)) for signs in product((1, -1), repeat=len(row)))
    assert np.ptp(np.bincount(folds_of(labels, groups, 2)[: sum(row)])) == best


@given(st.lists(st.integers(0, 7), min_size=12, max_size=40), st.integers(0, 9))
def test_groups_may_mix_classes(more, seed):
    groups = [*range(8), *range(8), *more]
    fold = folds_of([i % 3 for i in range(len(groups))], groups, 4, seed)
    assert len(set(zip(groups, fold, strict=True))) == 8
    assert set(fold) == {0, 1, 2, 3}


@given(SHELVES, st.sampled_from([0.1, 0.25, 0.5]), st.integers(0, 9))
def test_a_hold_out_has_whole_groups_and_every_class_on_both_sides(sizes, share, seed):
    labels, groups = shelf(sizes)
    train, test = stratified_split(groups, labels, share, groups=groups, seed=seed)
    assert not set(train.examples) & set(test.examples)
    assert sorted(train.examples + test.examples) == groups
    assert set(train.labels) == set(test.labels) == set(labels)
    assert all(abs(test.labels.count(c) - share * sum(n)) < max(n) for c, n in enumerate(sizes))


def test_a_corpus_brings_its_groups():
    books = LabelledCorpus(X, AUTHORS, groups=tuple(BOOKS))
    assert cross_validate(KNN(1), books, folds=6).accuracy == 0
    assert compare_classifiers({"k": KNN(1)}, books)["k"].groups == 6
    assert choose_k(KNN(), books).groups == learning_curve(KNN(1), books).groups == 6
    train, test = stratified_split(books)
    assert (len(set(train.groups)), len(set(test.groups))) == (4, 2)
    assert cross_validate(KNN(1), books, groups=range(24)).accuracy == 1


def test_one_book_a_class_is_measured_with_a_warning():
    books = as_labelled(["Le chat dort. " * 9, "Un loup court. " * 9], ["a", "b"]).passages(3)
    with pytest.warns(ModelWarning, match="'a', 'b'.* scores flatter"):
        scores = cross_validate(KNN(1), books)
    assert (scores.accuracy, scores.groups) == (1, 0)


def test_unpacked_passages_keep_their_groups():
    books = as_labelled(["Le chat dort. " * 9, "Un loup court. " * 9] * 2, ["a", "b"] * 2)
    assert cross_validate(KNN(1), *books.passages(3), folds=2).groups == 4


def test_groups_of_one_change_nothing():
    assert (folds_of(AUTHORS, range(24), 5) == folds_of(AUTHORS, None, 5)).all()


def test_what_groups_cannot_do_is_said():
    with pytest.warns(ModelWarning, match="only 6 groups for 10 folds"):
        assert len(cross_validate(KNN(1), X, AUTHORS, groups=BOOKS, folds=10).accuracies) == 6
    with pytest.warns(ModelWarning, match="single group .*: 'c'"):
        cross_validate(KNN(1), X, AUTHORS[:20] + ["c"] * 4, groups=BOOKS)
    with pytest.warns(ModelWarning, match="no effect"):
        compare_classifiers(KNN(1), X, AUTHORS, groups=BOOKS, test=(X, AUTHORS))


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (AUTHORS, "single group .*: 'a', 'b'"),
        (BOOKS[1:], "24 examples and 23 names"),
        ([*BOOKS[1:], float("nan")], "Example 24 has the group nan"),
        ("book", "takes a list"),
    ],
)
def test_refusals(groups, message):
    with pytest.raises(InputError, match=message):
        cross_validate(KNN(1), X, AUTHORS, groups=groups)


def test_the_misclassified_examples():
    scores = evaluate_classifier(KNN(1).fit([0, 10], ["a", "b"]), [1, 2, 9, 8], list("abba"))
    assert scores.misclassified == ((1, "b", "a"), (3, "a", "b"))
    crossed = cross_validate(KNN(1), [0, 1, 2, 30, 31, 32, 9], list("aaabbbb"), folds=7)
    assert [(m.index, m.true, m.predicted) for m in crossed.misclassified] == [(6, "b", "a")]
