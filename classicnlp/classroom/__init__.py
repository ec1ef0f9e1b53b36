"""The classroom: notebooks and their checks, exercises and their marking.

It computes nothing itself. The exercises load on first use, since every notebook imports this.
"""

import importlib
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.checks import Exercise, Verdict, check
from classicnlp.classroom.notebooks import copy_notebooks, show_source

if TYPE_CHECKING:
    from classicnlp.classroom.exercises.series import conventions_for as conventions_for, exercise
    from classicnlp.classroom.exercises.topics import topic_names as topic_names
    from classicnlp.classroom.labs import grade_notebooks
    from classicnlp.classroom.marking.responses import grade
    from classicnlp.classroom.marking.scheme import (
        RESPONSES as RESPONSES,
        read_scheme as read_scheme,
    )
    from classicnlp.classroom.worksheets.folder import write_exercises

__all__ = [
    "Exercise",
    "Verdict",
    "check",
    "copy_notebooks",
    "exercise",
    "grade",
    "grade_notebooks",
    "show_source",
    "write_exercises",
]

_ON_FIRST_USE = {
    "exercise": "exercises.series",
    "conventions_for": "exercises.series",
    "grade": "marking.responses",
    "grade_notebooks": "labs",
    "write_exercises": "worksheets.folder",
    "RESPONSES": "marking.scheme",
    "read_scheme": "marking.scheme",
    "topic_names": "exercises.topics",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)
