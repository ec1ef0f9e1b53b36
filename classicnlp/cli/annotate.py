"""`classicnlp annotate`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.french import Corrected, OwnLexicon, Without, french_chain
from classicnlp.cli._shared.given import is_given, not_with
from classicnlp.cli._shared.input import TextArgument, exists, read_texts
from classicnlp.cli._shared.output import show_explained, wants_table, write, write_rows
from classicnlp.corpus import TaggedCorpus, format_conllu
from classicnlp.errors import InputError, check_choice, listing, warn
from classicnlp.progress import progress
from classicnlp.report import Report, tr

if TYPE_CHECKING:
    from classicnlp.pipeline import Pipeline

_EXAMPLE = "Marie Curie est née à Varsovie. Tu viens au marché avec nous ?"
_PIECE = 200_000  # Characters annotated at a time, which keeps the memory flat.
# Places where a sentence is sure to end: a blank line, or a full stop that closes a line.
_BREAK = re.compile(r"\n[ \t]*\n|(?<=[a-zé]{6}\.)\n(?=[A-Z])")


def command(
    source: TextArgument = None,
    without: Without = None,
    train: Corrected = None,
    lexicon: OwnLexicon = None,
    layout: Annotated[
        str, typer.Option("--format", metavar="conllu|csv", help="CoNLL-U, or a table.")
    ] = "conllu",
    lines: shared.Lines = False,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Give French text its tags, lemmas, dependency trees and entities.

    The first run trains the chain on the corpora of `classicnlp corpus fetch french`, which takes
    a few minutes. Correct some of its output and give it back with --train to improve it.
    """
    check_choice(tr("format"), layout, ("conllu", "csv"))
    not_with("--explain", explain, "layout")
    texts = read_texts(source, encoding, _EXAMPLE)
    empty = [name for name, text in texts.items() if not text.strip()]
    if len(empty) == len(texts):
        raise InputError(tr("There is no text to annotate."))
    if empty:
        warn(tr("These documents are empty: {names}.", names=listing(empty)))
    if "" in texts and source and exists(source):
        texts = {Path(source).stem: texts[""]}
    chain = french_chain(without, train, lexicon, encoding)
    if lines:
        chain = chain.replace(sentences=str.splitlines)
    if explain:
        pieces = (piece for text in texts.values() for piece in _pieces(text))
        sentences = [s for piece in pieces for s in chain.steps["sentences"](piece) if s.strip()]
        show_explained(sentences, lambda sentence: _working(chain, sentence))
    elif layout == "csv" or (wants_table() and not is_given("layout")):
        _write_table(chain, texts)
    else:
        for name, start, found in _annotated(chain, texts):
            write(format_conllu(found, document=name, start=start), end="")


def _annotated(
    chain: "Pipeline", texts: Mapping[str, str]
) -> Iterator[tuple[str, int, TaggedCorpus]]:
    """Piece by piece: the document's name, the first sentence's number, and the sentences."""
    pieces = ((name, piece) for name, text in texts.items() for piece in _pieces(text))
    total = sum(1 for text in texts.values() for _ in _pieces(text))
    done = dict.fromkeys(texts, 0)
    for name, piece in progress(pieces, tr("Annotating"), total):
        found = TaggedCorpus(filter(None, chain.run(piece).treebank()))
        yield name, done[name] + 1, found
        done[name] += len(found)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while found := _BREAK.search(text, start + _PIECE):
        yield text[start : found.end()]
        start = found.end()
    yield text[start:]


def _write_table(chain: "Pipeline", texts: Mapping[str, str]) -> None:
    columns = {
        "lemmas": {"lemmas": tr("lemma")},
        "syntax": {"heads": tr("head"), "relations": tr("relation")},
        "entities": {"entities": tr("entity")},
    }
    layers = {x: name for step in chain.steps for x, name in columns.get(step, {}).items()}
    rows = (
        [name, number, i + 1, *pair, *(getattr(sentence, layer)[i] for layer in layers)]
        for name, start, found in _annotated(chain, texts)
        for number, sentence in enumerate(found, start)
        for i, pair in enumerate(sentence)
    )
    header = [tr("document"), tr("sentence"), "id", tr("word"), tr("tag"), *layers.values()]
    first = 1 if "" in texts else 0
    write_rows(header[first:], (row[first:] for row in rows))


def _working(chain: "Pipeline", sentence: str) -> Report:
    """What the chain made of a sentence, and how it came by the lemmas."""
    document = chain.replace(sentences=lambda text: [text]).run(sentence)
    lemmatizer = chain.steps.get("lemmas")
    lemmas = [lemmatizer.lemmatize(s).explain() for s in document.treebank() if lemmatizer]
    return Report(document.explain(), *lemmas)
