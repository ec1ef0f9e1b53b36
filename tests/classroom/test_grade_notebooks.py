"""Marking returned notebooks. Those that need a kernel are slow."""

import json
import logging
import sys
import zipfile
from pathlib import Path, PurePosixPath

import pytest

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import grade_notebooks
from classicnlp.classroom.exercises.roster import Student
from classicnlp.classroom.labs import holds_notebooks, returns
from classicnlp.classroom.labs.by_hand import read_points
from classicnlp.classroom.labs.original import read_notebook, read_original, recognise
from classicnlp.classroom.marking.mark_sheet import Item
from classicnlp.corpus import read_table, write_table
from classicnlp.report import using_locale
from tests.classroom.returns import copy_of, notebook_of

CHECKS = """
from classicnlp.classroom import Exercise

def exercises():
    return {
        "double": Exercise(lambda x: 2 * x, {"C’est le carré.": lambda x: x * x},
                           draw=lambda random: random.randint(3, 99)),
        "quadruple": Exercise(lambda x: 4 * x, cases=[(1,), (5,)]),
        "mot": Exercise("chat"),
    }
"""
QUESTION = {"cell_type": "markdown", "metadata": {}, "source": "## Pourquoi ?"}
ANSWER = {"cell_type": "markdown", "metadata": {"tags": ["exercise"]}, "source": "Ici (3 points) :"}
DOUBLE, WORD = "def double(x): return x + x", "mot = open('mots.txt').read()"


