"""The classroom: notebooks and their checks, exercises, exams and their marking.

It computes nothing itself. The exercises load on first use, since every notebook imports this.
"""

import importlib
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.checks import Exercise, Verdict, check
from classicnlp.classroom.notebooks import copy_notebooks, show_source

if TYPE_CHECKING:
    from classicnlp.classroom.exams.folder import exam, write_exam
    from classicnlp.classroom.exams.marking import grade_exam
    from classicnlp.classroom.exams.plan import example_exam as example_exam
    from classicnlp.classroom.exams.record import is_exam as is_exam, read_record as read_record
    from classicnlp.classroom.exercises.series import conventions_for as conventions_for, exercise
    from classicnlp.classroom.exercises.topics import topic_names as topic_names
    from classicnlp.classroom.labs import grade_notebooks, holds_notebooks as holds_notebooks
    from classicnlp.classroom.marking.answer_table import check_replaceable as check_replaceable
    from classicnlp.classroom.marking.mark_sheet import MarkSheet
    from classicnlp.classroom.marking.responses import grade
    from classicnlp.classroom.marking.scheme import (
        RESPONSES as RESPONSES,
        is_exercise as is_exercise,
        read_scheme as read_scheme,
    )
    from classicnlp.classroom.worksheets.files import files_report as files_report
    from classicnlp.classroom.worksheets.folder import write_exercises

__all__ = [
    "Exercise",
    "MarkSheet",
    "Verdict",
    "check",
    "copy_notebooks",
    "exam",
    "exercise",
    "grade",
    "grade_exam",
    "grade_notebooks",
    "show_source",
    "write_exam",
    "write_exercises",
]

_ON_FIRST_USE = {
    "exam": "exams.folder",
    "write_exam": "exams.folder",
    "grade_exam": "exams.marking",
    "example_exam": "exams.plan",
    "is_exam": "exams.record",
    "read_record": "exams.record",
    "MarkSheet": "marking.mark_sheet",
    "files_report": "worksheets.files",
    "exercise": "exercises.series",
    "conventions_for": "exercises.series",
    "grade": "marking.responses",
    "grade_notebooks": "labs",
    "write_exercises": "worksheets.folder",
    "holds_notebooks": "labs",
    "check_replaceable": "marking.answer_table",
    "is_exercise": "marking.scheme",
    "RESPONSES": "marking.scheme",
    "read_scheme": "marking.scheme",
    "topic_names": "exercises.topics",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)
