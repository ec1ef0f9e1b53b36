"""`classicnlp notebooks`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.classroom import copy_notebooks
from classicnlp.cli._shared.options import Locale
from classicnlp.cli._shared.output import write
from classicnlp.report import tr


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the copies go.")],
    solutions: Annotated[
        bool, typer.Option("--solutions", help="With solutions; also nbgrader's source.")
    ] = False,
    locale: Locale = None,
) -> None:
    """Copy the chapters and labs into a folder. Files that are already there are kept."""
    for path, is_new in copy_notebooks(folder, solutions=solutions).items():
        write(str(path) if is_new else tr("{path} (already there, kept as it is)", path=str(path)))
