"""`classicnlp tag`."""

from itertools import chain
from typing import Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import is_given, not_with
from classicnlp.cli._shared.input import (
    TextArgument,
    check_language,
    lexicon_in,
    own_files,
    read_texts,
    sentences_of,
)
from classicnlp.cli._shared.output import wants_table, write, write_json, write_sentence_rows
from classicnlp.cli._shared.tagger import (
    Order,
    TaggerLexicon,
    new_tagger,
    saved_tagger,
    show_trellises,
)
from classicnlp.corpus import format_conllu
from classicnlp.errors import check_choice
from classicnlp.report import tr

_EXAMPLE = "Les élèves vont au port. La petite ferme la porte du jardin."
TRAINING = ("order", "lexicon")


def command(
    source: TextArgument = None,
    train: shared.Train = None,
    model: shared.Model = None,
    column: shared.Column = None,
    order: Order = 3,
    lexicon: TaggerLexicon = None,
    layout: Annotated[
        str,
        typer.Option(
            "--format", metavar="conllu|slash|csv", help="CoNLL-U, word/TAG lines, or a table."
        ),
    ] = "conllu",
    lines: shared.Lines = False,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Tag raw text with parts of speech.

    --explain shows the trellises of the first 20 sentences, and --plot draws the first one.
    """
    check_choice(tr("format"), layout, ("conllu", "slash", "csv"))
    not_with("--explain", explain, "layout", "as_json")
    not_with("--json", as_json, "layout")
    own_files(train, "column")
    texts = read_texts(source, encoding, _EXAMPLE)
    if model:
        tagger = saved_tagger(model, train)
        check_language(tagger, language)
    else:
        tagger = new_tagger(
            train, language, encoding, column, order=order, lexicon=lexicon_in(lexicon, encoding)
        )
    if save:
        tagger.save(save)
    cut = {name: sentences_of(text, tagger.language, lines) for name, text in texts.items()}
    if show_trellises(tagger, [s for sentences in cut.values() for s in sentences], plot, explain):
        return
    tagged = {name: tagger.tag_sents(sentences) for name, sentences in cut.items()}
    if as_json:
        write_json(
            [
                ({"document": name} if name else {}) | {"text": text, "tagged": pairs}
                for name in cut
                for text, pairs in zip(cut[name], tagged[name], strict=True)
            ]
        )
    elif layout == "csv" or (wants_table() and not is_given("layout")):
        write_sentence_rows([tr("word"), tr("tag")], tagged)
    elif layout == "conllu":
        for name, sentences in tagged.items():
            write(format_conllu(sentences, document=name), end="")
    else:
        for sentence in chain.from_iterable(tagged.values()):
            write(" ".join(f"{word}/{tag}" for word, tag in sentence))
