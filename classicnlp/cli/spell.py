"""`classicnlp spell`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import (
    TextArgument,
    check_language,
    corpus_or_file,
    entry_for,
    exists,
    language_of,
    load_model,
    read_texts,
)
from classicnlp.cli._shared.output import (
    note,
    show,
    show_explained,
    wants_table,
    write,
    write_json,
    write_plot,
    write_rows,
)
from classicnlp.corpus import TABLE_SUFFIXES, info, load, read_lexicon, read_parallel
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.text import split_sentences

if TYPE_CHECKING:
    from classicnlp.spelling import Corrector

TRAINING = ("lexicon", "context")
_EXAMPLE = "Le chta de Léa mange du poison et du fromaje à 12 h, puis il va a l’ecole."
_BUNDLED = "quotidien"


def command(
    source: TextArgument = None,
    lexicon: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CORPUS_OR_FILE", help="Known words: a lexicon or texts; may be repeated."
        ),
    ] = None,
    train: Annotated[
        list[str] | None,
        typer.Option(metavar="CORPUS_OR_FILE", help="Pairs to learn from: typed, then meant."),
    ] = None,
    context: Annotated[
        str | None,
        typer.Option(metavar="CORPUS_OR_FILE", help="Texts, or an .arpa file, to tell a from à."),
    ] = None,
    model: shared.Model = None,
    save: shared.Save = None,
    printed: shared.Printed = None,
    explain: shared.Explain = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Correct the spelling of a text, and list the changes. Names and numbers are left alone.

    It uses the corpora lexique and wicopaco once they are fetched. --explain shows the candidates
    of the first 20 changes, and --plot draws those of the first.
    """
    from classicnlp.spelling import Corrector

    not_with("--json", as_json, "explain")
    is_word = source is not None and source.isalpha() and not (exists(source) or entry_for(source))
    text = str(source) if is_word else "\n\n".join(read_texts(source, encoding, _EXAMPLE).values())
    if model:
        corrector: Corrector = load_model(model, Corrector, train=train)
        check_language(corrector, language)
    else:
        corrector = _trained(lexicon, train, context, language_of(lexicon, language), encoding)
    if save:
        corrector.save(save)
    found = corrector.correct_text(text)
    if plot and not found.changes:
        raise InputError(tr("Nothing was changed, so there is nothing to draw."))
    write_plot(lambda: found.changes[0].correction.plot(), plot)
    rows = [[c.line, c.typed, c.word] for c in found.changes]
    if as_json:
        changes = [dict(zip(("line", "typed", "word"), row, strict=True)) for row in rows]
        write_json(
            {"text": found.text, "changes": changes, "unknown": found.unknown, "names": found.names}
        )
    elif explain:
        show(found.explain())
        show_explained(found.changes, lambda change: change.correction.explain())
    elif wants_table():
        write_rows([tr("line"), tr("typed"), tr("correction")], rows)
    else:
        write(found.text, end="" if found.text.endswith("\n") else "\n")
        for line in found.explain().to_text(110).splitlines():
            note(line)


def _trained(
    lexicon: list[str] | None,
    train: list[str] | None,
    context: str | None,
    language: str,
    encoding: str | None,
) -> "Corrector":
    from classicnlp.ngram import NgramModel
    from classicnlp.spelling import Corrector, frequencies_in

    if not lexicon and language != "fr":
        raise InputError(tr("Only French words come with the toolkit. Give --lexicon FILE."))
    if not (lexicon or info("lexique").folder):
        note(
            tr(
                "This corrector knows only the words of a small bundled corpus, and will change "
                "right ones. For real use: classicnlp corpus fetch lexique wicopaco"
            )
        )
    counts: dict[str, float] = {}
    for name in lexicon or ["lexique" if info("lexique").folder else _BUNDLED]:
        for word, n in frequencies_in(_words(name, encoding), language).items():
            counts[word] = counts.get(word, 0) + n
    if not train and language == "fr" and info("wicopaco").folder and info("lexique").folder:
        train = ["wicopaco"]
    pairs = [
        pair
        for name in train or ()
        for pair in corpus_or_file(
            name, "misspellings", lambda p: read_parallel(p, encoding=encoding)
        )
    ]
    model = None
    if context and context.lower().endswith(".arpa"):
        model = NgramModel.from_arpa(context, language=language, encoding=encoding)
    elif context:
        sentences = [
            s for text in _texts(context, encoding) for s in split_sentences(text, language)
        ]
        model = NgramModel(language=language).fit(sentences)
    return Corrector(counts, context=model, language=language).fit(pairs)


def _words(source: str, encoding: str | None) -> Any:
    if (entry := entry_for(source)) and entry.kind == "lexicon":
        return load(source)
    is_table = Path(source).suffix.lower() in TABLE_SUFFIXES
    return read_lexicon(source, encoding=encoding) if is_table else _texts(source, encoding)


def _texts(source: str, encoding: str | None) -> list[str]:
    """A file, a folder, or the French of a corpus of the catalogue."""
    entry = entry_for(source)
    if entry and entry.kind == "parallel":
        return list(load(source).sources)
    if entry and entry.kind in ("collection", "documents"):
        return list(getattr(found := load(source), "documents", found).values())
    return list(read_texts(source, encoding, "").values())
