"""The checks that notebooks call. Each public module here holds one notebook's `exercises()`."""

import importlib
import os
import pkgutil
import runpy
from pathlib import Path
from typing import Any

from classicnlp.classroom.checks._exercise import Exercise, Verdict, plain as plain
from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr

__all__ = ["Exercise", "Verdict", "chapter_exercises", "chapter_names", "check", "find_exercise"]


def chapter_names() -> list[str]:
    """The chapters and labs that have checks."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


def chapter_exercises(chapter: str, folder: Path = Path()) -> dict[str, Exercise]:
    """A chapter's exercises, by name: ours, or those of an instructor's file in `folder`."""
    own = folder / f"{chapter}.py"
    if chapter in chapter_names() or not (chapter.isidentifier() and own.is_file()):
        check_choice(tr("chapter"), chapter, chapter_names())
        names = vars(importlib.import_module(f"{__name__}.{chapter}"))
    elif "exercises" not in (names := runpy.run_path(str(own))):
        raise InputError(
            tr("{path} needs a function exercises(), which gives each Exercise by name.", path=own)
        )
    exercises: dict[str, Exercise] = names["exercises"]()
    return exercises


def find_exercise(name: str, folder: Path = Path()) -> Exercise:
    """The exercise "chapter.exercise"."""
    chapter, _, exercise = name.partition(".")
    exercises = chapter_exercises(chapter, folder)
    return exercises[check_choice(tr("exercise"), exercise, exercises)]


def check(name: str, answer: Any) -> Verdict:
    """Judge the answer to the exercise "chapter.exercise". A wrong answer raises nothing.

    An instructor's own chapter is a file `chapter.py` beside the notebook, whose `exercises()`
    gives each `Exercise` by name. Under nbgrader, which takes silence for success, it does raise.
    """
    verdict = find_exercise(name).judge(answer)
    if not verdict and os.environ.get("NBGRADER_EXECUTION"):
        raise AssertionError(verdict.message)
    return verdict
