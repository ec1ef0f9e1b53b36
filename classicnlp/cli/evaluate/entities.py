"""`classicnlp evaluate entities`."""

from pathlib import Path
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.entities import (
    DEFAULT_CORPUS,
    Lists,
    Method,
    entity_corpus,
    new_tagger,
    saved_tagger,
)
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import check_language, language_of, own_files
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.cli._shared.tagger import Layers, train_and_test
from classicnlp.corpus import TaggedCorpus, read_tagged
from classicnlp.errors import InputError
from classicnlp.evaluation.entities import EntityScores, Matches, entity_scores, evaluate_entities
from classicnlp.report import tr


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    predicted: Annotated[
        Path | None,
        typer.Option("--predicted", metavar="FILE", help="Score this labelling of --test."),
    ] = None,
    column: shared.Column = None,
    method: Method = None,
    lists: Lists = None,
    by_feature: Annotated[
        bool, typer.Option("--ablation", help="Retrain with and without each feature.")
    ] = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Precision, recall and F on whole entities, a baseline, and the errors.

    With no --test, it takes the corpus's test part, or holds out every tenth sentence of a file.
    With --model, --train names what the model was trained on, for the baseline.
    """

    def read(source: str, split: str | None) -> Layers:
        return {"entities": entity_corpus(source, encoding, column, split)}

    own_files([*(train or ()), test], "column")
    if (model or predicted) and not test:
        raise InputError(tr("Name the gold standard to compare with: --test CORPUS_OR_FILE."))
    if predicted and test:
        if any([train, model, method, lists, by_feature, save]):
            raise InputError(tr("--predicted scores a file. Leave out the options about a model."))
        not_with("--predicted", predicted, "language")
        gold = read(test, "test")["entities"]
        _print(entity_scores(gold, read_tagged(predicted, encoding)), plot, as_json)
        return
    if model:
        tagger = saved_tagger(model, method, lists, by_feature)
        check_language(tagger, language)
    else:
        tagger = new_tagger(method, lists, language_of(train, language), encoding)
    learned, held = train_and_test(train or ([] if model else [DEFAULT_CORPUS]), test, read)
    training, gold = learned.get("entities", TaggedCorpus()), held["entities"]
    if not model:
        tagger.fit(training)
    if save:
        tagger.save(save)
    if not by_feature:
        _print(evaluate_entities(tagger, gold, training), plot, as_json)
        return
    from classicnlp.crf import ablation

    worth = ablation(tagger, training, gold)
    write_plot(worth.plot, plot)
    if as_json:
        write_json({x: getattr(worth, x) for x in ("score", "baseline", "alone", "without")})
    else:
        show(worth.explain())


def _print(scores: EntityScores, plot: Path | None, as_json: bool) -> None:
    write_plot(scores.plot, plot)
    if as_json:
        beside = {x: getattr(scores, x) for x in ("word_accuracy", "baseline", "unseen_recall")}
        by_type = {label: _plain(matches) for label, matches in scores.by_type.items()}
        write_json(_plain(scores.total) | beside | {"by_type": by_type})
    else:
        show(scores.explain())


def _plain(matches: Matches) -> dict[str, object]:
    return matches._asdict() | {x: getattr(matches, x) for x in ("precision", "recall", "f1")}
