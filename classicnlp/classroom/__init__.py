"""The classroom: chapter notebooks and their checks. It computes nothing itself."""

from classicnlp.classroom.checks import Verdict, check
from classicnlp.classroom.notebooks import copy_notebooks, show_source

__all__ = ["Verdict", "check", "copy_notebooks", "show_source"]