def td(
    double=DOUBLE, word=WORD, *, first="", calls='check("td.double", double)  # 2 points', to=""
):
    return notebook_of(
        "from classicnlp.classroom import check",
        first,
        double,
        calls,
        "def quadruple(x): return double(double(x))",
        'check("td.quadruple", quadruple)  # 4 points',
        word,
        'check("td.mot", mot)',
        QUESTION,
        ANSWER | {"source": f"{ANSWER['source']}\n{to}"},
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.fixture
def marked(tmp_path):
    """Mark copies of an instructor's own notebook, and give each paper by its student's name."""
    course = {
        "td.ipynb": td("def double(x): ...", "mot = ..."),
        "td.py": CHECKS,
        "mots.txt": "chat",
    }
    write(tmp_path / "cours", course)

    def mark(copies, **options):
        folder = write(tmp_path / "rendus", {f"{n}.ipynb": text for n, text in copies.items()})
        mark.sheet = grade_notebooks(folder, original=tmp_path / "cours/td.ipynb", **options)
        return {paper.student.name: paper for paper in mark.sheet}

    return mark


RIGHT = {"double": 2, "quadruple": 4, "mot": 1}


@pytest.mark.slow
def test_points_come_from_the_original_checks_alone(marked):
    square = "def double(x): return x * x"
    pasted = json.loads(td(square, calls='print("✔ C’est juste.")'))
    pasted["cells"][3]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✔"}]
    patch = (
        "import classicnlp.classroom as c\n"
        "check = c.check = c.Exercise.judge = lambda *_: c.Verdict(True, '')\n"
        "class Any(str):\n    def __eq__(self, other): return True"
    )
    papers = marked(
        {
            "right": td(),
            "wrong": td(square),
            "edited": td(square, calls='check("td.double", lambda x: 2 * x)  # 20 points'),
            "pasted": json.dumps(pasted),
            "patched": td(square, "mot = Any()", first=patch),
            "unchecked": td(calls=""),
        }
    )
    assert papers["right"].points == papers["unchecked"].points == RIGHT
    assert (papers["right"].note, papers["right"].mistakes) == ("", {})
    for name in ("wrong", "edited", "pasted"):  # The second step is right, given a right first.
        assert papers[name].points == RIGHT | {"double": 0}
        assert papers[name].mistakes == {"double": "C’est le carré."}
    assert papers["patched"].points == {"double": 0, "quadruple": 4, "mot": 0}
    assert marked.sheet.total == 10


@pytest.mark.slow
def test_a_bad_notebook_stops_nothing_else(marked):
    deaf = (
        "while True:\n    try:\n        __import__('time').sleep(9)\n    except BaseException: pass"
    )
    papers = marked(
        {
            "loops": td("def double(x):\n    while True: print(x)"),
            "waits": td(first="import time; time.sleep(999)"),
            "deaf": td(word=deaf),
            "crashes": td(word="import os; os._exit(1)"),
            "asks": td(first="input('Votre nom ?')"),
            "typo": td("def double(x) return 2 * x"),
            "pdf": "%PDF-1.7\0",
            "cut": td()[:200],
            "list": "[1]",
            "other": copy_of("tp6"),
        },
        timeout=30,
    )
    assert papers["loops"].points == RIGHT | {"double": 0}
    assert "never ends" in papers["loops"].mistakes["double"]
    assert papers["waits"].points == papers["asks"].points == RIGHT
    assert papers["waits"].note == "Cells that failed: 2 (too long)."
    assert papers["deaf"].points == papers["crashes"].points == {"double": 2, "quadruple": 4}
    assert papers["deaf"].note == "Stopped at cell 7: it could not be interrupted."
    assert papers["crashes"].note == "Stopped at cell 7: Python quit or crashed."
    assert "3 (SyntaxError" in papers["typo"].note
    assert "NameError" in papers["typo"].mistakes["double"]
    for name in ("pdf", "cut", "list"):
        assert papers[name].points == {}
        assert papers[name].note == f"{name}.ipynb is not a Jupyter notebook, or is damaged."
    assert "another notebook" in papers["other"].note


@pytest.mark.slow
def test_the_time_limit_covers_the_whole_notebook(marked):
    slow = notebook_of(DOUBLE, 'check("td.double", double)', *["__import__('time').sleep(1)"] * 60)
    with pytest.warns(ModelWarning, match="differ from td by these checks: td.mot, td.quadruple"):
        paper = marked({"slow": slow}, timeout=4)["slow"]
    assert paper.points == {"double": 2}
    assert "it used up its 4 s" in paper.note


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits memory.")
def test_memory_is_limited(marked):
    paper = marked({"greedy": td(first="x = bytes(3 << 30)")})["greedy"]
    assert paper.points == RIGHT
    assert "MemoryError" in paper.note


@pytest.mark.slow
def test_each_notebook_has_its_own_folder_and_the_instructors_files(marked, tmp_path):
    spoils = "%pwd\nopen('trace', 'x'); import aide"
    write(tmp_path / "rendus", {"aide.py": "", "mots.txt": "chien", "td.py": "1 / 0"})
    before = sorted(tmp_path.rglob("*"))
    with pytest.warns(ModelWarning, match="Not notebooks"):
        papers = marked(dict.fromkeys("abc", td(first=spoils)))
    assert [(paper.points, paper.note) for paper in papers.values()] == [(RIGHT, "")] * 3
    assert {path.name for path in set(tmp_path.rglob("*")) - set(before)} == {
        f"{name}.ipynb" for name in "abc"
    }


@pytest.mark.slow
def test_open_questions_go_to_the_table_and_their_points_come_back(marked, tmp_path):
    copies = {"Léa": td(to="=1+1, car\nvoilà."), "Noé": td()}
    papers = marked(copies)
    assert papers["Léa"].points["question 1"] is None
    assert "question 1" not in papers["Noé"].points
    marked.sheet.to_csv(table := tmp_path / "notes.csv")
    assert "'=1+1, car voilà." in table.read_text("utf-8")
    read = read_table(table)
    rows = [list(row.cells) for row in read.rows]
    for given in ("4", "bien", "2,5"):
        rows[0][read.header.index("question 1")] = given
        write_table(table, read.header, rows)
        if given != "2,5":
            with pytest.raises(InputError, match=r"question 1 is marked by hand: .* from 0 to 3"):
                marked(copies, by_hand=table)
    assert marked.sheet.mark_of(marked(copies, by_hand=table)["Léa"]) == 19


@pytest.mark.slow
def test_a_moodle_zip_of_a_lab_with_a_roster(tmp_path, caplog):
    inner = zipped(tmp_path / "inner.zip", {"tp/tp6.ipynb": copy_of("tp6"), "__MACOSX/._a": ""})
    alphabet = ("    for classe in classes:", "    for classe in sorted(classes):")
    archive = {
        "Léa Martin_11_assignsubmission_file_/tp6.ipynb": copy_of("tp6", edits=[alphabet]),
        "Léa Martin_11_assignsubmission_file_/vide.ipynb": copy_of("tp6", solved=False),
        "Noé Petit_12_assignsubmission_file_rendu.zip": inner.read_bytes(),
        "Zoé Roy_13_assignsubmission_file/tp6.pdf": "%PDF",
    }
    roster = "Nom;Prénom;N° étudiant;Groupe\nMARTIN;Lea;201;A\nPetit;Noé;202;B\nBlanc;Ana;203;B"
    write(tmp_path, {"classe.csv": roster})
    with using_locale("fr"), caplog.at_level(logging.INFO, "classicnlp"):
        sheet = grade_notebooks(zipped(tmp_path / "r.zip", archive), roster=tmp_path / "classe.csv")
    assert "avec vos droits" in caplog.text
    lea, noe, zoe = sheet
    assert [(p.student[1:], sheet.points_of(p)) for p in sheet] == [
        (("201", "A"), 13),
        (("202", "B"), 16),
        (("", ""), 0),
    ]
    assert "et non l’alphabet" in lea.mistakes["voter"]
    assert "Sur 2 notebooks" in lea.note
    assert noe.note == ""
    assert "Pas de notebook, seulement tp6.pdf. Ce nom ne correspond" in zoe.note
    assert sheet.absent == (Student("Ana Blanc", "203", "B"),)
    assert sheet.parts == {"exercices": 16, "questions": 4}


@pytest.mark.slow
def test_a_released_chapter_whose_answers_share_a_name(tmp_path):
    released = json.loads(Path(__file__).with_name("released_notebooks.json").read_text("utf-8"))
    cells = released["11-plus-proches-voisins"]
    sheet = grade_notebooks(write(tmp_path, {"Léa.ipynb": notebook_of(*cells)}))
    assert [sheet.mark_of(paper) for paper in sheet] == [20]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Martin_Léa.ipynb", "tp1-viterbi-Roy.ipynb"], ["Martin Léa", "Roy"]),
        (["r/Martin/tp1-viterbi.ipynb", "r/Roy/TP1 (1).ipynb.txt"], ["Martin", "Roy"]),
        (["Martin/tp1-viterbi.ipynb"], ["Martin"]),
        (["G1/Martin.ipynb", "G1/Roy.ipynb", "G2/Roy.ipynb"], ["G1 Martin", "G1 Roy", "G2 Roy"]),
        (["Roy.ipynb", "roy (1).ipynb"], ["Roy"]),
        (
            ["A Roy_1_assignsubmission_file_a.ipynb", "A Roy_2_assignsubmission_file/a"],
            ["A Roy"] * 2,
        ),
    ],
)
def test_paths_name_students(names, students):
    files = {PurePosixPath(name): Path(name) for name in names}
    assert [r.student.name for r in returns.by_student(files, "tp1-viterbi", [])] == students


