"""`classicnlp align`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parallel
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import own_files, read_texts
from classicnlp.cli._shared.output import (
    note,
    show,
    wants_table,
    write,
    write_columns,
    write_json,
    write_plot,
    write_rows,
)
from classicnlp.corpus import (
    ParallelCorpus,
    Tokenized,
    format_links,
    format_tmx,
    without_licences,
    words_of,
)
from classicnlp.errors import InputError, check_integer, listing
from classicnlp.report import Report, tr
from classicnlp.text import split_sentences

if TYPE_CHECKING:
    from classicnlp.translation import Aligner, SentenceAlignment

TRAINING = parallel.TRAINING
_EXAMPLE = ParallelCorpus([("Le chat noir ne mange pas.", "The black cat does not eat.")])
_WIDEST = 130  # Characters in a wrapped line.
_RAW_ENDING = re.compile(r"[^\W\d_]{2}[.?!]$")


def command(
    source: Annotated[
        str | None,
        typer.Argument(metavar="CORPUS_OR_FILE", help="Lines 'left ||| right', or two columns."),
    ] = None,
    target: Annotated[
        str | None, typer.Argument(metavar="FILE", help="The right sides, if they are apart.")
    ] = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Pair the sentences of two raw texts.")
    ] = False,
    method: parallel.Method = None,
    iterations: parallel.Iterations = None,
    reverse: parallel.Reverse = False,
    symmetrize: parallel.Symmetrize = None,
    tokenize: parallel.Tokenize = False,
    pair: Annotated[int, typer.Option(help="The pair that --explain and --plot show.")] = 1,
    lexicon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the lexicon: .csv or .tsv.")
    ] = None,
    train: shared.Train = None,
    model: shared.Model = None,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Link the words of sentence pairs.

    Prints one line for each pair: i-j links word i of the left side to word j of the right, from 0.
    The model learns from these pairs, and from those of --train. With none, it shows an example.

    With --sentences, prints the pairs of two whole texts; --out takes .csv, .tsv or .tmx. The word
    model then learns, for --lexicon or --save, from the pairs that are not doubtful.
    """
    if sentences:
        not_with("--sentences", True, "reverse", "symmetrize", "tokenize", "pair", "model")
        only_with(either("--lexicon", "--save"), lexicon or save, "method", "iterations", "train")
        not_with("--json", as_json, "explain")
        learner = parallel.new_aligner(method, iterations, language, one_way=False)
        languages = learner.source_language, learner.target_language
        found = _paired_sentences(source, target, languages, encoding)
        if lexicon or save:
            others = (parallel.get_pairs(name, encoding=encoding) for name in train or ())
            learner.fit(sum(others, _trainable(found.pairs(doubtful=False), learner)))
            _write_model(learner, save, lexicon)
        write_plot(found.plot, plot)
        return _print_beads(found, languages, printed, explain, as_json)
    not_with("--json", as_json, "explain")
    only_with(either("--explain", "--plot"), plot or (explain and not as_json), "pair")
    own_files([source, *(train or ())], "tokenize")
    reading: dict[str, Any] = {"tokenized": not tokenize, "encoding": encoding}
    pairs = parallel.get_pairs(source, target, None, **reading) if source else _EXAMPLE
    if not source and language == "en":
        raise InputError(tr("The example has French on the left. Give your own pairs."))
    shown = pairs[check_integer("--pair", pair, 1, len(pairs)) - 1]
    if isinstance(shown[0], Tokenized) and all(map(_RAW_ENDING.search, pairs.targets[:5])):
        note(tr("Words were cut at spaces only. If this is raw text, add --tokenize."))
    if model:
        aligner = parallel.saved_aligner(model, train, language)
        links = aligner.align_many(pairs)
    else:
        if symmetrize and (save or explain or plot or not source):
            raise InputError(
                tr("--symmetrize prints the links of your pairs, and keeps no one model.")
            )
        if reverse and save:
            raise InputError(
                tr("A saved model reads left to right. Exchange the sides of the file.")
            )
        more = train or ([] if source else [parallel.BUNDLED])
        training = sum((parallel.get_pairs(name, **reading) for name in more), pairs[:])
        one_way = bool(reverse or symmetrize)
        aligner = parallel.new_aligner(method, iterations, language, one_way=one_way)
        links = parallel.aligned(aligner, training, pairs, reverse, symmetrize)
    _write_model(aligner, save, lexicon)
    f, e = shown[::-1] if reverse else shown
    write_plot(lambda: aligner.align(f, e).plot(), plot)

    if as_json:
        sides = (aligner.source_language, aligner.target_language)[:: -1 if reverse else 1]
        write_json(
            [
                {"source": words_of(f, sides[0]), "target": words_of(e, sides[1]), "links": row}
                for (f, e), row in zip(pairs, links, strict=True)
            ]
        )
    elif explain:
        show(Report(aligner.align(f, e).explain(), aligner.explain(), aligner.lexicon().explain()))
    elif wants_table():
        rows = ([f, e, format_links(row)] for (f, e), row in zip(pairs, links, strict=True))
        write_rows([tr("left side"), tr("right side"), tr("links")], rows)
    elif not source:
        show(aligner.align(f, e).explain())
    else:
        lines, skipped = map(format_links, links), set(pairs.skipped)
        for number in range(1, len(pairs) + len(skipped) + 1):
            write("" if number in skipped else next(lines))


