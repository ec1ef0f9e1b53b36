"""`classicnlp align`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import own_files
from classicnlp.cli._shared.output import (
    note,
    show,
    wants_table,
    write,
    write_json,
    write_plot,
    write_rows,
)
from classicnlp.corpus import ParallelCorpus, Tokenized, format_links, words_of
from classicnlp.errors import InputError, check_integer
from classicnlp.report import Report, tr

TRAINING = parallel.TRAINING
_EXAMPLE = ParallelCorpus([("Le chat noir ne mange pas.", "The black cat does not eat.")])
_RAW_ENDING = re.compile(r"[^\W\d_]{2}[.?!]$")


def command(
    source: Annotated[
        str | None,
        typer.Argument(metavar="CORPUS_OR_FILE", help="Lines 'left ||| right', or two columns."),
    ] = None,
    target: Annotated[
        str | None, typer.Argument(metavar="FILE", help="The right sides, if they are apart.")
    ] = None,
    method: parallel.Method = None,
    iterations: parallel.Iterations = None,
    reverse: parallel.Reverse = False,
    symmetrize: parallel.Symmetrize = None,
    tokenize: parallel.Tokenize = False,
    pair: Annotated[int, typer.Option(help="The pair that --explain and --plot show.")] = 1,
    lexicon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the lexicon: .csv or .tsv.")
    ] = None,
    train: shared.Train = None,
    model: shared.Model = None,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Link the words of sentence pairs.

    Prints one line for each pair: i-j links word i of the left side to word j of the right, from 0.
    The model learns from these pairs, and from those of --train. With none, it shows an example.
    """
    not_with("--json", as_json, "explain")
    only_with(either("--explain", "--plot"), plot or (explain and not as_json), "pair")
    own_files([source, *(train or ())], "tokenize")
    reading: dict[str, Any] = {"tokenized": not tokenize, "encoding": encoding}
    pairs = parallel.get_pairs(source, target, None, **reading) if source else _EXAMPLE
    if not source and language == "en":
        raise InputError(tr("The example has French on the left. Give your own pairs."))
    shown = pairs[check_integer("--pair", pair, 1, len(pairs)) - 1]
    if isinstance(shown[0], Tokenized) and all(map(_RAW_ENDING.search, pairs.targets[:5])):
        note(tr("Words were cut at spaces only. If this is raw text, add --tokenize."))
    if model:
        aligner = parallel.saved_aligner(model, train, language)
        links = aligner.align_many(pairs)
    else:
        if symmetrize and (save or explain or plot or not source):
            raise InputError(
                tr("--symmetrize prints the links of your pairs, and keeps no one model.")
            )
        if reverse and save:
            raise InputError(
                tr("A saved model reads left to right. Exchange the sides of the file.")
            )
        more = train or ([] if source else [parallel.BUNDLED])
        training = sum((parallel.get_pairs(name, **reading) for name in more), pairs[:])
        one_way = bool(reverse or symmetrize)
        aligner = parallel.new_aligner(method, iterations, language, one_way=one_way)
        links = parallel.aligned(aligner, training, pairs, reverse, symmetrize)
    if save:
        aligner.save(save)
    if lexicon:
        aligner.lexicon().write(lexicon)
    f, e = shown[::-1] if reverse else shown
    write_plot(lambda: aligner.align(f, e).plot(), plot)

    if as_json:
        sides = (aligner.source_language, aligner.target_language)[:: -1 if reverse else 1]
        write_json(
            [
                {"source": words_of(f, sides[0]), "target": words_of(e, sides[1]), "links": found}
                for (f, e), found in zip(pairs, links, strict=True)
            ]
        )
    elif explain:
        show(Report(aligner.align(f, e).explain(), aligner.explain(), aligner.lexicon().explain()))
    elif wants_table():
        rows = ([f, e, format_links(found)] for (f, e), found in zip(pairs, links, strict=True))
        write_rows([tr("left side"), tr("right side"), tr("links")], rows)
    elif not source:
        show(aligner.align(f, e).explain())
    else:
        lines, skipped = map(format_links, links), set(pairs.skipped)
        for number in range(1, len(pairs) + len(skipped) + 1):
            write("" if number in skipped else next(lines))
