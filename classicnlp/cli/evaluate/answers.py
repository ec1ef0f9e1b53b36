"""`classicnlp evaluate answers`."""

from typing import Annotated

from typer import Option

from classicnlp import corpus
from classicnlp.cli._shared import answerer as shared, options
from classicnlp.cli._shared.french import Without
from classicnlp.cli._shared.given import only_with
from classicnlp.cli._shared.input import entry_for
from classicnlp.cli._shared.output import show, wants_table, write_json, write_plot, write_rows
from classicnlp.errors import warn
from classicnlp.report import tr


def command(
    train: options.Train = None,
    test: options.Test = None,
    model: options.Model = None,
    without: Without = None,
    ceiling: Annotated[
        bool, Option("--ceiling/--no-ceiling", help="Also search, and find which stage loses most.")
    ] = True,
    k: shared.Read = 3,
    plot: options.Plot = None,
    json: options.Json = False,
    printed: options.Printed = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> None:
    """Score answers by exact match and word F1, beside a sliding window; --out x.csv lists them.

    Questions come from a corpus, SQuAD's JSON, or a table headed question, paragraphe, réponse.
    """
    from classicnlp.answers import evaluate_answers

    only_with("--ceiling", ceiling, "k")
    test = test or next(filter(entry_for, train or ()), shared.BUNDLED)
    held = shared.questions(test, "test", encoding)
    if test in (train or ()) and not entry_for(test):
        warn(tr("The test questions are those of training, so the scores flatter."))
    entry = entry_for(test)
    others = corpus.load(test) if entry and ceiling else None
    answerer = shared.answerer(train, model, k, without, encoding)
    scores = evaluate_answers(answerer, held, ceiling=ceiling, documents=others)
    write_plot(scores.plot, plot)
    if json:
        steps = scores.ceiling.steps if scores.ceiling else {}
        figures = {
            "exact_match": scores.exact_match,
            "f1": scores.f1,
            "window_f1": scores.window_f1,
        }
        write_json(figures | {"ceiling": {name: step._asdict() for name, step in steps.items()}})
    elif wants_table():
        header = [tr("question"), tr("expected"), tr("answer"), tr("word F₁"), tr("sliding window")]
        write_rows(
            header, ([o.question, o.expected, o.answer, o.f1, o.window] for o in scores.outcomes)
        )
    else:
        show(scores.explain())
