"""`classicnlp study [report]`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from classicnlp.cli._shared.output import note, show, write
from classicnlp.cli.study import _shared as common
from classicnlp.errors import InputError
from classicnlp.report import tr


@common.on_a_corpus
def command(
    opened: common.Opener,
    by: common.By = None,
    folder: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="Write the page, tables and figures there."),
    ] = None,
    queries: Annotated[
        list[str] | None, Option("--word", metavar="QUERY", help="Follow it; may be repeated.")
    ] = None,
    classes: common.ClassCount = 5,
) -> None:
    """Write the whole study of a corpus as a web page, with its tables and figures."""
    from classicnlp.textometry import collected_warnings, default_variable, study_report

    source, where = opened.keywords["source"], opened.keywords["where"]
    if folder and Path(source).is_dir() and folder.resolve().is_relative_to(Path(source).resolve()):
        raise InputError(
            tr(
                "{folder} is inside the corpus, whose texts the report would join. "
                "Choose another folder.",
                folder=folder,
            )
        )
    with collected_warnings() as cautions:
        study = opened()
    if by is None and default_variable(study.documents):
        by = common.parted(study, by)
    name = ", ".join([Path(source).resolve().name, *(where or ())])
    title = tr("A study of {corpus}[[, by {by}]]", corpus=name, by=by)
    page = study_report(
        study, by, queries=queries or (), classes=classes, title=title, cautions=cautions
    )
    if folder:
        write(str(page.save(folder)))
    else:
        show(page.explain())
        note(tr("For a web page with the figures and the whole tables, add --out FOLDER."))
