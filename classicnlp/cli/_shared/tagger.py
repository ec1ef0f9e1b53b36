"""Getting a tagger, for the commands that use one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared.input import (
    corpus_or_file,
    entry_for,
    gathered,
    language_of,
    load_model,
)
from classicnlp.cli._shared.output import note, show_explained, write_plot
from classicnlp.corpus import TaggedCorpus, combine, read_tagged
from classicnlp.errors import InputError, listing
from classicnlp.hmm import EXAMPLES, HMM, HMMTagger
from classicnlp.report import tr

DEFAULT_CORPUS = "phrases"
_HELD_OUT = 10
Layers = dict[str, TaggedCorpus]  # The same sentences, by what their tags are.
TaggerLexicon = Annotated[
    str | None,
    typer.Option(
        "--lexicon", metavar="CORPUS_OR_FILE", help="For rare words: lexique, or a table."
    ),
]
Order = Annotated[int, typer.Option("--order", metavar="2|3", help="Bigram or trigram model.")]


def tagged_corpus(
    source: str, encoding: str | None, column: str | None, split: str | None = None
) -> TaggedCorpus:
    found: TaggedCorpus = corpus_or_file(
        source, "tagged", lambda path: read_tagged(path, encoding, column=column), split
    )
    return found


def train_and_test(
    sources: Sequence[str], test: str | None, read: Callable[[str, str | None], Layers]
) -> tuple[Layers, Layers]:
    """With no `test`, it is each corpus's test part, and every tenth sentence of each file."""
    learned = [read(source, None) for source in sources]
    if test:
        return _added(learned, sources) if sources else {}, read(test, "test")
    held = [
        read(source, "test") if entry_for(source) else _hold_out(source, layers)
        for source, layers in zip(sources, learned, strict=True)
    ]
    return _added(learned, sources), _added(held, sources)


def _hold_out(source: str, layers: Layers) -> Layers:
    if min(map(len, layers.values())) < _HELD_OUT:
        raise InputError(
            tr("Nothing can be held out from {source}. Give --test CORPUS_OR_FILE.", source=source)
        )
    tenth = slice(_HELD_OUT - 1, None, _HELD_OUT)
    held = {name: corpus[tenth] for name, corpus in layers.items()}
    for corpus in layers.values():
        del corpus[tenth]
    note(tr("Every tenth sentence is held out for the test."))
    return held


def _added(parts: list[Layers], sources: Sequence[str]) -> Layers:
    if any(part.keys() != parts[0].keys() for part in parts):
        raise InputError(
            tr("{names} are not annotated alike. Train on one kind.", names=listing(sources))
        )
    return {name: combine([part[name] for part in parts], sources) for name in parts[0]}


def saved_tagger(model: Path, train: object = None) -> Any:
    """A saved tagger of any kind."""
    saved = load_model(model, train=train)
    if not hasattr(saved, "tag_sents"):
        raise InputError(
            tr(
                "{model} holds a {kind}; this command needs a tagger.",
                model=model,
                kind=type(saved).__name__,
            )
        )
    return saved


def given_hmm(name: str, encoding: str | None) -> Any:
    """The example, the TOML file or the saved model that `--model` names."""
    path = Path(name)
    if name in EXAMPLES and not path.is_file():
        return HMM.example(name)
    if path.suffix.lower() in (".toml", ".txt"):
        return HMM.from_toml(path, encoding)
    return load_model(path, HMM, HMMTagger)


def new_tagger(
    train: list[str] | None,
    language: str | None,
    encoding: str | None,
    column: str | None,
    **options: Any,
) -> HMMTagger:
    """An HMM tagger trained now, by default on the bundled corpus."""
    if not train:
        note(
            tr(
                "This tagger learnt from {corpus}, a small bundled corpus of French, and errs "
                "often. For a real one: classicnlp corpus fetch {real}, then add --train {real}.",
                corpus=DEFAULT_CORPUS,
                real="ewt" if language == "en" else "sequoia",
            )
        )
    corpus = gathered(train or [DEFAULT_CORPUS], lambda s: tagged_corpus(s, encoding, column))
    return HMMTagger(language=language_of(train, language), **options).fit(corpus)


def show_trellises(tagger: Any, sentences: list[str], plot: Path | None, explain: bool) -> bool:
    """What `--plot` and `--explain` ask for. True if the working was printed."""
    if plot and not sentences:
        raise InputError(tr("There is no sentence to draw."))
    write_plot(lambda: tagger.tag(sentences[0]).plot(), plot)
    if explain:
        show_explained(sentences, lambda sentence: tagger.tag(sentence).explain())
    return explain
