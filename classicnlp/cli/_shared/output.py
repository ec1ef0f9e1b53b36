"""What commands print: results on standard output, remarks on standard error."""

import json
import math
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from classicnlp.report import Report

MOST_EXPLAINED = 20
_PIPED_WIDTH = 110


def show(report: Report) -> None:
    """Print a report, with styles on a terminal."""
    if sys.stdout.isatty():
        from rich.console import Console

        Console(highlight=False).print(report)
    else:
        write(report.to_text(_PIPED_WIDTH))


def write(text: str, end: str = "\n") -> None:
    """Print data exactly as it is."""
    sys.stdout.write(text + end)


def note(text: str) -> None:
    """Print a one-line remark where it will not mix with piped results."""
    sys.stderr.write("".join(c if c.isprintable() else " " for c in text) + "\n")


def write_json(data: Any) -> None:
    """Print strict JSON: arrays become lists, and infinities null."""
    write(json.dumps(_plain(data), ensure_ascii=False))


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        items = value if isinstance(value, list | tuple) else sorted(value)
        return [_plain(item) for item in items]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def write_plot(draw: Callable[[], Any], path: Path | None) -> None:
    """Draw and save a figure, if `--plot` asked for one."""
    if path is not None:
        from classicnlp.report.style import save_figure

        save_figure(draw(), path)
