"""Getting a grammar or a dependency parser, for the two commands that use one."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import typer

from classicnlp.cli._shared.given import only_with
from classicnlp.cli._shared.input import corpus_or_file, entry_for, exists, load_model
from classicnlp.corpus import load, read_tagged, read_text, read_trees
from classicnlp.errors import InputError, listing
from classicnlp.report import tr
from classicnlp.syntax import PCFG, DependencyParser

DEFAULT_TREEBANK = "arbres"
COUNTING = ("horizontal", "parent", "functions")
_BRACKET_FIRST = re.compile(r"\s*(?:#[^\n]*\n\s*)*\(")

Grammar = Annotated[
    str | None,
    typer.Option("--grammar", metavar="NAME_OR_FILE", help="brise, or rules in NLTK's notation."),
]
Horizontal = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="Count long rules in steps that remember N children."),
]
Parent = Annotated[bool, typer.Option("--parent", help="Count phrases apart under each parent.")]
Functions = Annotated[bool, typer.Option("--functions", help="Count NP-SUJ apart from NP.")]


class Trees(list[Any]):
    """Phrase-structure trees, which `combine` can add together."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Trees(found) if isinstance(index, slice) else found

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        return cls(tree for part in parts.values() for tree in part)


def treebank(source: str, encoding: str | None, split: str | None = None) -> Any:
    """`Trees` if it is in brackets, and otherwise a tagged corpus with heads."""

    def read(path: str) -> Any:
        in_brackets = path != "-" and _BRACKET_FIRST.match(read_text(path, encoding))
        return Trees(read_trees(path, encoding)) if in_brackets else read_tagged(path, encoding)

    entry = entry_for(source)
    if entry and entry.kind == "trees":
        return Trees(load(source, split))
    if not (entry or source == "-" or exists(source)):
        raise InputError(
            tr(
                "{source} is neither a file nor a corpus of this kind ({names}).",
                source=source,
                names=listing([DEFAULT_TREEBANK, "rhapsodie", "sequoia", "sequoia-trees"]),
            )
        )
    return corpus_or_file(source, "tagged", read, split)


def given_parser(
    grammar: str | None,
    model: Path | None,
    train: Sequence[str] | None,
    encoding: str | None,
    language: str,
) -> Any:
    """What `--grammar` or `--model` names, if either is there."""
    given = {"--grammar": grammar, "--model": model, "--train": train}
    if len(flags := [flag for flag, value in given.items() if value]) > 1:
        raise InputError(tr("Give only one of {flags}.", flags=listing(flags)))
    if model:
        return load_model(model, PCFG, DependencyParser)
    if grammar == "brise" and not Path(grammar).is_file():
        return PCFG.example().set_params(language=language)
    return PCFG.from_file(grammar, encoding, language=language) if grammar else None


def check_counting(training: Any) -> None:
    only_with(tr("--train on trees in brackets"), isinstance(training, Trees), *COUNTING)


def trained(training: Any, **options: Any) -> Any:
    """A grammar with these options, or a dependency parser: whichever the treebank is for."""
    return (PCFG(**options) if isinstance(training, Trees) else DependencyParser()).fit(training)
