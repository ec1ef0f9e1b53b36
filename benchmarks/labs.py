"""Each time is that of `grade_notebooks` on a Moodle zip of 30 copies of one lab, from opening the
zip to the mark sheet. Every cell runs, the experiments on the corpus included. `tp1-viterbi` is the
slowest lab when Sequoia has been fetched. Of the 30, 24 are right, two have a wrong step, one is
untouched, one loops for ever in a step, one crashes, and one is no notebook; the marks are compared
with those that each kind deserves. The last row gives each lab's checks their known mistakes, on
fresh cases each time.
"""

import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks._harness import Row, timed

TITLE = "Labs"
_STEP = "lecture = [derniere]"


def rows() -> Iterator[Row]:
    from classicnlp.classroom import grade_notebooks
    from classicnlp.classroom.checks import chapter_exercises, chapter_names
    from tests.classroom.returns import copy_of

    copies = [
        *[(copy_of("tp1"), 16)] * 24,
        *[(copy_of("tp1", edits=[("lecture[::-1]", "lecture")]), 14)] * 2,
        (copy_of("tp1", solved=False), 0),
        (copy_of("tp1", edits=[(_STEP, "while True: pass")]), 14),
        (copy_of("tp1", first=["import os; os.abort()"]), 0),
        ("%PDF-1.7", 0),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "rendus.zip")
        with zipfile.ZipFile(path, "w") as archive:
            for n, (text, _) in enumerate(copies, 10):
                archive.writestr(f"Étudiant {n}_{n}_assignsubmission_file/tp1.ipynb", text)
        sheet, seconds = timed(lambda: grade_notebooks(path))
    yield Row("Marking 30 notebooks", f"{seconds:.0f} s")
    right = sum(sheet.points_of(p) == due for p, (_, due) in zip(sheet, copies, strict=True))
    yield Row("Of those, given the points that they deserve", str(right))
    named = [
        exercise.judge(mistake).message == message
        for lab in chapter_names()
        if lab.startswith("tp_")
        for exercise in chapter_exercises(lab).values()
        for message, mistake in exercise.mistakes.items()
        for _ in range(5)
    ]
    work = f"{len(named) // 5} known mistakes, five times each: refused under their own name"
    yield Row(work, f"{sum(named)} of {len(named)}")
