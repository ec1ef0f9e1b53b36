"""`classicnlp translate` and `evaluate translation`."""

import json

import pytest


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "f").write_text("le chat\nle chien\nun chien\n")
    (tmp_path / "e").write_text("the cat\nthe dog\na dog\n")


def test_example(run):
    assert "[The black cat sleeps.]" in run("translate").out
    assert "La recherche" in run("translate", "--explain", "--locale", "fr").out


def test_line_for_line(run):
    found = run("translate", "-", stdin="La maison est petite. Je vois Zoé.\n\nle chat noir dort")
    assert found.out == "The house is small. I see Zoé.\n\nThe black cat sleeps\n"
    assert "copied: Zoé" in found.err


def test_either_direction(run):
    assert run("translate", "The cat sleeps.", "--language", "en").out == "Le chat dort.\n"
    assert (
        run("translate", "a cat", "--train", "f", "--train-target", "e", "--swap").out
        == "Un chat\n"
    )
    assert (
        run("translate", "a cat", "--train", "e", "--train-target", "f", "--language", "en").out
        == "Un chat\n"
    )


def test_own_candidates_with_no_language_model(run):
    own = ["--candidate", "black cat", "--candidate", "cat black"]
    (found,) = json.loads(run("translate", "chat noir", *own, "--lm-weight", 0, "--json").out)
    assert found["candidates"][0]["score"] == pytest.approx(found["candidates"][1]["score"])


def test_saved_model(run, tmp_path):
    run("translate", "--phrases", "--save", "m", "--plot", "p.png")
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert run("translate", "il y a un chat", "--model", "m").out == "There is a cat\n"
    found = run("evaluate", "translation", "--model", "m", "--test", "quotidien", "--json")
    assert json.loads(found.out)["bleu"] > 70
    assert "translates from fr" in run("translate", "--model", "m", "--language", "en").err


def test_evaluation(run):
    assert "BLEU = " in run("evaluate", "translation").out
    assert json.loads(run("evaluate", "translation", "e", "e", "--json").out)["chrf"] == 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("translate missing.txt", "Cannot read"),
        ("translate --train f", "no separators"),
        ("translate --train-target e", "goes with --train"),
        ("translate --dev quotidien", "Add --phrases"),
        ("translate f --candidate cat", "one sentence"),
        ("translate --top 0", "--top"),
        ("evaluate translation e", "two files"),
        ("evaluate translation --train f --train-target e", "--test"),
    ],
)
def test_bad_input(run, arguments, message):
    found = run(*arguments.split())
    assert (found.code, message in found.err) == (2, True)
