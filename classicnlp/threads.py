"""Work that NumPy, typst or a student's kernel does outside the interpreter, on several cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")
U = TypeVar("U")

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


def in_threads(work: Callable[[T], U], items: Sequence[T]) -> list[U]:
    """`work` on each item, once all is done. A single item is not worth a thread."""
    if len(items) == 1:
        return [work(items[0])]
    with threads() as start:
        return list(start(work, items))
