"""Input that a measure cannot use is named, in either language."""

import logging

import pytest

import classicnlp as cn
from classicnlp import InputError, ModelWarning
from classicnlp.evaluation import compare_runs, evaluate_translation, kappa, paired_test


def test_scores_by_item_are_paired_by_item():
    assert paired_test({1: 0.1, 2: 0.5}, {2: 0.5, 1: 0.4}).differences == pytest.approx([0.3, 0])
    for other in ({1: 0.1, 3: 0.5}, [0.1, 0.5]):
        with pytest.raises(InputError, match="same items"):
            paired_test({1: 0.1, 2: 0.5}, other)


def test_items_with_one_judge_are_counted(caplog):
    cn.set_locale("fr")
    with caplog.at_level(logging.INFO, "classicnlp"):
        kappa({"a": 1, "b": 0, "c": 1}, {"a": 1, "b": 1, "d": 0})
    assert caplog.messages == ["Faute d’un second jugement, 2 éléments sont laissés de côté."]


def test_a_depth_is_for_indexes():
    with pytest.warns(ModelWarning, match="k have no effect"):
        compare_runs({"a": {"q": ["d"]}}, {"q": ["d"]}, k=10)


def test_several_references_do_not_pass_for_one():
    with pytest.warns(ModelWarning, match="one reference"):
        evaluate_translation(["the cat"], [["the cat", "a cat"]])
