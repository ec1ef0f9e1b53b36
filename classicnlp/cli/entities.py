"""`classicnlp entities`."""

from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.entities import (
    DEFAULT_CORPUS,
    Lists,
    Method,
    entity_corpus,
    new_tagger,
    saved_tagger,
)
from classicnlp.cli._shared.given import is_given, not_with
from classicnlp.cli._shared.input import (
    TextArgument,
    gathered,
    language_of,
    own_files,
    read_texts,
    sentences_of,
)
from classicnlp.cli._shared.output import show, wants_table, write, write_json, write_rows
from classicnlp.cli._shared.tagger import show_trellises
from classicnlp.errors import check_choice
from classicnlp.evaluation import convert_tags
from classicnlp.report import Heading, Report, tr

_EXAMPLE = "M. Valjean quitte Trouville pour Paris. Sa fille Jeanne travaille chez Renault."


def command(
    source: TextArgument = None,
    train: shared.Train = None,
    model: shared.Model = None,
    column: shared.Column = None,
    method: Method = None,
    lists: Lists = None,
    layout: Annotated[
        str,
        typer.Option(
            "--format", metavar="text|bio|io|csv", help="Highlighted text, columns, or a table."
        ),
    ] = "text",
    lines: shared.Lines = False,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Find the persons, places and organisations of a raw text.

    --explain shows the weights of the first 20 sentences, and --plot draws the first trellis.
    """
    check_choice(tr("format"), layout, ("text", "bio", "io", "csv"))
    not_with("--explain", explain, "layout", "as_json")
    not_with("--json", as_json, "layout")
    own_files(train, "column")
    texts = read_texts(source, encoding, _EXAMPLE)
    if model:
        tagger = saved_tagger(model, train, method, lists)
    else:
        tagger = new_tagger(method, lists, language_of(train, language), encoding)
        tagger.fit(
            gathered(train or [DEFAULT_CORPUS], lambda s: entity_corpus(s, encoding, column))
        )
    if save:
        tagger.save(save)
    tagger.language = language or tagger.language
    in_columns = layout in ("bio", "io") and not as_json
    to_cut = texts.values() if plot or explain or in_columns else ()
    sentences = [s for text in to_cut for s in sentences_of(text, tagger.language, lines)]
    if show_trellises(tagger, sentences, plot, explain):
        return
    if in_columns:
        for sentence in tagger.tag_sents(sentences):
            pairs = zip(sentence.words, convert_tags(sentence.tags, layout.upper()), strict=True)
            write("".join(f"{word}\t{tag}\n" for word, tag in pairs))
        return
    found = {name: tagger.entities(text, lines=lines) for name, text in texts.items()}
    first = 1 if "" in texts else 0
    header = ["document", "text", "label", "start", "end"][first:]
    rows = [[name, *entity][first:] for name in found for entity in found[name]]
    if as_json:
        write_json([dict(zip(header, row, strict=True)) for row in rows])
    elif layout == "csv" or (wants_table() and not is_given("layout")):
        write_rows(header, rows)
    else:
        for name, text in found.items():
            show(Report(Heading(name) if name else None, text.highlighted(), text.summary()))
