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
from classicnlp.cli._shared.input import TextArgument, language_of, read_input, sentences_of
from classicnlp.cli._shared.output import MOST_EXPLAINED, show, write, write_json, write_plot
from classicnlp.corpus import format_table
from classicnlp.errors import InputError, check_choice
from classicnlp.evaluation import convert_tags
from classicnlp.report import Report

_EXAMPLE = "M. Valjean quitte Trouville pour Paris. Sa fille Jeanne travaille chez Renault."


def command(
    source: TextArgument = None,
    train: shared.Train = None,
    model: shared.Model = None,
    method: Method = None,
    lists: Lists = None,
    layout: Annotated[
        str,
        typer.Option(
            "--format", metavar="text|bio|io|csv", help="Highlighted text, columns, or a table."
        ),
    ] = "text",
    lines: shared.Lines = False,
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
    check_choice("format", layout, ("text", "bio", "io", "csv"))
    text = read_input(source, encoding, _EXAMPLE)
    if model:
        tagger = saved_tagger(model, train, method, lists)
    else:
        tagger = new_tagger(method, lists, language_of(train, language), encoding)
        tagger.fit(entity_corpus(train or DEFAULT_CORPUS, encoding))
    if save:
        tagger.save(save)
    tagger.language = language or tagger.language
    in_columns = layout in ("bio", "io") and not as_json
    sentences = sentences_of(text, tagger.language, lines) if plot or explain or in_columns else []
    if plot and not sentences:
        raise InputError("There is no sentence to draw.")
    write_plot(lambda: tagger.tag(sentences[0]).plot(), plot)
    if explain:
        show(Report(*(tagger.tag(s).explain() for s in sentences[:MOST_EXPLAINED])))
    elif in_columns:
        for sentence in tagger.tag_sents(sentences):
            pairs = zip(sentence.words, convert_tags(sentence.tags, layout.upper()), strict=True)
            write("".join(f"{word}\t{tag}\n" for word, tag in pairs))
    else:
        found = tagger.entities(text, lines=lines)
        if as_json:
            write_json([entity._asdict() for entity in found])
        elif layout == "csv":
            write(format_table(["text", "label", "start", "end"], found), end="")
        else:
            show(Report(found.highlighted(), found.summary()))
