"""`classicnlp parse` and `classicnlp evaluate parser`."""

import json
from pathlib import Path

import pytest

from classicnlp import corpus

GRAMMAR = "P → GN « dort » [1]\r\nGN → ’l’élève’ [0,25] | ’il’ [0,75]\r\n"
TREES = (
    "( (S (NP-SUJ (D le) (N chat)) (VP (V dort))))\n(S (NP-SUJ (D un) (N chien)) (VP (V rit)))\n"
)


@pytest.fixture
def files(run):
    Path("g.txt").write_bytes(GRAMMAR.replace("→", "->").encode("cp1252"))
    Path("trees.txt").write_text("# Mes arbres\n" + TREES * 5, encoding="utf-8-sig")
    corpus.write_conllu(corpus.load("arbres")[:12], "own.conllu")


def test_with_no_option_it_shows_the_two_trees(run):
    code, out, err = run("parse")
    assert (code, err) == (0, "")
    assert all(text in out for text in ("The CKY chart", "Tree 2", "0.0001264"))
    assert "Tree 2" not in run("parse", "--readings", 1).out
    assert "La table CKY" in run("parse", "la petite brise la glace", "--locale", "fr").out


def test_other_words_get_the_failure_and_advice(run):
    code, out, err = run("parse", "le chat dort")
    assert code == 0 and "gives “chat”, “dort”" in out and "--grammar FILE" in err


def test_a_typed_grammar(run, files):
    [found] = json.loads(run("parse", "L’élève dort", "--grammar", "g.txt", "--json").out)
    assert found["readings"] == [{"tree": "(P (GN L'élève) dort)", "probability": 0.25}]
    Path("text.txt").write_text("il dort\ndort il\n")
    _, out, err = run("parse", "text.txt", "--lines", "--grammar", "g.txt")
    assert out == "(P (GN il) dort)\n(P dort il)\n" and "sentence 2 of 2" in err


def test_a_counted_grammar_is_saved_and_its_trees_read_back(run, files):
    line = "parse", "un chat rit", "--out", "out.txt"
    assert "--functions" in run(*line, "--train", "trees.txt", "--parent", "--save", "m").err
    assert str(corpus.read_trees("out.txt")[0]) == "(S (NP (D un) (N chat)) (VP (V rit)))"
    assert "NP^S" in run("parse", "un chat rit", "--model", "m", "--chart", "--plot", "c.svg").out
    assert "0–3" in Path("c.svg").read_text(encoding="utf-8")
    run("parse", "10 000 (euros)", "--model", "m", "--out", "out.txt")
    assert corpus.read_trees("out.txt")[0].leaves() == ["10_000", "-LRB-", "euros", "-RRB-"]


@pytest.mark.slow
def test_dependencies_from_the_users_treebank(run, files):
    line = "parse", "Le chat dort au port.", "--train", "own.conllu"
    out = run(*line, "--step", 2, "--save", "m", "--plot", "a.svg").out
    assert "left-arc(det)" in out and "Choice of the relation" in out
    run(*line, "--out", "out.conllu")
    [parsed] = corpus.read_tagged("out.conllu")
    assert (parsed.words[3:5], parsed.heads.count(0)) == (["à", "le"], 1)
    run("parse", "own.conllu", "--model", "m", "--out", "out.csv")
    heads = [str(head) for sentence in corpus.read_tagged("own.conllu") for head in sentence.heads]
    assert corpus.read_table("out.csv").values("head") == heads


def test_the_oracle(run):
    out = run("parse", "--oracle").out
    assert "right-arc(root)" in out and "clue" not in out


@pytest.mark.slow
def test_evaluating(run, files):
    _, out, err = run("evaluate", "parser", "--train", "trees.txt", "--json")
    assert json.loads(out)["f1"] == 1 and "Every tenth" in err
    line = "evaluate", "parser", "--test", "own.conllu"
    assert json.loads(run(*line, "--predicted", "own.conllu", "--json").out) == {"uas": 1, "las": 1}
    assert "LAS" in run(*line, "--train", "own.conllu").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("parse --grammar g.txt --train trees.txt", "only one of --grammar, --train"),
        ("parse --grammar trees.txt", "trees.txt: Line 2"),
        ("parse --train trees.txt --dependencies", "A grammar gives phrases"),
        ("parse --train phrases", "No sentence has a dependency tree"),
        ("parse --train trees.txt --train own.conllu", "one kind"),
        ("parse --train nowhere", "sequoia-trees"),
        ("parse g.txt --oracle", "CoNLL-U"),
        ("evaluate parser --grammar brise", "--test"),
        ("evaluate parser --train trees.txt --test own.conllu", "cannot be compared"),
        ("evaluate parser --train trees.txt --longest 2", "no gold tree"),
    ],
)
def test_bad_input(run, files, line, message):
    code, _, err = run(*line.split())
    assert code == 2 and message in err
