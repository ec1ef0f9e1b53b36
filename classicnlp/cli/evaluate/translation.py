"""`classicnlp evaluate translation`."""

from dataclasses import asdict
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import entry_for, gathered
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import line_pairs
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_translation
from classicnlp.report import tr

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
            raise InputError(
                tr("Give two files, the translations and the references, and no model.")
            )
        not_with(tr("files to compare"), True, "lm_weight", "language")
        lines = line_pairs(translations, references, encoding)
        found, wanted = [text for text, _ in lines], [text for _, text in lines]
    else:
        corpora = [source for source in train or [parallel.BUNDLED] if entry_for(source)]
        if not test and (model or not corpora):
            raise InputError(tr("Give --test too: pairs that the model has not seen."))
        parallel.check_swap(model, language, [*(train or ()), dev, test])
        training = train, train_target, dev, phrases, swap
        translator = parallel.get_translator(model, *training, language, encoding)
        direction = translator.source_language, swap, encoding
        held = [test] if test else corpora
        pairs = gathered(held, lambda s: parallel.directed_pairs(s, None, "test", *direction))
        found = translator.translate_many(pairs.sources, lm_weight=lm_weight)
        wanted = pairs.targets
    scores = evaluate_translation(found, wanted, lowercase=not cased)
    write_plot(scores.plot, plot)
    if as_json:
        write_json(asdict(scores))
    else:
        show(scores.explain())
