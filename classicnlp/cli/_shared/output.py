"""What commands print: results on standard output, remarks on standard error."""

import io
import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from classicnlp.corpus import format_table
from classicnlp.errors import InputError
from classicnlp.report import Report, tr
from classicnlp.storage import FilePath, writing

T = TypeVar("T")

_MOST_EXPLAINED = 20
_PIPED_WIDTH = 110
_suffix: ContextVar[str] = ContextVar("suffix", default="")


def show(report: Report) -> None:
    """Print a report, with styles on a terminal."""
    if sys.stdout.isatty():
        from rich.console import Console

        Console(highlight=False).print(report)
    else:
        write(report.to_text(_PIPED_WIDTH))


def show_explained(items: Sequence[T], explain: Callable[[T], Report]) -> None:
    """Print the working of the first few items, and say if there are more."""
    show(Report(*map(explain, items[:_MOST_EXPLAINED])))
    if len(items) > _MOST_EXPLAINED:
        note(tr("The first {shown} of {n} are shown.", shown=_MOST_EXPLAINED, n=len(items)))


def write(text: str, end: str = "\n") -> None:
    """Print data exactly as it is."""
    sys.stdout.write(text + end)


def note(text: str) -> None:
    """Print a one-line remark where it will not mix with piped results."""
    sys.stderr.write("".join(c if c.isprintable() else " " for c in text) + "\n")


def note_error(error: object) -> None:
    note(tr("Error: {text}", text=error))


@contextmanager
def printing_to(path: FilePath | None) -> Iterator[None]:
    """Send what is printed to the file of `--out`, in UTF-8, once the work has succeeded."""
    if path is None:
        yield
        return
    suffix = Path(path).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".docx", ".odt", ".pdf"):
        raise InputError(
            tr("Cannot write {path}: --out writes text, or a table as .csv or .tsv.", path=path)
        )
    token = _suffix.set(suffix)
    try:
        with writing(path) as file:
            text = io.TextIOWrapper(file, encoding="utf-8", errors="replace", newline="")
            try:
                with redirect_stdout(text):
                    yield
            finally:
                text.detach()
    finally:
        _suffix.reset(token)


def wants_table() -> bool:
    """Whether `--out` names a table."""
    return _suffix.get() in (".csv", ".tsv")


def write_rows(header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Print a table. In a file, it has the byte-order mark by which Excel knows UTF-8."""
    separator, rest = "\t" if _suffix.get() == ".tsv" else ";", iter(rows)
    write("\ufeff" * wants_table() + format_table(header, (), separator), end="")
    for first in rest:  # A thousand rows at a time, so that memory stays flat.
        write(format_table(first, islice(rest, 999), separator), end="")


def write_columns(columns: Mapping[str, Iterable[Any]], as_json: bool) -> None:
    """Print a whole result that is given by column: as a table, or as an object for each row."""
    rows = zip(*columns.values(), strict=True)
    if as_json:
        write_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        write_rows(columns, rows)


def write_sentence_rows(header: list[str], texts: Mapping[str, Iterable[Iterable[Any]]]) -> None:
    """Print a row for each word of each sentence, after its document's name if there is one."""
    first = 1 if "" in texts else 0
    rows = (
        [name, number, *cells][first:]
        for name, sentences in texts.items()
        for number, sentence in enumerate(sentences, 1)
        for cells in sentence
    )
    write_rows([tr("document"), tr("sentence"), *header][first:], rows)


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
