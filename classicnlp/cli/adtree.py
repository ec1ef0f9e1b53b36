"""`classicnlp adtree`, with the flags of De Comité and Devigne's program."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import (
    check_language,
    corpus_or_file,
    entry_for,
    gathered,
    language_of,
    load_model,
)
from classicnlp.cli._shared.output import note, show, write_json, write_plot
from classicnlp.corpus import AttributeData, c45_stem, load, read_c45, read_labelled
from classicnlp.errors import InputError
from classicnlp.evaluation import MULTILABEL_MEASURES
from classicnlp.report import Heading, Report, tr
from classicnlp.storage import write_file
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from classicnlp.adtree import ADTree

TRAINING = ("steps", "nary", "root", "random", "unnormalised", "variant")
_STEM_HELP = "Read STEM.names and STEM.data, or a corpus: vehicles (the default), animals, dishes."


def command(
    example: Annotated[
        str | None, typer.Argument(help="A row as in the data file, or a text, to classify.")
    ] = None,
    stem: Annotated[str | None, typer.Option("-f", metavar="STEM", help=_STEM_HELP)] = None,
    steps: Annotated[int, typer.Option("-b", metavar="N", help="Boosting steps.")] = 10,
    use_test: Annotated[bool, typer.Option("-u", help="Evaluate on STEM.test.")] = False,
    nary: Annotated[bool, typer.Option("-t", help="Allow n-ary tests.")] = False,
    root: Annotated[bool, typer.Option("-B", help="Every test under the root.")] = False,
    random: Annotated[bool, typer.Option("-r", help="Draw each precondition at random.")] = False,
    unnormalised: Annotated[bool, typer.Option("-n", help="Do not normalise weights.")] = False,
    one_error: Annotated[bool, typer.Option("-O", help="One-error at each step.")] = False,
    hamming: Annotated[bool, typer.Option("-H", help="Hamming loss at each step.")] = False,
    by_class: Annotated[bool, typer.Option("-C", help="Confusion and results by class.")] = False,
    ranking: Annotated[bool, typer.Option("-A", help="Coverage and average precision.")] = False,
    draw: Annotated[bool, typer.Option("-d", help="Write STEM.dot and STEM.png here.")] = False,
    verbose: Annotated[bool, typer.Option("-v", "--explain", help="Show Z and weights.")] = False,
    variant: Annotated[
        str, typer.Option(metavar="adtree|paper", help="The old program's formula, or the papers'.")
    ] = "adtree",
    train: shared.Train = None,
    test: shared.Test = None,
    model: shared.Model = None,
    save: shared.Save = None,
    plot: shared.Plot = None,
    json: shared.Json = False,
    seed: shared.Seed = 0,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Learn an alternating decision tree from C4.5 files (-f) or labelled texts (--train)."""
    from classicnlp.adtree import ADTree

    if root and random:
        raise InputError(tr("Give -B or -r, not both: each one sets the precondition."))
    if stem and train:
        raise InputError(tr("Give -f or --train, not both."))
    only_with("-r", random, "seed")
    not_with("--test", test, "use_test")
    not_with("--json", json, "verbose")
    sources = [stem] if stem else train or ([] if model else ["vehicles"])
    wanted = (one_error, hamming, ranking, ranking)
    measures = [name for name, asked in zip(MULTILABEL_MEASURES, wanted, strict=True) if asked]
    tree = load_model(model, ADTree, train=train) if model else None
    parts: dict[str, Any] = {}
    if sources and (tree is None or measures or by_class or use_test):
        parts["train"] = gathered(sources, lambda name: _read(name, False, bool(stem), encoding))
    if test or (use_test and sources):
        held = [test] if test else sources
        parts["test"] = gathered(held, lambda name: _read(name, True, not test, encoding))
    parts = {name: (x,) if isinstance(x, AttributeData) else tuple(x) for name, x in parts.items()}
    if not parts and (use_test or measures or by_class):
        raise InputError(tr("There is nothing to evaluate on. Add -f STEM or --test FILE."))
    if tree is not None:
        check_language(tree, language)
        only_with(either("-u", "-O", "-H", "-C", "-A", "-d"), "train" in parts or draw, "stem")
    else:
        not_with(tr("C4.5 files"), len(parts["train"]) == 1, "language")
        only_with(tr("C4.5 files"), len(parts["train"]) == 1, "nary")
        tree = ADTree(
            steps,
            variant=variant,
            nary=nary,
            preconditions="root" if root else "random" if random else "best",
            normalize=not unnormalised,
            analyzer=Analyzer(language_of(sources, language)),
            seed=seed,
        ).fit(*parts["train"])
    if save:
        tree.save(save)
    if not (measures or by_class):
        measures, parts = list(MULTILABEL_MEASURES[:2]), parts if "test" in parts else {}
    runs = {name: tree.evaluate(*data) for name, data in parts.items()}
    decision = None if example is None else tree.classify(example)
    write_plot((decision or tree).plot, plot)
    if draw:
        _draw(tree, Path(c45_stem(stem)).name if stem else Path(model or sources[0]).stem)
    if json:
        curves = {
            name: {m: run.curve(m) for m in MULTILABEL_MEASURES} for name, run in runs.items()
        }
        scores = {"scores": decision.scores} if decision else {}
        return write_json(_describe(tree) | curves | scores)
    report: list[Any] = [decision.explain() if decision else None]
    if verbose or decision is None:
        report.insert(0, tree.explain(working=verbose, most=None))
    for name, run in runs.items():
        title = tr("Training examples") if name == "train" else tr("Test examples")
        report += [Heading(title), run.explain(measures, by_class=by_class, most=None)]
    return show(Report(*report))


def _read(source: str, testing: bool, is_stem: bool, encoding: str | None) -> Any:
    """The user's own C4.5 files come before a corpus of the same name."""
    entry, split = entry_for(source), "test" if testing else None
    if Path(f"{c45_stem(source)}.names").is_file() and (is_stem or _is_c45(source)):
        is_test = testing and (is_stem or not source.endswith(".data"))
        return read_c45(source, "test" if is_test else "data", encoding=encoding)
    if entry and entry.kind == "attributes":
        return load(source, split)
    if is_stem and not entry:
        raise InputError(
            tr(
                "{stem}.names does not exist. -f and -u take the stem of C4.5 files; "
                "for labelled texts, use --train and --test.",
                stem=c45_stem(source),
            )
        )
    return corpus_or_file(source, "labelled", lambda p: read_labelled(p, encoding=encoding), split)


def _is_c45(source: str) -> bool:
    return c45_stem(source) != source or not Path(source).is_file()


def _draw(tree: "ADTree", name: str) -> None:
    dot, picture = f"{name}.dot", f"{name}.png"
    write_file(dot, tree.to_dot())
    write_plot(lambda: tree.plot(most=60), Path(picture))
    note(tr("Tree written to {dot} and {picture}.", dot=dot, picture=picture))


def _describe(tree: "ADTree") -> dict[str, Any]:
    rules = [
        {
            "precondition": rule.precondition,
            "test": rule.test
            and rule.test._asdict() | {"attribute": tree.attributes_[rule.test.attribute].name},
            "examples": rule.examples,
            "confidences": rule.confidences,
            "z": rule.z,
        }
        for rule in tree.rules_
    ]
    return {"classes": tree.classes_, "rules": rules}
