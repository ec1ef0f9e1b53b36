"""`classicnlp demo`: the live demos, in a browser."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import either, only_with
from classicnlp.cli._shared.input import (
    corpus_or_file,
    entry_for,
    exists,
    gathered,
    language_of,
    own_files,
)
from classicnlp.cli._shared.output import write
from classicnlp.cli._shared.tagger import given_hmm
from classicnlp.corpus import read_text
from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr
from classicnlp.text import split_sentences

# The options that only some demos take.
_TAKEN_BY = {
    "--text": ("trellis", "baum-welch", "translation", "search", "cky"),
    "--model": ("trellis", "baum-welch", "cky"),
    "--train": ("trellis", "baum-welch", "translation", "vectors", "search", "neighbours", "tree"),
    "--queries": ("search",),
    "--judgments": ("search",),
    "--label": ("neighbours",),
    "--measures": ("neighbours",),
}
_IN_A_LANGUAGE = ("trellis", "translation", "vectors", "search", "cky")
_PASSAGE = 100  # Words in each document that a novel of the catalogue is cut into.


def _text(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text)


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="DEMO",
            help="trellis, baum-welch, translation, vectors, search, neighbours, tree or cky.",
        ),
    ] = None,
    train: shared.Train = None,
    column: shared.Column = None,
    opening: Annotated[
        str | None, _text("--text", "TEXT", "The opening sentence or query.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            "--grammar",
            metavar="NAME_OR_FILE",
            help="trellis, baum-welch: a hand-set HMM. cky: a grammar.",
        ),
    ] = None,
    queries: Annotated[Path | None, _text("--queries", "FILE", "search: prepared queries.")] = None,
    judgments: Annotated[
        Path | None, _text("--judgments", "FILE", "search: their relevant documents.")
    ] = None,
    label: Annotated[
        str | None, _text("--label", "COLUMN", "neighbours: a table's column of classes.")
    ] = None,
    measures: Annotated[
        str | None, _text("--measures", "A,B", "neighbours: its two columns of numbers.")
    ] = None,
    port: Annotated[int, typer.Option("--port", help="The port; any free one by default.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the browser.")] = True,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Open the live demos in a browser. Only this machine can reach them."""
    from classicnlp.classroom.demos import DEMOS, demo, serve

    check_choice(tr("demo"), name or "trellis", DEMOS)
    if name is None and train:
        raise InputError(
            tr("Say which demo --train is for, as in: classicnlp demo search --train …")
        )
    given: dict[str, object] = {"--train": train or None, "--text": opening, "--model": model}
    given |= {
        "--queries": queries,
        "--judgments": judgments,
        "--label": label,
        "--measures": measures,
    }
    for flag, names in _TAKEN_BY.items():
        if given[flag] is not None and name not in names:
            raise InputError(
                tr(
                    "{flag} is for these demos: {names}. Name one of them.",
                    flag=flag,
                    names=", ".join(names),
                )
            )
    if (queries or judgments) and not (train and queries):
        raise InputError(tr("--queries needs --train, and --judgments needs both."))
    own_files(train if name == "trellis" else None, "column")
    own_files(train, "label", "measures")
    only_with(either(*_IN_A_LANGUAGE), name in _IN_A_LANGUAGE, "language")
    demos = []
    if name is not None:
        options = {} if not train else _data(name, train, column, label, measures, encoding)
        options |= _texts(name, opening, language_of(train, language), options)
        if model is not None and name == "cky":
            is_ours = model == "brise" and not exists(model)
            options["grammar"] = None if is_ours else read_text(model, encoding)
        elif model is not None:
            options["model"] = given_hmm(model, encoding)
        if queries is not None:
            options["documents"] = _collection(options["documents"], queries, judgments, encoding)
        demos.append(demo(name, **options))
    serve(*demos, port=port, browser=browser, ready=_announce)


def _announce(address: str) -> None:
    write(tr("The demos are at {address} (Ctrl+C to stop).", address=address))
    sys.stdout.flush()


def _data(
    name: str,
    sources: list[str],
    column: str | None,
    label: str | None,
    measures: str | None,
    encoding: str | None,
) -> dict[str, Any]:
    """The options of `demo` that `--train` stands for."""
    from classicnlp.classroom.demos import read_points, read_sequences
    from classicnlp.corpus import (
        Collection,
        Documents,
        c45_stem,
        cut_passages,
        load,
        read_c45,
        read_documents,
        read_parallel,
        read_tagged,
    )

    def read(kind: str, reader: Any) -> Any:
        def one(source: str) -> Any:
            if kind == "collection" and (novel := _novel(source)):
                return Collection(Documents(cut_passages({source: novel}, _PASSAGE)))
            found = corpus_or_file(source, kind, lambda path: reader(path, encoding=encoding))
            return Collection(found) if isinstance(found, Documents) else found

        return gathered(sources, one)

    if name == "trellis":
        return {"train": read("tagged", partial(read_tagged, column=column))}
    if name == "baum-welch":
        reader = partial(read_sequences, encoding=encoding)
        found = [
            split_sentences(novel) if (novel := _novel(s)) else corpus_or_file(s, "tagged", reader)
            for s in sources
        ]
        return {"sentences": [line for part in found for line in getattr(part, "words", part)]}
    if name == "translation":
        return {"pairs": read("parallel", read_parallel)}
    if name == "neighbours":
        names = None if measures is None else [name.strip() for name in measures.split(",")]
        return {"examples": read("labelled", partial(read_points, label=label, measures=names))}
    if name != "tree":
        collection = read("collection", read_documents)
        return {"documents": collection if name == "search" else collection.documents}

    def part(source: str, split: str) -> Any:
        if (entry := entry_for(source)) and entry.kind == "attributes":
            return load(source, split)
        return read_c45(source, "test" if split == "test" else "data", encoding=encoding)

    def has_test(source: str) -> bool:
        entry = entry_for(source)
        return "test" in entry.splits if entry else Path(f"{c45_stem(source)}.test").is_file()

    tested = list(filter(has_test, sources))
    test = gathered(tested, partial(part, split="test")) if tested else None
    return {"train": gathered(sources, partial(part, split="train")), "test": test}


def _novel(source: str) -> str | None:
    """The catalogue's plain text of this name, if there is one."""
    from classicnlp.corpus import load

    entry = entry_for(source)
    return str(load(source)) if entry and entry.kind == "text" else None


def _texts(name: str, text: str | None, language: str, data: dict[str, Any]) -> dict[str, Any]:
    """The options that `--text` and `--language` stand for."""
    if name == "baum-welch":
        return {} if text is None else {"sentences": [text, *data.get("sentences", ())]}
    if name == "translation":
        target = "en" if language == "fr" else "fr"
        return {"sentence": text, "source_language": language, "target_language": target}
    by_demo: dict[str, dict[str, Any]] = {
        "trellis": {"sentence": text, "language": language},
        "cky": {"sentence": text, "language": language},
        "search": {"query": text, "language": language},
        "vectors": {"language": language},
    }
    return by_demo.get(name, {})


def _collection(documents: Any, queries: Path, judgments: Path | None, encoding: str | None) -> Any:
    from classicnlp.corpus import Collection, read_judgments, read_queries

    return Collection(
        getattr(documents, "documents", documents),
        read_queries(queries, encoding=encoding),
        read_judgments(judgments, encoding=encoding) if judgments else {},
    )
