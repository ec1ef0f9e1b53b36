"""A folder that is written again, added to, left unfinished, or made by the first release."""

import json
import shutil
from pathlib import Path

import pytest

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import exercise, grade, write_exercises
from classicnlp.classroom.exercises.first_draws import first_draw
from classicnlp.classroom.exercises.series import Series
from classicnlp.classroom.marking.scheme import read_scheme
from classicnlp.classroom.worksheets import saving
from classicnlp.report import using_locale

RELEASED = Path(__file__).parent / "format-1"  # Written by commit 7645bf4, with the seed 7.
CLASS = ["Léa Martin", "Yann Roy"]


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


@pytest.fixture
def write(tmp_path):
    def written(topic="ranking", folder="td", formats=("markdown",), **options):
        return write_exercises(topic, tmp_path / folder, formats=formats, **options)

    return written


@pytest.mark.parametrize("late", [["Ada"], ["Ada", "MARTIN Lea"], ["Ada", *CLASS]])
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_late_student_is_added_as_if_always_there(write, tmp_path, late, overwrite):
    write(roster=CLASS, formats=("markdown", "latex", "moodle"))
    made = write(roster=late, overwrite=overwrite)
    seed = read_scheme(tmp_path / "td").seed
    assert [v.code for v in made] == [exercise("ranking", seed=seed, variant=n).code for n in late]
    write(folder="all", roster=[*CLASS, "Ada"], seed=seed, formats=("markdown", "latex", "moodle"))
    assert files(tmp_path / "td") == files(tmp_path / "all")


@pytest.mark.slow
def test_the_other_keys_stay(write, tmp_path):
    write(roster=CLASS, formats=["pdf"])
    before = files(tmp_path / "td/keys")
    write(roster=["Ada"], formats=["moodle"])
    after = files(tmp_path / "td/keys")
    assert (len(after), before.items() < after.items()) == (3, True)


@pytest.mark.parametrize("again", [{}, {"roster": CLASS}, {"roster": CLASS[:1]}, {"seed": 3}])
def test_another_format_is_added_for_the_whole_class(write, tmp_path, again):
    made = write(roster=CLASS, seed=3)
    (tmp_path / "td/keys.md").write_text("edited")
    before = files(tmp_path / "td")
    write(formats=["moodle"], **again)
    after = files(tmp_path / "td")
    assert {name for name in after if after[name] != before.get(name)} == {
        "moodle.xml",
        "exercise.json",
    }
    assert before.keys() < after.keys()
    assert all(variant.code.encode() in after["moodle.xml"] for variant in made)


def test_more_variants_add_and_fewer_take_nothing_away(write, tmp_path):
    codes = [[variant.code for variant in write(variants=n)] for n in (2, 3, 1)]
    assert (codes[0], codes[2]) == (codes[1][:2], codes[1][:1])
    assert all(code in (tmp_path / "td/sheets.md").read_text("utf-8") for code in codes[1])


def test_a_late_student_gets_the_folders_material_and_language(write, tmp_path):
    with using_locale("fr"):
        (first,) = write(roster=CLASS[:1], sentence="RNR | NRR | 4")
    (late,) = write(roster=["Ada"])
    assert (late.data, late.locale) == (first.data, "fr")
    with pytest.raises(InputError, match="another exercise"):
        write(roster=CLASS, sentence="RRN | NRR | 4")
    with using_locale("en"):  # Asked for, and with nobody to add.
        write()
    assert read_scheme(tmp_path / "td").variants[late.code].steps[0].label == "precision of A"


def test_nothing_of_the_instructors_is_lost(write, tmp_path):
    folder = tmp_path / "td"
    write(variants=2, seed=1, formats=("markdown", "latex"))
    for name in ("responses.csv", "sheets.tex"):
        (folder / name).write_text("mine")
    with pytest.warns(ModelWarning, match=r"changes to responses\.csv, sheets\.tex were kept"):
        write(variants=3)
    (folder / "sheets.md").write_text("edited")
    before = files(folder)
    for options, message in [({}, "sheets.md would be"), ({"seed": 2}, "another exercise")]:
        with pytest.raises(InputError, match=message):
            write(**options)
    assert files(folder) == before
    with pytest.warns(ModelWarning, match=r"responses\.csv were kept"):
        write("ngram", overwrite=True)
    assert (read_scheme(folder).topic, (folder / "keys.tex").exists()) == ("ngram", False)
    assert files(folder)["responses.csv"] == files(folder)["sheets.tex"] == b"mine"


