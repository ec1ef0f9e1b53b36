"""`classicnlp translate`."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import TextArgument, read_texts
from classicnlp.cli._shared.output import (
    note,
    show_explained,
    wants_table,
    write,
    write_json,
    write_plot,
    write_rows,
)
from classicnlp.errors import InputError, listing
from classicnlp.report import tr
from classicnlp.text import split_sentences

if TYPE_CHECKING:
    from classicnlp.translation import Translation

TRAINING = parallel.TRAINING
_EXAMPLES = {"fr": "Le chat noir dort.", "en": "The black cat sleeps."}


def command(
    source: TextArgument = None,
    train: shared.Train = None,
    train_target: parallel.TrainTarget = None,
    model: shared.Model = None,
    phrases: parallel.Phrases = False,
    dev: parallel.Dev = None,
    swap: parallel.Swap = False,
    lm_weight: parallel.LmWeight = 1.0,
    n: Annotated[
        int, typer.Option("--top", "-k", metavar="N", min=1, help="Number of candidates.")
    ] = 5,
    candidate: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Score your own translation; may be repeated."),
    ] = None,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Translate text, line for line, with a model trained on sentence pairs.

    --language is the language to translate from. --explain shows the candidates and stacks of the
    first 20 sentences, and --plot draws the first one's links.
    """
    not_with("--json", as_json, "explain")
    not_with("--candidate", candidate, "n")
    only_with(either("--explain", "--json"), explain or as_json or source is None, "n")
    parallel.check_swap(model, language, [*(train or ()), dev])
    text = "\n\n".join(read_texts(source, encoding, "").values())
    training = train, train_target, dev, phrases, swap
    translator = parallel.get_translator(model, *training, language, encoding)
    if save:
        translator.save(save)
    if source is None:
        text = _EXAMPLES[translator.source_language]
    lines = text.removesuffix("\n").split("\n") if text else []
    cut = [split_sentences(line, translator.source_language) for line in lines]
    sentences = [sentence for line in cut for sentence in line]
    if candidate and len(sentences) != 1:
        raise InputError(tr("--candidate goes with one sentence, not {n}.", n=len(sentences)))
    if plot and not sentences:
        raise InputError(tr("There is no sentence to draw."))

    def translate(sentence: str) -> "Translation":
        if candidate:
            return translator.compare(sentence, candidate, lm_weight=lm_weight)
        return translator.translate(sentence, n=n, lm_weight=lm_weight)

    write_plot(lambda: translate(sentences[0]).plot(), plot)
    if as_json:
        write_json([_plain(sentence, translate(sentence)) for sentence in sentences])
    elif explain or candidate or source is None:
        show_explained(sentences, lambda s: translate(s).explain(details=explain, stacks=explain))
    else:
        translations = iter(translator.translate_many(sentences, lm_weight=lm_weight))
        if wants_table():
            write_rows(
                [tr("sentence"), tr("translation")], zip(sentences, translations, strict=True)
            )
        else:
            for line in cut:
                write(" ".join(islice(translations, len(line))))
        if unknown := dict.fromkeys(w for s in sentences for w in translator.unknown_words(s)):
            note(tr("Unknown, so copied: {names}.", names=listing(unknown)))


def _plain(sentence: str, translation: "Translation") -> dict[str, Any]:
    names = "text", "words", "links", "log_p_e", "log_p_f_given_e", "score"
    return {
        "source": sentence,
        "text": translation.text,
        "unknown": translation.unknown,
        "candidates": [{name: getattr(c, name) for name in names} for c in translation.candidates],
    }
