"""`classicnlp evaluate translation`."""

from dataclasses import asdict
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.input import entry_for
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import line_pairs
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_translation

TRAINING = parallel.TRAINING


def command(
    translations: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="Translations to score; else a model is trained."),
    ] = None,
    references: Annotated[
        str | None, typer.Argument(metavar="REFERENCES", help="Their references, line for line.")
    ] = None,
    train: shared.Train = None,
    train_target: parallel.TrainTarget = None,
    test: shared.Test = None,
    model: shared.Model = None,
    phrases: parallel.Phrases = False,
    dev: parallel.Dev = None,
    swap: parallel.Swap = False,
    lm_weight: parallel.LmWeight = 1.0,
    cased: Annotated[bool, typer.Option("--cased", help="Count a wrong capital as wrong.")] = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """BLEU and chrF of a file of translations, or of a translator on test pairs."""
    if translations:
        if not references or any([train, train_target, test, model, phrases, dev, swap]):
            raise InputError("Give two files, the translations and the references, and no model.")
        lines = line_pairs(translations, references, encoding)
        found, wanted = [text for text, _ in lines], [text for _, text in lines]
    else:
        if not test and (model or (train and not entry_for(train))):
            raise InputError("Give --test too: pairs that the model has not seen.")
        training = train, train_target, dev, phrases, swap
        translator = parallel.get_translator(model, *training, language, encoding)
        direction = translator.source_language, swap, encoding
        pairs = parallel.directed_pairs(test or train or parallel.BUNDLED, None, "test", *direction)
        found = translator.translate_many(pairs.sources, lm_weight=lm_weight)
        wanted = pairs.targets
    scores = evaluate_translation(found, wanted, lowercase=not cased)
    write_plot(scores.plot, plot)
    if as_json:
        write_json(asdict(scores))
    else:
        show(scores.explain())