def _write_model(aligner: "Aligner", save: Path | None, lexicon: Path | None) -> None:
    if save:
        aligner.save(save)
    if lexicon:
        aligner.lexicon().write(lexicon)


def _paired_sentences(
    source: str | None, target: str | None, sides: tuple[str, str], encoding: str | None
) -> "SentenceAlignment":
    from classicnlp.translation import align_sentences

    if not (source and target):
        raise InputError(tr("--sentences needs two files: a text, then its translation."))
    texts = []
    for path, language in zip((source, target), sides, strict=True):
        books = without_licences(
            {id or path: x for id, x in read_texts(path, encoding, "").items()}
        )
        parts = (part for book in books.values() for part in _paragraphs(book))
        texts.append([sentence for part in parts for sentence in split_sentences(part, language)])
        if not texts[-1]:
            raise InputError(tr("{name} holds no sentence.", name=path))
    return align_sentences(*texts)


def _paragraphs(text: str) -> list[str]:
    """A word processor saves a paragraph on each line; shorter lines were wrapped."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_wrapped = 2 * sum(len(line) for line in lines if len(line) > _WIDEST) < sum(map(len, lines))
    return [text] if is_wrapped else lines


def _trainable(pairs: ParallelCorpus, aligner: "Aligner") -> ParallelCorpus:
    """The user did not cut these pairs, so a long one must not stop the work."""
    sides = aligner.source_language, aligner.target_language
    kept = [p for p in pairs if max(map(len, map(words_of, p, sides))) <= aligner.MAX_WORDS]
    if n := len(pairs) - len(kept):
        note(tr("Pairs too long for the word model, and left out of it: {n}.", n=n))
    return ParallelCorpus(kept)


def _print_beads(
    found: "SentenceAlignment",
    sides: tuple[str, str],
    out: Path | None,
    explain: bool,
    as_json: bool,
) -> None:
    if explain and not as_json:
        return show(found.explain())
    if as_json or wants_table():
        write_columns(found.columns(), as_json)
    elif out and Path(out).suffix.lower() == ".tmx":
        write(format_tmx(found.pairs(), sides, notes=found.notes()), end="")
    else:
        if any("|||" in f + e for f, e in found.pairs()):
            raise InputError(tr("A sentence holds |||. Write a .csv or a .tmx with --out."))
        write("".join(f"{f} ||| {e}\n" for f, e in found.pairs()), end="")
        if lines := [k + 1 for k in found.notes()]:
            note(tr("Doubtful lines: {lines}.", lines=listing(lines)))
    note(found.summary())
