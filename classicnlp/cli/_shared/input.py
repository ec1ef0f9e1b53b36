"""What commands read: a catalogue name or a file, and saved models."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

import typer

import classicnlp
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.corpus import (
    READERS,
    TABLE_SUFFIXES,
    Entry,
    combine,
    entries,
    load,
    read_documents,
    read_lexicon,
    read_text,
)
from classicnlp.errors import InputError, listing, warn
from classicnlp.report import tr
from classicnlp.text import split_sentences

TextArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE_OR_TEXT]",
        help="A file, a folder, - for standard input, a novel of the catalogue, or a sentence.",
    ),
]
# What is surely meant as a file, so that a mistyped name is not analysed as a sentence.
_FILE_NAME = re.compile(r"\S*|.*\.[A-Za-z][A-Za-z0-9]{1,5}")


def exists(name: str) -> bool:
    """Unlike `Path.exists`, this allows a text that is longer than any file name."""
    return os.path.exists(name)  # noqa: PTH110


def read_texts(source: str | None, encoding: str | None, example: str) -> dict[str, str]:
    """A folder's texts by name; or under "" the one text that a `TextArgument` stands for."""
    if source is None or not (_FILE_NAME.fullmatch(source) or exists(source)):
        return {"": example if source is None else source}
    if (entry := entry_for(source)) and entry.kind == "text":
        return {"": str(load(source))}
    if os.path.isdir(source):  # noqa: PTH112 (never raises)
        return read_documents(source, encoding=encoding)
    suffix = Path(source).suffix.lower()
    text = READERS.get(suffix, read_text)(source, encoding)
    if suffix in TABLE_SUFFIXES:
        message = tr(
            "{path} is read as running text, header and separators included. For one column, "
            "copy it into a .txt file.",
            path=source,
        )
        warn(message)
    return {"": text}


def sentences_of(text: str, language: str, lines: bool) -> list[str]:
    """The sentences of a text, or with `--lines` its lines."""
    if lines:
        return [line.strip() for line in text.split("\n") if line.strip()]
    return split_sentences(text, language)


def entry_for(source: str) -> Entry | None:
    """The catalogue's entry that `source` names. A file of that name comes first."""
    entry = entries().get(source)
    return None if entry is None or Path(source).is_file() else entry


def corpus_or_file(
    source: str, kind: str, read: Callable[[str], Any], split: str | None = None
) -> Any:
    """A split of the catalogue's corpus of this `kind`, or else `read(source)`."""
    entry = entry_for(source)
    if entry and entry.kind == kind:
        return load(source, split)
    if source == "-" or exists(source):
        return read(source)
    names = [name for name, entry in entries().items() if entry.kind == kind]
    raise InputError(
        tr(
            "{source} is neither a file nor a corpus of this kind ({names}).",
            source=source,
            names=listing(names),
        )
    )


def gathered(sources: Sequence[str], read: Callable[[str], Any]) -> Any:
    """The corpora of a repeated `--train`, added together."""
    return combine([read(source) for source in sources], sources)


def own_files(sources: Iterable[str | None] | None, *options: str) -> None:
    """`options` say how to read a user's file, so one of the `sources` must be one."""
    is_own = any(source and not entry_for(source) for source in sources or ())
    only_with(tr("a file of your own"), is_own, *options)


def lexicon_in(source: str | None, encoding: str | None) -> Any:
    """A lexicon of the catalogue, or the user's table; None if none is named."""
    return source and corpus_or_file(source, "lexicon", lambda path: read_lexicon(path, encoding))


def stems_or_lemmas(stem: bool, lemmas: str | None, encoding: str | None) -> dict[str, Any]:
    """The `Analyzer`'s options for `--stem` and `--lemmas`."""
    not_with("--lemmas", lemmas and stem, "stem")
    return {"lemmas": lexicon_in(lemmas, encoding)} if lemmas else {"stem": stem}


def language_of(sources: str | Sequence[str] | None, language: str | None) -> str:
    """`--language` if it was given, or else the language of the first corpus, or else French."""
    named = map(entry_for, [sources] if isinstance(sources, str) else sources or ())
    return language or next((entry.language[:2] for entry in named if entry), "fr")


def load_model(path: Path, *classes: type, train: object = None) -> Any:
    """The model in `--model FILE`, which must be one of `classes` if any are named."""
    if train:
        raise InputError(tr("Give --train or --model, not both."))
    model = classicnlp.load(path)
    if classes and not isinstance(model, classes):
        wanted = reduce(either, [kind.__name__ for kind in classes])
        raise InputError(
            tr(
                "{path} holds a {kind}; this command needs a {wanted}.",
                path=path,
                kind=type(model).__name__,
                wanted=wanted,
            )
        )
    return model


def check_language(model: Any, language: str | None) -> None:
    """A saved model reads text in the language that it was trained on."""
    own = getattr(getattr(model, "analyzer", None) or model, "language", None)
    not_with("--model", language != getattr(model, "source_language", own), "language")
