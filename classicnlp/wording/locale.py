"""The locale in force: the language of reports, figures and messages."""

import locale as system_locale
import os
from contextvars import ContextVar

LOCALES = ("fr", "en")
NO_BREAK_SPACE = "\u00a0"


class Chosen:
    """What `set_locale` and `using_locale` chose. They check it, so they live above `errors`."""

    everywhere: str | None = None
    here: ContextVar[str | None] = ContextVar("locale", default=None)


def get_locale() -> str:
    """The locale in force: "fr" or "en"."""
    return Chosen.here.get() or Chosen.everywhere or _system()


def _system() -> str:
    names = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these variables, and calls the language "French_France".
    name = next(filter(None, names), None) or system_locale.setlocale(system_locale.LC_CTYPE)
    return "fr" if name.lower().startswith("fr") else "en"
