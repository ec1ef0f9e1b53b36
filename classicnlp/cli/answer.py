"""`classicnlp answer`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from classicnlp.cli._shared import answerer as shared, documents as docs, options
from classicnlp.cli._shared.french import Without
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import entry_for, exists
from classicnlp.cli._shared.output import (
    show,
    show_explained,
    wants_table,
    write_json,
    write_plot,
    write_rows,
)
from classicnlp.corpus import read_queries
from classicnlp.errors import InputError, remark
from classicnlp.report import Report, tr

_QUESTION = "Où est né Jules Verne\u00a0?"


def command(
    question: Annotated[str | None, Argument(help="A question in French, between quotes.")] = None,
    source: Annotated[
        str | None, Argument(help="A folder, a file, a corpus or a paragraph.")
    ] = None,
    questions: Annotated[
        Path | None, Option(metavar="FILE", help="Answer each line of it.")
    ] = None,
    k: shared.Read = 3,
    passages: options.Passages = None,
    id: docs.IdColumn = None,
    text: options.TextColumn = None,
    train: options.Train = None,
    save: options.Save = None,
    model: options.Model = None,
    without: Without = None,
    explain: options.Explain = False,
    plot: options.Plot = None,
    json: options.Json = False,
    printed: options.Printed = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> None:
    """Answer a question with a few words quoted from your documents; --explain shows each stage."""
    from classicnlp.answers import index_passages

    if question and _is_source(question) and not (source and _is_source(source)):
        question, source = source, question  # The order of `search`.
    if questions and question:
        raise InputError(
            tr("Give {first} or {second}, not both.", first=tr("a question"), second="--questions")
        )
    if source and not (question or questions):
        raise InputError(tr("Give the question too: classicnlp answer 'Qui … ?' DOCUMENTS."))
    asked = (
        list(read_queries(questions, encoding=encoding).values())
        if questions
        else [question or _QUESTION]
    )
    not_with("--json", json, "explain")
    not_with(tr("a table"), wants_table() and not json, "explain")
    not_with("--questions", questions, "plot")
    if is_paragraph := bool(source and not _is_source(source) and len(source.split()) > 3):
        only_with(tr("a file of your own"), False, "k", "passages", "id", "text")
    elif source is None:
        remark(
            tr(
                "No documents are given: the bundled collection {name} is searched.",
                name=shared.BUNDLED,
            )
        )
    reading = passages, id, text, "fr", encoding
    where = (
        source
        if is_paragraph
        else index_passages(docs.open_collection([source or shared.BUNDLED], *reading))
    )
    answerer = shared.answerer(train, model, k, without, encoding)
    if save:
        answerer.save(save)
    answers = [answerer.answer(one, where) for one in asked]
    write_plot(answers[0].plot, None if questions else plot)
    rows = [
        (one, a.text, a.probabilities.max(initial=0), a.source, a.sentence)
        for one, a in zip(asked, answers, strict=True)
    ]
    if json:
        keys = "question", "answer", "probability", "source", "sentence"
        found = [dict(zip(keys, row, strict=True)) for row in rows]
        write_json(found if questions else found[0])
    elif wants_table():
        write_rows(
            [tr("question"), tr("answer"), tr("probability"), tr("passage"), tr("sentence")], rows
        )
    elif explain:
        show_explained(answers, lambda answer: answer.explain())
    else:
        show(Report(*(answer.explain(brief=True) for answer in answers)))


def _is_source(argument: str) -> bool:
    return argument == "-" or exists(argument) or entry_for(argument) is not None
