"""What every benchmark uses: a result row, fair timing, and peak memory in a fresh process."""

import gc
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple


class Row(NamedTuple):
    """One line of the table. `met` is None where there is no goal."""

    work: str
    ours: str
    peer: str = ""
    goal: str = ""
    met: bool | None = None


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


def speed_row(work: str, ours: float, peer: float, peer_name: str, ratio: float) -> Row:
    """A row whose goal is to be `ratio` times as fast as the peer."""
    goal = "no slower" if ratio == 1 else f"{ratio:g} times as fast"
    result = f"{ours:.3g} s, {peer / ours:.2f} times as fast"
    return Row(work, result, f"{peer_name} {peer:.3g} s", goal, peer / ours >= ratio)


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
