"""`classicnlp evaluate classifier`: compare classifiers, choose k, draw learning curves."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp import evaluation
from classicnlp.cli._shared import classifiers as shared, options
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import language_of, own_files, stems_or_lemmas
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import LabelledCorpus, write_table
from classicnlp.errors import InputError
from classicnlp.evaluation import ClassifierComparison, compare_classifiers
from classicnlp.report import Heading, Report, tr


def command(
    train: options.Train = None,
    test: options.Test = None,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="knn, bayes, bernoulli, maxent, svm, delta; repeatable."),
    ] = None,
    folds: Annotated[int, typer.Option(help="Folds of cross-validation, without --test.")] = 5,
    choose_k: Annotated[bool, typer.Option("--choose-k", help="Show error against k.")] = False,
    curve: Annotated[bool, typer.Option("--curve", help="Show learning curves.")] = False,
    k: shared.K = None,
    distance: shared.Distance = None,
    vote: shared.Vote = None,
    ties: shared.Ties = None,
    max_distance: shared.MaxDistance = None,
    smoothing: shared.Smoothing = None,
    rescale: shared.Rescale = None,
    features: shared.Features = None,
    words: shared.Words = None,
    ngrams: shared.WordNgrams = None,
    characters: shared.Characters = None,
    stem: options.Stem = False,
    lemmas: options.Lemmas = None,
    stop_words: options.StopWords = False,
    text: options.TextColumn = None,
    label: shared.LabelColumn = None,
    by: shared.By = None,
    group: shared.Group = None,
    metadata: options.Metadata = None,
    measures: shared.Measures = None,
    passages: options.Passages = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the misclassified examples: .csv.")
    ] = None,
    explain: options.Explain = False,
    plot: options.Plot = None,
    json: options.Json = False,
    seed: options.Seed = 0,
    language: options.Language = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> None:
    """Compare classifiers with the baselines, on --test or by cross-validation."""
    if choose_k and (curve or k is not None or method not in (None, ["knn"])):
        raise InputError(tr("--choose-k is for nearest neighbours, without -k or --curve."))
    not_with("--test", test, "folds", "group")
    not_with("--json", json, "explain")
    not_with("--choose-k" if choose_k else "--curve", choose_k or curve, "explain", "out")
    own_files([*(train or ()), test], "text", "label", "metadata")
    reading = text, label, measures, encoding, passages, language_of(train, language)
    reader = shared.Reader(*reading, by, metadata, group)
    data = reader.training(train or ["messages"])
    models = shared.build(
        method or (["knn"] if choose_k else _usual_methods(data.examples[0], features)),
        data,
        reader,
        seed,
        reduction=stems_or_lemmas(stem, lemmas, encoding),
        stop_words=stop_words,
        k=k,
        distance=distance,
        vote=vote,
        ties=ties,
        max_distance=max_distance,
        smoothing=smoothing,
        rescale=rescale,
        features=features,
        words=words,
        ngrams=ngrams,
        characters=characters,
    )
    held = reader.test(test, data.feature_names) if test else None
    protocol: dict[str, Any] = {"test": held, "folds": folds, "seed": seed}
    named = {name if json else shared.method_name(name): m for name, m in models.items()}
    result: Any
    if choose_k:
        result = evaluation.choose_k(models["knn"], data, **protocol)
        figures = {"best": result.best, "errors": result.errors}
        figures["training_errors"] = result.training_errors
    elif curve:
        result = evaluation.learning_curve(named, data, **protocol)
        figures = result.accuracies
    else:
        result = compare_classifiers(named, data, **protocol)
        figures = {name: shared.scores_json(scores) for name, scores in result.scores.items()}
        if out:
            _write_errors(
                out, {name: result[name] for name in named}, data if held is None else held
            )
    write_plot(result.plot, plot)
    if json:
        write_json(figures)
        return
    detailed = isinstance(result, ClassifierComparison) and (explain or len(named) == 1)
    details = [
        Report(Heading(name), result[name].confusion.explain()) for name in named if detailed
    ]
    show(Report(result.explain(), *details))


def _write_errors(path: Path, scores: dict[str, Any], data: LabelledCorpus) -> None:
    is_text = isinstance(data.examples[0], str)
    columns = [tr("text")] if is_text else data.feature_names or range(1, len(data.examples[0]) + 1)
    rows = [
        [method, data.ids[i] if data.ids else i + 1, true, predicted]
        + ([data.examples[i]] if is_text else list(data.examples[i]))
        for method in scores
        for i, true, predicted in scores[method].misclassified
    ]
    write_table(path, [tr("method"), "id", tr("true class"), tr("predicted class"), *columns], rows)


def _usual_methods(example: Any, features: str | None) -> list[str]:
    """Naive Bayes needs counts, which measures and LSA coordinates need not be."""
    has_counts = isinstance(example, str) and features != "lsa"
    return ["knn", *(["bayes"] if has_counts else []), "maxent", "svm"]
