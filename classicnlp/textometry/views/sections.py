"""The whole study of a corpus, section by section."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

import numpy as np

from classicnlp.errors import InputError, ModelWarning, check_limit, check_many, listing, warn
from classicnlp.report import Bullets, Heading, Report, number, percent, quoted, tr
from classicnlp.textometry.study import Study
from classicnlp.textometry.views.overview import (
    MAX_PARTS,
    Inventory,
    Nearest,
    crossings,
    default_variable,
)
from classicnlp.textometry.views.page import Page, Section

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
        lexical = study.counting(stop_words=study.stop_words or True)
        sections = [_corpus(study, by, crossed), _vocabulary(study, lexical, by)]
        steps: dict[str, Callable[[str], Section]] = {}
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
        asked = check_many("queries", queries) or list(lexical.frequencies().counts)[:1]
        sections += [_word(lexical, by, query, n) for n, query in enumerate(asked, 1)]
    notes = [*dict.fromkeys([*confounded, *cautions, *raised])]
    brief = Report(
        study.explain().blocks[0],
        Bullets(findings) if findings else None,
        Report(Heading(tr("Cautions")), Bullets(notes)) if notes else None,
    )
    sections = [Section(tr("In brief"), brief), *sections, _method(study)]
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


def _corpus(study: Study, by: str | None, crossed: Report) -> Section:
    sizes = np.bincount(study.words.documents, minlength=len(study.documents))
    inventory = Inventory(study.documents, sizes)
    report = Report(study.explain(), crossed, inventory.explain())
    return Section(tr("The corpus"), report, {"documents": inventory})


def _vocabulary(study: Study, lexical: Study, by: str | None) -> Section:
    frequencies, growth = study.frequencies(), study.growth(by)
    section = Section(
        tr("Vocabulary"),
        frequencies.explain(most=10),
        {"frequencies": frequencies, "growth": growth},
    )
    commonest = (f"{t} ({number(n)})" for t, n in list(lexical.frequencies().counts.items())[:30])
    parts = [tr("Without function words: {words}.", words=", ".join(commonest)), growth.explain()]
    if by:
        section.tables["lexical-table"] = table = study.lexical_table(by)
        parts.insert(1, table.explain())
    section.report = Report(section.report, *parts)
    section.figures["growth"] = tr("The growth of the vocabulary."), growth.plot
    return section


def _specificities(study: Study, by: str, findings: list[str], title: str) -> Section:
    found = study.specificities(by)
    for part in found.parts[:12]:
        if terms := [term for term, _ in found.top(part, 8, spread=True)]:
            findings.append(tr("{part} over-uses: {words}.", part=part, words=", ".join(terms)))
    caption = tr(
        "Each part's most specific words that are spread over its documents, with their "
        "score in every part."
    )
    report = found.explain(most=10 if len(found.parts) <= 12 else 5)
    return Section(
        title, report, {"specificities": found}, {"specificities": (caption, found.plot)}
    )


def _map(study: Study, by: str, findings: list[str], title: str) -> Section:
    found = study.correspondence(by)
    x, parts = found.column_points.coordinates[:, 0], found.column_points.names
    findings.append(
        tr(
            "The first axis of the map holds {share} of the inertia, and runs from {a} to {b}.",
            share=percent(found.shares[0], 0),
            a=parts[x.argmin()],
            b=parts[x.argmax()],
        )
    )
    caption = tr(
        "The parts, and the words that contribute most, among the {n} commonest.",
        n=len(found.counts),
    )
    section = Section(
        title, found.explain(most=8), {"correspondence": found}, {"map": (caption, found.plot)}
    )
    part_of = _part_of_works(study, by)
    if len(parts) < len(part_of) <= 2000:
        works = study.correspondence("document")
        groups = [part_of.get(name, "?") for name in works.column_points.names]
        caption = tr(
            "The same analysis of the documents, which is not told their {by}: do those of "
            "a part stay together?",
            by=by,
        )
        section.figures["map-documents"] = caption, partial(works.plot, most=0, groups=groups)
        section.tables["correspondence-documents"] = works
    return section


def _part_of_works(study: Study, by: str) -> dict[str, str]:
    return {
        study.documents.origins.get(id, id): x for id, x in study.documents.variable(by).items()
    }


def _has_long_works(study: Study) -> bool:
    sizes = np.bincount(study.words.documents)
    return (
        3 <= len(sizes) <= MAX_PARTS
        and bool(np.median(sizes) >= _LEAST_WORDS)
        and not study.documents.origins
    )


def _style(study: Study, by: str, findings: list[str], title: str) -> Section:
    from classicnlp.classify import Delta

    labels, texts = (
        study.documents.variable(by),
        dict(zip(study.documents, study.texts.texts, strict=True)),
    )
    delta = Delta(words=300, distance="cosine", language=study.language)
    delta.fit([texts[id] for id in labels], list(labels.values()), names=labels)
    if len(set(labels.values())) < len(labels):
        findings.append(
            tr(
                "For {n} of the {total} documents, the nearest other by Delta has the same {by}.",
                n=sum(
                    x.label == own for x, own in zip(delta.nearest(), labels.values(), strict=True)
                ),
                total=len(labels),
                by=by,
            )
        )
    caption = tr("The tree of the documents, by cosine Delta on the 300 commonest forms.")
    return Section(
        title, delta.explain(), {"delta": Nearest(delta)}, {"delta": (caption, delta.plot)}
    )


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
    return Section(
        title,
        found.explain(),
        tables,
        {"classes": (tr("The classes and their most typical words."), found.plot)},
    )


def _phrases(lexical: Study, title: str) -> Section:
    pairs, runs = lexical.collocations(), lexical.repeated_segments()
    return Section(
        title,
        Report(pairs.explain(), runs.explain()),
        {"collocations": pairs, "repeated-segments": runs},
    )


def _word(lexical: Study, by: str | None, query: str, n: int) -> Section:
    lines = lexical.concordance(query, by=by, width=40)
    section = Section(tr("{query} in context", query=quoted(query)), lines.explain(most=15))
    if len(lines):
        course, near = lexical.course(query, by=by), lexical.collocations(query)
        section.report = Report(section.report, course.explain(), near.explain(most=10))
        section.tables = {f"concordance-{n}": lines, f"course-{n}": course, f"collocates-{n}": near}
        section.figures[f"course-{n}"] = tr("Occurrences per 10,000 words."), course.plot
    return section


def _method(study: Study) -> Section:
    units = {"form": tr("forms"), "lemma": tr("lemmas"), "tag": tr("tags")}
    counted = tr(
        "Made with classicnlp {version}. It counts {units}, in lower case and without "
        "punctuation.[[ Only these tags are counted: {tags}.]][[ {n} stop words are left out.]] "
        "Classes and collocations leave function words out.",
        version=version("classicnlp"),
        units=units[study.unit],
        tags=listing(study.tags) or None,
        n=len(study.stop_words) or None,
    )
    limits = tr(
        "The scores suppose words drawn one by one, but words come in bursts, and thousands are "
        "tested at once. Use them to rank words, not as proofs, and go back to the text."
    )
    return Section(tr("Method"), Report(counted, limits, Bullets(_REFERENCES)))


_REFERENCES = (
    "Benzécri (1973), L’Analyse des données, 2 : L’analyse des correspondances.",
    "Burrows (2002), Delta: a Measure of Stylistic Difference and a Guide to Likely Authorship.",
    "Dunning (1993), Accurate Methods for the Statistics of Surprise and Coincidence.",
    "Lafon (1980), Sur la variabilité de la fréquence des formes dans un corpus.",
    "Reinert (1983), Une méthode de classification descendante hiérarchique.",
)
