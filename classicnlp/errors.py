"""How the toolkit tells its user something, and the checks on arguments that every topic needs."""

import difflib
import errno
import importlib
import inspect
import logging
import math
import warnings
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from types import ModuleType
from typing import TypeVar

from classicnlp.wording import in_python, option, tr

T = TypeVar("T")

REMARKS = logging.getLogger("classicnlp")


class InputError(ValueError):
    """Bad input. The message says where the fault is and what to do about it."""


class ModelWarning(UserWarning):
    """The work was done, but its result may not mean what the user expects."""


def warn(message: str) -> None:
    """Give a `ModelWarning` at the user's own line, however deep the call."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("classicnlp."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ModelWarning, stacklevel=level)


def remark(message: str) -> None:
    """Say how the input was taken. Commands print it; in Python it is logged at level INFO."""
    REMARKS.info(message)


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    shown = [str(name) for name in names]
    rest = " … " + tr("({n} in all)", n=len(shown)) if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def check_choice(name: str, value: T, choices: Collection[T]) -> T:
    """Return `value` if it is one of `choices`; otherwise list them and suggest the nearest.

    `name` is an argument's name, or a noun that the caller has translated.
    """
    if value in list(choices):
        return value
    spellings = {str(choice).casefold(): choice for choice in choices}
    near = difflib.get_close_matches(str(value).casefold(), spellings, n=1)
    raise InputError(
        tr(
            "Unknown {name} {value}. Choose from: {choices}.[[ Did you mean {near}?]]",
            name=name,
            value=repr(value),
            choices=listing(choices, 24),
            near=repr(spellings[near[0]]) if near else None,
        )
    )


def check_integer(name: str, value: object, low: int = 0, high: float = math.inf) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise _out_of_bounds(name, tr("a whole number"), value, low, high)


def check_number(name: str, value: object, low: float = 0, high: float = math.inf) -> float:
    """Return `value` if it is a finite number from `low` to `high`."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value) if abs(value) < 1e308 else math.nan  # type: ignore[operator]
        if low <= number <= high:
            return number
    raise _out_of_bounds(name, tr("a number"), value, low, high)


def _out_of_bounds(name: str, kind: str, value: object, low: float, high: float) -> InputError:
    if high < math.inf:
        kind = tr("{kind} from {low} to {high}", kind=kind, low=low, high=high)
    elif low > -math.inf:
        kind = tr("{kind} of at least {low}", kind=kind, low=low)
    if not in_python() and (flag := option(name)):
        name = flag if flag.lstrip("-") == name else tr("{flag}: {name}", flag=flag, name=name)
    return InputError(
        tr("{name} must be {kind}, not {value}.", name=name, kind=kind, value=repr(value))
    )


def check_many(name: str, items: Iterable[T]) -> list[T]:
    """Return `items` as a list. A bare string would be read letter by letter, so it is refused."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(
            tr(
                "{name} takes a list, not a single {kind}. Put it in brackets: [...].",
                name=name,
                kind=tr("string") if isinstance(items, str) else type(items).__name__,
            )
        )
    return list(items)


def check_limit(what: str, size: int, limit: int, advice: str) -> None:
    """Refuse work past a stated limit, before any memory is spent on it."""
    if size > limit:
        over = tr("{what}: {size} is over the limit of {limit}.", what=what, size=size, limit=limit)
        raise InputError(f"{over} {advice}".rstrip())


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            tr(
                "This needs {module}, from the extra '{extra}'. "
                'In the classicnlp folder, run: pip install ".[{extra}]"',
                module=module,
                extra=extra,
            )
        ) from error


def reason(error: OSError) -> str:
    """Why the system refused a file, to end a sentence. Python gives it in English only."""
    reasons = {
        errno.ENOENT: tr("No such file or directory"),
        errno.EACCES: tr("Permission denied"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.EEXIST: tr("File exists"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EADDRINUSE: tr("Address already in use"),
        errno.EROFS: tr("Read-only file system"),
    }
    found = reasons.get(error.errno or 0) or error.strerror or str(error)
    # On Windows, a file that Excel or Word has open is refused like a forbidden one.
    if isinstance(error, PermissionError):
        return tr("{reason}. If it is open in Excel or another program, close it", reason=found)
    return found
