"""What the pictures of the measures show."""

import numpy as np
import pytest

from classicnlp import evaluation as ev
from classicnlp.classify import KNN
from tests.figures import bars, cells, curves, texts, ticks

X, LABELS = [0, 1, 2, 3, 4, 20, 5, 21, 22, 23], list("aaaaaabbbb")


def test_tables_of_counts():
    axes = ev.confusion(list("aaab"), list("abbb")).plot().axes[0]
    assert cells(axes) == {(0, 0): "1", (0, 1): "2", (1, 1): "1"}
    assert ticks(axes.xaxis) == ticks(axes.yaxis) == ["a", "b"]
    axes = ev.kappa([[300, 20], [10, 70]]).plot().axes[0]
    assert (list(cells(axes).values()), axes.get_title()) == (
        ["300", "20", "10", "70"],
        "κ = 0.776",
    )
    found = ev.evaluate_multilabel([["a", "b"], "b"], [[2, -1], [3, 1]], ["a", "b"])
    assert cells(found.plot().axes[0]) == {(0, 0): "1", (0, 1): "1", (1, 0): "1", (1, 2): "1"}


def test_shares():
    links = ev.evaluate_alignment([{(0, 0)}], [{(0, 0), (1, 1)}])
    assert bars(links.plot().axes[0]) == [pytest.approx([100, 50, 100 / 3])]
    bleu = ev.evaluate_translation(["the cat sleeps on a bed"], ["the cat sleeps on the big bed"])
    assert bars(bleu.plot().axes[0]) == [pytest.approx([500 / 6, 60, 50, 100 / 3])]
    assert bars(ev.MajorityBaseline().fit(X, LABELS).plot().axes[0]) == [[60, 40]]


def test_entities():
    axes = ev.entity_scores([["B-P", "O", "B-L"]], [["B-P", "B-P", "O"]]).plot().axes[0]
    assert ticks(axes.xaxis) == ["L", "P", "total"]
    assert bars(axes) == [[0, 50, 50], [0, 100, 50], pytest.approx([0, 200 / 3, 50])]
    many = [[f"B-T{n}" for n in range(9)]]
    assert "8 commonest" in ev.entity_scores(many, many).plot().axes[0].get_xlabel()


def test_a_ranking():
    raw, interpolated = curves(ev.evaluate_ranking("NRR", total_relevant=4).plot().axes[0])
    assert raw == pytest.approx(np.array([[0, 0], [0.25, 0.5], [0.5, 2 / 3]]))
    assert interpolated == pytest.approx(np.array([[0, 2 / 3], [0.25, 2 / 3], [0.5, 2 / 3]]))


def test_runs_and_their_differences():
    runs = {"old": {"q": ["b", "a"], "r": ["b"]}, "new": {"q": ["a"], "r": ["b"]}}
    found = ev.compare_runs(runs, {"q": ["a"], "r": ["b"]})
    left, right = found.plot().axes
    assert [curve[:, 1].tolist() for curve in curves(left)] == [[0.75] * 11, [1] * 11]
    assert (ticks(right.xaxis), bars(right)) == (["q", "r"], [[0.5, 0]])
    assert "MAP = 0.750" in texts(found["old"].plot())
    assert bars(ev.paired_test([1, 2, 3], [2, 1, 5]).plot().axes[0]) == [[2, 1, -1]]


def test_classifiers():
    table = ev.compare_classifiers({"1-NN": KNN(1)}, X, LABELS)
    axes = table.plot().axes[0]
    assert ticks(axes.yaxis) == ["1-NN", "commonest class", "random draw"]
    for scores, (bar,), line in zip(table.scores.values(), bars(axes), curves(axes), strict=True):
        assert [bar, *line[:, 0]] == pytest.approx(100 * np.r_[scores.accuracy, scores.interval])


def test_curves():
    def points(shares):
        return pytest.approx(np.array(list(shares.items())) * [1, 100])

    choice = ev.choose_k(KNN(), X, LABELS, ks=[1, 3])
    held_out, training, circle = curves(choice.plot().axes[0])
    assert (held_out, training) == (points(choice.errors), points(choice.training_errors))
    assert circle[0, 0] == choice.best
    curve = ev.learning_curve({"k": KNN(1)}, X, LABELS)
    assert curves(curve.plot().axes[0]) == [points(curve.accuracies["k"])]
