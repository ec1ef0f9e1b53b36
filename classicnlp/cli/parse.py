"""`classicnlp parse`."""

import warnings
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from classicnlp.cli._shared import options as shared, parsers as parsers
from classicnlp.cli._shared.given import not_with, only_with
from classicnlp.cli._shared.input import (
    TextArgument,
    check_language,
    gathered,
    language_of,
    read_texts,
    sentences_of,
)
from classicnlp.cli._shared.output import (
    note,
    show_explained,
    wants_table,
    write,
    write_json,
    write_plot,
    write_rows,
    write_sentence_rows,
)
from classicnlp.cli._shared.tagger import saved_tagger
from classicnlp.corpus import expand, format_conllu, load, read_tagged
from classicnlp.errors import InputError
from classicnlp.hmm import HMMTagger
from classicnlp.pipeline import french
from classicnlp.report import Report, tr
from classicnlp.syntax import PCFG, DependencyParser, on_one_line, oracle

TRAINING = parsers.COUNTING
_SENTENCE = "la petite brise la glace"


def command(
    source: TextArgument = None,
    grammar: parsers.Grammar = None,
    dependencies: Annotated[
        bool, typer.Option("--dependencies", help="Find heads and relations, not phrases.")
    ] = False,
    train: shared.Train = None,
    model: shared.Model = None,
    horizontal: parsers.Horizontal = None,
    parent: parsers.Parent = False,
    functions: parsers.Functions = False,
    readings: Annotated[int, typer.Option(metavar="N", min=1, help="Show the N best trees.")] = 3,
    chart: Annotated[bool, typer.Option("--chart", help="--plot draws the CKY chart.")] = False,
    tagger: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A saved tagger, whose tags are parsed.")
    ] = None,
    step: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Weigh all the clues of this step.")
    ] = None,
    gold: Annotated[
        bool, typer.Option("--oracle", help="The steps that build a CoNLL-U file's own trees.")
    ] = False,
    explain: Annotated[
        bool | None,
        typer.Option(
            "--explain/--no-explain", help="Show the working; the default for a sentence."
        ),
    ] = None,
    lines: shared.Lines = False,
    printed: shared.Printed = None,
    save: shared.Save = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Find the structure of sentences: phrases by CKY, or dependencies.

    With no option, it uses the bundled grammar brise; with --dependencies, the French chain.
    --train counts a grammar from trees in brackets, or trains a dependency parser on CoNLL-U.
    A .conllu file is parsed with its own tags.
    One sentence shows its working; several give a tree each. --plot draws the first sentence.
    """
    language = language_of(train, language)
    sentences = _sentences(source, gold, lines, language, encoding)
    is_raw = isinstance(sentences[0], str)
    not_with(tr("tagged input"), not is_raw, "lines", "tagger", "language")
    not_with("--json", as_json, "explain")
    if explain is None:
        explain = bool(gold or step) or (len(sentences) == 1 and not printed)
    explain &= not as_json
    if gold:
        not_with("--oracle", True, "grammar", "dependencies", "train", "model", *parsers.COUNTING)
        not_with("--oracle", True, "readings", "chart", "step", "save")
        return _dependencies(None, sentences, None, plot, explain, as_json)

    parser, training = parsers.given_parser(grammar, model, train, encoding, language), None
    if train:
        training = gathered(train, lambda name: parsers.treebank(name, encoding))
        options = {"horizontal": horizontal, "parent": parent, "functions": functions}
        parser = parsers.trained(training, language=language, **options)
    elif dependencies and not parser:
        parser = french(without="entities").steps["syntax"]
    parser = parser or _bundled(sentences, language)
    parsers.check_counting(training)
    if dependencies and isinstance(parser, PCFG):
        raise InputError(tr("A grammar gives phrases. For --dependencies, --train on CoNLL-U."))
    if save:
        parser.save(save)
    if is_raw and (tagger or not isinstance(parser, PCFG)):
        sentences = _tagged(sentences, tagger, training, language)

    if isinstance(parser, PCFG):
        only_with("--dependencies", False, "step")
        only_with("--plot", plot, "chart")
        only_with("--explain", explain or as_json or (plot and not chart), "readings")
        check_language(parser, language)
        return _phrases(parser, sentences, readings, plot, chart, explain, as_json)
    not_with("--dependencies", True, "readings", "chart")
    only_with("--explain", explain, "step")
    return _dependencies(parser, sentences, step, plot, explain, as_json)


def _sentences(
    source: str | None, gold: bool, lines: bool, language: str, encoding: str | None
) -> list[Any]:
    """Strings; or tagged sentences, from a CoNLL-U file."""
    found: list[Any]
    if source and Path(source).suffix.lower() in (".conllu", ".conll"):
        found = read_tagged(source, encoding)
    elif gold and source:
        raise InputError(tr("--oracle needs gold trees: a CoNLL-U file, named .conllu."))
    elif gold:
        found = load(parsers.DEFAULT_TREEBANK)[:1]
    else:
        texts = read_texts(source, encoding, _SENTENCE).values()
        found = [sentence for text in texts for sentence in sentences_of(text, language, lines)]
    if not found:
        raise InputError(tr("There is no sentence to parse."))
    return found


def _bundled(sentences: list[Any], language: str) -> PCFG:
    grammar = PCFG.example().set_params(language=language)
    with warnings.catch_warnings(action="ignore"):  # The parse that is shown will give them.
        if grammar.parse(sentences[0]).failure:
            note(
                tr(
                    "The bundled grammar knows few words. Give your own with --grammar FILE, "
                    "count one with --train, or try --dependencies."
                )
            )
    return grammar


def _tagged(sentences: list[str], tagger: Path | None, training: Any, language: str) -> Any:
    """By the given tagger, or one from the parser's treebank, or else the French chain's."""
    if tagger or training:
        own = saved_tagger(tagger) if tagger else HMMTagger(language=language).fit(training)
        return own.tag_sents(sentences)
    if language != "fr":
        raise InputError(tr("Only French has a ready tagger. Give --tagger FILE, or --train."))
    steps = french(without=["syntax", "entities"]).steps
    return steps["lemmas"].lemmatize_sents(map(expand, steps["tags"].tag_sents(sentences)))


def _phrases(
    grammar: PCFG,
    sentences: list[Any],
    n: int,
    plot: Path | None,
    chart: bool,
    explain: bool,
    as_json: bool,
) -> None:
    if plot:
        first = grammar.parse(sentences[0])
        write_plot(first.plot_chart if chart else lambda: first.plot(n), plot)
    if explain:
        show_explained(sentences, lambda sentence: grammar.parse(sentence).explain(n))
    elif as_json:
        write_json(
            [
                {"words": c.words, "inside": c.inside, "failure": c.failure}
                | {
                    "readings": [
                        {"tree": r.brackets, "probability": r.probability} for r in c.readings(n)
                    ]
                }
                for c in map(grammar.parse, sentences)
            ]
        )
    elif wants_table():
        trees = enumerate(map(on_one_line, grammar.parse_sents(sentences)), 1)
        write_rows([tr("sentence"), tr("tree")], trees)
    else:
        write("\n".join(map(on_one_line, grammar.parse_sents(sentences))))


def _dependencies(
    parser: DependencyParser | None,
    sentences: list[Any],
    step: int | None,
    plot: Path | None,
    explain: bool,
    as_json: bool,
) -> None:
    """With no parser, the oracle does the work."""
    parse = parser.parse if parser else oracle

    def working(sentence: Any) -> Report:
        parsed = parse(sentence)
        return Report(parsed.explain(), parsed.why(step) if step else None)

    write_plot(lambda: parse(sentences[0]).plot(), plot)
    if explain:
        return show_explained(sentences, working)
    parsed = parser.parse_sents(sentences) if parser else [oracle(s).sentence for s in sentences]
    columns = [
        {key: getattr(s, key) for key in ("words", "tags", "heads", "relations")} for s in parsed
    ]
    if as_json:
        return write_json(columns)
    if wants_table():
        rows = [zip(count(1), *c.values(), strict=False) for c in columns]
        header = ["id", tr("word"), tr("tag"), tr("head"), tr("relation")]
        return write_sentence_rows(header, {"": rows})
    return write(format_conllu(parsed), end="")
