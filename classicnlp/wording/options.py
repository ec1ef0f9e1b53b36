"""Advice that names an option as the user can type it, in Python or in a command."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_flags: ContextVar[Mapping[str, str] | None] = ContextVar("flags", default=None)


@contextmanager
def using_options(flags: Mapping[str, str]) -> Iterator[None]:
    """Inside the block, the user can set only these arguments, each by its flag."""
    token = _flags.set(flags)
    try:
        yield
    finally:
        _flags.reset(token)


def option(name: str, value: object = None) -> str | None:
    """How to set the argument `name` from where the user is; None if they cannot.

    >>> option("encoding", "latin-1"), option("column")
    ('encoding="latin-1"', 'column=')
    >>> with using_options({"encoding": "--encoding"}):
    ...     option("encoding", "latin-1"), option("column")
    ('--encoding latin-1', None)
    """
    flags = _flags.get()
    if flags is None:
        shown = "" if value is None else f'"{value}"' if isinstance(value, str) else value
        return f"{name}={shown}"
    if name not in flags:
        return None
    return flags[name] if value is None or value is True else f"{flags[name]} {value}"


def in_python() -> bool:
    """Whether the user is writing Python, and so can follow advice about a function."""
    return _flags.get() is None
