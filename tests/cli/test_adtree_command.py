"""`classicnlp adtree` keeps the old program's flags."""

import json
import shutil

import pytest

from classicnlp import corpus
from classicnlp.adtree import ADTree


def test_no_options_gives_the_published_rules(run):
    result = run("adtree", "--locale", "fr")
    assert result.code == 0
    assert all(text in result.out for text in ("+2,67", "−2,63", "≥ 1 (4 exemples)", "Règle 10"))


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        (["-b3"], {"steps": 3}),
        (["-t"], {"nary": True}),
        (["-B"], {"preconditions": "root"}),
        (["-rn", "--seed", 4], {"preconditions": "random", "normalize": False, "seed": 4}),
        (["--variant", "paper"], {"variant": "paper"}),
    ],
)
def test_learning_flags(run, flags, options):
    found = json.loads(run("adtree", "-f", "animals", "-u", "--json", *flags).out)
    tree = ADTree(**{"variant": "adtree"} | options).fit(corpus.load("animals"))
    assert [rule["z"] for rule in found["rules"]] == [rule.z for rule in tree.rules_]
    errors = tree.evaluate(corpus.load("animals", "test"))
    assert found["test"]["one_error"] == errors.curve("one_error")


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("-uOH", {"Test examples", "one-error", "Hamming"}),
        ("-u", {"Test examples", "one-error", "Hamming"}),
        ("-O", {"one-error"}),
        ("-A", {"coverage", "average precision"}),
        ("-C", {"Confusion matrix", "recall"}),
        ("-v", {"Z = "}),
    ],
)
def test_report_flags(run, flags, shown):
    out = run("adtree", "-f", "animals", "-b", 2, flags).out
    parts = (
        "Test examples|one-error|Hamming|coverage|average precision|Confusion matrix|recall|Z = "
    )
    assert {part for part in parts.split("|") if part in out} == shown


def test_own_files_picture_and_saved_model(run, tmp_path):
    for suffix in ("names", "data", "test"):
        shutil.copy(corpus.info("dishes").folder / f"dishes.{suffix}", tmp_path / f"v1.é.{suffix}")
    first = run("adtree", "-udf", "v1.é", "-b", 2, "--save", "tree")
    assert "goût = salé" in (tmp_path / "v1.é.dot").read_text(encoding="utf-8")
    assert (tmp_path / "v1.é.png").read_bytes().startswith(b"\x89PNG")
    assert run("adtree", "--model", "tree", "-uf", "v1.é.data").out == first.out
    assert run("adtree", "--train", "v1.é.data", "--test", "v1.é.test", "-b2").out == first.out
    row = "flan, sucré, froid, lait, 50, non, non"
    assert "Best class: dessert" in run("adtree", "--model", "tree", row).out


def test_texts(run, tmp_path):
    (tmp_path / "t.tsv").write_text("sport\tun but\nsport\tquel but\nloi\tun vote\nloi\tle texte\n")
    assert "Best class: sport" in run("adtree", "--train", "t.tsv", "-b1", "Le but !").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-Br", "not both"),
        ("--train=", "--train is empty"),
        ("-f nowhere", "nowhere.names does not exist"),
        ("-f sequoia", "sequoia"),
        ("-u", "split 'test'"),
        ("-b -1", "steps must be"),
        ("1,2", "It has 2 values"),
    ],
)
def test_bad_input(run, arguments, message):
    result = run("adtree", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
