"""From a folder of novels to passages, keywords and authors."""

import json
from pathlib import Path

import pytest

from classicnlp import corpus


@pytest.fixture
def novels(run):
    Path("romans").mkdir()
    Path("romans/marin.txt").write_bytes(b"La mer monte. Le navire tangue. Le navire part.")
    Path("romans/salon.txt").write_bytes("Ma mère chante. Ma mère lit.".encode())


def test_a_passage_has_the_class_of_its_file(run, novels):
    found = corpus.read_labelled("romans", passages=3)
    assert found.ids == ("marin#1", "marin#2", "marin#3", "salon#1", "salon#2")
    assert found.labels == ["marin"] * 3 + ["salon"] * 2
    options = "--train", "romans", "--method", "bayes", "--json"
    answer = run("classify", "un navire", *options, "--passages", 3)
    assert json.loads(answer.out)["predictions"][0]["label"] == "marin"
    scores = run("evaluate", "classifier", *options, "--passages", 3, "--folds", 2)
    assert sum(map(sum, json.loads(scores.out)["bayes"]["confusion"])) == 5
    assert "--passages" in run("classify", *options).err


def test_numbers_have_no_passages(run):
    assert "Only texts" in run("classify", "--train", "drawings", "--passages", 3).err


def test_keywords_are_words_and_not_stems(run, novels):
    found = json.loads(run("lsa", "romans", "--keywords", "marin", "-k", 1, "--json").out)
    assert list(found["keywords"]["marin"]) == ["navire"]
    assert "mot-clé" in run("lsa", "romans", "--keywords", "marin", "--locale", "fr").out


def test_neighbours_are_headed_by_the_word_asked_for(run, novels):
    assert "Nearest to “mer”" in run("lsa", "romans", "--passages", 3, "--word", "mer").out