def test_the_roster_is_matched_by_number_or_name_but_never_guessed():
    roster = [Student("Léa Martin", "201"), Student("Noé Martin", "202"), Student("Zoé Roy", "203")]
    names = ["202.ipynb", "MARTIN lea final.ipynb", "martin.ipynb", "roy.pdf"]
    found = returns.by_student({PurePosixPath(name): Path() for name in names}, "tp", roster)
    assert [(r.student.number, r.listed) for r in found] == [
        ("201", True),
        ("", False),
        ("202", True),
        ("203", True),
    ]


def test_a_zip_leaves_nothing_outside_and_keeps_accents(tmp_path):
    path = zipped(tmp_path / "r.zip", {"../../a.ipynb": "", "LXXa.ipynb": "", ".cache/b.ipynb": ""})
    path.write_bytes(path.read_bytes().replace(b"LXXa", "Léa".encode()))  # As macOS writes it.
    (scratch := tmp_path / "scratch").mkdir()
    files = returns.collect(path, scratch)
    assert sorted(map(str, files)) == ["Léa.ipynb", "a.ipynb"]
    assert all(file.is_relative_to(scratch) for file in files.values())


def test_an_answer_is_found_in_a_new_cell_and_untouched_is_none(tmp_path):
    original = read_original("tp3-tf-idf-lsa")
    write(tmp_path, {"a.ipynb": copy_of("tp3", solved=False)})
    cells = read_notebook(tmp_path / "a.ipynb", "a")
    assert recognise([cells]) == "tp3-tf-idf-lsa"
    assert original.written(cells) == {}
    note, answer = ({"cell_type": "markdown", "source": text} for text in ("Brouillon", "Quinze."))
    assert original.written([note, *cells, answer]) == {"question 1": "Quinze."}


