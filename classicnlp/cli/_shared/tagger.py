"""Getting a tagger, for the commands that use one."""

from pathlib import Path
from typing import Annotated, Any

import typer

import classicnlp
from classicnlp.cli._shared.input import corpus_or_file, language_of
from classicnlp.cli._shared.output import note
from classicnlp.corpus import TaggedCorpus, read_tagged
from classicnlp.errors import InputError
from classicnlp.hmm import HMMTagger
from classicnlp.report import tr

DEFAULT_CORPUS = "phrases"
_HELD_OUT = 10
Order = Annotated[int, typer.Option("--order", metavar="2|3", help="Bigram or trigram model.")]


def tagged_corpus(source: str, encoding: str | None, split: str | None = None) -> TaggedCorpus:
    found: TaggedCorpus = corpus_or_file(
        source, "tagged", lambda p: read_tagged(p, encoding), split
    )
    return found


def hold_out(source: str, *corpora: TaggedCorpus) -> list[TaggedCorpus]:
    """Take every tenth sentence out of each layer of a file, to test on."""
    if len(corpora[0]) < _HELD_OUT:
        raise InputError(f"Nothing can be held out from {source}. Give --test CORPUS_OR_FILE.")
    tenth = slice(_HELD_OUT - 1, None, _HELD_OUT)
    held = [corpus[tenth] for corpus in corpora]
    for corpus in corpora:
        del corpus[tenth]
    note(tr("Every tenth sentence is held out for the test."))
    return held


def get_tagger(
    model: Path | None,
    train: str | None,
    language: str | None,
    encoding: str | None,
    **options: Any,
) -> Any:
    """The saved tagger, of any kind, or else an HMM tagger trained now."""
    if model is None:
        tagger = HMMTagger(language=language_of(train, language), **options)
        return tagger.fit(tagged_corpus(train or DEFAULT_CORPUS, encoding))
    if train is not None:
        raise InputError("Give --train or --model, not both.")
    saved = classicnlp.load(model)
    if not hasattr(saved, "tag_sents"):
        raise InputError(f"{model} holds a {type(saved).__name__}; this command needs a tagger.")
    return saved
