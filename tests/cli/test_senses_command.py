"""`classicnlp senses`."""

import json

import pytest

from classicnlp import corpus

TEXTS = corpus.load("senses").texts


def test_no_options(run):
    out = run("senses", "--locale", "fr").out
    assert all(text in out for text in ("2 sens", "tribunal", "salade", "[avocat]"))


def test_own_text_then_a_saved_model(run, tmp_path):
    (tmp_path / "t.txt").write_text("\r\n".join(TEXTS), encoding="windows-1252")
    first = run("senses", "souris", "t.txt", "--lines", "--window", 0, "--json", "--save", "m")
    assert first.out == run("senses", "souris", "--json").out
    senses = json.loads(first.out)["senses"]
    text = "Une souris fuit le chat. La souris et le clavier."
    found = json.loads(run("senses", "--model", "m", "-", "--json", stdin=text).out)["occurrences"]
    assert "chat" in senses[found[0]["sense"]]
    assert "clavier" in senses[found[1]["sense"]]


def test_supervised_on_a_folder(run, tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d/a.txt").write_text("Le pilote annule les vols.")
    (tmp_path / "d/b.txt").write_text("La police constate le vol.")
    found = json.loads(run("senses", "vol,vols", "d", "--train", "senses", "--json").out)
    assert [row["sense"] for row in found["occurrences"]] == ["aviation", "larcin"]


def test_pseudo_word(run, tmp_path):
    out = run("senses", "--pseudo", "banane", "téléphone", "--explain", "--plot", "p.svg").out
    assert all(text in out for text in ("most frequent sense", "50.0%", "[banane_téléphone]"))
    assert (tmp_path / "p.svg").stat().st_size


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vol nowhere", "neither a file nor a corpus"),
        ("a b c", "Give WORD CORPUS"),
        ("--pseudo a b --save m", "Drop"),
        ("vol vehicles", "a corpus of texts"),
        ("vol drawings", "A text is"),
        ("vol --neighbours 0", "--neighbours"),
    ],
)
def test_bad_input(run, arguments, message):
    result = run("senses", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