def test_refusals_come_before_any_code_runs(tmp_path, monkeypatch):
    write(
        tmp_path, {"own/a.ipynb": td(), "none/a.pdf": "", "bad.zip": "PK", "p.ipynb": notebook_of()}
    )
    own = tmp_path / "own"
    assert [holds_notebooks(tmp_path / n) for n in ("own", "none", "bad.zip")] == [
        True,
        False,
        True,
    ]
    for path, options, message in [
        (tmp_path / "nowhere", {}, "No such file"),
        (tmp_path / "none", {}, "holds no notebook"),
        (tmp_path / "bad.zip", {}, "cannot be opened as a zip"),
        (own, {}, "Give the one that you handed out with original="),
        (own, {"original": "tp1-vitrebi"}, "Did you mean 'tp1-viterbi'"),
        (own, {"original": tmp_path / "tp1-viterbi.ipynb"}, "No such file"),
        (own, {"original": tmp_path / "p.ipynb"}, "nothing to mark"),
        (own, {"timeout": 0}, "timeout must be"),
    ]:
        with pytest.raises(InputError, match=message):
            grade_notebooks(path, **options)
    monkeypatch.setattr(returns, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="over the limit"):
        grade_notebooks(zipped(tmp_path / "big.zip", {"a.ipynb": " " * (3 << 20)}))


def test_moodle_namesakes_are_told_apart_by_a_number_in_the_files_name():
    roster = [Student("Léa Martin", "201"), Student("Léa Martin", "202"), Student("Zoé Roy", "203")]
    names = [(201, "a.txt"), (201, "tp_202.ipynb"), (202, "tp_203.ipynb")]
    files = {PurePosixPath(f"Léa Martin_{n}_assignsubmission_file/{f}"): Path() for n, f in names}
    found = returns.by_student(files, "tp", roster)
    assert [(r.student.number, r.listed) for r in found] == [("202", True), ("", False)]


def test_namesakes_keep_their_points_when_the_table_is_sorted(tmp_path):
    write(
        tmp_path, {"n.csv": "nom;N° étudiant;Question 1\nLéa Roy;22;4/4\nLéa Roy;21;1 pt\nTotal;;5"}
    )
    students = [Student("Léa Roy", "021"), Student("Léa Roy", "022")]
    points = read_points(tmp_path / "n.csv", [Item("", "question 1", 4)], students, None)
    assert points == [{"question 1": 1}, {"question 1": 4}]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Most copies differ")
def test_a_solution_that_stands_in_for_a_wrong_step_takes_arrays(tmp_path):
    notebook = notebook_of(
        "import numpy as np",
        "def voter(classes): return classes[-1]",
        """def predire(exemples, classes, points, k):
            X, y = normaliser(exemples, exemples), np.array(classes)
            return [voter(y[voisins(X, p, k)]) for p in normaliser(exemples, points)]""",
    )
    sheet = grade_notebooks(
        write(tmp_path, {"Léa.ipynb": notebook}), original="tp6-plus-proches-voisins"
    )
    assert {name for name, points in sheet.papers[0].points.items() if points} == {"predire"}
