"""`classicnlp annotate`."""

import re
from collections import Counter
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

Batch = list[tuple[str, str]]  # Pieces of text, each after its document's name.

_EXAMPLE = "Marie Curie est née à Varsovie. Tu viens au marché avec nous ?"
_PIECE = 200_000  # Characters annotated at a time, which keeps the memory flat.
# Places where a sentence is sure to end: a blank line, or a full stop after a long word.
_BREAK = re.compile(r"\n[ \t]*\n|(?<=[a-zé]{6}\.)\s(?=[A-Z])")
_LINE_BREAK = re.compile(r"\n")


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
    batches = list(_batches(texts, _LINE_BREAK if lines else _BREAK))
    if explain:
        pieces = (piece for batch in batches for _, piece in batch)
        sentences = [s for piece in pieces for s in chain.steps["sentences"](piece) if s.strip()]
        show_explained(sentences, lambda sentence: _working(chain, sentence))
    elif layout == "csv" or (wants_table() and not is_given("layout")):
        _write_table(chain, batches, named="" not in texts)
    else:
        for name, start, found in _annotated(chain, batches):
            write(format_conllu(found, document=name, start=start), end="")


def _annotated(chain: "Pipeline", batches: list[Batch]) -> Iterator[tuple[str, int, TaggedCorpus]]:
    """Piece by piece: the document's name, the first sentence's number, and the sentences."""
    done: Counter[str] = Counter()
    for batch in progress(batches, tr("Annotating")):
        names, pieces = zip(*batch, strict=True)
        for name, document in zip(names, chain.run_many(pieces), strict=True):
            found = TaggedCorpus(filter(None, document.treebank()))
            yield name, done[name] + 1, found
            done[name] += len(found)


def _batches(texts: Mapping[str, str], breaks: re.Pattern[str]) -> Iterator[Batch]:
    """Short texts go together, since each call to the chain has a cost."""
    batch: Batch = []
    size = 0
    for name, text in texts.items():
        for piece in _pieces(text, breaks):
            if batch and size + len(piece) > _PIECE:
                yield batch
                batch, size = [], 0
            batch.append((name, piece))
            size += len(piece)
    yield batch


def _pieces(text: str, breaks: re.Pattern[str]) -> Iterator[str]:
    start = 0
    while found := breaks.search(text, start + _PIECE):
        yield text[start : found.end()]
        start = found.end()
    yield text[start:]


def _write_table(chain: "Pipeline", batches: list[Batch], named: bool) -> None:
    columns = {
        "lemmas": {"lemmas": tr("lemma")},
        "syntax": {"heads": tr("head"), "relations": tr("relation")},
        "entities": {"entities": tr("entity")},
    }
    layers = {x: name for step in chain.steps for x, name in columns.get(step, {}).items()}
    rows = (
        [name, number, i + 1, *pair, *(getattr(sentence, layer)[i] for layer in layers)]
        for name, start, found in _annotated(chain, batches)
        for number, sentence in enumerate(found, start)
        for i, pair in enumerate(sentence)
    )
    header = [tr("document"), tr("sentence"), "id", tr("word"), tr("tag"), *layers.values()]
    first = 0 if named else 1
    write_rows(header[first:], (row[first:] for row in rows))


def _working(chain: "Pipeline", sentence: str) -> Report:
    """What the chain made of a sentence, and how it came by the lemmas."""
    document = chain.replace(sentences=lambda text: [text]).run(sentence)
    lemmatizer = chain.steps.get("lemmas")
    lemmas = [lemmatizer.lemmatize(s).explain() for s in document.treebank() if lemmatizer]
    return Report(document.explain(), *lemmas)
