"""Checks on the options of every model that reads texts through an analyzer."""

import inspect

from classicnlp.errors import InputError, listing, warn
from classicnlp.estimator import Estimator
from classicnlp.report import in_python, tr
from classicnlp.text import Analyzer


def check_analyzer(analyzer: object) -> Analyzer:
    """Return `analyzer` if it is one."""
    if not isinstance(analyzer, Analyzer):
        raise InputError(
            tr(
                "analyzer must be a classicnlp.Analyzer, not {analyzer}.",
                analyzer=f"{analyzer!r:.60}",
            )
        )
    return analyzer


def keep_callbacks(old: Estimator, new: Estimator) -> None:
    """scikit-learn lends a model this attribute for the time of a `fit`, and wants it back."""
    vars(new).update({k: v for k, v in vars(old).items() if k == "_parent_callback_ctx"})


def warn_unused(model: Estimator, reason: str, *names: str) -> None:
    """Name those of these options that are not at their defaults, and say why they do nothing.

    Commands and demos set options of their own accord, and know which ones the user chose.
    """
    defaults = inspect.signature(type(model)).parameters
    given = [n for n in names if n in defaults and getattr(model, n) != defaults[n].default]
    if "analyzer" in given and vars(model)["analyzer"] in map(Analyzer, ("fr", "en")):
        given.remove("analyzer")  # It only spells out a default.
    if given and in_python():
        warn(
            tr(
                "{names} {n:has|have} no effect here: {reason}.",
                names=listing(given),
                n=len(given),
                reason=reason,
            )
        )
