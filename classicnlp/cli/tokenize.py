"""`classicnlp tokenize`."""

from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.input import TextArgument, language_of, read_input, sentences_of
from classicnlp.cli._shared.output import show, write, write_json, write_plot
from classicnlp.text import Analyzer, tokenize, word_frequencies

_EXAMPLE = "L’élève va-t-il au port ? M. Dupont l’y attend aujourd’hui."


def command(
    source: TextArgument = None,
    terms: Annotated[bool, typer.Option("--terms", help="Lower case, no punctuation.")] = False,
    stop_words: Annotated[
        bool, typer.Option("--stop-words", help="Terms, less stop words.")
    ] = False,
    stem: Annotated[bool, typer.Option("--stem", help="Terms, stemmed.")] = False,
    fold_accents: Annotated[
        bool, typer.Option("--fold-accents", help="Terms, unaccented.")
    ] = False,
    lines: shared.Lines = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the word frequencies.")] = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Cut text into sentences, one a line, and tokens. --plot draws Zipf's law."""
    language = language_of(source, language)
    analyzer = Analyzer(language, stop_words=stop_words, stem=stem, fold_accents=fold_accents)
    text = read_input(source, encoding, _EXAMPLE)
    write_plot(lambda: word_frequencies(text, analyzer).plot(), plot)
    if explain:
        show(word_frequencies(text, analyzer).explain())
        return
    analyse = terms or stop_words or stem or fold_accents
    sentences = sentences_of(text, language, lines)
    cut = [analyzer(s) if analyse else tokenize(s, language) for s in sentences]
    if as_json:
        write_json(cut)
    else:
        for tokens in cut:  # The space inside 10 000 must not read as a separator.
            write(" ".join(token.replace(" ", "\u00a0") for token in tokens))
