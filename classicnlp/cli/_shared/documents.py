"""What the commands on documents share: their options, and reading and analysing a collection."""

import os
from collections.abc import Iterable
from typing import Annotated

import typer

from classicnlp.cli._shared.input import corpus_or_file, entry_for, language_of
from classicnlp.corpus import Collection, cut_passages, load, read_documents
from classicnlp.errors import InputError
from classicnlp.text import Analyzer

IdColumn = Annotated[
    str | None, typer.Option("--id", metavar="COLUMN", help="A table's column of ids.")
]
SplitHyphens = Annotated[
    bool, typer.Option("--split-hyphens/--keep-hyphens", help="Make sans-abri two terms.")
]
Weighting = Annotated[
    str | None, typer.Option("--weighting", metavar="SMART", help="Such as nnn, ltc or lnc.ltc.")
]
K1 = Annotated[float, typer.Option("--k1", help="BM25's saturation of counts.")]
B = Annotated[float, typer.Option("--b", help="BM25's discount for length.")]
Dimensions = Annotated[
    int | None,
    typer.Option("--dimensions", metavar="K", help="Of LSA; one for six documents by default."),
]
# The parameters, of those above and their like, that shape a model of documents.
TRAINING = (
    *("weighting", "dimensions", "passages", "id", "text"),
    *("stem", "stop_words", "fold_accents", "split_hyphens"),
)


def one_source(*given: str | None) -> str | None:
    """The documents, which may be named by an argument or by an option, but not by both."""
    named = [source for source in given if source is not None]
    if len(named) > 1:
        raise InputError(f"Two collections are named, {named[0]} and {named[1]}. Give one.")
    return named[0] if named else None


def open_collection(
    source: str,
    passages: int | None,
    id: str | None,
    text: str | None,
    language: str | None,
    encoding: str | None,
) -> Collection:
    """A collection of the catalogue, or the user's folder or file."""
    language = language_of(source, language)

    def read(path: str) -> dict[str, str]:
        return read_documents(
            path, passages=passages, id=id, text=text, language=language, encoding=encoding
        )

    entry = entry_for(source)
    if entry and entry.kind == "text":  # A novel.
        return Collection(cut_passages({source: load(source)}, passages or 100, language))
    is_folder = os.path.isdir(source)  # noqa: PTH112 (never raises)
    found = read(source) if is_folder else corpus_or_file(source, "collection", read)
    if not isinstance(found, Collection):
        return Collection(found)
    if passages is None:
        return found
    return Collection(cut_passages(found.documents, passages, language), found.queries)


def analyzer_for(
    source: str,
    language: str | None,
    stem: bool,
    stop_words: bool,
    fold_accents: bool,
    split_hyphens: bool,
) -> Analyzer:
    """The analyzer that the options describe."""
    return Analyzer(
        language_of(source, language),
        stem=stem,
        stop_words=stop_words,
        fold_accents=fold_accents,
        split_hyphens=split_hyphens,
    )


def items(values: Iterable[str] | None, whole: Iterable[str] = ()) -> list[str]:
    """The values of a repeated option, which commas may also separate. `whole` ones are not cut."""
    uncut = set(whole)
    parts = ([value] if value in uncut else value.split(",") for value in values or ())
    return [part.strip() for found in parts for part in found if part.strip()]


def whole_numbers(option: str, value: str) -> list[int]:
    """The numbers of an option such as `--tiers 3,2`."""
    parts = value.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise InputError(f"{option} takes whole numbers with commas between, not {value!r}.")
    return [int(part) for part in parts]
