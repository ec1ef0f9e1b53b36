"""The checks that all commands share."""

import os
import sys
from pathlib import Path

import pytest
import typer

from classicnlp import cli
from classicnlp.cli._running.overwriting import OUTPUTS

FILES = ["a.txt", "a.toml", "a.png", "a.csv", "a.names", "a.data", "docs/sub/a.txt"]


def refused(outcome, message):
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "tokenize a.png --plot a.png",
        "tag a.txt --save ./a.txt",
        "tag --train link.txt --save a.txt",
        "viterbi --model a.toml --toml a.toml",
        "lsa a.csv --vectors a.csv",
        "lsa --model a.png --scree a.png",
        "lsa docs --save docs/sub/a.txt",
        "search gazette --queries a.txt --run a.txt",
        "search gazette chat --thesaurus a.txt --save docs/../a.txt",
        "align a.txt a.csv --lexicon a.csv",
        "translate --train a.txt --train-target a.csv --save a.csv",
        "classify a.csv --out a.csv",
        "entities --list a.txt --save a.txt",
        "adtree -f a --save a.data",
        "senses vol a.txt --save a.txt",
        "evaluate tagger --test a.txt --save a.txt",
        "evaluate search --run a.txt --run a.csv --out a.csv",
    ],
)
def test_an_output_never_replaces_an_input(run, line):
    Path("docs/sub").mkdir(parents=True)
    for name in FILES:
        Path(name).write_text("le/DET chat/NOUN\n")
    os.link("a.txt", "link.txt")
    refused(run(*line.split()), "is an input of this command")
    assert {Path(name).read_text() for name in FILES} == {"le/DET chat/NOUN\n"}


def test_redirected_input_is_an_input_too(tmp_path, monkeypatch, capsys):
    path = tmp_path / "a.txt"
    path.write_text("Il dort.")
    with path.open() as file, pytest.raises(SystemExit):
        monkeypatch.setattr(sys, "stdin", file)
        cli.main(["tag", "-", "--save", str(path)])
    assert "is an input" in capsys.readouterr().err
    assert path.read_text() == "Il dort."


def test_an_earlier_output_may_be_replaced(run):
    Path("m.toml").write_text("old")
    assert run("viterbi", "--toml", "m.toml").code == 0
    assert "[start]" in Path("m.toml").read_text(encoding="utf-8")


def test_every_option_that_writes_a_file_is_guarded():
    root = typer.main.get_command(cli._group(cli, []))
    commands = [*root.commands.values(), *root.commands["evaluate"].commands.values()]
    writers = {
        parameter.opts[0]
        for command in commands
        for parameter in command.params
        if parameter.metavar == "FILE" and (parameter.help or "").startswith(("Write", "Save"))
    }
    assert writers == OUTPUTS


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("viterbi --save m --plot nowhere/a.png", "its folder does not exist"),
        ("viterbi --save m --plot a.jpg", "Choose from: png, svg, pdf"),
        ("viterbi --save m --toml .", "it is a folder"),
        ("viterbi --save m --toml ./m", "would both write"),
        ("viterbi --save m --toml " + "x" * 300, "Cannot write"),
        ("viterbi --save m --top 0", "--top"),
        ("viterbi --save m --top deux", "--top"),
        ("viterbi --save m --model=", "--model is empty"),
        ("search --model m chat --ranking bm25", "Leave out --ranking"),
        ("lsa --model m --no-stem --dimensions 3", "Leave out --dimensions, --stem/--no-stem"),
        ("viterbi --order 3", "Add --train"),
        ("lsa --keywords d99", "The ids are: d1"),
        ("search --gamma -1", "--gamma"),
        ("senses --train senses --neighbours 0", "--neighbours"),
        ("evaluate search --judged 0", "--judged"),
        ("adtree -f " + "x" * 300, "xxx.names"),
        ("evaluate pipeline --tags-column 0", "--tags-column"),
        ("evaluate translation --model m --phrases", "Leave out --phrases"),
        ("tag --model m --order 3", "Leave out --order"),
        ("adtree --model m -b 5", "Leave out -b"),
    ],
)
def test_refused_before_any_work(run, line, message):
    refused(run(*line.split()), message)
    assert not list(Path().iterdir())


def test_an_empty_argument_is_not_taken_for_the_default(run):
    refused(run("lsa", ""), "An argument is empty")
