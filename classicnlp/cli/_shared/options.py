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
    list[str] | None,
    typer.Option(
        "--train", metavar="CORPUS_OR_FILE", help="Train on this corpus or file; may be repeated."
    ),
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
# For a parameter named `printed`, which `Command` acts on.
Printed = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE", help="Write the result there; .csv gives a table."),
]
Column = Annotated[
    str | None,
    typer.Option("--column", metavar="N_OR_NAME", help="The column of tags in a tagged file."),
]
Metadata = Annotated[
    Path | None,
    typer.Option("--metadata", metavar="FILE", help="A table of the documents' variables."),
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
        help="Language of reports and messages; the system's by default.",
        callback=_apply_locale,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="Of text files, such as utf-8 or mac-roman."),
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
Lemmas = Annotated[
    str | None,
    typer.Option(
        "--lemmas", metavar="CORPUS_OR_FILE", help="Lemmas for stems, by lexique or your own table."
    ),
]
StopWords = Annotated[
    bool, typer.Option("--stop-words/--no-stop-words", help="Apply the list of stop words.")
]
FoldAccents = Annotated[
    bool, typer.Option("--fold-accents/--keep-accents", help="Make élève and eleve one term.")
]
Lines = Annotated[bool, typer.Option("--lines", help="Each line of the input is one sentence.")]
