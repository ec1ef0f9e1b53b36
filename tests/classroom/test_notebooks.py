"""Both versions of every chapter run: the student's with no corpus, the instructor's with them.

Only the instructor's gets a real kernel, which costs seconds to start.
"""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from classicnlp.classroom import Verdict
from classicnlp.classroom.notebooks import chapters, version_of
from tests.classroom.typography import typeset

each_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda path: path.stem)


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell["metadata"].get("tags", ())]


def verdicts(chapter, folder):
    notebook = nbformat.reads(version_of(chapter, solutions=True), as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert [o.text for o in outputs if o.get("name") == "stderr" and "Warning" in o.text] == []
    shown = [output.get("data", {}).get("text/plain", "") for output in outputs]
    return [text for text in shown if text[:1] in ("✔", "✘")]


@each_chapter
def test_stored_form(chapter):
    notebook = json.loads(chapter.read_text(encoding="utf-8"))
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook["cells"])
    assert len(tagged(notebook["cells"], "solution")) >= len(tagged(notebook["cells"], "exercise"))
    assert len(tagged(notebook["cells"], "exercise")) >= 3
    assert not tagged(json.loads(version_of(chapter, solutions=False))["cells"], "solution")


@each_chapter
def test_french_has_its_no_break_spaces(chapter):
    cells = json.loads(chapter.read_text(encoding="utf-8"))["cells"]
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    assert prose == list(map(typeset, prose)), "Run: python -m tests.classroom.typography"


@pytest.mark.parametrize(
    "text",
    [
        "«~Oui~!~» dit-il~; le n°~9 a 10~000 mots, soit 5~%~: pourquoi~?",
        "`a ? b : c` et $x ; y$~: voir https://exemple.fr/?a=1 ou ![image](a.png)",
        "| a | ? |\n|---| --: |\n| 12 | 345 |",
        "$$a :\nb$$\n\n```\nif a :\n```",
    ],
)
def test_typesetting(text):
    right = text.replace("~", "\u00a0")
    assert typeset(text.replace("~", " ")) == typeset(right) == right


def test_typesetting_adds_a_space_that_was_left_out():
    assert typeset("«Oui!» dit\n: 5%") == "«~Oui~!~» dit~: 5~%".replace("~", "\u00a0")


@pytest.mark.slow
@each_chapter
@pytest.mark.filterwarnings("error::classicnlp.ModelWarning")
def test_untouched_version_runs_and_passes_no_check(chapter, run_cells):
    cells = json.loads(version_of(chapter, solutions=False))["cells"]
    values = run_cells("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    found = [value for value in values if isinstance(value, Verdict)]
    assert len(found) >= 3
    assert not any(found)


@pytest.mark.slow
@each_chapter
def test_solutions_pass_every_check(chapter, tmp_path):
    found = verdicts(chapter, tmp_path)
    assert len(found) >= 3
    assert [text for text in found if text[0] != "✔"] == []


def test_copying_overwrites_nobodys_work(run, tmp_path):
    assert run("notebooks", "cours").code == 0
    copies = sorted((tmp_path / "cours").iterdir())
    assert [path.name for path in copies] == [path.name for path in chapters()]
    copies[0].write_text("mon travail")
    assert "kept as it is" in run("notebooks", "cours").out
    assert run("notebooks", "cours", "--solutions").code == 0
    assert copies[0].read_text() == "mon travail"
    assert len(list((tmp_path / "cours").glob("*-corrige.ipynb"))) == len(copies)
