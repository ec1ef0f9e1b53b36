"""`classicnlp exercise` and `classicnlp grade`."""

import json
from pathlib import Path

import pytest


def test_with_no_option_it_prints_la_petite_brise(run):
    sheet, key = run("exercise"), run("exercise", "--explain", "--locale", "fr")
    assert (sheet.code, "la petite brise la glace" in sheet.out, "1.447" in sheet.out) == (
        0,
        True,
        False,
    )
    assert "1,447" in key.out
    assert json.loads(run("exercise", "--json").out)[0]["answers"]["11"] == "DÉT NOM VERBE DÉT NOM"


def test_from_a_roster_to_the_marks(run):
    Path("classe.csv").write_bytes("Nom;Prénom\nMartin;Léa\nRoy;Yann\n".encode("cp1252"))
    made = run(
        "exercise",
        "ngram",
        "--roster",
        "classe.csv",
        "--seed",
        7,
        "--locale",
        "fr",
        "--out",
        "td3/",
    )
    assert (made.code, "2 fiches dans td3" in made.out, "sheets.pdf" in made.out) == (0, True, True)
    assert "no answer yet" in run("grade", "td3").err
    marked = run(
        "grade", "td3", "td3/answers.csv", "--out", "notes.csv", "--explain", "--locale", "fr"
    )
    assert "Léa Martin (14 / 14)" in marked.out
    assert "note sur 20" in Path("notes.csv").read_text(encoding="utf-8")
    scripts = json.loads(run("grade", "td3", "td3/answers.csv", "--json", "--out-of", 10).out)[
        "scripts"
    ]
    assert [script["mark"] for script in scripts] == [10, 10]
    assert "would replace" in run("grade", "td3", "--out", "td3/responses.csv").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["exercise", "bayes"], "Unknown topic"),
        (["exercise", "--variants", 3], "Add --out"),
        (
            ["exercise", "ranking", "--roster", "absent.csv", "--out", "td"],
            "Cannot read absent.csv",
        ),
        (["exercise", "ranking", "--format", "latex", "--out", "taken"], "Cannot write in taken"),
        (["grade", "nowhere"], "has no exercise.json"),
    ],
)
def test_bad_input(run, arguments, message):
    Path("taken").write_text("a file")
    outcome = run(*arguments)
    assert (outcome.code, message in outcome.err, outcome.err.count("\n")) == (2, True, 1)


def test_a_late_pupil_a_copy_and_the_collected_answers(run):
    Path("late.txt").write_text("Nom de l’élève\nMartin, Léa\n", encoding="utf-8")
    run("exercise", "tfidf", "--variants", 2, "--seed", 7, "--format", "latex", "--out", "td")
    late = run("exercise", "tfidf", "--roster", "late.txt", "--format", "moodle", "--out", "td")
    assert ("3 sheets in td" in late.out, "sheets.tex" in late.out) == (True, True)
    header, first, second, _ = Path("td/answers.csv").read_text("utf-8").splitlines()
    Path("rep.csv").write_text(f"{header}\n{first[:7]}{second[7:]}", encoding="utf-8")
    (script,) = json.loads(run("grade", "td", "rep.csv", "--json").out)["scripts"]
    assert script["resembles"] == [second[1:7]]
    for name in ("td/responses.csv", "td/RESPONSES.csv"):
        refused = run("grade", "td", "rep.csv", "--out", name, "--locale", "fr")
        assert (refused.code, "Les notes remplaceraient" in refused.err) == (2, True)
