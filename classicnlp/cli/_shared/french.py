"""Getting the French chain, for the commands that use it."""

from typing import TYPE_CHECKING, Annotated

import typer

from classicnlp.cli._shared.input import corpus_or_file, entry_for, lexicon_in
from classicnlp.corpus import TaggedCorpus, read_tagged

if TYPE_CHECKING:
    from classicnlp.pipeline import Pipeline

Without = Annotated[
    list[str] | None,
    typer.Option(
        "--without", metavar="STEP", help="Leave out lemmas, syntax or entities; may be repeated."
    ),
]
Corrected = Annotated[
    list[str] | None,
    typer.Option(
        "--train", metavar="CORPUS_OR_FILE", help="Corrected sentences to add; may be repeated."
    ),
]
OwnLexicon = Annotated[
    str | None,
    typer.Option("--lexicon", metavar="CORPUS_OR_FILE", help="A table of words to add to Lexique."),
]


def french_chain(
    without: list[str] | None, train: list[str] | None, lexicon: str | None, encoding: str | None
) -> "Pipeline":
    from classicnlp.pipeline import french

    return french(
        without=[name for given in without or () for name in given.replace(",", " ").split()],
        train=[sentence for source in train or () for sentence in annotated(source, encoding)],
        lexicon=lexicon_in(lexicon, encoding),
    )


def annotated(source: str, encoding: str | None, split: str | None = None) -> TaggedCorpus:
    """A file or a corpus, of tags or of entities."""
    entry = entry_for(source)
    kind = "entities" if entry and entry.kind == "entities" else "tagged"
    found: TaggedCorpus = corpus_or_file(source, kind, lambda p: read_tagged(p, encoding), split)
    return found
