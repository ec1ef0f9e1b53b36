"""`classicnlp evaluate alignment`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import entry_for
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import ParallelCorpus, read_links
from classicnlp.errors import InputError
from classicnlp.evaluation import AlignmentScores, evaluate_alignment
from classicnlp.report import tr

TRAINING = parallel.TRAINING


def command(
    predicted: Annotated[
        str | None, typer.Argument(metavar="LINKS", help="Links to score; else a model is trained.")
    ] = None,
    gold: Annotated[
        str | None, typer.Argument(metavar="GOLD", help="The gold links, in Pharaoh or NAACL form.")
    ] = None,
    train: shared.Train = None,
    test: shared.Test = None,
    links: Annotated[
        str | None, typer.Option(metavar="FILE", help="The gold links of the --test file.")
    ] = None,
    model: shared.Model = None,
    method: parallel.Method = None,
    iterations: parallel.Iterations = None,
    reverse: parallel.Reverse = False,
    symmetrize: parallel.Symmetrize = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Precision, recall and AER of word links.

    Compares two files of links, or aligns test pairs. Alignment needs no labels, so the model
    learns from the test sentences too. --method all compares the six models, in one direction.
    """
    found: list[Any]
    if predicted:
        if not gold or any([train, test, links, model, method, iterations, reverse, symmetrize]):
            raise InputError(
                tr("Give two files of links, the predicted and the gold, and no model.")
            )
        not_with(tr("files to compare"), True, "iterations", "language")
        found, wanted = (
            read_links(predicted, encoding=encoding),
            read_links(gold, encoding=encoding),
        )
    else:
        test = test or (train or [parallel.BUNDLED])[-1]
        if links and entry_for(test):
            raise InputError(
                tr("--links goes with your own --test file, not with {test}.", test=test)
            )
        reading = {"tokenized": True, "encoding": encoding}
        pairs = parallel.get_pairs(test, None, "test", links=links, **reading)
        if pairs.links is None:
            raise InputError(
                tr("{test} has no gold links. Give --test FILE and --links FILE.", test=test)
            )
        wanted = pairs.links
        if model:
            aligner = parallel.saved_aligner(model, train, language)
            found = aligner.align_many(pairs)
        else:
            more = train or ([test] if entry_for(test) else [])
            training = sum(
                (parallel.get_pairs(s, None, "train", **reading) for s in more), pairs[:]
            )
            if method == "all":
                not_with("--method all", True, "reverse", "symmetrize")
                return _compare(pairs, training[len(pairs) :], iterations, language, plot, as_json)
            one_way = bool(reverse or symmetrize)
            aligner = parallel.new_aligner(method, iterations, language, one_way=one_way)
            found = parallel.aligned(aligner, training, pairs, reverse, symmetrize)
    scores = evaluate_alignment(found, wanted)
    write_plot(scores.plot, plot)
    if as_json:
        write_json(_measures(scores))
    else:
        show(scores.explain())


def _compare(
    test: ParallelCorpus,
    train: list[Any],
    iterations: int | None,
    language: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    from classicnlp.translation import METHODS, compare_aligners

    models = {m: parallel.new_aligner(m, iterations, language, one_way=True) for m in METHODS}
    comparison = compare_aligners(test, train, models=models)
    write_plot(comparison.plot, plot)
    if as_json:
        write_json({name: _measures(scores) for name, scores in comparison.scores.items()})
    else:
        show(comparison.explain())


def _measures(scores: AlignmentScores) -> dict[str, float]:
    return {name: getattr(scores, name) for name in ("precision", "recall", "aer")}
