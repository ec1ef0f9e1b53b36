"""Questions with their paragraphs and answers, from a file or from Python."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from classicnlp.answers.measures import scored_words
from classicnlp.corpus import read_table, read_text
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath

Triple: TypeAlias = tuple[str, str, str]

_COLUMNS = (
    ("question",),
    ("paragraphe", "paragraph", "contexte", "context", "texte", "text", "passage"),
    ("réponse", "answer"),
)


def read_questions(path: FilePath, *, encoding: str | None = None) -> list[Triple]:
    """(question, paragraph, answer) triples, from a table with these columns or SQuAD's JSON."""
    if Path(path).suffix.lower() == ".json":
        return _squad(path, read_text(path, encoding))
    table = read_table(path, [name for names in _COLUMNS for name in names], encoding=encoding)
    columns = [table.column(*names) for names in _COLUMNS]
    table.note_unused(*columns)
    for row in table.rows:
        for j in columns:
            if not row.cells[j]:
                where = table.where_cell(row, j)
                raise InputError(tr("{where} is empty. Fill it, or remove the row.", where=where))
    return list(zip(*(table.values(*names) for names in _COLUMNS), strict=True))


def as_rows(given: Any, fields: int) -> list[Any]:
    """Rows that start with a question, in a list or a data frame: pairs or triples."""
    listed = given.itertuples(index=False) if hasattr(given, "itertuples") else given
    rows = check_many(tr("A list of questions"), listed)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != fields:
            names = [tr("question"), tr("paragraph"), tr("answer")][:fields]
            raise InputError(
                tr("Item {n} is not ({fields}).", n=str(number), fields=", ".join(names))
            )
    return rows


def as_triples(given: Iterable[Triple]) -> list[Triple]:
    """At least one triple of strings. An answer should be quoted from its paragraph."""
    triples = [tuple(row) for row in as_rows(given, 3)]
    if not triples:
        raise InputError(tr("Give at least one question, with its paragraph and its answer."))
    absent = []
    for number, triple in enumerate(triples, 1):
        if not all(isinstance(text, str) and text.strip() for text in triple):
            raise InputError(tr("Item {n} has a part that is empty, or no text.", n=str(number)))
        paragraph, answer = ("".join(scored_words(text)) for text in triple[1:])
        absent += [number] * (answer not in paragraph and triple[2] not in triple[1])
    if absent:
        message = tr(
            "These answers are not quoted from their paragraphs, so cannot be found whole: {ids}.",
            ids=listing(absent, 6),
        )
        warn(message)
    return triples


def _squad(path: FilePath, source: str) -> list[Triple]:
    try:
        found = [
            (question["question"], paragraph["context"], [a["text"] for a in question["answers"]])
            for article in json.loads(source)["data"]
            for paragraph in article["paragraphs"]
            for question in paragraph["qas"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            tr("{path} is not in SQuAD's JSON format: {cause}.", path=path, cause=repr(error)[:90])
        ) from error
    if n := sum(not answers for *_, answers in found):
        warn(tr("{path}: questions with no answer, which are left out: {n}.", path=path, n=n))
    if n := sum(len(set(answers)) > 1 for *_, answers in found):
        warn(
            tr(
                "{path}: questions with several answers, of which the first is used: {n}.",
                path=path,
                n=n,
            )
        )
    return [(question, paragraph, answers[0]) for question, paragraph, answers in found if answers]
