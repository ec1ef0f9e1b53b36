"""The options on the command line, and the one way to say that some had no effect.

Released command lines must keep running, so this is a warning, not an error. Options are named by
their parameters; those that the user did not give are passed over, and none is named twice.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from classicnlp.errors import listing, warn
from classicnlp.report import tr

_given: ContextVar[dict[str, str]] = ContextVar("given")


@contextmanager
def on_the_line(flags: Mapping[str, str]) -> Iterator[None]:
    """Run a command that was given these parameters, each by its flag."""
    token = _given.set(dict(flags))
    try:
        yield
    finally:
        _given.reset(token)


def is_given(name: str) -> bool:
    return name in _given.get()


def only_with(what: str, present: object, *names: str) -> None:
    """These options act only when `what` is `present`."""
    if not present and (flags := _taken(names)):
        message = tr(
            "{flags} {n:has|have} no effect without {what}.",
            flags=listing(flags, 30),
            n=len(flags),
            what=what,
        )
        warn(message)


def not_with(what: str, present: object, *names: str) -> None:
    """These options do not act when `what` is `present`."""
    if present and (flags := _taken(names)):
        message = tr(
            "{flags} {n:has|have} no effect with {what}.",
            flags=listing(flags, 30),
            n=len(flags),
            what=what,
        )
        warn(message)


def either(*flags: str) -> str:
    """Alternatives, for `what`."""
    return tr("{first} or {last}", first=", ".join(flags[:-1]), last=flags[-1])


def _taken(names: tuple[str, ...]) -> list[str]:
    given = _given.get()
    return [given.pop(name) for name in names if name in given]
