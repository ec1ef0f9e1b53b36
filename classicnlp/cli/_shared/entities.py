"""Getting an entity tagger and its corpora, for the commands that use one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from classicnlp.cli._shared.input import corpus_or_file, load_model
from classicnlp.corpus import TaggedCorpus, read_lines, read_tagged
from classicnlp.errors import InputError, check_choice
from classicnlp.evaluation import scheme_of
from classicnlp.report import option, tr

if TYPE_CHECKING:
    from classicnlp.crf import FeatureTagger

DEFAULT_CORPUS = "entites"

Method = Annotated[
    str | None,
    typer.Option("--method", metavar="crf|maxent", help="A CRF, or the same with no transitions."),
]
Lists = Annotated[
    list[Path] | None,
    typer.Option("--list", metavar="FILE", help="A word list, one name a line. May be repeated."),
]


def holds_entities(corpus: TaggedCorpus) -> bool:
    return scheme_of(sentence.tags for sentence in corpus) is not None


def entity_corpus(
    source: str, encoding: str | None, column: str | None, split: str | None = None
) -> TaggedCorpus:
    found: TaggedCorpus = corpus_or_file(
        source, "entities", lambda path: read_tagged(path, encoding, column=column), split
    )
    if not holds_entities(found):
        raise InputError(
            tr(
                "{source} has tags such as {tag}, not entities. "
                "Put B-PER, I-PER, O and the like in its last column."
                "[[ Or name their column with {option}.]]",
                source=source,
                tag=repr(found[0][0][1]),
                option=option("column"),
            )
        )
    return found


def new_tagger(
    method: str | None, lists: list[Path] | None, language: str, encoding: str | None
) -> "FeatureTagger":
    """An untrained tagger with the default features, and a feature for each word list."""
    from classicnlp.crf import ENTITY_FEATURES, CRFTagger, MaxEntTagger, WordList

    kinds = {"crf": CRFTagger, "maxent": MaxEntTagger}
    kind = kinds[check_choice(tr("method"), method or "crf", kinds)]
    features = list(ENTITY_FEATURES)
    for number, path in enumerate(lists or (), 1):
        name = f"list{number}_" + re.sub(r"[^A-Za-zÀ-ÖØ-öø-ÿ0-9]", "_", path.stem)
        words = WordList(name, read_lines(path, encoding))
        if not words.entries:
            raise InputError(tr("{path} is empty. Write one name on each line.", path=path))
        features.append(words)
    return kind(features, language=language)


def saved_tagger(model: Path, *training_options: object) -> "FeatureTagger":
    from classicnlp.crf import CRFTagger, MaxEntTagger

    if any(training_options):
        raise InputError(tr("--model is trained already. Leave out the options that train one."))
    tagger: FeatureTagger = load_model(model, CRFTagger, MaxEntTagger)
    if tagger.scheme_ is None:
        raise InputError(
            tr("{model} gives tags such as {tag}, not entities.", model=model, tag=tagger.tags_[0])
        )
    return tagger
