"""The chapters and labs. Each is stored once, with cells tagged `exercise` and `solution`."""

import inspect
import json
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

from classicnlp.classroom import cells
from classicnlp.errors import InputError, reason
from classicnlp.report import Code, Report, tr
from classicnlp.resources import bundled
from classicnlp.storage import FilePath, write_file


def chapters() -> list[Path]:
    """The stored notebooks, in course order."""
    return sorted(bundled("notebooks").glob("*.ipynb"))


def version_of(chapter: Path, *, solutions: bool) -> str:
    """The student's notebook, or the instructor's, where solutions replace the cells to fill."""
    notebook = json.loads(chapter.read_text(encoding="utf-8"))
    dropped = "exercise" if solutions else "solution"
    kept, stub = [], ""
    for cell in notebook["cells"]:
        if "exercise" in cells.tags(cell):
            stub = cells.text(cell)
        if "solution" in cells.tags(cell) and cell["cell_type"] == "code":
            cell["source"] = cells.delimited(cells.text(cell), stub).splitlines(keepends=True)
        if dropped not in cells.tags(cell):
            kept.append(cell)
    cells.add_nbgrader_metadata(kept)
    return json.dumps(notebook | {"cells": kept}, ensure_ascii=False, indent=1) + "\n"


def copy_notebooks(folder: FilePath, *, solutions: bool = False) -> dict[Path, bool]:
    """Write each notebook into `folder`, and say which files are new. None is overwritten."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            tr("Cannot create the folder {folder}: {reason}.", folder=folder, reason=reason(error))
        ) from error
    is_new = {}
    for chapter in chapters():
        target = Path(folder, f"{chapter.stem}{'-corrige' if solutions else ''}.ipynb")
        is_new[target] = not (target.exists() or target.is_symlink())
        if is_new[target]:
            write_file(target, version_of(chapter, solutions=solutions))
    return is_new


def show_source(*functions: Callable[..., Any]) -> Report:
    """The library's real source, to read beside the equations."""
    return Report(*(Code(textwrap.dedent(inspect.getsource(f)), "python") for f in functions))
