"""What the commands on documents share: their options, and reading and analysing a collection."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import corpus_or_file, entry_for, gathered, language_of, own_files
from classicnlp.corpus import Collection, cut_passages, load, read_documents
from classicnlp.errors import InputError
from classicnlp.report import tr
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
    *("stem", "lemmas", "stop_words", "fold_accents", "split_hyphens"),
)


def named_sources(argument: str | None, option: list[str] | None) -> list[str]:
    """The documents, which may be named by an argument or by an option, but not by both."""
    if argument is not None and option:
        raise InputError(
            tr(
                "Two collections are named, {first} and {second}. Give one.",
                first=argument,
                second=option[0],
            )
        )
    return [argument] if argument is not None else option or []


def check_rankings(rankings: Sequence[str]) -> None:
    """Each ranking has options of its own."""
    only_with("--ranking bm25", "bm25" in rankings, "k1", "b")
    only_with("--ranking lsa", "lsa" in rankings, "dimensions")
    not_with("--ranking bm25", set(rankings) == {"bm25"}, "weighting")


def open_collection(sources: Sequence[str], *reading: Any) -> Collection:
    """Collections of the catalogue, or the user's folders or files, as one."""
    own_files(sources, "id", "text", "metadata")
    found: Collection = gathered(sources, lambda source: _collection(source, *reading))
    return found


def _collection(
    source: str,
    passages: int | None,
    id: str | None,
    text: str | None,
    language: str | None,
    encoding: str | None,
    metadata: Path | None = None,
) -> Collection:
    language = language_of(source, language)

    def read(path: str) -> dict[str, str]:
        return read_documents(
            path,
            metadata=metadata,
            passages=passages,
            id=id,
            text=text,
            language=language,
            encoding=encoding,
        )

    entry = entry_for(source)
    if entry and entry.kind == "text":  # A novel.
        return Collection(cut_passages({source: load(source)}, passages or 100, language))
    if entry and entry.kind == "documents":
        found = load(source)
        return Collection(found if passages is None else cut_passages(found, passages, language))
    is_folder = os.path.isdir(source)  # noqa: PTH112 (never raises)
    found = read(source) if is_folder else corpus_or_file(source, "collection", read)
    if not isinstance(found, Collection):
        return Collection(found)
    if passages is None:
        return found
    return Collection(cut_passages(found.documents, passages, language), found.queries)


def analyzer_for(
    sources: Sequence[str],
    language: str | None,
    reduction: dict[str, Any],
    stop_words: bool,
    fold_accents: bool,
    split_hyphens: bool,
) -> Analyzer:
    """The analyzer that the options describe."""
    return Analyzer(
        language_of(sources, language),
        **reduction,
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
        raise InputError(
            tr(
                "{option} takes whole numbers with commas between, not {value}.",
                option=option,
                value=repr(value),
            )
        )
    return [int(part) for part in parts]
