"""Entity scores, by hand and against seqeval."""

import random
from types import SimpleNamespace

import pytest

from classicnlp import InputError
from classicnlp.evaluation.entities import entity_scores, evaluate_entities


@pytest.mark.parametrize("prefixes", ["BI", "I", "BIES"])
@pytest.mark.slow
def test_equal_to_seqeval(prefixes):
    peer = pytest.importorskip("seqeval.metrics")
    rng = random.Random(0)
    tags = ["O"] * 3 + [f"{prefix}-{label}" for prefix in prefixes for label in ("PER", "LOC")]
    for _ in range(10):
        gold = [rng.choices(tags, k=rng.randint(1, 9)) for _ in range(20)]
        predicted = [[t if rng.random() < 0.8 else rng.choice(tags) for t in row] for row in gold]
        ours = entity_scores(gold, predicted)
        theirs = peer.classification_report(gold, predicted, output_dict=True)
        for name, found in {**ours.by_type, "micro avg": ours.total}.items():
            mine = found.precision, found.recall, found.f1, found.gold
            assert mine == pytest.approx(tuple(theirs[name].values()))
        assert ours.word_accuracy == pytest.approx(peer.accuracy_score(gold, predicted))


def test_each_kind_of_error():
    gold = ["B-P", "I-P", "O", "B-L", "B-L", "O", "B-P"]
    scores = entity_scores([gold], [["B-P", "O", "B-L", "B-P", "O", "O", "B-P"]])
    assert [error.kind for error in scores.errors] == ["boundaries", "type", "missed", "spurious"]
    assert "Precision = 1 right / 4 predicted = 25.0%" in scores.explain().to_text()


def test_finding_nothing_scores_nothing():
    scores = entity_scores([["O"] * 9 + ["B-X"]], [["O"] * 10])
    assert (scores.precision, scores.recall, scores.f1, scores.word_accuracy) == (0, 0, 0, 0.9)


def test_baseline_and_unseen_names():
    train = [[("New", "B-LOC"), ("York", "I-LOC"), ("New", "B-ORG")]]
    test = [[("New", "B-LOC"), ("York", "I-LOC"), ("Léa", "B-PER"), ("Luc", "B-PER")]]
    answer = [[("New", "O"), ("York", "O"), ("Léa", "B-PER"), ("Luc", "O")]]
    scores = evaluate_entities(SimpleNamespace(tag_sents=lambda _: answer), test, train)
    assert (scores.baseline, scores.unseen_recall) == (0.5, 0.5)
    assert "[New York LOC]" in scores.explain().to_text()


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ([["O"]], [], "1 gold sentences and 0"),
        ([["O", "O"]], [["O"]], "Sentence 1 has 2 gold tags but 1"),
        (["B-X", "O"], ["B-X", "O"], "takes a list"),
        ([["DET", "NOUN"]], [["DET", "NOUN"]], "not entity tags"),
        ([[("a", "O")]], [[("b", "O")]], "different words"),
        ([["B-X", "O"]], [["B-X", "X"]], "mix two notations"),
    ],
)
def test_bad_input(gold, predicted, message):
    with pytest.raises(InputError, match=message):
        entity_scores(gold, predicted)
