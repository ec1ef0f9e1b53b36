"""`classicnlp classify`: train a classifier, then label examples or measure it."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import classifiers as shared, options
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import (
    check_language,
    exists,
    language_of,
    load_model,
    own_files,
    stems_or_lemmas,
)
from classicnlp.cli._shared.output import show, show_explained, write_json, write_plot
from classicnlp.corpus import Examples, parse_numbers, read_unlabelled, write_table
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_classifier
from classicnlp.report import Heading, Report, Table, tr

_FILE_NAME = re.compile(r"[^\s:]+\.(csv|tsv|txt|xlsx?|ods)|[^\s:]+/", re.IGNORECASE)
_VOTING = ("k", "distance", "vote", "ties", "max_distance")


def command(
    examples: Annotated[
        list[str] | None,
        typer.Argument(help="Texts, rows of numbers such as '2;3,5', files, folders, or -."),
    ] = None,
    train: options.Train = None,
    test: options.Test = None,
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="knn (default), bayes, bernoulli, maxent, svm, delta."),
    ] = None,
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
    metadata: options.Metadata = None,
    measures: shared.Measures = None,
    passages: options.Passages = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the answers as .csv or .tsv.")
    ] = None,
    save: options.Save = None,
    model: options.Model = None,
    explain: options.Explain = False,
    plot: options.Plot = None,
    json: options.Json = False,
    seed: options.Seed = 0,
    language: options.Language = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> None:
    """Train a classifier, then label examples, or measure it with --test.

    With no training file it learns from bundled French messages. With no example either, it shows
    the lesson: four messages classified by their links and their words in capitals.
    """
    from classicnlp import classify

    if examples and test:
        raise InputError(tr("Give examples to label or --test, not both."))
    if out and not (examples or test) and (train or model or method not in (None, "knn")):
        raise InputError(tr("--out needs examples to label, or --test."))
    settings: dict[str, Any] = {
        "k": k,
        "distance": distance,
        "vote": vote,
        "ties": ties,
        "rescale": rescale,
    }
    settings |= {"max_distance": max_distance, "smoothing": smoothing, "features": features}
    settings |= {"words": words, "ngrams": ngrams, "characters": characters}
    is_lesson = not (train or model or examples or test or method not in (None, "knn"))
    if is_lesson:
        train, test = ["spam-lesson"], "spam-lesson"
        measures = measures or (
            None if features or words or ngrams or characters else "links,capitals"
        )
    not_with("--json", json, "explain")
    only_with("--ties random", ties == "random", "seed")
    not_with("--model", model, "seed")
    only_with(either("--train", "--test"), not is_lesson and (train or test), "by", "metadata")
    own_files([*(train or ()), test], "label", "metadata")
    own_files([*(train or ()), test, *filter(_is_file, examples or ())], "text")
    variables = (by, metadata) if not is_lesson and (train or test) else ()
    reading = text, label, measures, encoding, passages, language_of(train, language)
    reader = shared.Reader(*reading, *variables)
    if model:
        linear = classify.NaiveBayes, classify.MaxEnt, classify.LinearSVM
        trained = load_model(model, classify.KNN, *linear, classify.Delta, train=train)
        check_language(trained, language)
        only_with(either("--train", "--test"), test, "passages")
        fixed = {"method": method, "measures": measures, "stem": stem or None, "lemmas": lemmas}
        _adjust(trained, settings | fixed | {"stop_words": stop_words or None})
    else:
        data = reader.training(train or ["messages"])
        (trained,) = shared.build(
            [method or "knn"],
            data,
            reader,
            seed,
            reduction=stems_or_lemmas(stem, lemmas, encoding),
            stop_words=stop_words,
            **settings,
        ).values()
        trained.fit(*data, names=data.ids)
    if save:
        trained.save(save)
    if not (examples or test):
        write_plot(trained.plot, plot)
        sizes = dict(zip(trained.classes_.tolist(), trained.class_sizes_, strict=True))
        write_json({"classes": sizes}) if json else show(trained.explain())
        return
    if test:
        held = reader.test(test, trained.feature_names_)
        found = Examples(held.examples, held.labels, ids=held.ids)
    else:
        found = _to_label(examples or [], trained, reader)
    _answer(
        trained, found, listed=is_lesson or not test, explain=explain, json=json, out=out, plot=plot
    )


def _adjust(model: Any, settings: dict[str, Any]) -> None:
    """A saved k-NN may vote differently; every other option would need training again."""
    for name, value in settings.items():
        if value is not None:
            if name not in _VOTING or name not in model.get_params():
                raise InputError(
                    tr("{flag} cannot change a saved model. Use --train.", flag=shared.flag(name))
                )
            model.set_params(**{name: value})


def _is_file(argument: str) -> bool:
    named = argument == "-" or _FILE_NAME.fullmatch(argument)
    return bool(named or (argument.strip(" .") and exists(argument)))


def _to_label(arguments: list[str], model: Any, reader: shared.Reader) -> Examples:
    takes_texts = model.vectorizer_ is not None or bool(model.measures_)
    columns = None if takes_texts else list(model.feature_names_)
    examples: list[Any] = []
    ids: list[str] = []
    for argument in arguments:
        if _is_file(argument):
            found = read_unlabelled(argument, reader.text, columns, reader.encoding)
        else:
            found = Examples([argument if takes_texts else _numbers(argument)], [])
        ids += found.ids or [str(len(ids) + n) for n in range(1, len(found.examples) + 1)]
        examples += found.examples
    return Examples(examples, [], ids=tuple(ids))


def _numbers(argument: str) -> list[float]:
    if (row := parse_numbers(argument)) is None:
        raise InputError(
            tr(
                "{argument} is neither a file nor numbers such as '2;3,5'.",
                argument=repr(argument)[:60],
            )
        )
    return row


def _answer(
    model: Any,
    found: Examples,
    *,
    listed: bool,
    explain: bool,
    json: bool,
    out: Path | None,
    plot: Path | None,
) -> None:
    from classicnlp.classify import coordinates, excerpt, has_few_measures, shown_label

    examples, truths = found.examples, found.labels
    ids = found.ids or [str(n) for n in range(1, len(examples) + 1)]
    scores = evaluate_classifier(model, examples, truths) if truths else None
    answers = scores.predictions if scores else model.predict(examples)
    if len(examples) == 1:
        write_plot(lambda: model.classify(examples[0]).plot(), plot)
    elif scores and not listed:
        write_plot(scores.plot, plot)
    else:
        names = ids if hasattr(model, "distance") else None  # Linear models take labels there.
        write_plot(lambda: model.plot(examples, names), plot)
    truth = {tr("true class"): truths} if truths else {}
    if out:
        is_text = isinstance(examples[0], str)
        header = [tr("text")] if is_text else map(model.feature_name, range(len(examples[0])))
        cells = zip(ids, examples, answers, *truth.values(), strict=True)
        rows = [[name, *([x] if is_text else x), *rest] for name, x, *rest in cells]
        write_table(out, ["id", *header, tr("predicted class"), *truth], rows)
    if json:
        labelled = [{"id": name, "label": c} for name, c in zip(ids, answers, strict=True)]
        write_json({"predictions": labelled, **(shared.scores_json(scores) if scores else {})})
        return
    if explain:
        named = list(zip(ids, examples, strict=True))
        show_explained(named, lambda one: Report(Heading(one[0]), model.classify(one[1]).explain()))
    columns: dict[str, Any] = {"": ids}
    if isinstance(examples[0], str):
        columns[tr("text")] = [excerpt(example, 50) for example in examples]
    if model.vectorizer_ is None and has_few_measures(model):
        heading = ", ".join(map(model.feature_name, range(model.n_features_in_)))
        columns[f"({heading})"] = map(coordinates, model.vectors(examples))
    columns[tr("predicted class")] = [shown_label(model, answer) for answer in answers]
    table = Table(columns | truth, zip(*(columns | truth).values(), strict=True))
    if scores or not out:
        show(Report(table if listed else None, scores.confusion.explain() if scores else None))
