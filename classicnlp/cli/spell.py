"""`classicnlp spell`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.corrector import trained
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import (
    TextArgument,
    check_language,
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
from classicnlp.errors import InputError
from classicnlp.report import Heading, Report, tr

if TYPE_CHECKING:
    from classicnlp.spelling import CorrectedText

TRAINING = ("lexicon", "context")
_EXAMPLE = "Le chta de Léa mange du poison et du fromaje à 12 h, puis il va a l’ecole."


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
    first_words: Annotated[
        bool, typer.Option("--first-words", help="Also correct sentences' first words, even names.")
    ] = False,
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
    texts = {"": str(source)} if is_word else read_texts(source, encoding, _EXAMPLE)
    if model:
        corrector: Corrector = load_model(model, Corrector, train=train)
        check_language(corrector, language)
    else:
        corrector = trained(lexicon, train, context, language_of(lexicon, language), encoding)
    if save:
        corrector.save(save)
    found = {n: corrector.correct_text(t, first_words=first_words) for n, t in texts.items()}
    changes = [change for text in found.values() for change in text.changes]
    if plot and not changes:
        raise InputError(tr("Nothing was changed, so there is nothing to draw."))
    write_plot(lambda: changes[0].correction.plot(), plot)
    whole = "\n\n".join(text.text for text in found.values())
    report = Report(*(Report(Heading(n) if n else None, x.explain()) for n, x in found.items()))
    if as_json:
        write_json(
            {"text": whole}
            | {key: _records(found, key) for key in ("changes", "suggestions")}
            | {
                key: list(dict.fromkeys(w for text in found.values() for w in getattr(text, key)))
                for key in ("unknown", "names")
            }
        )
    elif explain:
        show(report)
        show_explained(changes, lambda change: change.correction.explain())
    elif wants_table():
        header = [tr("document"), tr("line"), tr("typed"), tr("correction")]
        write_rows(header["" in found :], (row.values() for row in _records(found, "changes")))
        for name, text in found.items():
            for line in text.left_alone():
                note(tr("{path}: {error}", path=name, error=line) if name else line)
    else:
        write(whole, end="" if whole.endswith("\n") else "\n")
        for line in report.to_text(110).splitlines():
            note(line)


def _records(found: Mapping[str, "CorrectedText"], key: str) -> list[dict[str, Any]]:
    """The changes or suggestions, each after its document's name if there is one."""
    return [
        ({"document": name} if name else {}) | {"line": c.line, "typed": c.typed, "word": c.word}
        for name, text in found.items()
        for c in getattr(text, key)
    ]
