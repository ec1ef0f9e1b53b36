"""`classicnlp senses`: induce a word's senses, learn them from labels, or test a pseudo-word."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options
from classicnlp.cli._shared.input import entry_for, exists, language_of, load_model
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import catalogue, read_lines, read_text
from classicnlp.errors import InputError
from classicnlp.report import Report
from classicnlp.text import Analyzer

TRAINING = ("window", "context_words", "neighbours", "shared")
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
    context_words: Annotated[int, typer.Option(min=1, help="Nodes in the graph.")] = 100,
    neighbours: Annotated[int, typer.Option(min=1, help="Nearest neighbours of each node.")] = 10,
    shared: Annotated[
        int | None,
        typer.Option(min=0, help="Shared neighbours that keep an edge: 5, or fewer if needed."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Print every concordance line.")] = False,
    train: Annotated[
        str | None,
        typer.Option(metavar="CORPUS_OR_FILE", help="Learn the senses from labelled contexts."),
    ] = None,
    model: options.Model = None,
    save: options.Save = None,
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
        raise InputError("Give WORD CORPUS, or --pseudo A B CORPUS, or --model FILE CORPUS.")
    if pseudo and (train or model or save):
        raise InputError("--pseudo trains models of its own. Drop --train, --model and --save.")
    source = given[0] if given else train or _BUNDLED
    corpus = _read(source, source == train, lines, encoding)
    analyzer = Analyzer(language_of(source, language), stop_words=True)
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
    elif train:
        labelled = corpus if source == train else _read(train, True, lines, encoding)
        senses = SenseClassifier(forms, **common).fit(labelled)
    else:
        corpus = find_occurrences(forms, corpus, **common)  # Read once, for both passes.
        senses = SenseInducer(forms, shared=shared, **graph, **common).fit(corpus)
    if save:
        senses.save(save)
    found = senses.concordance(corpus)
    write_plot(senses.plot, plot)
    induced = isinstance(senses, SenseInducer)
    if json:
        rows = [
            {"line": o.line + 1, "left": o.left, "word": o.word, "right": o.right, "sense": o.sense}
            for o in found.occurrences
        ]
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
        return catalogue.load(source)
    if source != "-" and not exists(source):
        raise InputError(f"{source} is neither a file nor a corpus. See: classicnlp corpus list")
    if labelled:
        return read_labelled(source, encoding=encoding)
    if lines:
        return read_lines(source, encoding)
    if (Path(source).is_file() and Path(source).suffix.lower() in ("", ".txt")) or source == "-":
        return read_text(source, encoding)
    return read_documents(source, encoding=encoding)
