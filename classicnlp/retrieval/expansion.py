"""Query expansion: add related words, with less weight than the words that were typed.

    weight(new term) = weight × similarity × weight(the query's term)

A typed word that no document holds has no weight to pass on, so its synonyms start from the mean
weight of the query's other terms, or from 1.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from classicnlp.errors import InputError, check_integer, check_many, check_number, listing
from classicnlp.report import Formula, Report, Table, fixed, number, tr
from classicnlp.retrieval.index import Index
from classicnlp.retrieval.query import AnyQuery, Query, heaviest_first
from classicnlp.retrieval.thesaurus import Thesaurus


class Suggestion(NamedTuple):
    """A `word` proposed for the query's term `source`, and the weight it gets if `accepted`."""

    word: str
    source: str
    similarity: float
    weight: float
    accepted: bool


@dataclass(frozen=True, eq=False, repr=False)
class Expansion(Query):
    """A query with the accepted `suggestions` added to its weights `before`."""

    before: dict[str, float]
    suggestions: tuple[Suggestion, ...]
    factor: float

    def explain(self) -> Report:
        if not self.suggestions:
            return Report(tr("The thesaurus suggests no word that is in the documents."))
        rows = [
            [word, source, fixed(similarity), fixed(w), tr("accepted") if yes else tr("refused")]
            for word, source, similarity, w, yes in self.suggestions
        ]
        header = [tr("suggested word"), tr("query term"), tr("similarity"), tr("weight"), ""]
        rule = tr("weight = {x} × similarity × weight of the query term", x=number(self.factor))
        return Report(Formula(rule), Table(header, rows), super().explain())


def expand(
    index: Index,
    query: AnyQuery,
    thesaurus: Thesaurus | Mapping[str, Any] | None = None,
    *,
    weight: float = 0.5,
    per_term: int = 3,
    accept: Iterable[str] | None = None,
    refuse: Iterable[str] = (),
) -> Expansion:
    """Add up to `per_term` related words for each term; by default, from co-occurrence.

    Look at the result's `suggestions`, then call again with the words to `refuse`, or with the
    only ones to `accept`.

    >>> index = Index(weighting="nnn").fit(["une voiture", "une auto", "un char"])
    >>> expand(index, "voiture", {"voiture": ["auto", "char"]}, refuse=["char"]).weights
    {'voiture': 1.0, 'auto': 0.5}
    """
    check_number("weight", weight, 0, 1)
    check_integer("per_term", per_term, 1)
    if thesaurus is None:
        thesaurus = Thesaurus().fit(index)
    elif not isinstance(thesaurus, Thesaurus):
        thesaurus = Thesaurus.from_mapping(thesaurus)
    thesaurus._check_fitted()
    start, tfidf = index.query(query), index._scorer.tfidf
    known = [w for term, w in start.weights.items() if term in tfidf.vocabulary_]
    usual = sum(known) / len(known) if known else 1.0
    found: dict[tuple[str, ...], Suggestion] = {}
    for source, related in _related(index, start, thesaurus, per_term):
        passed = max(start.weights.get(t, usual if t in start.unknown else 0) for t in source)
        useful = [
            (word, similarity, new)
            for word, similarity in related
            if (terms := tfidf.analyzer_(word)) and all(t in tfidf.vocabulary_ for t in terms)
            if (new := tuple(t for t in terms if t not in start.terms))
        ]
        for word, similarity, new in useful[:per_term]:
            value = weight * similarity * passed
            if value > (found[new].weight if new in found else 0):
                found[new] = Suggestion(word, " ".join(source), similarity, value, True)
    wanted = set(found) if accept is None else _chosen("accept", accept, found, index)
    wanted -= _chosen("refuse", refuse, found, index)
    weights = dict(start.weights)
    for new in wanted:
        for term in new:
            weights[term] = max(weights.get(term, 0), found[new].weight)
    suggestions = tuple(s._replace(accepted=new in wanted) for new, s in found.items())
    head = start.text, start.terms, heaviest_first(weights), start.unknown
    return Expansion(*head, start.weights, suggestions, weight)


def _related(
    index: Index, query: Query, thesaurus: Thesaurus, n: int
) -> Iterator[tuple[tuple[str, ...], list[tuple[str, float]]]]:
    """The query's terms or phrases that the thesaurus knows, each with its related words."""
    tfidf = index.tfidf_
    typed = tfidf.analyzer_(query.text)
    if thesaurus.tfidf_ is None:
        for terms, synonyms in thesaurus.listed(tfidf.analyzer_).items():
            size = len(terms)
            if size and any(tuple(typed[i : i + size]) == terms for i in range(len(typed))):
                yield terms, sorted(synonyms.items(), key=lambda pair: -pair[1])
    else:
        for term in query.terms:
            yield (term,), thesaurus.related(tfidf.spelling(term), n + len(query.terms))


def _chosen(
    name: str, words: Iterable[str], found: dict[tuple[str, ...], Suggestion], index: Index
) -> set[tuple[str, ...]]:
    analyzer = index.tfidf_.analyzer_
    offered = {tuple(analyzer(suggestion.word)): new for new, suggestion in found.items()}
    chosen = set()
    for word in check_many(name, words):
        if (terms := tuple(analyzer(word))) not in offered:
            raise InputError(
                tr(
                    "Cannot {verb} {word}: the suggestions are: {words}.",
                    verb=tr("accept") if name == "accept" else tr("refuse"),
                    word=repr(word),
                    words=listing(s.word for s in found.values()) or tr("none"),
                )
            )
        chosen.add(offered[terms])
    return chosen
