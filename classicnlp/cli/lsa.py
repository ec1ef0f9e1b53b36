"""`classicnlp lsa`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from classicnlp.cli._shared import documents as docs, options as shared
from classicnlp.cli._shared.given import either, not_with, only_with
from classicnlp.cli._shared.input import check_language, load_model, stems_or_lemmas
from classicnlp.cli._shared.output import show, write_json, write_plot
from classicnlp.corpus import Documents, write_table
from classicnlp.errors import InputError, listing
from classicnlp.report import Report, Table, fixed, tr

TRAINING = (*docs.TRAINING, "min_df", "by", "metadata")
_COLLECTION, _WORD = "themes", "médecin"


def command(
    source: Annotated[str | None, Argument(help="A folder, a file or a corpus.")] = None,
    word: Annotated[list[str] | None, Option(help="Show this word's neighbours.")] = None,
    similar: Annotated[
        list[str] | None, Option(metavar="ID_OR_TEXT", help="Show the nearest documents.")
    ] = None,
    keywords: Annotated[
        list[str] | None, Option(metavar="ID_OR_TEXT", help="Show a document's heaviest words.")
    ] = None,
    n: Annotated[
        int, Option("--top", "-k", metavar="N", help="Number of neighbours or keywords.")
    ] = 8,
    axes: Annotated[str, Option(help="The two axes of the map.")] = "1,2",
    by: Annotated[
        str | None, Option(metavar="VARIABLE", help="Colour the map's documents by it.")
    ] = None,
    metadata: shared.Metadata = None,
    scree: Annotated[Path | None, Option(metavar="FILE", help="Write the scree plot.")] = None,
    vectors: Annotated[
        Path | None, Option(metavar="FILE", help="Write all the vectors: .csv or .tsv.")
    ] = None,
    dimensions: docs.Dimensions = None,
    weighting: docs.Weighting = "ltc",
    min_df: Annotated[int, Option(help="Drop terms of fewer documents.")] = 1,
    passages: shared.Passages = None,
    id: docs.IdColumn = None,
    text: shared.TextColumn = None,
    stem: shared.Stem = True,
    lemmas: shared.Lemmas = None,
    stop_words: shared.StopWords = True,
    fold_accents: shared.FoldAccents = False,
    split_hyphens: docs.SplitHyphens = False,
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
    """Find the themes of documents and the neighbours of words; --plot draws their map."""
    from classicnlp.vectors import LSA, no_such_id, resembles_an_id, usual_dimensions

    sources, words = docs.named_sources(source, train), docs.items(word)
    only_with("--plot", plot, "axes", "by", "metadata")
    only_with("--by", by, "metadata")
    colours = None
    not_with("--json", json, "explain")
    plane = tuple(docs.whole_numbers("--axes", axes))
    if model:
        lsa = load_model(model, LSA, train=sources)
        check_language(lsa, language)
    else:
        if not sources and not (words or similar or keywords or min_df > 2):
            words = [_WORD]
        sources = sources or [_COLLECTION]
        reading = passages, id, text, language, encoding, metadata
        texts = docs.open_collection(sources, *reading).documents
        if by and plot:
            colours = (texts if isinstance(texts, Documents) else Documents(texts)).variable(by)
        lsa = LSA(
            usual_dimensions(len(texts)) if dimensions is None else dimensions,
            weighting=weighting or "ltc",
            analyzer=docs.analyzer_for(
                sources,
                language,
                stems_or_lemmas(stem, lemmas, encoding),
                stop_words,
                fold_accents,
                split_hyphens,
            ),
            min_df=min_df,
        ).fit(texts)
    only_with(either("--word", "--similar", "--keywords"), words or similar or keywords, "n")
    tfidf, known = lsa.tfidf_, lsa.tfidf_.documents_.words
    for one in keywords or ():  # Nobody asks for the keywords of one word.
        if one not in known and (len(one.split()) < 2 or resembles_an_id(one, known)):
            raise InputError(no_such_id(one, known))
    if save:
        lsa.save(save)
    heaviest = {
        one: {tfidf.spelling(term): weight for term, weight in tfidf.keywords(one, n)}
        for one in keywords or ()
    }
    for one, found in heaviest.items():
        if not found:
            ids = listing(known, 6)
            raise InputError(
                tr("{one} has no keyword. The ids are: {ids}.", one=repr(one)[:60], ids=ids)
            )
    near_words = [lsa.neighbours(one, n) for one in words]
    near_documents = [lsa.similar_documents(one, n) for one in similar or ()]
    write_plot(lambda: lsa.plot(axes=plane, by=colours), plot)
    write_plot(lsa.plot_scree, scree)
    if vectors:
        sides = [
            ("word", map(tfidf.spelling, tfidf.vocabulary_), lsa.word_vectors_),
            ("document", tfidf.documents_, lsa.document_vectors_),
        ]
        rows = [
            [kind, name, *vector]
            for kind, names, matrix in sides
            for name, vector in zip(names, matrix.tolist(), strict=True)
        ]
        write_table(vectors, ["kind", "name", *range(1, len(lsa.shares_) + 1)], rows)
    if json:
        return write_json(
            {
                "singular_values": lsa.singular_values_,
                "shares": lsa.shares_,
                "neighbours": {w: dict(found) for w, found in zip(words, near_words, strict=True)},
                "similar": dict(zip(similar or (), map(dict, near_documents), strict=True)),
                "keywords": heaviest,
            }
        )
    working = Report(tfidf.explain(), lsa.explain()) if explain else lsa.explain(brief=True)
    tables = [
        Table(
            [tr("keyword"), tr("weight")],
            [[w, fixed(x)] for w, x in found.items()],
            caption=tfidf.label(one),
        )
        for one, found in heaviest.items()
    ]
    show(Report(working, *(near.explain() for near in near_words + near_documents), *tables))
