"""`classicnlp corpus list|info|fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp import corpus
from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.output import note, show, write, write_json
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Heading, Report, Table, number, tr

FRENCH = ["sequoia", "rhapsodie", "lexique", "wikineural"]  # What `pipeline.french` learns from.


def command(
    action: Annotated[str, typer.Argument(metavar="[list|info|fetch]")] = "list",
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Corpora; french for the chain's; or all."),
    ] = None,
    folder: Annotated[
        Path | None, typer.Option("--to", metavar="DIR", help="Fetch into this folder.")
    ] = None,
    as_json: shared.Json = False,
    locale: shared.Locale = None,
) -> None:
    """List the catalogue, show a corpus's credit and licence, or download it."""
    check_choice(tr("action"), action, ("list", "info", "fetch"))
    only_with("fetch", action == "fetch", "folder")
    not_with("fetch", action == "fetch", "as_json")
    if not names and action != "list":
        raise InputError(
            tr("Name a corpus, or all: classicnlp corpus {action} sequoia.", action=action)
        )
    groups = {"all": list(corpus.entries()), "french": FRENCH}
    asked = (name for given in names or ["all"] for name in groups.get(given, [given]))
    chosen = list(map(corpus.info, dict.fromkeys(asked)))
    if action == "fetch":
        not_with(tr("a bundled corpus"), all(entry.is_bundled for entry in chosen), "folder")
        for entry in chosen:
            note(
                tr(
                    "{name}: {credit}. Licence: {licence}.",
                    name=entry.name,
                    credit=entry.credit,
                    licence=entry.licence,
                )
            )
            write(str(corpus.fetch(entry.name, folder)))
    elif as_json:
        fields = ("name", "description", "kind", "language", "credit", "licence", "size")
        write_json(
            [
                {field: getattr(e, field) for field in fields}
                | {"splits": list(e.splits), "available": e.folder is not None}
                for e in chosen
            ]
        )
    elif action == "list":
        rows = [[e.name, e.kind, e.language, _size(e), _state(e), e.licence] for e in chosen]
        header = [tr("corpus"), tr("kind"), tr("language"), tr("size"), tr("status"), tr("licence")]
        show(Report(Table(header, rows)))
    else:
        show(Report(*map(_details, chosen)))


def _size(entry: corpus.Entry) -> str:
    return tr("{size} MB", size=number(entry.size / 1e6, 2))


def _state(entry: corpus.Entry) -> str:
    return tr("bundled") if entry.is_bundled else tr("fetched") if entry.folder else tr("to fetch")


def _details(entry: corpus.Entry) -> Report:
    return Report(
        Heading(f"{entry.name} ({entry.kind}, {entry.language}, {_size(entry)}, {_state(entry)})"),
        entry.description,
        tr("Credit: {credit}", credit=entry.credit),
        tr("Licence: {licence}", licence=entry.licence),
        tr("Splits: {splits}", splits=", ".join(entry.splits)),
        None if entry.official_copy else tr("It is fetched from a third party's copy."),
        tr("Folder: {folder}", folder=str(entry.folder)) if entry.folder else None,
    )
