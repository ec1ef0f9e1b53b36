"""`classicnlp search`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from classicnlp.cli._shared import documents as docs, options as shared
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import (
    check_language,
    exists,
    load_model,
    stems_or_lemmas,
)
from classicnlp.cli._shared.output import note, show, write_json, write_plot
from classicnlp.corpus import entries, read_queries, read_text, write_run
from classicnlp.errors import InputError, check_choice, check_integer
from classicnlp.report import Report, plain, tr

if TYPE_CHECKING:
    from classicnlp.retrieval import Hits

_COLLECTION, _QUERY = "gazette", "voiture électrique"
_BOOLEAN_QUERY = "voiture SAUF électrique"
TRAINING = (*docs.TRAINING, "ranking", "k1", "b")
_FEEDBACK = ("feedback", "alpha", "beta", "gamma", "max_new_terms")
_RANKING = ("ranking", "weighting", "k1", "b", "dimensions")
_SHAPING = ("summaries", "expand", "thesaurus", "refuse", "pseudo", *_FEEDBACK)
_SHORTCUTS = ("min_idf", "champions", "tiers", "proximity")
_EXPLAINED_HITS = 3
_BOOLEAN_SYNTAX = re.compile(r'["“«()]|\b(AND|OR|NOT|ET|OU|NON|SAUF)\b')
_PATH_LIKE = re.compile(r"[/\\]|\.\w{2,5}$")

Words = list[str] | None


def command(
    source: Annotated[str | None, Argument(help="A folder, a file or a corpus.")] = None,
    words: Annotated[Words, Argument(help="The query; - reads standard input.")] = None,
    query: Annotated[str | None, Option("--query", "-q", help="The query.")] = None,
    interactive: Annotated[
        bool, Option("--interactive", "-i", help="Search, mark, repeat.")
    ] = False,
    boolean: Annotated[
        bool, Option("--boolean", help='Take AND, OR, NOT, ET, OU, SAUF and "phrases".')
    ] = False,
    ranking: Annotated[str, Option(metavar="tfidf|bm25|lsa", help="How to score.")] = "tfidf",
    k: Annotated[int, Option("--top", "-k", metavar="K", help="Number of results.")] = 10,
    summaries: Annotated[bool, Option("--summaries", help="Show openings too.")] = False,
    postings: Annotated[Words, Option(metavar="WORD", help="Show its postings.")] = None,
    relevant: Annotated[Words, Option(metavar="IDS", help="Feedback: good documents.")] = None,
    nonrelevant: Annotated[Words, Option(metavar="IDS", help="Feedback: bad documents.")] = None,
    feedback: Annotated[str, Option(help="Or top-nonrelevant, or probabilistic.")] = "rocchio",
    pseudo: Annotated[int | None, Option(metavar="N", help="Feedback from the N best.")] = None,
    alpha: Annotated[float, Option(min=0, help="Rocchio's weight of the query.")] = 1.0,
    beta: Annotated[float, Option(min=0, help="Of the relevant documents.")] = 0.75,
    gamma: Annotated[float, Option(min=0, help="Of the nonrelevant documents.")] = 0.15,
    max_new_terms: Annotated[
        int | None, Option(metavar="N", min=0, help="Cap on new terms.")
    ] = None,
    expand: Annotated[
        str | None, Option(metavar="cosine|simpson", help="Add words that co-occur.")
    ] = None,
    thesaurus: Annotated[Path | None, Option(metavar="FILE", help="Add its synonyms.")] = None,
    refuse: Annotated[Words, Option(metavar="WORDS", help="Suggestions to leave out.")] = None,
    min_idf: Annotated[float | None, Option(help="Shortcut: skip commoner terms.")] = None,
    champions: Annotated[int | None, Option(metavar="R", help="Shortcut: R per term.")] = None,
    tiers: Annotated[str | None, Option(metavar="3,2", help="Shortcut: tiers of counts.")] = None,
    proximity: Annotated[float, Option(help="Bonus for terms side by side.")] = 0.0,
    queries: Annotated[Path | None, Option(metavar="FILE", help="Answer every query.")] = None,
    run: Annotated[Path | None, Option(metavar="FILE", help="Write a TREC or .csv run.")] = None,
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
    train: shared.Train = None,
    save: shared.Save = None,
    model: shared.Model = None,
    explain: shared.Explain = False,
    plot: shared.Plot = None,
    json: shared.Json = False,
    language: shared.Language = None,
    locale: shared.Locale = None,
    encoding: shared.Encoding = None,
) -> None:
    """Search documents, and improve the query by feedback or expansion."""
    from classicnlp.cli._shared.search_session import Loop, Session
    from classicnlp.retrieval import FEEDBACK_METHODS, Index, Thesaurus

    check_choice(tr("feedback"), feedback, FEEDBACK_METHODS)
    if source is not None and (train or model or not (query or queries or _is_source(source))):
        if not (train or model):
            if words or interactive or save or _PATH_LIKE.search(source):
                raise InputError(
                    tr(
                        "There is no folder, file or corpus {source}. To search the bundled "
                        "collection: classicnlp search {collection} 'some words'.",
                        source=source,
                        collection=_COLLECTION,
                    )
                )
            note(
                tr(
                    "{name} is no folder or file: searching the bundled collection.",
                    name=source,
                )
            )
        words = [source, *(words or ())]
        source = None
    if boolean and words and len(words) > 1:
        words = [f'"{word}"' if _is_bare_phrase(word) else word for word in words]
    typed = " ".join([*(words or ()), *([query] if query is not None else [])])
    asked = bool(words) or query is not None
    typed = read_text("-", encoding) if typed == "-" else typed
    sources = docs.named_sources(source, train)
    if model:
        index = load_model(model, Index, train=sources)
        check_language(index, language)
    else:
        if not sources and not (asked or interactive or postings or queries):
            typed, asked = _BOOLEAN_QUERY if boolean else _QUERY, True
        sources = sources or [_COLLECTION]
        not_with("--boolean", boolean and not (save or postings), *_RANKING)
        docs.check_rankings([ranking])
        analyzer = docs.analyzer_for(
            sources,
            language,
            stems_or_lemmas(stem, lemmas, encoding),
            stop_words,
            fold_accents,
            split_hyphens,
        )
        index = Index(
            ranking, analyzer=analyzer, weighting=weighting, dimensions=dimensions, k1=k1, b=b
        )
        index.fit(docs.open_collection(sources, passages, id, text, language, encoding))
    if save:
        index.save(save)

    if boolean:
        if not asked or interactive or queries or run:
            raise InputError(tr("--boolean answers one query, with no -i, --queries or --run."))
        not_with("--boolean", True, "relevant", "nonrelevant", *_SHAPING, *_SHORTCUTS)
        not_with("--json", json, "k", "explain", "postings")
        matches = index.boolean(typed)
        write_plot(matches.plot, plot)
        if json:
            return write_json({"query": typed, "ids": matches.ids})
        working = matches.explain(most=check_integer("k", k, 1), walks=explain)
        return show(Report(index.explain(postings) if postings else None, working))
    if expand and thesaurus:
        raise InputError(tr("Give --expand or --thesaurus, not both."))
    if refuse and not (expand or thesaurus):
        raise InputError(
            tr("--refuse needs suggestions: add --expand cosine, or --thesaurus FILE.")
        )
    _check_mode(interactive, queries, asked, json, run)
    if interactive:  # The marks are still to come.
        is_rocchio = feedback != "probabilistic" or pseudo
        not_with("--feedback probabilistic", not is_rocchio, "alpha", "beta", "gamma")
    else:
        _check_feedback(feedback, relevant, nonrelevant, pseudo)
        rescored = relevant and feedback == "probabilistic" and not (save or postings)
        not_with("--feedback probabilistic", rescored, "ranking", "weighting", "k1", "b")
    related = Thesaurus(expand).fit(index) if expand else None
    floors = None if tiers is None else docs.whole_numbers("--tiers", tiers)
    session = Session(
        index,
        {
            "k": k,
            "min_idf": min_idf,
            "champions": champions,
            "tiers": floors,
            "proximity": proximity,
        },
        {"alpha": alpha, "beta": beta, "gamma": gamma, "max_new_terms": max_new_terms},
        feedback,
        pseudo,
        Thesaurus.from_file(thesaurus, encoding) if thesaurus else related,
    )
    if interactive:
        return Loop(session, summaries).run(typed)
    if queries:
        if asked or relevant or nonrelevant or plot:
            raise InputError(
                tr("--queries takes no other query, no marked documents and no --plot.")
            )
        final = {
            q: session.steps(t)[-1] for q, t in read_queries(queries, encoding=encoding).items()
        }
        if run or json:
            found = index.search_many(final, **session.search_options)
            return write_run(run, found, index.ranking) if run else write_json(found)
        return show(Report(*(session.search(q).explain(most=k) for q in final.values())))
    if not asked:
        if relevant or nonrelevant or run:
            raise InputError(tr("Give the query too: classicnlp search DOCUMENTS 'some words'."))
        write_plot(index.plot, plot)
        if json:
            lists = {w: [p._asdict() for p in index.postings(w)] for w in postings or ()}
            return write_json({"documents": index.ids, "postings": lists})
        return show(index.explain(postings))

    marked = docs.items(relevant, index.ids), docs.items(nonrelevant, index.ids)
    _, *changes = steps = session.steps(typed, *marked, docs.items(refuse))
    hits = session.search(steps[-1])
    write_plot(changes[-1].plot if changes else hits.plot, plot)
    if run:
        write_run(run, {"q1": hits.scores}, index.ranking)
    if json:
        return write_json(_as_data(hits))
    report = Report(
        index.explain(postings) if postings else None,
        *(step.explain() for step in changes),
        hits.explain(summaries=summaries, most=k),
        *(hit.explain() for hit in hits[: _EXPLAINED_HITS * explain]),
    )
    show(report)


def _check_mode(interactive: bool, queries: object, asked: bool, json: bool, run: object) -> None:
    """Each way of searching leaves some options aside."""
    one_query = ("postings", "refuse", "explain")
    marks = ("relevant", "nonrelevant")
    not_with("--interactive", interactive, *one_query, *marks, "queries", "run", "plot", "json")
    not_with("--queries", queries and not interactive, *one_query, "summaries")
    not_with("--run", queries and run, "json")
    not_with("--json", json and not interactive, "explain", "summaries", *["postings"] * asked)
    only_with(
        tr("a query"), asked or interactive or queries, "k", "explain", *_SHAPING, *_SHORTCUTS
    )


def _check_feedback(method: str, good: object, bad: object, pseudo: int | None) -> None:
    marks, marked = either("--relevant", "--nonrelevant"), good or bad
    only_with(either("--relevant", "--nonrelevant", "--pseudo"), marked or pseudo, *_FEEDBACK)
    only_with(marks, marked or method == "rocchio", "feedback")
    not_with(marks, marked, "pseudo")
    probabilistic = marked and method == "probabilistic"
    not_with("--feedback probabilistic", probabilistic, "alpha", "beta", "gamma", "nonrelevant")
    only_with("--relevant", good or not marked, "beta", "max_new_terms")
    only_with("--nonrelevant", bad, "gamma")
    only_with("--nonrelevant", bad or method != "top-nonrelevant", "feedback")


def _is_bare_phrase(argument: str) -> bool:
    """The shell has taken its quotation marks: `search docs --boolean "sans abri" ET hiver`."""
    return " " in argument.strip() and not _BOOLEAN_SYNTAX.search(argument)


def _is_source(name: str) -> bool:
    return name == "-" or exists(name) or name in entries()


def _as_data(hits: "Hits") -> dict[str, Any]:
    found = [
        {
            "rank": hit.rank,
            "id": hit.id,
            "score": hit.score,
            "snippet": plain(hit.snippet()),
            "terms": {part.term: part.product for part in hit.contributions if part.product},
        }
        for hit in hits
    ]
    savings = hits.savings and hits.savings._asdict()
    query = {"query": hits.query.text, "weights": hits.query.weights}
    return query | {"hits": found, "note": hits.note, "savings": savings}
