"""The checks that notebooks call. Each public module here holds one chapter's `exercises()`."""

import importlib
import pkgutil
from typing import Any

from classicnlp.classroom.checks._exercise import Exercise, Verdict
from classicnlp.errors import check_choice
from classicnlp.report import tr

__all__ = ["Exercise", "Verdict", "chapter_exercises", "chapter_names", "check"]


def chapter_names() -> list[str]:
    """The chapters that have checks."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


def chapter_exercises(chapter: str) -> dict[str, Exercise]:
    """A chapter's exercises, by name."""
    check_choice(tr("chapter"), chapter, chapter_names())
    module = importlib.import_module(f"{__name__}.{chapter}")
    exercises: dict[str, Exercise] = module.exercises()
    return exercises


def check(name: str, answer: Any) -> Verdict:
    """Judge the answer to the exercise "chapter.exercise". A wrong answer raises nothing."""
    chapter, _, exercise = name.partition(".")
    exercises = chapter_exercises(chapter)
    return exercises[check_choice(tr("exercise"), exercise, exercises)].judge(answer)
