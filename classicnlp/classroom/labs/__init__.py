"""Marking returned notebooks: each one runs in its own kernel, and is judged from outside it."""

from classicnlp.classroom.labs.grading import grade_notebooks
from classicnlp.classroom.labs.returns import holds_notebooks as holds_notebooks

__all__ = ["grade_notebooks"]
