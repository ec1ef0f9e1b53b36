"""`classicnlp grade`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.output import show, write_json
from classicnlp.errors import InputError
from classicnlp.report import Report, tr


def command(
    folder: Annotated[Path, typer.Argument(help="The folder that `exercise --out` wrote.")],
    responses: Annotated[
        Path | None,
        typer.Argument(help="The students' answers; by default the folder's responses.csv."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the marks and comments as CSV.")
    ] = None,
    out_of: Annotated[float, typer.Option(metavar="N", help="The scale of the marks.")] = 20,
    explain: Annotated[bool, typer.Option("--explain", help="Comment on every answer.")] = False,
    as_json: shared.Json = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Mark a class's answers step by step. A right step from a wrong value earns its point."""
    from classicnlp.classroom import RESPONSES, grade

    not_with("--json", as_json, "explain")
    responses = responses or folder / RESPONSES
    if out and out.resolve() == responses.resolve():
        raise InputError(
            tr(
                "The marks would replace {path}, which they are made from. Name another file.",
                path=out,
            )
        )
    marks = grade(folder, responses, out_of=out_of, encoding=encoding)
    if out:
        marks.to_csv(out)
    if as_json:
        scripts = [
            {"student": s.student, "code": s.code, "points": s.points, "total": s.total}
            | {"mark": marks.mark_of(s), "resembles": s.resembles}
            | {"steps": [j._asdict() for j in s.judgments]}
            for s in marks
        ]
        write_json({"out_of": out_of, "scripts": scripts, "absent": marks.absent})
    else:
        show(Report(*(script.explain() for script in marks if explain), marks.explain()))