@pytest.mark.parametrize("room", range(6))
@pytest.mark.parametrize("earlier", [None, "ranking", "ngram"])
def test_a_rerun_finishes_what_a_full_disk_stopped(write, tmp_path, monkeypatch, room, earlier):
    if earlier:
        write(earlier, roster=CLASS[:1], formats=("markdown", "latex"))
    written, write_file = [], saving.write_file

    def on_a_small_disk(path, data):
        if len(written) == room:
            raise InputError("No space left on device")
        written.append(write_file(path, data))

    with monkeypatch.context() as patch:
        patch.setattr(saving, "write_file", on_a_small_disk)
        with pytest.raises(InputError, match="No space"):
            write(roster=CLASS, overwrite=earlier == "ngram")
    seed = read_scheme(tmp_path / "td").seed if room else None
    write(roster=CLASS, overwrite=earlier == "ngram" and not room)
    formats = ("markdown", "latex")[: 1 + (earlier == "ranking")]
    write(
        folder="whole",
        roster=CLASS,
        seed=seed or read_scheme(tmp_path / "td").seed,
        formats=formats,
    )
    assert files(tmp_path / "td") == files(tmp_path / "whole")


def test_a_replaced_file_keeps_its_permissions(write, tmp_path):
    write(variants=1)
    (tmp_path / "td/exercise.json").chmod(0o600)
    write(variants=2)
    assert (tmp_path / "td/exercise.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
@pytest.mark.parametrize("topic", json.loads((RELEASED / "codes.json").read_text()))
def test_the_first_releases_sheets_can_be_drawn_again(topic):
    series, codes = Series(topic, 7), json.loads((RELEASED / "codes.json").read_text())[topic]
    assert [series.variant(n, first_draw(topic)).code for n in range(1, 31)] == codes.split()


@pytest.mark.parametrize("roster", [["Ada"], [*CLASS, "Ada"]])
def test_a_late_student_changes_no_sheet_of_a_released_folder(write, tmp_path, roster):
    before = read_scheme(shutil.copytree(RELEASED / "tfidf", tmp_path / "td")).variants
    write("tfidf", roster=roster)
    after = read_scheme(tmp_path / "td").variants
    assert [entry[:2] for entry in after.values()][:2] == [entry[:2] for entry in before.values()]
    marks = grade(RELEASED / "tfidf", _first_rows(tmp_path))  # By the keys that were handed out.
    assert (len(after), [marks.mark_of(script) for script in marks]) == (3, [20, 20])


def _first_rows(tmp_path):
    lines = (tmp_path / "td/answers.csv").read_bytes().splitlines(keepends=True)
    (tmp_path / "r.csv").write_bytes(b"".join(lines[:3]))
    return tmp_path / "r.csv"


def test_a_released_folder_of_own_material_and_of_half_names(write, tmp_path):
    codes = list(read_scheme(shutil.copytree(RELEASED / "own", tmp_path / "td")).variants)
    with pytest.raises(InputError, match="give the same ones again"):
        write(roster=["Ada"])
    with pytest.warns(ModelWarning, match="Léa Martin → Martin"):
        made = write(roster=[*CLASS, "Ada"], sentence="RNR | NRR | 4")
    assert [variant.code for variant in made[:2]] == codes
    assert write(roster=["Zoé"])[0].data == made[0].data


def test_a_late_sheet_asks_for_no_arrows_if_the_released_ones_did_not(write, tmp_path):
    (first,) = write("viterbi", roster=CLASS[:1], seed=7, conventions={"pointers": False})
    path = tmp_path / "td/exercise.json"
    content = json.loads(path.read_text())
    del content["conventions"], content["variants"][first.code]["data"]  # As it was released.
    path.write_text(json.dumps(content))
    assert [len(variant.answers) for variant in write("viterbi", roster=CLASS)] == [13, 13]


def test_data_that_no_longer_gives_the_key_is_not_printed(write, tmp_path):
    write(sentence="RNR | NRR | 4")
    path = tmp_path / "td/exercise.json"
    path.write_text(path.read_text().replace('"relevant":4', '"relevant":5'))
    with pytest.raises(InputError, match="cannot be printed again"):
        write(formats=["moodle"])
