"""What the alignment and translation commands share: their corpus, and their model."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared.input import (
    check_language,
    corpus_or_file,
    entry_for,
    load_model,
    own_files,
)
from classicnlp.cli._shared.output import note
from classicnlp.corpus import Link, ParallelCorpus, combine, read_parallel
from classicnlp.errors import InputError, check_choice, listing, warn
from classicnlp.estimator import clone
from classicnlp.report import tr
from classicnlp.text import LANGUAGES

if TYPE_CHECKING:
    from classicnlp.translation import Aligner, Translator

BUNDLED = "quotidien"
TRAINING = ("method", "iterations", "reverse", "symmetrize", "train_target", "phrases")

Method = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The alignment model: ibm1 to ibm5, or hmm by default."),
]
Iterations = Annotated[
    int | None, typer.Option(help="Iterations of EM; 5 by default, 3 for ibm3 to 5.")
]
Reverse = Annotated[
    bool,
    typer.Option("--reverse", "-r", help="Give each right word one link, not each left word."),
]
Symmetrize = Annotated[
    str | None,
    typer.Option(
        metavar="RULE",
        help="Train each direction alone, then combine: intersection, union, grow-diag-final-and.",
    ),
]
Tokenize = Annotated[
    bool, typer.Option("--tokenize", help="Cut raw text into words. By default spaces part them.")
]
TrainTarget = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE", help="The translations of the lines of each --train file."),
]
Phrases = Annotated[bool, typer.Option("--phrases", help="Train on phrases, not single words.")]
Swap = Annotated[bool, typer.Option("--swap", help="Translate from the right side to the left.")]
Dev = Annotated[
    str | None,
    typer.Option(metavar="CORPUS_OR_FILE", help="Tune the weights of --phrases on these pairs."),
]
LmWeight = Annotated[
    float, typer.Option(help="Multiplies the language model's weight; 0 turns it off.")
]


def get_pairs(
    source: str, target: str | None = None, split: str | None = None, **reading: Any
) -> ParallelCorpus:
    """A split of a catalogue corpus, or the pairs of one or two files."""
    pairs: ParallelCorpus = (
        read_parallel(source, target, **reading)
        if target
        else corpus_or_file(source, "parallel", lambda path: read_parallel(path, **reading), split)
    )
    if pairs.skipped:
        note(
            tr(
                "Skipped for an empty side: {n} ({lines}).",
                n=len(pairs.skipped),
                lines=listing(pairs.skipped, 5),
            )
        )
    return pairs


def languages(source: str | None) -> dict[str, str]:
    """Options for a model from this language, French by default, to the other."""
    source = check_choice(tr("language"), source or "fr", LANGUAGES)
    return {"source_language": source, "target_language": "en" if source == "fr" else "fr"}


def new_aligner(
    method: str | None, iterations: int | None, language: str | None, *, one_way: bool
) -> "Aligner":
    from classicnlp.translation import METHODS, HMMAligner

    kind = METHODS[check_choice(tr("method"), method or "hmm", METHODS)]
    options = languages(language) | ({"agreement": not one_way} if kind is HMMAligner else {})
    aligner: Aligner = kind(**options) if iterations is None else kind(iterations, **options)
    return aligner


def aligned(
    aligner: "Aligner", training: Any, pairs: ParallelCorpus, reverse: bool, rule: str | None
) -> list[set[Link]]:
    """The links of `pairs`, left side first. `aligner` is left trained, reversed if `reverse`."""
    from classicnlp.translation import SYMMETRIZATIONS, symmetrize

    if rule is not None:
        check_choice(tr("rule"), rule, SYMMETRIZATIONS)
        if reverse:
            raise InputError(tr("--symmetrize uses both directions. Leave out --reverse."))
        mirror = clone(aligner)
        backward = aligned(mirror, training, pairs, True, None)
        forward = aligned(aligner, training, pairs, False, None)
        both = zip(forward, map(_turned, backward), strict=True)
        return [symmetrize(one, other, rule) for one, other in both]
    if not reverse:
        return aligner.fit(training).align_many(pairs)
    aligner.set_params(**languages(aligner.target_language)).fit((e, f) for f, e in training)
    return list(map(_turned, aligner.align_many(pairs.swapped())))


def _turned(links: set[Link]) -> set[Link]:
    return {(i, j) for j, i in links}


def saved_aligner(path: Path, train: list[str] | None, language: str | None) -> "Aligner":
    from classicnlp.translation import METHODS

    aligner: Aligner = load_model(path, *METHODS.values(), train=train)
    check_language(aligner, language)
    return aligner


def directed_pairs(
    source: str, target: str | None, split: str, language: str, swap: bool, encoding: str | None
) -> ParallelCorpus:
    """Pairs from `language`. The catalogue's have French first; a file is turned by `--swap`."""
    pairs = get_pairs(source, target, split, encoding=encoding)
    turn = language == "en" if entry_for(source) and not target else swap
    return pairs.swapped() if turn else pairs


def _targets(given: list[str], sources: int) -> list[str | None]:
    """Each `--train-target` goes with one of the last `--train` files, in order."""
    if extra := given[:-sources]:
        warn(tr("--train-target {files} has no --train, and is not used.", files=listing(extra)))
    return [*[None] * sources, *given][-sources:]


def check_swap(model: Path | None, language: str | None, files: Sequence[str | None]) -> None:
    """`--swap` turns the pairs of files, and sets the direction where nothing else does."""
    if model or language:
        own_files(files, "swap")


def get_translator(
    model: Path | None,
    train: list[str] | None,
    train_target: list[str] | None,
    dev: str | None,
    phrases: bool,
    swap: bool,
    language: str | None,
    encoding: str | None,
) -> "Translator":
    """The saved translator, or one trained now; tuned if there are `dev` pairs."""
    from classicnlp.translation import Translator

    if model:
        translator: Translator = load_model(model, Translator, train=train)
        if language not in (None, translator.source_language):
            raise InputError(
                tr(
                    "{model} translates from {source_language}. Train another.",
                    model=model,
                    source_language=translator.source_language,
                )
            )
    else:
        if train_target and not train:
            raise InputError(tr("--train-target goes with --train, the file that it translates."))
        if dev and not phrases:
            raise InputError(tr("--dev tunes the weights of phrases. Add --phrases."))
        sides: dict[str, Any] = languages(language or ("en" if swap else "fr"))
        direction = sides["source_language"], swap, encoding
        sources = train or [BUNDLED]
        files = zip(sources, _targets(train_target or [], len(sources)), strict=True)
        pairs = [directed_pairs(source, target, "train", *direction) for source, target in files]
        translator = Translator(phrases, **sides).fit(combine(pairs, sources))
    if dev:
        translator.tune(
            directed_pairs(dev, None, "dev", translator.source_language, swap, encoding)
        )
    return translator
