"""The part that runs inside a student's kernel. It gives results as plain data, and judges none."""

import contextlib
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from classicnlp.classroom.checks import find_exercise, plain

MAX_MEMORY = 2 << 30


def prepare() -> None:
    """A loop that prints or appends for ever must not fill the instructor's machine."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    if sys.platform == "linux":  # The others do not enforce it.
        import resource

        with contextlib.suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def answer(request: str) -> str:
    """The value of some code in the notebook, or what it gives on a case.

    Meanwhile, each name in `lent` is the solution of the check that it maps to.
    """
    code, case, lent = pickle.loads(bytes.fromhex(request))
    names = vars(sys.modules["__main__"])
    try:
        with patch.dict(names, {name: _solution(check) for name, check in lent.items()}):
            found = eval(code, names)
            if case is None and callable(found):
                reply: tuple[str, Any] = "function", None
            else:
                reply = "value", _data(plain(found if case is None else found(*case)))
    except (Exception, SystemExit) as error:
        reply = type(error).__name__, str(error)
    return pickle.dumps(reply, protocol=5).hex()


def _solution(check: str) -> Callable[..., Any]:
    """It stands in for a function that the student may call on arrays, where we use lists."""
    solution = find_exercise(check).solution

    def lent(*arguments: Any, **options: Any) -> Any:
        with contextlib.suppress(Exception):
            return solution(*arguments, **options)
        return solution(*map(plain, arguments), **options)

    return lent


def _data(value: Any) -> Any:
    """Any other object is described, so that no code of the student's takes part in the judging."""
    if type(value) is dict:
        return {_data(key): _data(item) for key, item in value.items()}
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(map(_data, value))
    if value is None or value is ...:
        return None
    return value if type(value) in (str, bool, int, float) else f"<{type(value).__name__}>"
