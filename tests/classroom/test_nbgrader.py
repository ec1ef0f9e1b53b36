"""nbgrader itself takes the instructors' notebooks, and marks what students make of them."""

import json
import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from classicnlp.classroom import cells
from classicnlp.classroom.notebooks import chapters, version_of

formats = pytest.importorskip("nbgrader.nbgraderformat")
preprocessors = pytest.importorskip("nbgrader.preprocessors")


@pytest.mark.parametrize("chapter", chapters(), ids=lambda path: path.stem)
def test_metadata_is_valid_and_clearing_leaves_each_stub(chapter):
    student, source = (formats.reads(version_of(chapter, solutions=s), 4) for s in (False, True))
    cleared, _ = preprocessors.ClearSolutions().preprocess(source, {})
    formats.MetadataValidator().validate_nb(cleared)
    assert sum(cell.metadata.get("nbgrader", {}).get("locked", 0) for cell in cleared.cells) >= 3
    for ours, theirs in zip(student.cells, cleared.cells, strict=True):
        assert ours.metadata.get("nbgrader") == theirs.metadata.get("nbgrader")
        if cells.is_answer(ours) and ours.cell_type == "code":
            given = theirs.source.partition("# YOUR CODE HERE")[0]
            assert given.strip(" .\n") == ours.source.strip(" .\n")
            compile(theirs.source, "<cell>", "exec")


@pytest.mark.slow
def test_a_course_from_source_to_marks(tmp_path, monkeypatch):
    from nbgrader.api import Gradebook

    # nbgrader runs `alembic`, which is not on the path unless the environment is activated.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=tal"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def save(folder, text):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "tp.ipynb").write_text(text, encoding="utf-8")

    source = version_of(next(p for p in chapters() if p.stem.startswith("tp4")), solutions=True)
    save("source/tp", source)
    nbgrader("generate_assignment", "tp")
    released = nbformat.read(tmp_path / "release/tp/tp.ipynb", 4)
    save("submitted/blank/tp", nbformat.writes(released))
    for cell, solution in zip(released.cells, json.loads(source)["cells"], strict=True):
        if cell.cell_type == "code":
            cell.source = cells.text(solution).replace("total / len(pertinents)", "total")
    save("submitted/nearly/tp", nbformat.writes(released))
    nbgrader("autograde", "tp")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "tal") as book:
        found = [book.find_submission("tp", student) for student in ("blank", "nearly")]
        assert [(s.score, s.max_code_score, s.max_score) for s in found] == [
            (0, 16, 20),
            (14, 16, 20),
        ]
