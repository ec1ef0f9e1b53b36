"""`classicnlp exam`, and `classicnlp grade` on its folder."""

import json
import shutil
from pathlib import Path

import pytest

from classicnlp.classroom import copy_notebooks


@pytest.mark.slow
def test_from_the_example_to_the_marks(run):
    Path("partiel.toml").write_text(run("exam", "--locale", "fr").out, "utf-8")
    assert (
        "Part D. Questions de cours (4 points)" in run("exam", "partiel.toml", "--locale", "en").out
    )
    Path("classe.csv").write_text("Numéro;Nom;Prénom;Groupe\n7;Martin;Léa;B\n", "utf-8")
    made = run("exam", "partiel.toml", "--roster", "classe.csv", "--format", "latex", "--out", "p")
    assert "1 booklet in p." in made.out
    assert "each question" in run("grade", "p", "p/answers.csv", "--out", "notes.csv").out
    assert "Léa Martin;7;B;" in Path("notes.csv").read_text("utf-8")
    (paper,) = json.loads(run("grade", "p", "p/answers.csv", "--json", "--out-of", 10).out)[
        "papers"
    ]
    assert (paper["parts"], paper["mark"]) == ({"A": 6, "B": 5, "C": 5, "D": 4}, 10)


def test_the_example_is_saved_but_replaces_no_exam(run):
    run("exam", "--out", "e.toml")
    assert Path("e.toml").read_text("utf-8") == run("exam").out
    assert "e.toml exists" in run("exam", "--out", "e.toml").err


def test_options_with_no_effect_are_named(run):
    assert "--seed has no effect without an exam file" in run("exam", "--seed", 1).err
    assert (
        "--overwrite has no effect without --out" in run("exercise", "ranking", "--overwrite").err
    )
    assert "--toml has no effect" in run("exercise", "ranking", "--toml", "m.toml").err


def test_readings_conventions_and_the_saved_model(run):
    readings = ["--reading", "la/D porte/N ferme/V", "--reading", "la/P porte/V ferme/A"]
    assert (
        "ART N V"
        in run("exercise", *readings, "--set", "tags=D:ART", "--toml", "m.toml", "--explain").out
    )
    assert "ART" in run("viterbi", "--model", "m.toml").out
    assert "base=10" in run("exercise", "tfidf", "--set", "base").err


@pytest.mark.slow
def test_a_zip_of_notebooks_goes_into_the_same_mark_sheet(run):
    copy_notebooks("cours", solutions=True)
    Path("rendus/Léa Martin_12_assignsubmission_file").mkdir(parents=True)
    shutil.copy(
        next(Path("cours").rglob("tp1-*.ipynb")), "rendus/Léa Martin_12_assignsubmission_file"
    )
    Path("classe.csv").write_text(
        "Numéro;Nom;Prénom;Groupe\n7;Martin;Léa;B\n8;Roy;Yann;A\n", "utf-8"
    )
    archive = shutil.make_archive("moodle", "zip", "rendus")
    marked = run("grade", archive, "--roster", "classe.csv", "--out", "notes.csv")
    assert ("with your rights" in marked.err, "from: Yann Roy" in marked.out) == (True, True)
    assert "Léa Martin;7;B;" in Path("notes.csv").read_text("utf-8")
    assert "100%" in marked.out.replace("\u00a0", "").replace(" %", "%")
