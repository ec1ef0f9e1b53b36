"""`classicnlp --help` lists every command once, under its job, in both languages."""

import re

import pytest

from classicnlp import cli


def listed(page):
    return re.findall(r"^  (\S+)", page, re.MULTILINE)


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_every_command_has_one_line_that_fits(run, locale):
    outcome = run("--help", "--locale", locale)
    assert outcome.code == 0
    assert sorted(listed(outcome.out)) == sorted(cli._names(cli)), "Add it to _running/overview.py"
    assert max(map(len, outcome.out.splitlines())) < 80


def test_commands_stand_under_their_job(run):
    groups = {part.splitlines()[0]: listed(part) for part in run().out.split("\n\n")}
    assert groups["Align and translate"] == ["align", "translate"]
    assert "grade" in groups["Prepare and mark a class"]


@pytest.mark.parametrize(
    "line", ["--locale fr", "--locale fr --help", "-h --locale fr", "--locale=fr -h"]
)
def test_in_french_wherever_the_flag_stands(run, line):
    assert "Explorer un corpus\n  corpus " in run(*line.split()).out


def test_the_locale_may_come_before_the_command(run):
    assert run("--locale", "fr", "viterbi") == run("viterbi", "--locale", "fr") != run("viterbi")
