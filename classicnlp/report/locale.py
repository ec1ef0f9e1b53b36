"""Choosing the locale: the language of reports, figures and messages."""

from collections.abc import Iterator
from contextlib import contextmanager

from classicnlp.errors import check_choice
from classicnlp.wording import LOCALES, Chosen


def set_locale(locale: str | None) -> None:
    """Write reports, figures and messages in "fr" or "en"; None follows the system again."""
    Chosen.everywhere = None if locale is None else check_choice("locale", locale, LOCALES)


@contextmanager
def using_locale(locale: str) -> Iterator[None]:
    """Set the locale inside a `with` block, for this thread only."""
    token = Chosen.here.set(check_choice("locale", locale, LOCALES))
    try:
        yield
    finally:
        Chosen.here.reset(token)
