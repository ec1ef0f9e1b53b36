"""The multi-label measures against scikit-learn's, ties and empty label sets included."""

import numpy as np
import pytest
from sklearn import metrics

from classicnlp import InputError
from classicnlp.evaluation.multilabel import evaluate_multilabel


@pytest.mark.parametrize("seed", range(10))
def test_equal_to_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth, scores = random.random((30, 4)) < 0.4, random.integers(-2, 3, (30, 4))
    ours = evaluate_multilabel(map(np.flatnonzero, truth), scores, range(4))
    assert ours.hamming_loss == pytest.approx(metrics.hamming_loss(truth, scores > 0))
    assert ours.coverage == pytest.approx(metrics.coverage_error(truth, scores))
    theirs = metrics.label_ranking_average_precision_score(truth, scores)
    assert ours.average_precision == pytest.approx(theirs)
    tables = metrics.multilabel_confusion_matrix(truth, scores > 0).reshape(4, 4)
    assert (ours.outcomes == tables[:, [3, 1, 2, 0]]).all()


def test_one_error_by_hand():
    scores = [[1, 2], [-1, -3], [0, 0], [0, 0], [-1, -1]]
    found = evaluate_multilabel(["a", ["a", "b"], "a", "b", []], scores, ["a", "b"])
    assert (found.one_error, found.confusion) == (3 / 5, None)
    assert "60.0%" in found.explain().to_text()


def test_one_class_each_gives_a_confusion_matrix():
    found = evaluate_multilabel(["b", "b", "a"], [[1, 0], [0, 1], [0, 1]], ["b", "a"])
    assert found.confusion.counts.tolist() == [[1, 1], [0, 1]]
    assert found.one_error == pytest.approx(1 - found.confusion.accuracy)


@pytest.mark.parametrize("scores", [[[1]], [[1, np.nan]], [[1, 2], [3]], [], "12"])
def test_bad_scores(scores):
    with pytest.raises(InputError, match="scores must hold"):
        evaluate_multilabel(["a"], scores, ["a", "b"])
