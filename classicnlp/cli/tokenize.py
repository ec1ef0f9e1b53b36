"""`classicnlp tokenize`."""

from itertools import chain
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import (
    TextArgument,
    language_of,
    read_texts,
    sentences_of,
    stems_or_lemmas,
)
from classicnlp.cli._shared.output import (
    show,
    wants_table,
    write,
    write_json,
    write_plot,
    write_sentence_rows,
)
from classicnlp.report import tr
from classicnlp.text import Analyzer, tokenize, word_frequencies

_EXAMPLE = "L’élève va-t-il au port ? M. Dupont l’y attend aujourd’hui."


def command(
    source: TextArgument = None,
    terms: Annotated[bool, typer.Option("--terms", help="Lower case, no punctuation.")] = False,
    stop_words: Annotated[
        bool, typer.Option("--stop-words", help="Terms, less stop words.")
    ] = False,
    stem: Annotated[bool, typer.Option("--stem", help="Terms, stemmed.")] = False,
    lemmas: shared.Lemmas = None,
    fold_accents: Annotated[
        bool, typer.Option("--fold-accents", help="Terms, unaccented.")
    ] = False,
    lines: shared.Lines = False,
    printed: shared.Printed = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the word frequencies.")] = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Cut text into sentences, one a line, and tokens. --plot draws Zipf's law."""
    language = language_of(source, language)
    analyzer = Analyzer(
        language,
        stop_words=stop_words,
        fold_accents=fold_accents,
        **stems_or_lemmas(stem, lemmas, encoding),
    )
    not_with("--explain", explain, "as_json", "lines")
    texts = read_texts(source, encoding, _EXAMPLE)
    write_plot(lambda: word_frequencies(texts.values(), analyzer).plot(), plot)
    if explain:
        show(word_frequencies(texts.values(), analyzer).explain())
        return
    analyse = terms or stop_words or stem or lemmas or fold_accents
    cut = {
        name: [
            analyzer(s) if analyse else tokenize(s, language)
            for s in sentences_of(text, language, lines)
        ]
        for name, text in texts.items()
    }
    if as_json:
        write_json(cut.get("", cut))
    elif wants_table():
        write_sentence_rows([tr("word")], {name: map(zip, cut[name]) for name in cut})
    else:
        for tokens in chain.from_iterable(cut.values()):
            # The space inside 10 000 must not read as a separator.
            write(" ".join(token.replace(" ", "\u00a0") for token in tokens))
