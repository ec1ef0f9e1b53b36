"""`classicnlp evaluate tagger`."""

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.input import entry_for, language_of
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.cli._shared.tagger import DEFAULT_CORPUS, Order, get_tagger, hold_out, tagged_corpus
from classicnlp.corpus import TaggedCorpus
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_tagger
from classicnlp.hmm import HMMTagger

TRAINING = ("order",)


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    order: Order = 3,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Accuracy of a tagger on known and unknown words, its baseline and its errors.

    With no --test, it takes the corpus's test part, or holds out every tenth sentence of a file.
    With --model, --train names what the model was trained on, for the baseline.
    """
    source = train or DEFAULT_CORPUS
    if model and not (train or test):
        raise InputError("With --model, name the sentences to evaluate on: --test CORPUS_OR_FILE.")
    training = tagged_corpus(source, encoding) if train or not model else TaggedCorpus()
    if test or entry_for(source):
        gold = tagged_corpus(test or source, encoding, "test")
    elif model:
        raise InputError(f"The model has seen {source}. Give --test CORPUS_OR_FILE.")
    else:
        (gold,) = hold_out(source, training)
    if model:
        tagger = get_tagger(model, None, language, encoding)
    else:
        tagger = HMMTagger(order, language=language_of(source, language)).fit(training)
    if save:
        tagger.save(save)
    scores = evaluate_tagger(tagger, gold, training)
    write_plot(scores.plot, plot)
    if as_json:
        names = ("words", "accuracy", "known_accuracy", "unknown_accuracy", "unknown_words")
        matrix = {"tags": scores.confusion.labels, "confusion": scores.confusion.counts}
        write_json({name: getattr(scores, name) for name in (*names, "baseline")} | matrix)
    else:
        show(scores.explain())
