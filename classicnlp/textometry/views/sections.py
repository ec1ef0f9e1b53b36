"""The whole study of a corpus, section by section."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.metadata import version

import numpy as np

from classicnlp.errors import InputError, ModelWarning, check_limit, check_many, listing, warn
from classicnlp.report import Bullets, Heading, Report, number, percent, quoted, tr
from classicnlp.textometry.study import Study
from classicnlp.textometry.table import Tabular
from classicnlp.textometry.views.overview import (
    MAX_PARTS,
    Inventory,
    Nearest,
    crossings,
    default_variable,
    titles_of,
    years,
)
from classicnlp.textometry.views.page import Page, Picture, Section

_MOST_MAPPED = 2000
_LEAST_WORDS = 1000  # Of a typical text, for Delta to mean anything.


def study_report(
    study: Study,
    by: str | None = None,
    *,
    queries: Iterable[str] = (),
    classes: int = 5,
    title: str = "",
    cautions: Iterable[str] = (),
) -> Page:
    """Every analysis of `study`, contrasted `by` a variable; by default the first that can be.

    `queries` are followed through the corpus. `cautions` are added to those that the work raises;
    an analysis that the corpus is too small for is left out, with a caution that says why.
    """
    by = by or default_variable(study.documents)
    findings: list[str] = []
    with collected_warnings() as raised:
        if by:
            n = len(study.documents.partition(by))
            check_limit(
                tr("Parts in a report"), n, MAX_PARTS, tr("Use a variable with fewer values.")
            )
        confounded, crossed = crossings(study.documents, by) if by else ([], Report())
        lexical = study.counting(stop_words=True)
        sections = [_corpus(study, crossed)]
        steps: dict[str, Callable[[str], Section]] = {
            tr("Vocabulary"): partial(_vocabulary, study, lexical, by)
        }
        if by:
            steps[tr("Specificities")] = partial(_specificities, study, by, findings)
            steps[tr("Correspondence analysis")] = partial(_map, study, by, findings)
            if _has_long_works(study):
                steps[tr("Style")] = partial(_style, study, by, findings)
        else:
            warn(tr("No variable parts this corpus, so nothing is contrasted."))
        steps[tr("Reinert's classes")] = partial(_classes, study, classes, findings)
        steps[tr("Collocations and repeated segments")] = partial(_phrases, lexical)
        for name, step in steps.items():
            try:
                sections.append(step(name))
            except InputError as error:
                warn(tr("{section} is left out. {why}", section=quoted(name), why=error))
        asked = check_many("queries", queries) or [_shared_word(lexical)]
        sections += [_word(lexical, by, query, n) for n, query in enumerate(asked, 1)]
    notes = [*dict.fromkeys([*confounded, *cautions, *raised])]
    brief = Report(
        study.explain().blocks[0],
        Bullets(findings) if findings else None,
        Report(Heading(tr("Cautions")), Bullets(notes)) if notes else None,
    )
    sections = [Section(tr("In brief"), [brief]), *sections, _method(study)]
    return Page(title or tr("Corpus study"), sections)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The toolkit's warnings, for the page. They still reach the user, once each, at the end."""
    messages: list[str] = []
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ModelWarning)
            yield messages
    finally:
        messages += dict.fromkeys(str(warning.message) for warning in caught)
        for message in messages:
            warn(message)


def _corpus(study: Study, crossed: Report) -> Section:
    sizes = np.bincount(study.words.documents, minlength=len(study.documents))
    inventory = Inventory(study.documents, sizes)
    return Section(
        tr("The corpus"), [study.explain(), crossed, inventory.explain()], {"documents": inventory}
    )


