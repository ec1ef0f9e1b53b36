"""`classicnlp exercise`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.classroom import topic_names
from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.output import show, write_json
from classicnlp.errors import InputError
from classicnlp.report import Heading, Report, Table, tr


def command(
    topic: Annotated[
        str, typer.Argument(metavar="[TOPIC]", help=", ".join(topic_names()))
    ] = "viterbi",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write or add sheets, keys and a quiz there."),
    ] = None,
    variants: Annotated[int | None, typer.Option(metavar="N", help="Make N variants.")] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Make one variant for each student.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw variants from this seed; by default a secret one."),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Your own model, table or texts.")
    ] = None,
    sentence: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Your own sentence; repeat it to share several out."),
    ] = None,
    formats: Annotated[
        str, typer.Option("--format", metavar="A,B", help="The files to write.")
    ] = "pdf,markdown,latex,moodle",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace another exercise, or edited files.")
    ] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Print the worked key.")] = False,
    as_json: shared.Json = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Make an exercise to do by hand, with a variant for each student and its worked key."""
    from classicnlp.classroom import exercise, read_scheme, write_exercises

    only_with("--out", out, "formats", "overwrite")
    not_with("--json", as_json, "explain")
    if out is None:
        if variants is not None or roster is not None or len(sentence or ()) > 1:
            raise InputError(tr("Several variants need a folder to go in. Add --out FOLDER."))
        text = sentence[0] if sentence else None
        made = [exercise(topic, seed=seed, source=source, sentence=text, encoding=encoding)]
    else:
        made = write_exercises(
            topic,
            out,
            variants=variants,
            roster=roster,
            seed=seed,
            source=source,
            sentence=sentence,
            formats=[name.strip().lower() for name in formats.split(",")],
            overwrite=overwrite,
            encoding=encoding,
        )
    if as_json:
        names = ("topic", "code", "student", "data", "answers")
        write_json([{name: getattr(variant, name) for name in names} for variant in made])
    elif out is None:
        show((made[0].key() if explain else made[0].sheet()).explain())
    else:
        scheme = read_scheme(out)
        problems = [repr(entry.data) for entry in scheme.variants.values() if entry.data]
        summary = tr(
            "{n} {n:sheet|sheets} in {folder}. Different problems: {distinct}.",
            n=len(problems),
            distinct=len(set(problems)),
            folder=str(out),
        )
        secret = tr("Seed: {seed}. It gives the answers: keep it private.", seed=str(scheme.seed))
        keys = (variant.explain() for variant in made if explain)
        show(
            Report(
                *keys,
                Heading(made[0].problem.title),
                summary,
                _files(scheme.files),
                secret * (scheme.seed is not None),
            )
        )


def _files(written: dict[str, str]) -> Table:
    uses = {
        "sheets.": tr("to hand out"),
        "keys.": tr("the worked keys"),
        "keys/": tr("one key for each sheet"),
        "lesson-plan.": tr("the plan of the lesson"),
        "summary.": tr("to take home"),
        "moodle.xml": tr("to import into Moodle's question bank"),
        "answers.csv": tr("every right answer"),
        "responses.csv": tr("to fill in, then mark with: classicnlp grade"),
    }
    rows = [
        [start if start.endswith("/") else ", ".join(names), use]
        for start, use in uses.items()
        if (names := [name for name in written if name.startswith(start)])
    ]
    return Table([tr("file"), tr("purpose")], rows)
