"""Students' copies of the released notebooks keep running.

`released_notebooks.json` holds the code cells of each chapter as released, with the solutions.
"""

import json
from pathlib import Path

import pytest

from classicnlp.classroom import Verdict

RELEASED = json.loads(Path(__file__).with_name("released_notebooks.json").read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("chapter", RELEASED)
def test_released_code_runs_and_passes_its_checks(chapter, run_cells):
    verdicts = [value for value in run_cells(RELEASED[chapter]) if isinstance(value, Verdict)]
    assert len(verdicts) >= 3
    assert [str(verdict) for verdict in verdicts if not verdict] == []
