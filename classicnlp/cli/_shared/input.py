"""What commands read: a catalogue name or a file, and saved models."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import classicnlp
from classicnlp.corpus import catalogue, read_text
from classicnlp.errors import InputError, listing
from classicnlp.text import split_sentences

TextArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE_OR_TEXT]",
        help="A text file, - for standard input, a novel of the catalogue, or a quoted sentence.",
    ),
]
# What is surely meant as a file, so that a mistyped name is not analysed as a sentence.
_FILE_NAME = re.compile(r"\S*|.*\.[A-Za-z][A-Za-z0-9]{1,5}")


def exists(name: str) -> bool:
    """Unlike `Path.exists`, this allows a text that is longer than any file name."""
    return os.path.exists(name)  # noqa: PTH110


def read_input(source: str | None, encoding: str | None, example: str) -> str:
    """The text that a `TextArgument` stands for; with none, `example`."""
    if source is None:
        return example
    if not (_FILE_NAME.fullmatch(source) or exists(source)):
        return source
    entry = entry_for(source)
    return (
        str(catalogue.load(source))
        if entry and entry.kind == "text"
        else read_text(source, encoding)
    )


def sentences_of(text: str, language: str, lines: bool) -> list[str]:
    """The sentences of a text, or with `--lines` its lines."""
    if lines:
        return [line.strip() for line in text.split("\n") if line.strip()]
    return split_sentences(text, language)


def entry_for(source: str) -> catalogue.Entry | None:
    """The catalogue's entry that `source` names. A file of that name comes first."""
    entry = catalogue.entries().get(source)
    return None if entry is None or Path(source).is_file() else entry


def corpus_or_file(
    source: str, kind: str, read: Callable[[str], Any], split: str | None = None
) -> Any:
    """A split of the catalogue's corpus of this `kind`, or else `read(source)`."""
    entry = entry_for(source)
    if entry and entry.kind == kind:
        return catalogue.load(source, split)
    if source == "-" or exists(source):
        return read(source)
    names = [name for name, entry in catalogue.entries().items() if entry.kind == kind]
    raise InputError(f"{source} is neither a file nor a corpus of this kind ({listing(names)}).")


def language_of(source: str | None, language: str | None) -> str:
    """`--language` if it was given, or else the language of the corpus, or else French."""
    entry = entry_for(source) if source else None
    return language or (entry.language[:2] if entry else "fr")


def load_model(path: Path, *classes: type, train: str | None = None) -> Any:
    """The model in `--model FILE`, which must be one of `classes`."""
    if train is not None:
        raise InputError("Give --train or --model, not both.")
    model = classicnlp.load(path)
    if not isinstance(model, classes):
        wanted = " or ".join(kind.__name__ for kind in classes)
        raise InputError(f"{path} holds a {type(model).__name__}; this command needs a {wanted}.")
    return model