def _vocabulary(study: Study, lexical: Study, by: str | None, title: str) -> Section:
    frequencies, growth = study.frequencies(), study.growth(by)
    table = study.lexical_table(by) if by else None
    commonest = (f"{t} ({number(n)})" for t, n in list(lexical.frequencies().counts.items())[:30])
    content: list[Report | Picture | str] = [
        frequencies.explain(most=10),
        tr("Without function words: {words}.", words=", ".join(commonest)),
        table.explain() if table else "",
        growth.explain(),
        Picture("growth", tr("The growth of the vocabulary."), growth.plot),
    ]
    tables: dict[str, Tabular] = {"frequencies": frequencies, "growth": growth}
    return Section(title, content, tables | ({"lexical-table": table} if table else {}))


def _specificities(study: Study, by: str, findings: list[str], title: str) -> Section:
    found = study.specificities(by)
    is_few = len(found.parts) <= 12
    for part in found.parts if is_few else ():
        if terms := [term for term, _ in found.top(part, 8, spread=True)]:
            findings.append(tr("{part} over-uses: {words}.", part=part, words=", ".join(terms)))
    caption = tr(
        "Each part's most specific words that are spread over its documents, with their "
        "score in every part."
    )
    reading, *rest = found.explain(most=10 if is_few else 5)
    picture = Picture("specificities", caption, found.plot)
    return Section(title, [Report(reading), picture, Report(*rest)], {"specificities": found})


