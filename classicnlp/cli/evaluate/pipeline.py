"""`classicnlp evaluate pipeline`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.entities import DEFAULT_CORPUS, holds_entities
from classicnlp.cli._shared.french import OwnLexicon, Without, annotated, french_chain
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import entry_for, language_of, own_files
from classicnlp.cli._shared.output import note, show, write_json, write_plot
from classicnlp.cli._shared.tagger import Layers, saved_tagger, train_and_test
from classicnlp.corpus import load, read_tagged
from classicnlp.errors import InputError
from classicnlp.evaluation import OUTSIDE
from classicnlp.hmm import HMMTagger
from classicnlp.report import Heading, Report, Table, fixed, percent, tr

if TYPE_CHECKING:
    from classicnlp.pipeline import Ceiling, Document


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    column: shared.Column = None,
    tags_column: Annotated[
        int | None,
        typer.Option(
            "--tags-column",
            metavar="N",
            min=1,
            help="In a file of entities, where the parts of speech are.",
        ),
    ] = None,
    chain: Annotated[
        bool, typer.Option("--chain", help="Analyse the French chain of `annotate`, at every step.")
    ] = False,
    without: Without = None,
    lexicon: OwnLexicon = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Ceiling analysis: which step, from raw text to tags or entities, has most to gain.

    Tags come from an HMM and entities from a CRF, or the last step from --model. With no --test,
    it takes the corpus's test part, or holds out every tenth sentence of a file.

    With --chain, --train adds your corrected sentences to the chain's own, and shows the gain.
    """
    only_with("--chain", chain, "without", "lexicon")
    not_with("--chain", chain, "model", "column", "tags_column", "language")
    if chain:
        _analyse_chain(train, test, without, lexicon, encoding, plot, as_json)
        return
    from classicnlp.pipeline import Pipeline, ceiling_analysis, gold_document

    own_files([*(train or ()), test], "column", "tags_column")
    language = language_of(train or test, language)

    def read(source: str, split: str | None) -> Layers:
        return _layers(source, split, column, tags_column, encoding)

    if model:
        tagger = saved_tagger(model, train)
        if not test:
            raise InputError(
                tr("With --model, name the text to evaluate on: --test CORPUS_OR_FILE.")
            )
        held = read(test, "test")
        steps = {"entities" if OUTSIDE in tagger.tags_ else "tags": tagger}
    else:
        learned, held = train_and_test(train or [DEFAULT_CORPUS], test, read)
        steps = _train(gold_document(language=language, **learned), language)
    gold = gold_document(language=language, **held)
    ceiling = ceiling_analysis(Pipeline(language=language, **steps), gold)
    write_plot(ceiling.plot, plot)
    if as_json:
        write_json(_as_data(ceiling))
    else:
        show(ceiling.explain())


def _as_data(ceiling: "Ceiling") -> dict[str, Any]:
    scores = {name: step._asdict() for name, step in ceiling.steps.items()}
    return {
        "score": ceiling.score,
        "steps": scores,
        "best": ceiling.best,
        "weakest": ceiling.weakest,
    }


def _analyse_chain(
    train: list[str] | None,
    test: str | None,
    without: list[str] | None,
    lexicon: str | None,
    encoding: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """No corpus has both trees and entities, so by default each has an analysis of its own."""
    from classicnlp.pipeline import ceiling_analysis, gold_treebank, step_scores

    golds = {test: gold_treebank(annotated(test, encoding, "test"))} if test else {}
    chain = french_chain(without, train, lexicon, encoding)
    if not test:
        names = [chain.sources[step][0] for step in ("tags", "entities") if step in chain.steps]
        golds = {name: gold_treebank(load(name, "test")) for name in names}
    before = french_chain(without, None, None, None) if train or lexicon else None
    if before and not test:
        note(tr("To see the gain on your kind of text, correct other sentences and give --test."))
    reports: list[Report] = []
    data = {}
    for name, gold in golds.items():
        ceiling = ceiling_analysis(chain, gold)
        write_plot(ceiling.plot, None if reports else plot)
        reports += [Report(Heading(name), ceiling.explain())]
        data[name] = _as_data(ceiling)
        if before:
            old = data[name]["before"] = step_scores(before, gold)
            new = {step: scores.in_chain for step, scores in ceiling.steps.items()}
            rows = [
                [step, percent(old[step], 2), percent(f, 2), fixed(100 * (f - old[step]), 2)]
                for step, f in new.items()
            ]
            header = [tr("step"), tr("without your data"), tr("with your data"), tr("gain")]
            reports += [Report(Table(header, rows))]
    if as_json:
        write_json(data)
    else:
        show(Report(*reports))


def _layers(
    source: str,
    split: str | None,
    column: str | None,
    tags_column: int | None,
    encoding: str | None,
) -> Layers:
    from classicnlp.pipeline import catalogue_layers

    if entry_for(source):
        return catalogue_layers(source, split)
    last = read_tagged(source, encoding, column=column)
    tags = {"tags": read_tagged(source, encoding, column=tags_column)} if tags_column else {}
    return tags | {"entities": last} if holds_entities(last) else tags or {"tags": last}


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
