"""`classicnlp evaluate pipeline`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.entities import DEFAULT_CORPUS, holds_entities
from classicnlp.cli._shared.input import entry_for, language_of
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.cli._shared.tagger import get_tagger, hold_out
from classicnlp.corpus import TaggedCorpus, read_tagged
from classicnlp.errors import InputError
from classicnlp.evaluation import OUTSIDE
from classicnlp.hmm import HMMTagger

if TYPE_CHECKING:
    from classicnlp.pipeline import Document


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    column: Annotated[
        int | None,
        typer.Option(
            "--tags-column",
            metavar="N",
            min=1,
            help="In a file of entities, where the parts of speech are.",
        ),
    ] = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Ceiling analysis: which step, from raw text to tags or entities, has most to gain.

    Tags come from an HMM and entities from a CRF, or the last step from --model. With no --test,
    it takes the corpus's test part, or holds out every tenth sentence of a file.
    """
    from classicnlp.pipeline import Pipeline, ceiling_analysis, gold_document

    source = train or DEFAULT_CORPUS
    language = language_of(train or test, language)
    if model:
        tagger = get_tagger(model, train, language, encoding)
        if not test:
            raise InputError("With --model, name the text to evaluate on: --test CORPUS_OR_FILE.")
        held = _layers(test, "test", column, encoding)
        steps = {"entities" if OUTSIDE in tagger.tags_ else "tags": tagger}
    else:
        learned = _layers(source, None, column, encoding)
        if test or entry_for(source):
            held = _layers(test or source, "test", column, encoding)
        else:
            held = dict(zip(learned, hold_out(source, *learned.values()), strict=True))
        steps = _train(gold_document(language=language, **learned), language)
    gold = gold_document(language=language, **held)
    ceiling = ceiling_analysis(Pipeline(language=language, **steps), gold)
    write_plot(ceiling.plot, plot)
    if as_json:
        scores = {name: step._asdict() for name, step in ceiling.steps.items()}
        verdict = {"best": ceiling.best, "weakest": ceiling.weakest}
        write_json({"score": ceiling.score, "steps": scores} | verdict)
    else:
        show(ceiling.explain())


def _layers(
    source: str, split: str | None, column: int | None, encoding: str | None
) -> dict[str, TaggedCorpus]:
    from classicnlp.pipeline import catalogue_layers

    if entry_for(source):
        return catalogue_layers(source, split)
    last = read_tagged(source, encoding)
    if not holds_entities(last):
        return {"tags": read_tagged(source, encoding, column=column) if column else last}
    tags = {"tags": read_tagged(source, encoding, column=column)} if column else {}
    return tags | {"entities": last}


def _train(gold: "Document", language: str) -> dict[str, Any]:
    from classicnlp.crf import ENTITY_FEATURES, CRFTagger
    from classicnlp.pipeline import parts_of_speech

    steps: dict[str, Any] = {}
    if "tags" in gold.labels:
        steps["tags"] = HMMTagger(language=language).fit(gold.tagged("tags"))
    if "entities" in gold.labels:
        features: list[Any] = [*ENTITY_FEATURES, *([parts_of_speech] if steps else [])]
        steps["entities"] = CRFTagger(features, language=language).fit(gold.tagged("entities"))
    return steps
