"""The options that several commands share, so that each is spelled and explained once."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.report import set_locale


def _apply_locale(locale: str | None) -> str | None:
    if locale is not None:
        set_locale(locale)
    return locale


Train = Annotated[
    str | None,
    typer.Option("--train", metavar="CORPUS_OR_FILE", help="Train on this corpus or file."),
]
Test = Annotated[
    str | None,
    typer.Option("--test", metavar="CORPUS_OR_FILE", help="Evaluate on this corpus or file."),
]
Save = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save the model.")]
Model = Annotated[
    Path | None,
    typer.Option("--model", metavar="FILE", help="Use a saved model, with no training."),
]
Explain = Annotated[bool, typer.Option("--explain", help="Show the working.")]
Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Write a picture: .png, .svg or .pdf.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of a report.")]
Language = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="fr|en", help="Language of the text: the corpus's own, or else fr."
    ),
]
# Declaring this option is enough: its callback sets the locale.
Locale = Annotated[
    str | None,
    typer.Option(
        "--locale",
        metavar="fr|en",
        help="Language of the report; the system's by default.",
        callback=_apply_locale,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="For files not in UTF-8, UTF-16 or cp1252."),
]
Seed = Annotated[int, typer.Option("--seed", min=0, help="Seed of the random choices.")]
Passages = Annotated[
    int | None,
    typer.Option("--passages", metavar="N", help="Cut texts into passages of about N words."),
]
TextColumn = Annotated[
    str | None, typer.Option("--text", metavar="COLUMN", help="A table's column of texts.")
]
Stem = Annotated[bool, typer.Option("--stem/--no-stem", help="Keep only the stems of words.")]
StopWords = Annotated[
    bool, typer.Option("--stop-words/--no-stop-words", help="Apply the list of stop words.")
]
FoldAccents = Annotated[
    bool, typer.Option("--fold-accents/--keep-accents", help="Make élève and eleve one term.")
]
Lines = Annotated[bool, typer.Option("--lines", help="Each line of the input is one sentence.")]
