"""`classicnlp evaluate tagger`."""

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.input import (
    check_language,
    entry_for,
    language_of,
    lexicon_in,
    own_files,
)
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.cli._shared.tagger import (
    DEFAULT_CORPUS,
    Layers,
    Order,
    TaggerLexicon,
    saved_tagger,
    tagged_corpus,
    train_and_test,
)
from classicnlp.corpus import TaggedCorpus
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_tagger
from classicnlp.hmm import HMMTagger
from classicnlp.report import tr

TRAINING = ("order", "lexicon")


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    column: shared.Column = None,
    order: Order = 3,
    lexicon: TaggerLexicon = None,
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
    own_files([*(train or ()), test], "column")

    def read(source: str, split: str | None) -> Layers:
        return {"tags": tagged_corpus(source, encoding, column, split)}

    if model and not (train or test):
        raise InputError(
            tr("With --model, name the sentences to evaluate on: --test CORPUS_OR_FILE.")
        )
    if model and not test and (seen := [s for s in train or () if not entry_for(s)]):
        raise InputError(
            tr("The model has seen {source}. Give --test CORPUS_OR_FILE.", source=seen[0])
        )
    learned, held = train_and_test(train or ([] if model else [DEFAULT_CORPUS]), test, read)
    training, gold = learned.get("tags", TaggedCorpus()), held["tags"]
    if model:
        tagger = saved_tagger(model)
        check_language(tagger, language)
    else:
        tagger = HMMTagger(
            order, language=language_of(train, language), lexicon=lexicon_in(lexicon, encoding)
        ).fit(training)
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
