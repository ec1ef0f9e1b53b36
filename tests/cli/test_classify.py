"""`classicnlp classify` and `classicnlp evaluate classifier`."""

import json

import pytest

from classicnlp.corpus import read_table

FRUITS = (
    "poids;taille;fruit\n150;7;pomme\n160;8;pomme\n140;7,5;pomme\n120;19;banane\n130;21;banane\n"
)


@pytest.fixture(autouse=True)
def fruits(tmp_path):
    (tmp_path / "fruits.csv").write_text(FRUITS, encoding="utf-8")


def labels(outcome):
    assert (outcome.code, outcome.err) == (0, "")
    return [found["label"] for found in json.loads(outcome.out)["predictions"]]


def test_the_lesson(run):
    assert labels(run("classify", "--json")) == ["normal", "spam", "spam", "spam"]
    assert labels(run("classify", "--json", "-k", 1)) == ["normal", "spam", "normal", "spam"]
    three = run("classify", "--json", "--measures", "links,capitals,known_sender")
    assert labels(three) == ["normal", "spam", "normal", "normal"]
    shown = run("classify", "--explain", "--locale", "fr", "--max-distance", 3).out
    assert "√((7 − 8)² + (1 − 1)²)" in shown
    assert "je ne sais pas" in shown


@pytest.mark.parametrize("method", ["knn", "bayes", "bernoulli", "maxent", "svm"])
def test_train_save_and_label(run, method):
    assert run("classify", "--train", "messages", "--method", method, "--save", "m").code == 0
    lines = (
        "Cliquez ici : votre offre gratuite sur votre compte\n\nJe suis dans le bus, tu viens ?\n"
    )
    assert labels(run("classify", "-", "--model", "m", "--json", stdin=lines)) == ["spam", "normal"]


def test_numbers_are_matched_by_name(run, tmp_path):
    (tmp_path / "new.csv").write_text("Taille;Poids;fruit\n20;125;banane\n7;155;pomme\n")
    found = run("classify", "new.csv", "150;7,5", "121 20", "--train", "fruits.csv", "--json")
    assert labels(found) == ["banane", "pomme", "pomme", "banane"]
    assert "2 / 2" in run("classify", "--train", "fruits.csv", "--test", "new.csv").out


def test_exported_text_is_no_formula(run, tmp_path):
    assert run("classify", "=1+1", "--out", "out.csv").code == 0
    assert "'=1+1" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert read_table(tmp_path / "out.csv").values("text") == ["=1+1"]


def test_picture(run, tmp_path):
    assert run("classify", "150;9", "--train", "fruits.csv", "--plot", "p.svg").code == 0
    assert "taille" in (tmp_path / "p.svg").read_text(encoding="utf-8")


def test_evaluation(run):
    table = json.loads(run("evaluate", "classifier", "--json", "--folds", 2).out)
    assert list(table) == ["knn", "bayes", "maxent", "svm", "majority", "random"]
    assert table["bayes"]["accuracy"] > table["majority"]["accuracy"]
    one = ["evaluate", "classifier", "--train", "messages", "--test", "messages"]
    assert "rappel" in run(*one, "--method", "bayes", "--locale", "fr").out
    assert "The best k is" in run(*one, "--choose-k").out
    assert "166" in json.loads(run(*one, "--curve", "--method", "bayes", "--json").out)["bayes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("classify --train fruits.csv -k 9", "k is 9, but there are only 5 examples"),
        ("classify 1;2;3 --train fruits.csv", "3 measures, but 2"),
        ("classify bonjour --train fruits.csv", "neither a file nor numbers"),
        ("classify 1;2 --train fruits.csv --out ./fruits.csv", "is an input of this command"),
        ("classify absent.csv", "Cannot read absent.csv"),
        ("classify --train absent", "neither a file nor a corpus"),
        ("classify --method svm -k 3", "-k does not apply"),
        ("classify --method bayse", "Did you mean 'bayes'"),
        ("classify --measures lnks", "Did you mean 'links'"),
        ("classify --train fruits.csv --test messages", "not a number"),
        ("classify --train fruits.csv --measures prix", "no column 'prix'"),
        ("classify --model fruits.csv", "not a classicnlp model"),
        ("evaluate classifier --folds 1", "folds must be"),
        ("evaluate classifier --choose-k --curve", "--choose-k is for"),
    ],
)
def test_faults(run, arguments, message):
    outcome = run(*arguments.split())
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.err
