"""`classicnlp exercise`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.classroom import topic_names
from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.output import show, write_json
from classicnlp.errors import InputError, remark, warn
from classicnlp.report import Heading, Report, tr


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
    reading: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WORD/TAG…", help="A reading of your sentence; repeat it, best first."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="A convention, such as base=10; repeat it."
        ),
    ] = None,
    conventions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your course's conventions, as TOML.")
    ] = None,
    toml: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the sheet's hidden Markov model.")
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
    from classicnlp.classroom import exercise, files_report, read_scheme, write_exercises

    only_with("--out", out, "formats", "overwrite")
    not_with("--json", as_json, "explain")
    course = _conventions(topic, conventions, settings or [])
    own: dict[str, Any] = {"source": source, "reading": reading, "conventions": course}
    if out is None:
        if variants is not None or roster is not None or len(sentence or ()) > 1:
            raise InputError(tr("Several variants need a folder to go in. Add --out FOLDER."))
        text = sentence[0] if sentence else None
        made = [exercise(topic, seed=seed, sentence=text, encoding=encoding, **own)]
    else:
        made = write_exercises(
            topic,
            out,
            variants=variants,
            roster=roster,
            seed=seed,
            sentence=sentence,
            formats=[name.strip().lower() for name in formats.split(",")],
            overwrite=overwrite,
            encoding=encoding,
            **own,
        )
    if toml and made[0].problem.model is None:
        only_with(tr("a hidden Markov model"), False, "toml")
    elif toml:
        made[0].to_toml(toml)
        remark(tr("{path} holds the model of sheet {code}.", path=toml, code=made[0].code))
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
        keys = (variant.explain() for variant in made if explain)
        show(
            Report(
                *keys,
                Heading(made[0].problem.title),
                summary,
                files_report(scheme.files, scheme.seed),
            )
        )


def _conventions(topic: str, path: Path | None, settings: list[str]) -> dict[str, Any]:
    """Those of the file that concern the topic, then those of `--set`."""
    from classicnlp.classroom import conventions_for

    typed: dict[str, str] = {}
    for name, sign, value in (setting.partition("=") for setting in settings):
        if not sign:
            raise InputError(tr("--set takes a name and a value, such as --set base=10."))
        if name in typed:
            n = sum(setting.startswith(f"{name}=") for setting in settings)
            warn(tr("{flag} is given {n} times. Only the last one counts.", flag=name, n=n))
        typed[name] = value.strip()
    return conventions_for(topic, path) | conventions_for(topic, typed)
