"""What commands read: a catalogue name or a file, and saved models."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import classicnlp
from classicnlp.corpus import catalogue
from classicnlp.errors import InputError, listing


def entry_for(source: str) -> catalogue.Entry | None:
    """The catalogue's entry that `source` names. A file of that name comes first."""
    return None if Path(source).is_file() else catalogue.entries().get(source)


def corpus_or_file(
    source: str, kind: str, read: Callable[[str], Any], split: str | None = None
) -> Any:
    """A split of the catalogue's corpus of this `kind`, or else `read(source)`."""
    entry = entry_for(source)
    if entry and entry.kind == kind:
        return catalogue.load(source, split)
    if source == "-" or Path(source).exists():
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
