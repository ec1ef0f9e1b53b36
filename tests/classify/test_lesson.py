"""The bundled data teach what the lesson says they do."""

import numpy as np
import pytest

from classicnlp import InputError, corpus
from classicnlp.classify import KNN, NaiveBayes, capitals, known_sender, links, to_grid

TRAIN, NEW = corpus.load("spam-lesson"), corpus.load("spam-lesson", "test")
TWO = [links, capitals]


def test_the_texts_give_the_points():
    knn = KNN(measures=TWO).fit(*TRAIN)
    assert NEW.ids == ("A", "B", "C", "D")
    assert knn.vectors(NEW.texts).tolist() == [[2, 2], [8, 7], [7, 1], [1, 9]]
    spam = np.array(TRAIN.labels) == "spam"
    assert len(spam) == 18
    assert knn.examples_[spam].min() >= 4
    assert [p for p in knn.examples_[~spam].tolist() if max(p) > 4] == [[8, 1]]


@pytest.mark.parametrize(
    ("k", "expected"), [(1, "normal spam normal spam"), (3, "normal spam spam spam")]
)
def test_the_four_messages(k, expected):
    decisions = [KNN(k, measures=TWO).fit(*TRAIN).classify(text) for text in NEW.texts]
    assert [d.label for d in decisions] == expected.split()
    assert not any(d.tied or d.tied_for_last for d in decisions)
    assert NEW.labels == ["normal", "spam", "normal", "normal"]


@pytest.mark.parametrize("rescale", [None, "range", "standard"])
@pytest.mark.parametrize("k", [1, 3])
def test_a_known_sender_rescues_the_grandfather(k, rescale):
    knn = KNN(k, measures=[*TWO, known_sender], rescale=rescale).fit(*TRAIN)
    assert knn.predict(NEW.texts) == NEW.labels


def test_a_wrong_label_spreads_to_its_neighbours():
    wrong = [*TRAIN.labels[:5], "spam", *TRAIN.labels[6:]]
    around = [[2, 2], [3, 3], [3, 2]]
    assert KNN(1, measures=TWO).fit(*TRAIN).predict(around) == ["normal"] * 3
    assert KNN(1, measures=TWO).fit(TRAIN.texts, wrong).predict(around) == ["spam"] * 3
    assert KNN(3, measures=TWO).fit(TRAIN.texts, wrong).predict(around) == ["normal"] * 3


def test_the_outlier_is_beyond_reach():
    knn = KNN(3, measures=TWO, max_distance=3).fit(*TRAIN)
    assert knn.predict(NEW.texts)[3] == "?"
    assert "no. 10, is at 3.162" in str(knn.classify(NEW.texts[3]).explain())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("À l’ONU, A dit : C’EST RENDEZ-VOUS", (0, 3)),
        ("HTTP://A.EXAMPLE/PROMO et WWW.B.EXAMPLE, JEAN@EXAMPLE.ORG", (2, 0)),
        ("E\u0301TE\u0301 2024, awww.non", (0, 1)),
        ("", (0, 0)),
    ],
)
def test_measures(text, expected):
    assert (links(text), capitals(text)) == expected


def test_known_sender_reads_the_first_line_only():
    assert known_sender("From: Léa <LEA@example.org>\nSalut", ["lea@example.org"]) == 10
    assert known_sender("De : x@example.org\nlea@example.org", ["lea@example.org"]) == 0


def test_messages():
    train, test = corpus.load("messages"), corpus.load("messages", "test")
    assert len({*train.texts, *test.texts}) == len(train) + len(test) >= 200
    assert NaiveBayes().fit(*train).score(*test) > 0.85


def wobbly(shape, rng):
    if shape == "rond":
        t = rng.uniform(0, 7) + np.linspace(0, rng.uniform(0.88, 1.1) * 2 * np.pi, 25)
        strokes = [np.column_stack([np.cos(t), np.sin(t)])]
    else:
        t = np.linspace(0, 1, 8)[:, None]
        ends = np.array([[[-1, -1], [1, 1]], [[1, -1], [-1, 1]]]) + rng.normal(0, 0.2, (2, 2, 2))
        strokes = [a + t * (b - a) for a, b in ends]
    size, place = rng.uniform(20, 150) * rng.uniform(0.7, 1, 2), rng.uniform(0, 400, 2)
    return [(s + rng.normal(0, 0.06, s.shape)) * size + place for s in strokes]


def test_fresh_drawings():
    drawings, rng = corpus.load("drawings"), np.random.default_rng(0)
    assert np.shape(drawings.examples) == (16, 256)
    assert drawings.labels == ["rond"] * 8 + ["croix"] * 8
    shapes = ["rond", "croix"] * 100
    assert KNN(3).fit(*drawings).score([to_grid(wobbly(s, rng)) for s in shapes], shapes) >= 0.9


def test_a_grid_ignores_place_and_size_and_keeps_y_downwards():
    ell = np.array([(0, 0), (0, 4), (3, 4)])
    grid = to_grid([ell])
    assert (grid == to_grid([ell * 50 + (300, -20)])).all()
    assert grid.reshape(16, 16)[14].sum() > grid.reshape(16, 16)[2].sum()
    assert to_grid([[(5, 5)]]).sum() == 4


@pytest.mark.parametrize(
    "strokes", [[], [[]], "abc", [(1, 2)], [[(1, 2, 3)]], [[(1, np.nan)]], [[(0, 0)] * 20_001]]
)
def test_bad_strokes(strokes):
    with pytest.raises(InputError):
        to_grid(strokes)
