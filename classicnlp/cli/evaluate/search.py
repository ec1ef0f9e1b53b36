"""`classicnlp evaluate search`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from classicnlp.cli._shared import documents as docs, options as shared
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import load_model, stems_or_lemmas
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import Collection, read_judgments, read_queries, read_run, write_table
from classicnlp.errors import InputError
from classicnlp.evaluation import RunComparison, compare_runs, kappa
from classicnlp.report import tr

_COLLECTION, _RANKINGS = "gazette", ["tfidf", "bm25", "lsa"]

_INDEXING = (
    "weighting",
    "k1",
    "b",
    "dimensions",
    "stem",
    "lemmas",
    "stop_words",
    "fold_accents",
    "split_hyphens",
)
_COMPARING = (
    *("queries", "ranking", "run", "model", "feedback", "protocol", "judged", "pseudo"),
    *("measure", "significance", "seed", "k", "out", "explain"),
)

File = Path | None


def command(
    source: Annotated[str | None, Argument(help="A folder, a file or a corpus.")] = None,
    queries: Annotated[File, Option(metavar="FILE", help="The queries.")] = None,
    judgments: Annotated[File, Option(metavar="FILE", help="TREC judgments, or a table.")] = None,
    ranking: Annotated[
        list[str] | None, Option(metavar="tfidf,bm25,lsa", help="The rankings to compare.")
    ] = None,
    run: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A run to measure; may be repeated.")
    ] = None,
    feedback: Annotated[
        str | None, Option(help="Measure rocchio, top-nonrelevant or probabilistic feedback.")
    ] = None,
    protocol: Annotated[str, Option(help="For feedback; or halves, or naive.")] = "residual",
    judged: Annotated[int, Option(metavar="N", min=1, help="Results marked for feedback.")] = 10,
    pseudo: Annotated[
        int | None, Option(metavar="N", help="Also try feedback from the N best.")
    ] = None,
    measure: Annotated[str, Option(help="What to test: map, mrr, P@10, ndcg@10 …")] = "map",
    significance: Annotated[str, Option(help="The test; or t, or sign.")] = "randomisation",
    k: Annotated[int, Option("--top", "-k", metavar="K", help="Results per query.")] = 1000,
    second_judge: Annotated[
        File, Option(metavar="FILE", help="Measure kappa against these judgments.")
    ] = None,
    cohen: Annotated[bool, Option("--cohen", help="Cohen's kappa, not the pooled one.")] = False,
    out: Annotated[File, Option(metavar="FILE", help="Write each query's measures.")] = None,
    weighting: docs.Weighting = None,
    k1: docs.K1 = 1.5,
    b: docs.B = 0.75,
    dimensions: docs.Dimensions = None,
    passages: shared.Passages = None,
    id: docs.IdColumn = None,
    text: shared.TextColumn = None,
    stem: shared.Stem = True,
    lemmas: shared.Lemmas = None,
    stop_words: shared.StopWords = True,
    fold_accents: shared.FoldAccents = True,
    split_hyphens: docs.SplitHyphens = True,
    test: shared.Test = None,
    model: shared.Model = None,
    seed: shared.Seed = 0,
    explain: shared.Explain = False,
    plot: shared.Plot = None,
    json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Compare rankings, runs or feedback against relevance judgments."""
    from classicnlp.retrieval import Index, evaluate_feedback, pseudo_feedback

    source = next(iter(docs.named_sources(source, [test] if test else None)), None)
    rankings = docs.items(ranking) or ([] if run or model else _RANKINGS[: 1 if feedback else 3])
    only_with("--second-judge", second_judge, "cohen")
    not_with("--second-judge", second_judge, *_COMPARING, *_INDEXING, "passages", "language")
    only_with("--feedback", feedback, "protocol", "judged")
    only_with("--ranking", rankings, *_INDEXING, "language")
    only_with(either("--ranking", "--model"), rankings or model, "pseudo")
    docs.check_rankings(rankings)
    not_with("--json", json, "explain")
    drawn = significance == "randomisation" or (feedback and protocol == "halves")
    not_with(f"--significance {significance}", not drawn, "seed")
    saved = load_model(model, Index) if model else None
    grades = read_judgments(judgments, encoding) if judgments else {}
    asked: dict[str, str] = read_queries(queries, encoding=encoding) if queries else {}
    if source or not grades or (rankings and not second_judge):
        source = source or _COLLECTION
        found = docs.open_collection([source], passages, id, text, language, encoding)
        collection = Collection(found.documents, asked or found.queries, grades or found.judgments)
        asked, grades = collection.queries, collection.judgments
    else:
        only_with(tr("documents"), False, "passages", "id", "text")
    if not grades:
        judged_what = tr("the passages of {source}", source=source) if passages else source
        raise InputError(
            tr(
                "There are no judgments for {judged_what}. Give --judgments FILE.",
                judged_what=judged_what,
            )
        )
    if second_judge:
        method = "cohen" if cohen else "pooled"
        agreement = kappa(grades, read_judgments(second_judge, encoding), method=method)
        write_plot(agreement.plot, plot)
        data = {"kappa": agreement.value, "counts": agreement.counts}
        return write_json(data) if json else show(agreement.explain())
    if (rankings or saved) and not asked:
        raise InputError(tr("There are no queries to search for. Give --queries FILE."))

    indexes: dict[str, Index] = {str(model): saved} if saved else {}
    for name in rankings:
        analyzer = docs.analyzer_for(
            [str(source)],
            language,
            stems_or_lemmas(stem, lemmas, encoding),
            stop_words,
            fold_accents,
            split_hyphens,
        )
        index = Index(
            name, analyzer=analyzer, weighting=weighting, dimensions=dimensions, k1=k1, b=b
        )
        indexes[name] = index.fit(collection)
    options: dict[str, Any] = {"k": k, "measure": measure, "test": significance, "seed": seed}
    if feedback:
        if len(indexes) != 1 or run or pseudo is not None:
            raise InputError(tr("--feedback measures one --ranking or --model, and nothing else."))
        (index,) = indexes.values()
        result = evaluate_feedback(
            index, asked, grades, feedback, protocol=protocol, judged=judged, **options
        )
    else:
        systems: dict[str, Any] = {str(path): read_run(path, encoding) for path in run or ()}
        for name, index in indexes.items():
            systems[name] = index
            if pseudo is not None:
                moved = {q: pseudo_feedback(index, words, pseudo) for q, words in asked.items()}
                systems[f"{name} + pseudo"] = index.search_many(moved, k)
        result = compare_runs(systems, grades, queries=asked, **options)
    only_with(tr("a second system to compare"), result.tests, "significance", "seed")
    write_plot(result.plot, plot)
    if out:
        _write_measures(out, result)
    write_json(_as_data(result)) if json else show(result.explain(queries=explain))


def _write_measures(path: Path, result: RunComparison) -> None:
    names = list(dict.fromkeys([*result[result.baseline], result.measure]))
    rows = []
    for system, scores in result.scores.items():
        columns = [scores.per_query(name) for name in names]
        rows += [[system, query, *(found[query] for found in columns)] for query in scores.queries]
    write_table(path, ["system", "query", *names], rows)


def _as_data(result: RunComparison) -> dict[str, Any]:
    means = {
        name: {**scores, result.measure: scores[result.measure]}
        for name, scores in result.scores.items()
    }
    tests = {name: {"difference": t.mean, "p": t.p_value} for name, t in result.tests.items()}
    return {"systems": means, "measure": result.measure, "tests": tests}
