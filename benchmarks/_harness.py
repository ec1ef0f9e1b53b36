"""What benchmarks share: a result row, fair timing and tuning, and peak memory."""

import gc
import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple


class Row(NamedTuple):
    """One line of the table."""

    work: str
    ours: str
    peer: str = ""


def data_folder(name: str) -> Path:
    """A folder of real data, for peers that read files themselves."""
    return Path(os.environ["CLASSICNLP_DATA"], name).resolve()


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work`, and its wall-clock seconds."""
    gc.collect()
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def race(*works: Callable[[], Any], repeat: int = 3) -> list[float]:
    """Each one's best time. They take turns, so a slow spell of the machine hits them all."""
    rounds = [[timed(work)[1] for work in works] for _ in range(repeat)]
    return [min(times) for times in zip(*rounds, strict=True)]


def speed_row(work: str, ours: float, peer: float, peer_name: str) -> Row:
    """Both times, and their ratio."""
    result = f"{ours:.3g} s, {float(f'{peer / ours:.3g}'):,g} times as fast"
    return Row(work, result, f"{peer_name} {peer:.3g} s")


def tuned(score: Callable[..., float], **grid: Iterable[Any]) -> dict[str, Any]:
    """The options of the `grid` that score best; of equals, the first."""
    settings = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
    return max(settings, key=lambda options: round(score(**options), 9))


def isolated(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float, float]:
    """Call a module-level function in a new process: its result, seconds, and peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, function, arguments).result()


def _measure(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, float, float]:
    result, seconds = timed(lambda: function(*arguments))
    if sys.platform == "linux":  # There, ru_maxrss also counts the parent's peak.
        status = Path("/proc/self/status").read_text()
        return result, seconds, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    import resource

    return result, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
