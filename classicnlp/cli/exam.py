"""`classicnlp exam`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import only_with
from classicnlp.cli._shared.output import show, write
from classicnlp.errors import InputError
from classicnlp.report import Report, tr
from classicnlp.storage import write_file


def command(
    file: Annotated[
        Path | None, typer.Argument(help="The exam, as TOML. Without it, an example is printed.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Write or add booklets there; or the example, as .toml."
        ),
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Make one booklet for each student.")
    ] = None,
    variants: Annotated[
        int | None, typer.Option(metavar="N", help="Make N booklets with no name.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw booklets from this seed; by default a secret one."),
    ] = None,
    formats: Annotated[
        str, typer.Option("--format", metavar="A,B", help="Among pdf, markdown and latex.")
    ] = "pdf",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace another exam, or edited files.")
    ] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Print a booklet's key.")] = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Make an exam of several parts, with a booklet for each student and its key."""
    from classicnlp.classroom import exam, example_exam, files_report, read_record, write_exam

    if file is None:
        names = ("roster", "variants", "seed", "formats", "explain")
        only_with(tr("an exam file"), file, *names)
        if out and out.suffix.lower() == ".toml":  # PowerShell's > garbles accents.
            if out.exists() and not overwrite:
                raise InputError(
                    tr("{path} exists. Name another file, or use --overwrite.", path=out)
                )
            write_file(out, example_exam())
        else:
            only_with(tr("an exam file"), file, "out", "overwrite")
            write(example_exam(), end="")
    elif out is None:
        if variants is not None or roster is not None:
            raise InputError(tr("Several variants need a folder to go in. Add --out FOLDER."))
        only_with("--out", out, "formats", "overwrite")
        booklet = exam(file, seed=seed or 0, encoding=encoding)
        show((booklet.key() if explain else booklet.sheet()).explain())
    else:
        made = write_exam(
            file,
            out,
            roster=roster,
            variants=variants,
            seed=seed,
            formats=[name.strip().lower() for name in formats.split(",")],
            overwrite=overwrite,
            encoding=encoding,
        )
        record = read_record(out)
        summary = tr("{n} {n:booklet|booklets} in {folder}.", n=len(made), folder=str(out))
        key = made[0].explain() if explain else None
        show(Report(key, summary, files_report(record.files, record.seed)))
