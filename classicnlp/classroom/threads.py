"""Work that typst or a student's kernel does outside the interpreter, on several cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any

_MOST_THREADS = 4


@contextmanager
def threads() -> Iterator[Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]]:
    """A `map` whose calls start at once, in the caller's locale. Leaving drops those not begun."""
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))

    def start(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        jobs = [pool.submit(copy_context().run, function, item) for item in items]
        return (job.result() for job in jobs)

    try:
        yield start
    finally:
        pool.shutdown(cancel_futures=True)
