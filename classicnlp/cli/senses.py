"""`classicnlp senses`: induce a word's senses, learn them from labels, or test a pseudo-word."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import (
    check_language,
    entry_for,
    exists,
    gathered,
    language_of,
    lexicon_in,
    load_model,
    own_files,
)
from classicnlp.cli._shared.output import show, wants_table, write_json, write_plot, write_rows
from classicnlp.corpus import load, read_lines, read_text
from classicnlp.errors import InputError
from classicnlp.report import Report, tr
from classicnlp.text import Analyzer

TRAINING = ("window", "lemmas", "context_words", "neighbours", "shared")
_BUNDLED = "senses"


def command(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD] [CORPUS]",
            help="A word or its forms (avocat,avocats), then a corpus, file, folder or -. "
            "With --pseudo or --model, only CORPUS. By default: avocat, in the corpus senses.",
        ),
    ] = None,
    pseudo: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Merge two words, and score how well they are parted."),
    ] = None,
    window: Annotated[int, typer.Option(help="Sentences of context on each side.")] = 2,
    lines: options.Lines = False,
    lemmas: options.Lemmas = None,
    context_words: Annotated[int, typer.Option(min=1, help="Nodes in the graph.")] = 100,
    neighbours: Annotated[int, typer.Option(min=1, help="Nearest neighbours of each node.")] = 10,
    shared: Annotated[
        int | None,
        typer.Option(min=0, help="Shared neighbours that keep an edge: 5, or fewer if needed."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Print every concordance line.")] = False,
    train: Annotated[
        list[str] | None,
        typer.Option(metavar="CORPUS_OR_FILE", help="Learn the senses from labelled contexts."),
    ] = None,
    model: options.Model = None,
    save: options.Save = None,
    printed: options.Printed = None,
    explain: options.Explain = False,
    plot: options.Plot = None,
    json: options.Json = False,
    seed: options.Seed = 0,
    language: options.Language = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the senses of a word in a corpus, and give each occurrence one."""
    from classicnlp.senses import (
        SenseClassifier,
        SenseInducer,
        evaluate_pseudo_word,
        find_occurrences,
    )

    given = list(arguments or ())
    word = given.pop(0) if given and not (pseudo or model) else "avocat"
    if len(given) > 1:
        raise InputError(tr("Give WORD CORPUS, or --pseudo A B CORPUS, or --model FILE CORPUS."))
    if pseudo and (train or model or save):
        raise InputError(tr("--pseudo trains models of its own. Drop --train, --model and --save."))
    only_with("--pseudo", pseudo, "seed")
    not_with("--train", train, "context_words", "neighbours", "shared")
    not_with("--json", json, "every", "explain")
    own_files(given, "lines")
    labelled = gathered(train, lambda name: _read(name, True, False, encoding)) if train else None
    sources = given or train or [_BUNDLED]
    corpus = labelled if sources == train else _read(sources[0], False, lines, encoding)
    analyzer = Analyzer(
        language_of(sources, language), stop_words=True, lemmas=lexicon_in(lemmas, encoding)
    )
    common: dict[str, Any] = {"window": window, "analyzer": analyzer}
    graph: dict[str, Any] = {"context_words": context_words, "neighbours": neighbours}
    if pseudo:
        a, b = pseudo
        scores = evaluate_pseudo_word(a, b, corpus, seed=seed, shared=shared, **graph, **common)
        write_plot(scores.plot, plot)
        if json:
            fields = ("accuracy", "counts", "overlap")
            return write_json({field: getattr(scores, field) for field in fields})
        examples = scores.concordance.explain(most=None if every else 6)
        return show(Report(scores.explain(), examples if explain or every else None))
    forms = word.split(",")
    if model:
        senses = load_model(model, SenseInducer, SenseClassifier, train=train)
        check_language(senses, language)
    elif train:
        senses = SenseClassifier(forms, **common).fit(labelled)
    else:
        corpus = find_occurrences(forms, corpus, **common)  # Read once, for both passes.
        senses = SenseInducer(forms, shared=shared, **graph, **common).fit(corpus)
    if save:
        senses.save(save)
    found = senses.concordance(corpus)
    write_plot(senses.plot, plot)
    induced = isinstance(senses, SenseInducer)
    rows = [
        {"line": o.line + 1, "left": o.left, "word": o.word, "right": o.right, "sense": o.sense}
        for o in found.occurrences
    ]
    if wants_table() and not json:
        header = [tr("line"), tr("left context"), tr("word"), tr("right context"), tr("sense")]
        return write_rows(header, (row.values() for row in rows))
    if json:
        names = senses.senses_ if induced else senses.classes_
        return write_json({"senses": names, "occurrences": rows})
    return show(
        Report(
            senses.clustering().explain() if explain and induced else None,
            senses.explain() if explain or induced else None,
            found.explain(most=None if every else 6),
        )
    )


def _read(source: str, labelled: bool, lines: bool, encoding: str | None) -> Any:
    from classicnlp.corpus import read_documents, read_labelled

    if entry_for(source):
        return load(source)
    if source != "-" and not exists(source):
        raise InputError(
            tr(
                "{source} is neither a file nor a corpus. See: classicnlp corpus list",
                source=source,
            )
        )
    if labelled:
        return read_labelled(source, encoding=encoding)
    if lines:
        return read_lines(source, encoding)
    if (Path(source).is_file() and Path(source).suffix.lower() in ("", ".txt")) or source == "-":
        return read_text(source, encoding)
    return read_documents(source, encoding=encoding)
