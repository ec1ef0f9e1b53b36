"""`classicnlp viterbi`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import own_files
from classicnlp.cli._shared.output import note, show, write_json, write_plot
from classicnlp.cli._shared.tagger import Order, given_hmm, new_tagger
from classicnlp.corpus import read_text
from classicnlp.errors import InputError
from classicnlp.hmm import HMM, HMMTagger, Reading, Trellis, readings_table
from classicnlp.report import Report, tr

TRAINING = ("order",)
_SENTENCE = "la petite brise la glace"


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SENTENCE]", help="By default the model's example; - reads stdin."),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="brise, ice-cream, a .toml, or a saved model."),
    ] = None,
    train: shared.Train = None,
    column: shared.Column = None,
    order: Order = 2,
    force: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD=TAG", help="Impose a tag on a word, or on a position from 0."),
    ] = None,
    readings: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="Also list the N best readings and the greedy one."),
    ] = 0,
    top: Annotated[
        int | None,
        typer.Option(
            "--top", "-k", metavar="N", min=1, help="Show only each column's N best tags."
        ),
    ] = None,
    toml: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the model, or this sentence's part, to edit."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Also work out every cell.")] = False,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Find a sentence's most probable tags, and show the trellis.

    With no --model or --train, it uses the hand-set model brise or, for other words, a tagger
    trained on the bundled corpus.
    """
    not_with("--json", as_json, "top", "explain")
    own_files(train, "column")
    sentence = " ".join(words or ())
    sentence = read_text("-", encoding) if sentence == "-" else sentence
    if train and model:
        raise InputError(tr("Give --train or --model, not both."))
    hmm = None if train else given_hmm(model or "brise", encoding)
    if hmm is not None and not model and words and not _can_read(hmm, sentence):
        note(tr("The hand-set model brise cannot read this sentence, so a tagger does."))
        hmm = None
    if hmm is None:  # Plain tags for states, so that the factors are those of the textbook.
        hmm = new_tagger(train, language, encoding, column, order=order, own_states=0)
    elif order != 2:
        raise InputError(tr("--order is for a model trained now. Add --train CORPUS_OR_FILE."))
    else:
        only_with("--train", language == getattr(hmm, "language", None), "language")
    sentence = sentence if words else getattr(hmm, "sentence", "") or _SENTENCE
    trellis = hmm.viterbi(sentence, dict(map(_constraint, force or ())))
    tables: Any = (
        hmm.excerpt(sentence) if isinstance(hmm, HMMTagger) and (toml or readings) else hmm
    )
    best = tables.readings(trellis.words, readings) if readings else []
    if toml:
        tables.to_toml(toml)
    if save:
        hmm.save(save)
    write_plot(trellis.plot, plot)
    if as_json:
        write_json(_as_data(trellis, best))
        return
    cells = _cells(trellis) if explain else []
    show(
        Report(
            trellis.explain(top),
            readings_table(best, tables.greedy(trellis.words)) if best else None,
            *cells,
        )
    )


def _can_read(hmm: HMM, sentence: str) -> bool:
    try:
        hmm.viterbi(sentence)
    except InputError:  # A word that it lacks, or no path at all.
        return not sentence.strip()
    return True


def _constraint(text: str) -> tuple[int | str, str]:
    where, _, tag = (part.strip() for part in text.rpartition("="))
    if not where or not tag:
        raise InputError(
            tr(
                "--force takes WORD=TAG or POSITION=TAG, like brise=NOM, not {text}.",
                text=repr(text),
            )
        )
    return int(where) if where.isdecimal() and len(where) < 10 else where, tag


def _cells(trellis: Trellis) -> list[Report]:
    alive = (trellis.back_pointers[:, :40].T >= 0).nonzero()
    return [trellis.cell(t, trellis.states[k]).explain() for t, k in zip(*alive, strict=True)]


def _as_data(trellis: Trellis, best: list[Reading]) -> dict[str, Any]:
    names = ("words", "tags", "probability", "log_probability", "ratio", "stop", "states")
    return {name: getattr(trellis, name) for name in (*names, "log_delta", "back_pointers")} | {
        "factors": [factor._asdict() for factor in trellis.factors],
        "readings": [{"tags": r.tags, "probability": r.probability} for r in best],
    }
