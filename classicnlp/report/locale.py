"""The locale: the language of reports and figures."""

import locale as system_locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from classicnlp.errors import check_choice

LOCALES = ("fr", "en")
NO_BREAK_SPACE = "\u00a0"

_chosen: str | None = None
_local: ContextVar[str | None] = ContextVar("locale", default=None)


def set_locale(locale: str | None) -> None:
    """Write reports and figures in "fr" or "en"; None follows the system again."""
    global _chosen
    _chosen = None if locale is None else check_choice("locale", locale, LOCALES)


@contextmanager
def using_locale(locale: str) -> Iterator[None]:
    """Set the locale inside a `with` block, for this thread only."""
    token = _local.set(check_choice("locale", locale, LOCALES))
    try:
        yield
    finally:
        _local.reset(token)


def get_locale() -> str:
    """The locale in force: "fr" or "en"."""
    return _local.get() or _chosen or _system()


def _system() -> str:
    names = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these variables, and calls the language "French_France".
    name = next(filter(None, names), None) or system_locale.setlocale(system_locale.LC_CTYPE)
    return "fr" if name.lower().startswith("fr") else "en"
