"""`classicnlp evaluate parser`."""

from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parsers as parsers
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.output import note, show, write_json, write_plot
from classicnlp.cli._shared.tagger import train_and_test
from classicnlp.errors import InputError
from classicnlp.evaluation import (
    attachment_scores,
    bracket_scores,
    evaluate_grammar,
    evaluate_parser,
)
from classicnlp.report import tr
from classicnlp.syntax import PCFG

TRAINING = parsers.COUNTING


def command(
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    grammar: parsers.Grammar = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="FILE", help="Score these trees of the --test sentences.")
    ] = None,
    horizontal: parsers.Horizontal = None,
    parent: parsers.Parent = False,
    functions: parsers.Functions = False,
    longest: Annotated[
        int, typer.Option(metavar="N", min=1, help="Test a grammar on at most N words a sentence.")
    ] = 40,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """UAS and LAS of a dependency parser, or bracket scores of a grammar.

    The treebank says which: CoNLL-U, or trees in brackets. With no --test, it takes the corpus's
    test part, or holds out every tenth sentence of a file.
    """

    def read(source: str, split: str | None) -> dict[str, Any]:
        return {"trees": parsers.treebank(source, encoding, split)}

    if (model or grammar or predicted) and not test:
        raise InputError(tr("Name the gold trees: --test CORPUS_OR_FILE."))
    not_with("--predicted", predicted, "train", "model", "grammar", "save", "longest")
    parser = None if predicted else parsers.given_parser(grammar, model, train, encoding, "fr")
    sources = [] if parser or predicted else train or [parsers.DEFAULT_TREEBANK]
    learned, held = train_and_test(sources, test, read)
    gold: Any = held["trees"]
    found = parsers.treebank(predicted, encoding) if predicted else None
    in_brackets = isinstance(gold, parsers.Trees)
    if in_brackets != isinstance(found or parser or learned["trees"], parsers.Trees | PCFG):
        raise InputError(
            tr("Phrases and dependencies cannot be compared. Give --test trees of the other kind.")
        )
    parsers.check_counting(learned.get("trees"))
    only_with(tr("trees in brackets"), in_brackets, "longest")

    scores: Any
    if found:
        scores = (bracket_scores if in_brackets else attachment_scores)(gold, found)
    else:
        options = {"horizontal": horizontal, "parent": parent, "functions": functions}
        parser = parser or parsers.trained(learned["trees"], **options)
        if save:
            parser.save(save)
        note(tr("The parser is given the true tags. A tagger's errors would lower its scores."))
        if in_brackets:
            scores = evaluate_grammar(parser, _short(gold, longest))
        else:
            scores = evaluate_parser(parser, gold)
    write_plot(scores.plot, plot)
    if as_json:
        names = (
            ("precision", "recall", "f1", "sentences", "exact") if in_brackets else ("uas", "las")
        )
        write_json({name: getattr(scores, name) for name in names})
    else:
        show(scores.explain())


def _short(trees: list[Any], longest: int) -> list[Any]:
    kept = [tree for tree in trees if len(tree.leaves()) <= longest]
    if len(kept) < len(trees):
        note(
            tr(
                "Sentences of more than {longest} words are left out: {n} of {all}. See --longest.",
                longest=longest,
                n=len(trees) - len(kept),
                all=len(trees),
            )
        )
    return kept
