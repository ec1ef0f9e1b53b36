"""Rocchio, probabilistic feedback, and their fair evaluation."""

import math

import pytest

from classicnlp import Analyzer, InputError, ModelWarning
from classicnlp.retrieval import (
    Index,
    evaluate_feedback,
    probabilistic_feedback,
    pseudo_feedback,
    rocchio,
)

ROWS = [[1, 1, 0], [1, 0, 0], [0, 0, 1], [0, 1, 1], [0, 0, 1]]


@pytest.fixture
def raw():
    return Index(weighting="nnn").fit(ROWS, terms=["x", "y", "z"])


def test_cheap_cds():
    """Manning, Raghavan and Schütze, an exercise of chapter 9."""
    index = Index(weighting="nnn").fit(["CDs cheap software cheap CDs", "cheap thrills DVDs"])
    better = rocchio(index, "cheap CDs cheap DVDs extremely cheap CDs", ["d1"], ["d2"], gamma=0.25)
    expected = {"cheap": 4.25, "cds": 3.5, "extremely": 1, "dvds": 0.75, "software": 0.75}
    assert better.weights == expected
    assert better.moved == expected | {"thrills": -0.25}
    assert index.search(better).scores == {"d1": 16.25, "d2": 5}


def test_centroids_not_sums(raw):
    better = rocchio(raw, "x", ["d1", "d2", "d2"], ["d3", "d4", "d5"])
    assert better.weights == pytest.approx({"x": 1.75, "y": 0.325})
    assert better.new_terms == ["y"]


def test_variants(raw):
    only = rocchio(raw, "y", [], ["d3", "d4", "d5"], top_nonrelevant_only=True)
    assert (only.nonrelevant, only.weights) == (("d4",), {"y": 0.85})
    assert rocchio(raw, "x", ["d3", "d4"], max_new_terms=1).weights == {"x": 1, "z": 0.75}
    assert pseudo_feedback(raw, "x", 2).weights == {"x": 1.75, "y": 0.375}
    assert rocchio(raw, rocchio(raw, "x", ["d2"]), ["d2"]).weights == {"x": 2.5}


def test_no_marks_change_no_ranking(index):
    query = "voiture électrique"
    assert index.search(rocchio(index, query)).ids == index.search(query).ids


@pytest.mark.parametrize(("smoothing", "odds"), [("half", 5 / 3), ("laplace", 1.5), ("none", 2)])
def test_probabilistic_weights(raw, smoothing, odds):
    """y is in 1 of the 2 relevant documents, and in 1 of the 3 others."""
    better = probabilistic_feedback(raw, "y", ["d1", "d2"], smoothing=smoothing, max_new_terms=0)
    assert better.weights == pytest.approx({"y": math.log(odds)})


def test_probabilistic_scores_add_the_weights_of_the_terms_present(raw):
    better = probabilistic_feedback(raw, "y", ["d1", "d2"])
    x, y = math.log(2.5 * 3.5 / 0.25), math.log(5 / 3)
    assert raw.search(better).scores == pytest.approx({"d1": x + y, "d2": x, "d4": y})


@pytest.mark.parametrize("method", ["rocchio", "top-nonrelevant", "probabilistic"])
def test_feedback_helps_on_unseen_documents(indexes, gazette, method):
    result = evaluate_feedback(indexes["bm25"], gazette.queries, gazette.judgments, method)
    assert result["after"]["map"] > result["before"]["map"] + 0.1


def test_fair_protocols_give_no_credit_for_remembering(indexes, gazette):
    shown = set()

    def parrot(index, query, relevant, nonrelevant):
        shown.update(relevant, nonrelevant)
        return rocchio(index, query, relevant, nonrelevant)

    for protocol in ("residual", "halves", "naive"):
        shown.clear()
        queries = {"q12": gazette.queries["q12"]}
        result = evaluate_feedback(
            indexes["lsa"], queries, gazette.judgments, parrot, protocol=protocol, judged=2
        )
        measured = {id for side in ("before", "after") for id in result[side].queries["q12"].ids}
        assert len(shown) == 2
        assert bool(shown & measured) == (protocol == "naive")


def test_unjudged_queries_are_named(raw):
    with pytest.warns(ModelWarning, match="no judgments, and are left out: b"):
        evaluate_feedback(raw, {"a": "x", "b": "y"}, {"a": ["d1", "d2"]}, judged=1)


def test_rocchio_on_cranfield(real):
    data = real("cranfield")
    index = Index("bm25", analyzer=Analyzer("en", stem=True, stop_words=True)).fit(data)
    result = evaluate_feedback(index, dict(list(data.queries.items())[::4]), data.judgments, k=100)
    assert result["after"]["map"] > result["before"]["map"] + 0.08
    assert result.tests["after"].p_value < 0.01


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: rocchio(index, "x", ["d9"]), "'d9'"),
        (lambda index: rocchio(index, "x", "d1"), "single string"),
        (lambda index: rocchio(index, "x", ["d1"], ["d1"]), "'d1' is marked both"),
        (lambda index: rocchio(index, "x", beta=-1), "beta"),
        (lambda index: probabilistic_feedback(index, "x", ["d1"], smoothing="none"), "'x' has p"),
        (lambda index: evaluate_feedback(index, {"a": "x"}, {"b": ["d1"]}), "same ids"),
    ],
)
def test_bad_input(raw, call, message):
    with pytest.raises(InputError, match=message):
        call(raw)
