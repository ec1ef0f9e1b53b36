"""`viterbi`, `tag`, `tokenize`, `evaluate tagger` and `corpus`."""

import json

import pytest

from classicnlp import corpus

SENTENCE = "la petite brise la glace"


def test_viterbi(run):
    out = run("viterbi", SENTENCE).out
    assert all(part in out for part in ("Trellis", "[DÉT NOM VERBE DÉT NOM]", "Factors"))
    assert run("viterbi").out == run("viterbi", "-", stdin=SENTENCE).out == out
    assert "The cell VERBE under" in run("viterbi", "--explain").out
    assert "greedy" in run("viterbi", "--readings", 2, "--model", "ice-cream").out


def test_viterbi_forced(run, tmp_path):
    out = run("viterbi", SENTENCE, "--force", "brise=NOM", "--plot", "t.png", "--locale", "fr").out
    assert "[DÉT ADJ NOM PRON VERBE]" in out
    assert "2,56 fois moins probable" in out
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
    data = json.loads(run("viterbi", "--force", "2=NOM", "--json").out)
    assert data["ratio"] == pytest.approx(2.5612305854)


def test_a_students_own_sentence(run):
    sentence = "Le hibou regarde la lune."
    refusal = run("viterbi", sentence, "--model", "brise")
    assert refusal.code == 2
    assert "--train phrases" in refusal.err
    trained = run("viterbi", sentence, "--train", "phrases", "--toml", "m.toml", "--json").out
    bundled = run("viterbi", sentence, "--json")
    assert (bundled.code, bundled.out) == (0, trained)
    assert "small bundled corpus" in bundled.err
    edited = run("viterbi", "--model", "m.toml", "--json").out
    assert json.loads(trained)["tags"] == json.loads(edited)["tags"]
    assert json.loads(trained)["tags"][:3] == ["DET", "NOUN", "VERB"]


def test_tag(run, tmp_path):
    (tmp_path / "é.txt").write_bytes("L’élève va\r\nau port. Il dort.".encode("cp1252"))
    out = run("tag", "é.txt", "--save", "t.cnlp").out
    assert "# text = L'élève va au port." in out
    assert "4-5\tau\t" in out
    (tmp_path / "out.conllu").write_text(out, encoding="utf-8")
    assert [len(s) for s in corpus.read_tagged(tmp_path / "out.conllu")] == [7, 3]
    assert run("tag", "é.txt", "--model", "t.cnlp").out == out
    assert run("tag", "Il dort.", "--format", "slash").out == "Il/PRON dort/VERB ./PUNCT\n"
    assert "Factors" in run("tag", "--explain", "--model", "t.cnlp").out
    assert run("tag", "-", "--model", "t.cnlp").out == ""


def test_tokenize(run):
    assert run("tokenize", "-", stdin="L’eau bout. Va-t-il ?").out == "L' eau bout .\nVa -t-il ?\n"
    assert json.loads(run("tokenize", "Les chats", "--stem", "--stop-words", "--json").out) == [
        ["chat"]
    ]
    assert "rank × count" in run("tokenize", "--explain").out


def test_evaluate_tagger(run, tmp_path):
    scores = json.loads(run("evaluate", "tagger", "--json").out)
    assert scores["known_accuracy"] > scores["accuracy"] > scores["baseline"]
    corpus.write_conllu(corpus.load("phrases")[:100], tmp_path / "mine.conllu")
    outcome = run("evaluate", "tagger", "--train", "mine.conllu")
    assert "Every tenth sentence" in outcome.err
    assert "Commonest errors" in outcome.out


def test_corpus(run):
    assert "LGPL-LR" in run("corpus", "list").out
    out = run("corpus", "info", "wikineural", "verne").out
    assert all(part in out for part in ("non-commercial", "Navigli", "third party", "MB"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["viterbi", "--force", "brise"], "WORD=TAG"),
        (["viterbi", "--force", "la=DÉT"], "positions 0, 3"),
        (["viterbi", "--plot", "t.bmp"], "picture format"),
        (["viterbi", "--locale", "de"], "Unknown locale"),
        (["tag", "absent.txt"], "Cannot read absent.txt"),
        (["tag", "--train", "sms"], "neither a file nor a corpus of this kind"),
        (["tag", "--model", __file__], "not a classicnlp model"),
        (["corpus", "info"], "Name a corpus"),
    ],
)
def test_bad_input_is_one_line(run, arguments, message):
    outcome = run(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
