"""`classicnlp demo`: the live demos, in a browser."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.input import corpus_or_file, entry_for, language_of
from classicnlp.cli._shared.output import write
from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr

# The options that only some demos take.
_TAKEN_BY = {
    "--text": ("trellis", "baum-welch", "translation", "search"),
    "--model": ("trellis", "baum-welch"),
    "--queries": ("search",),
    "--judgments": ("search",),
}


def _text(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text)


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="DEMO",
            help="trellis, baum-welch, translation, vectors, search, neighbours or tree.",
        ),
    ] = None,
    train: shared.Train = None,
    text: Annotated[str | None, _text("--text", "TEXT", "The opening sentence or query.")] = None,
    model: Annotated[
        str | None, _text("--model", "NAME_OR_FILE", "trellis, baum-welch: a hand-set HMM.")
    ] = None,
    queries: Annotated[Path | None, _text("--queries", "FILE", "search: prepared queries.")] = None,
    judgments: Annotated[
        Path | None, _text("--judgments", "FILE", "search: their relevant documents.")
    ] = None,
    port: Annotated[int, typer.Option("--port", help="The port; any free one by default.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the browser.")] = True,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Open the live demos in a browser. Only this machine can reach them."""
    from classicnlp.classroom.demos import DEMOS, demo, serve

    check_choice("demo", name or "trellis", DEMOS)
    given = {"--text": text, "--model": model, "--queries": queries, "--judgments": judgments}
    for flag, names in _TAKEN_BY.items():
        if given[flag] is not None and name not in names:
            raise InputError(f"{flag} is for these demos: {', '.join(names)}. Name one of them.")
    if name is None and train is not None:
        raise InputError("Say which demo --train is for, as in: classicnlp demo search --train …")
    if (queries or judgments) and not (train and queries):
        raise InputError("--queries needs --train, and --judgments needs both.")
    demos = []
    if name is not None:
        options = {} if train is None else _data(name, train, encoding)
        options |= _texts(name, text, language_of(train, language), options)
        if model is not None:
            options["model"] = _hand_set(model, encoding)
        if queries is not None:
            options["documents"] = _collection(options["documents"], queries, judgments, encoding)
        demos.append(demo(name, **options))
    serve(*demos, port=port, browser=browser, ready=_announce)


def _announce(address: str) -> None:
    write(tr("The demos are at {address} (Ctrl+C to stop).", address=address))
    sys.stdout.flush()


def _data(name: str, source: str, encoding: str | None) -> dict[str, Any]:
    """The options of `demo` that `--train` stands for."""
    from classicnlp.corpus import (
        c45_stem,
        catalogue,
        read_c45,
        read_documents,
        read_labelled,
        read_lines,
        read_parallel,
        read_tagged,
    )

    def read(kind: str, reader: Any) -> Any:
        return corpus_or_file(source, kind, lambda path: reader(path, encoding=encoding))

    if name == "trellis":
        return {"train": read("tagged", read_tagged)}
    if name == "baum-welch":
        found = read("tagged", read_lines)
        return {"sentences": getattr(found, "words", found)}
    if name == "translation":
        return {"pairs": read("parallel", read_parallel)}
    if name == "neighbours":
        return {"examples": read("labelled", read_labelled)}
    if name != "tree":
        found = read("collection", read_documents)
        return {"documents": found if name == "search" else getattr(found, "documents", found)}
    entry = entry_for(source)
    if entry and entry.kind == "attributes":
        return {split: catalogue.load(source, split) for split in entry.splits}
    has_test = Path(f"{c45_stem(source)}.test").is_file()
    test = read_c45(source, "test", encoding=encoding) if has_test else None
    return {"train": read_c45(source, encoding=encoding), "test": test}


def _texts(name: str, text: str | None, language: str, data: dict[str, Any]) -> dict[str, Any]:
    """The options that `--text` and `--language` stand for."""
    if name == "baum-welch":
        return {} if text is None else {"sentences": [text, *data.get("sentences", ())]}
    if name == "translation":
        target = "en" if language == "fr" else "fr"
        return {"sentence": text, "source_language": language, "target_language": target}
    by_demo: dict[str, dict[str, Any]] = {
        "trellis": {"sentence": text, "language": language},
        "search": {"query": text, "language": language},
        "vectors": {"language": language},
    }
    return by_demo.get(name, {})


def _hand_set(name: str, encoding: str | None) -> Any:
    from classicnlp.cli.viterbi import _given_model

    return _given_model(name, encoding)


def _collection(documents: Any, queries: Path, judgments: Path | None, encoding: str | None) -> Any:
    from classicnlp.corpus import Collection, read_judgments, read_queries

    return Collection(
        getattr(documents, "documents", documents),
        read_queries(queries, encoding=encoding),
        read_judgments(judgments, encoding=encoding) if judgments else {},
    )
