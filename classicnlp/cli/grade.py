"""`classicnlp grade`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.output import show, write_json
from classicnlp.errors import InputError
from classicnlp.report import Report, tr

if TYPE_CHECKING:
    from classicnlp.classroom import MarkSheet


def command(
    folder: Annotated[
        Path,
        typer.Argument(help="What `exercise` or `exam` wrote; or a folder or zip of notebooks."),
    ],
    responses: Annotated[
        Path | None,
        typer.Argument(
            help="The students' answers; by default the folder's responses.csv. For notebooks, "
            "the marks with your points for the open questions."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the marks and comments as CSV.")
    ] = None,
    out_of: Annotated[float, typer.Option(metavar="N", help="The scale of the marks.")] = 20,
    original: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The notebook that you handed out, or a lab's name."),
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The class list, for notebooks.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time allowed for each notebook.")
    ] = 120,
    explain: Annotated[bool, typer.Option("--explain", help="Comment on every answer.")] = False,
    as_json: shared.Json = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Mark an exercise or an exam step by step, or returned notebooks, whose code it runs."""
    from classicnlp.classroom import (
        RESPONSES,
        check_replaceable,
        grade,
        grade_exam,
        grade_notebooks,
        holds_notebooks,
        is_exam,
        is_exercise,
    )

    not_with("--json", as_json, "explain")
    are_notebooks = not (is_exam(folder) or is_exercise(folder)) and holds_notebooks(folder)
    only_with(tr("notebooks to mark"), are_notebooks, "original", "roster", "timeout")
    if are_notebooks:
        if out:
            check_replaceable(out)  # Before the notebooks have run for minutes.
        sheet = grade_notebooks(
            folder,
            original=original,
            roster=roster,
            by_hand=responses,
            timeout=timeout,
            out_of=out_of,
            encoding=encoding,
        )
        return _show_sheet(sheet, out, as_json, explain)
    responses = responses or folder / RESPONSES
    if out and out.resolve() == responses.resolve():
        raise InputError(
            tr(
                "The marks would replace {path}, which they are made from. Name another file.",
                path=out,
            )
        )
    if is_exam(folder):
        sheet = grade_exam(folder, responses, out_of=out_of, encoding=encoding)
        return _show_sheet(sheet, out, as_json, explain)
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


def _show_sheet(sheet: "MarkSheet", out: Path | None, as_json: bool, explain: bool) -> None:
    if out:
        sheet.to_csv(out)
    if as_json:
        write_json(sheet.to_data())
    else:
        show(Report(sheet.details() if explain else None, sheet.explain()))