def _map(study: Study, by: str, findings: list[str], title: str) -> Section:
    least = min(3, max(1, len(study.documents) // 4))
    found = study.correspondence(by, min_documents=least)
    x, parts = found.column_points.coordinates[:, 0], found.column_points.names
    if len(parts) > 2:
        findings.append(
            tr(
                "The first axis of the map holds {share} of the inertia, and runs from {a} to {b}.",
                share=percent(found.shares[0], 0),
                a=parts[x.argmin()],
                b=parts[x.argmax()],
            )
        )
    caption = tr(
        "The parts, and the words that contribute most, among the {n} commonest[[ of those "
        "that at least {least} documents hold]].",
        least=least if least > 1 else None,
        n=len(found.counts),
    )
    section = Section(
        title,
        [Picture("map", caption, found.plot), found.explain(most=8)],
        {"correspondence": found},
    )
    part_of = {
        study.documents.origins.get(id, id): x for id, x in study.documents.variable(by).items()
    }
    if not len(parts) < len(part_of) <= _MOST_MAPPED:
        return section
    works, titles = (
        study.correspondence("document", min_documents=least),
        titles_of(study.documents),
    )
    ids = works.column_points.names
    named = replace(
        works, column_points=replace(works.column_points, names=[titles.get(id, id) for id in ids])
    )
    caption = tr(
        "The same analysis of the documents, which is not told their {by}: do those of "
        "a part stay together?",
        by=by,
    )
    draw = partial(named.plot, most=0, groups=[part_of.get(id, "?") for id in ids])
    section.content.append(Picture("map-documents", caption, draw))
    return section._replace(tables={**section.tables, "correspondence-documents": works})


def _has_long_works(study: Study) -> bool:
    sizes = np.bincount(study.words.documents)
    are_long = bool(np.median(sizes) >= _LEAST_WORDS)
    return 3 <= len(sizes) <= MAX_PARTS and are_long and not study.documents.origins


def _style(study: Study, by: str, findings: list[str], title: str) -> Section:
    from classicnlp.classify import Delta

    labels, titles = study.documents.variable(by), titles_of(study.documents)
    texts = dict(zip(study.documents, study.texts.texts, strict=True))
    delta = Delta(words=300, distance="cosine", language=study.language)
    names = [titles.get(id, id) for id in labels]
    delta.fit([texts[id] for id in labels], list(labels.values()), names=names)
    nearest = Nearest(delta)
    if len(set(labels.values())) < len(labels):
        findings.append(
            tr(
                "For {n} of the {total} documents, the nearest other by Delta has the same {by}.",
                n=sum(own == other for _, own, _, other, _ in nearest.rows()),
                total=len(labels),
                by=by,
            )
        )
    caption = tr("The tree of the documents, by cosine Delta on the 300 commonest forms.")
    content: list[Report | Picture | str] = [
        Picture("delta", caption, delta.plot),
        Report(*delta.explain().blocks[1:]),
    ]
    return Section(title, content, {"delta": nearest})


def _classes(study: Study, classes: int, findings: list[str], title: str) -> Section:
    found = study.classes(classes)
    for k, size in enumerate(found.words.sizes, 1):
        findings.append(
            tr(
                "Class {k} ({share} of the segments): {words}.",
                k=k,
                share=percent(size / found.words.sizes.sum(), 0),
                words=", ".join(term for term, _ in found.words.top(k, 8)) or "—",
            )
        )
    tables = {
        "classes-segments": found,
        "classes-words": found.words,
        "classes-variables": found.variables,
    }
    reading, *rest = found.explain()
    picture = Picture("classes", tr("The classes and their most typical words."), found.plot)
    return Section(title, [Report(reading), picture, Report(*rest)], tables)


def _phrases(lexical: Study, title: str) -> Section:
    pairs, runs = lexical.collocations(), lexical.repeated_segments()
    return Section(
        title, [pairs.explain(), runs.explain()], {"collocations": pairs, "repeated-segments": runs}
    )


def _shared_word(lexical: Study) -> str:
    """The commonest among those that the most documents hold: a theme, rather than a hero."""
    return str(max(lexical.frequencies().rows(), key=lambda row: (len(row[0]) > 3, row[3]))[0])


def _word(lexical: Study, by: str | None, query: str, n: int) -> Section:
    lines = lexical.concordance(query, by=by, width=36)
    title, tables = tr("{query} in context", query=quoted(query)), dict[str, Tabular]()
    content: list[Report | Picture | str] = [lines.explain(most=15)]
    if len(lines):
        tables[f"concordance-{n}"] = lines
        time, values = years(lexical.documents), lexical.documents.variable
        is_other = time is not None and not (by and values(time) == values(by))
        for name, variable in [("course", by), ("years", time)][: 1 + is_other]:
            tables[f"{name}-{n}"] = course = lexical.course(query, by=variable)
            content += [
                Picture(f"{name}-{n}", tr("Occurrences per 10,000 words."), course.plot),
                course.explain(),
            ]
        tables[f"collocates-{n}"] = near = lexical.collocations(query)
        content.append(near.explain(most=10))
    return Section(title, content, tables)


def _method(study: Study) -> Section:
    units = {"form": tr("forms"), "lemma": tr("lemmas"), "tag": tr("tags")}
    counted = tr(
        "Made with classicnlp {version}. It counts {units}, in lower case, with oe for œ, "
        "and without punctuation.[[ Only these tags are counted: {tags}.]]"
        "[[ {n} stop words are left out.]] "
        "Classes and collocations leave function words out.",
        version=version("classicnlp"),
        units=units[study.unit],
        tags=listing(study.tags) or None,
        n=len(study.stop_words) or None,
    )
    automatic = tr("Tags and lemmas were predicted, and some are wrong.") if study.chain else ""
    limits = tr(
        "The scores suppose words drawn one by one, but words come in bursts, and thousands are "
        "tested at once. Use them to rank words, not as proofs, and go back to the text."
    )
    return Section(tr("Method"), [counted, automatic, limits, Report(Bullets(_REFERENCES))])


_REFERENCES = (
    "Benzécri (1973), L’Analyse des données, 2 : L’analyse des correspondances.",
    "Burrows (2002), Delta: a Measure of Stylistic Difference and a Guide to Likely Authorship.",
    "Dunning (1993), Accurate Methods for the Statistics of Surprise and Coincidence.",
    "Lafon (1980), Sur la variabilité de la fréquence des formes dans un corpus.",
    "Reinert (1983), Une méthode de classification descendante hiérarchique.",
)
