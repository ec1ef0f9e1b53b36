"""The toolkit's error and warning, and the checks on arguments that every topic needs."""

import difflib
import importlib
import math
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Bad input. The message says where the fault is and what to do about it."""


class ModelWarning(UserWarning):
    """The work was done, but its result may not mean what the user expects."""


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    shown = [str(name) for name in names]
    rest = f" … ({len(shown)} in all)" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def check_choice(name: str, value: T, choices: Collection[T]) -> T:
    """Return `value` if it is one of `choices`; otherwise list them and suggest the nearest."""
    if value in list(choices):
        return value
    spellings = {str(choice).casefold(): choice for choice in choices}
    near = difflib.get_close_matches(str(value).casefold(), spellings, n=1)
    hint = f" Did you mean {spellings[near[0]]!r}?" if near else ""
    raise InputError(f"Unknown {name} {value!r}. Choose from: {listing(choices, 24)}.{hint}")


def check_integer(name: str, value: object, low: int = 0, high: float = math.inf) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name} must be a whole number{_bounds(low, high)}, not {value!r}.")


def check_number(name: str, value: object, low: float = 0, high: float = math.inf) -> float:
    """Return `value` if it is a finite number from `low` to `high`."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value) if abs(value) < 1e308 else math.nan  # type: ignore[operator]
        if low <= number <= high:
            return number
    raise InputError(f"{name} must be a number{_bounds(low, high)}, not {value!r}.")


def _bounds(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:,} to {high:,}"
    return f" of at least {low:,}" if low > -math.inf else ""


def check_many(name: str, items: Iterable[T]) -> list[T]:
    """Return `items` as a list. A bare string would be read letter by letter, so it is refused."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        kind = "string" if isinstance(items, str) else type(items).__name__
        raise InputError(f"{name} takes a list, not a single {kind}. Put it in brackets: [...].")
    return list(items)


def check_limit(what: str, size: int, limit: int, advice: str) -> None:
    """Refuse work past a stated limit, before any memory is spent on it."""
    if size > limit:
        raise InputError(f"{what}: {size:,} is over the limit of {limit:,}. {advice}")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs {module}, from the extra '{extra}'. "
            f'In the classicnlp folder, run: pip install ".[{extra}]"'
        ) from error
