"""`classicnlp tag`."""

from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.input import TextArgument, read_input, sentences_of
from classicnlp.cli._shared.output import MOST_EXPLAINED, show, write, write_json, write_plot
from classicnlp.cli._shared.tagger import Order, get_tagger
from classicnlp.corpus import format_conllu
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Report

_EXAMPLE = "Les élèves vont au port. La petite ferme la porte du jardin."
TRAINING = ("order",)


def command(
    source: TextArgument = None,
    train: shared.Train = None,
    model: shared.Model = None,
    order: Order = 3,
    layout: Annotated[
        str, typer.Option("--format", metavar="conllu|slash", help="CoNLL-U, or word/TAG lines.")
    ] = "conllu",
    lines: shared.Lines = False,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Tag raw text with parts of speech.

    --explain shows the trellises of the first 20 sentences, and --plot draws the first one.
    """
    check_choice("format", layout, ("conllu", "slash"))
    text = read_input(source, encoding, _EXAMPLE)
    tagger = get_tagger(model, train, language, encoding, order=order)
    if save:
        tagger.save(save)
    sentences = sentences_of(text, tagger.language, lines)
    if plot and not sentences:
        raise InputError("There is no sentence to draw.")
    write_plot(lambda: tagger.tag(sentences[0]).plot(), plot)
    if explain:
        show(Report(*(tagger.tag(s).explain() for s in sentences[:MOST_EXPLAINED])))
        return
    tagged = tagger.tag_sents(sentences)
    if as_json:
        write_json(
            [{"text": s, "tagged": pairs} for s, pairs in zip(sentences, tagged, strict=True)]
        )
    elif layout == "conllu":
        write(format_conllu(tagged), end="")
    else:
        for sentence in tagged:
            write(" ".join(f"{word}/{tag}" for word, tag in sentence))
