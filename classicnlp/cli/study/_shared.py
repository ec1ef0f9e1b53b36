"""What the commands of a study share: opening the corpus, and giving the result."""

import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from typer import Argument, Option

from classicnlp import corpus
from classicnlp.cli._shared import documents as docs, options as shared
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import (
    corpus_or_file,
    entry_for,
    language_of,
    own_files,
    read_texts,
)
from classicnlp.cli._shared.output import show, wants_table, write_columns
from classicnlp.errors import InputError, remark
from classicnlp.report import tr

if TYPE_CHECKING:
    from classicnlp.textometry import Study

EXAMPLE, WORD = "voeux", "climat"
_ASKS_ANNOTATION = re.compile(
    r"\[(?!\]|\s*(word|mot|forme?)\s*=[^&]*?\])|\b(NOUN|PROPN|VERB|ADJ|ADV)\b"
)
By = Annotated[
    str | None, Option("--by", metavar="VARIABLE", help="Such as auteur, annee:10 or document.")
]
Query = Annotated[
    str | None,
    Argument(metavar="[QUERY]", help="amour*, a phrase, or [lemma=aimer] [ADV], between quotes."),
]
MinCount = Annotated[int, Option(metavar="N", help="The fewest occurrences.")]
Top = Annotated[int | None, Option("--top", "-k", metavar="N", min=1, help="Rows to show.")]
Opener: TypeAlias = "functools.partial[Study]"
ClassCount = Annotated[
    int, Option("--classes", metavar="N", min=2, max=30, help="Of Reinert's classes.")
]


def open_study(
    source: Annotated[
        str, Argument(metavar="[CORPUS]", help="A folder, a file or a corpus.")
    ] = EXAMPLE,
    metadata: Annotated[Path | None, Option(metavar="FILE", help="A table of variables.")] = None,
    where: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Keep a sub-corpus; may be repeated.")
    ] = None,
    unit: Annotated[str, Option(metavar="form|lemma|tag", help="What is counted.")] = "form",
    tags: Annotated[str | None, Option(metavar="NOUN,ADJ", help="Count only these.")] = None,
    stop_words: Annotated[bool, Option("--stop-words", help="Leave function words out.")] = False,
    ignore: Annotated[
        list[str] | None, Option(metavar="WORDS", help="Leave out these words: emma,charles.")
    ] = None,
    id: docs.IdColumn = None,
    text: shared.TextColumn = None,
    lines: Annotated[bool, Option("--lines", help="A plain text holds a document a line.")] = False,
    language: shared.Language = None,
    encoding: shared.Encoding = None,
    locale: shared.Locale = None,
    *,
    queries: str = "",
) -> "Study":
    """Its parameters are options of every command. The chain runs only if they need it."""
    import pooch

    from classicnlp.textometry import Study

    documents = _read(source, metadata, id, text, encoding)
    is_plain = _is_one_plain_text(source, documents) and not text
    only_with(tr("one plain text"), is_plain, "lines")
    if is_plain:
        documents = _plain_text(source, lines, encoding)
    for name, values in _conditions(where or []).items():
        documents = documents.where({name: docs.items(values, documents.variable(name).values())})
    language, chain = language_of(source, language), None
    needs_tags = unit in ("lemma", "tag") or tags or _ASKS_ANNOTATION.search(queries)
    if needs_tags and len(documents.tagged) < len(documents):
        chain = _chain(language)
    cache = chain and Path(pooch.os_cache("classicnlp"), "annotated")
    study = Study(documents, chain=chain, cache=cache, language=language)
    study = study.counting(unit, tags=docs.items([tags or ""]), stop_words=stop_words)
    return study.counting(stop_words=docs.items(ignore)) if ignore else study


def _read(
    source: str, metadata: Path | None, id: str | None, text: str | None, encoding: str | None
) -> corpus.Documents:
    own_files([source], "metadata", "id", "text")
    if (entry := entry_for(source)) and entry.kind in ("text", "collection"):
        found = corpus.load(source)
        return corpus.Documents({source: found} if entry.kind == "text" else found.documents)
    read = functools.partial(
        corpus.read_documents, metadata=metadata, id=id, text=text, encoding=encoding
    )
    documents: corpus.Documents = corpus_or_file(source, "documents", read)
    return documents


def _is_one_plain_text(source: str, documents: corpus.Documents) -> bool:
    """The reader numbers its paragraphs, where a study wants a novel whole."""
    is_numbered = list(documents) == [str(n + 1) for n in range(len(documents))]
    is_text = Path(source).suffix.lower() in corpus.READERS and Path(source).is_file()
    return is_text and is_numbered and not (documents.variables or documents.tagged)


def _plain_text(source: str, lines: bool, encoding: str | None) -> corpus.Documents:
    text = read_texts(source, encoding, "")[""]
    if lines:
        return corpus.Documents({str(n): x for n, x in enumerate(text.split("\n"), 1) if x.strip()})
    remark(tr("{path} is one document. For one on each line, add --lines.", path=source))
    return corpus.Documents({Path(source).stem: text})


def _conditions(given: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for condition in given:
        name, _, value = map(str.strip, condition.partition("="))
        if not (name and value):
            raise InputError(
                tr(
                    "--where takes a variable and a value, such as genre=roman, not {text}.",
                    text=repr(condition),
                )
            )
        found.setdefault(name, []).append(value)
    return found


def _chain(language: str) -> Any:
    from classicnlp import pipeline

    if language != "fr":
        raise InputError(tr("Only French is annotated here. Give CoNLL-U or TreeTagger files."))
    remark(tr("Tagging a new text takes a while. It is done once, and then kept."))
    return pipeline.french(without=["syntax", "entities"])


def on_a_corpus(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `open_study`, and in their place a function that opens it."""
    own = list(inspect.signature(command).parameters.values())[1:]
    *opening, _ = inspect.signature(open_study).parameters.values()

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        options = {p.name: given.pop(p.name) for p in opening}
        queries = f"{given.get('query')} " + " ".join(given.get("queries") or ())
        command(functools.partial(open_study, **options, queries=queries), **given)

    wrapper.__signature__ = inspect.Signature([*own, *opening])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in (*own, *opening)}
    return wrapper


def parted(study: "Study", by: str | None) -> str:
    """`--by`, or else the likeliest variable."""
    from classicnlp.textometry import default_variable

    if by is None:
        by = default_variable(study.documents) or "document"
        remark(tr("The parts are those of {by}. Choose another variable with --by.", by=by))
    return by


def give(result: Any, top: int | None, as_json: bool) -> None:
    """Print the top of a result; or all of it, as JSON or to a table."""
    not_with("--json", as_json, "top")
    not_with("--out FILE.csv", wants_table(), "top", "as_json")
    if wants_table() or as_json:
        write_columns(result.columns(), as_json=not wants_table())
    else:
        show(result.explain() if top is None else result.explain(most=top))
