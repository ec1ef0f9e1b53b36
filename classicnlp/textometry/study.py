"""`Study`: a corpus, indexed once, and the questions that can be asked of it."""

import copy
import difflib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from classicnlp.errors import (
    InputError,
    check_choice,
    check_integer,
    check_limit,
    listing,
    warn,
)
from classicnlp.report import Explained, Report, Table, short_names, tr
from classicnlp.storage import FilePath
from classicnlp.text import Analyzer, Concordancer
from classicnlp.textometry import collocations, lafon
from classicnlp.textometry.classes import Classes
from classicnlp.textometry.concordance import Concordance
from classicnlp.textometry.correspondence import Correspondence, correspondence_analysis
from classicnlp.textometry.counting import FrequencyList, Growth, LexicalTable, growth
from classicnlp.textometry.course import Course
from classicnlp.textometry.indexing import segments
from classicnlp.textometry.indexing.annotation import annotated
from classicnlp.textometry.indexing.function_words import function_words
from classicnlp.textometry.indexing.inputs import as_documents
from classicnlp.textometry.indexing.words import Words
from classicnlp.textometry.repeats import MAX_LENGTH, RepeatedSegments, repeated_segments

UNITS = ("form", "lemma", "tag")
MAX_CELLS = 10_000_000


class Study(Explained):
    """Count, search and contrast the words of a corpus.

    Parameters
    ----------
    documents : what `read_documents` gives or takes, a mapping of id to text, or a list of texts.
    chain : a `Pipeline` whose steps "tags" and "lemmas" annotate the documents that lack them.
    cache : a folder that keeps the chain's work from one run to the next.

    Forms are counted in lower case, without punctuation; `counting` changes that. Wherever `by`
    is asked, it is a variable, `year:10` for ranges, or `document`.

    >>> study = Study({"a": "La mer, la mer !", "b": "Les mers du Sud."})
    >>> study.frequencies().counts["mer"], len(study.concordance("mer*"))
    (2, 3)
    """

    def __init__(
        self,
        documents: Any,
        *,
        chain: Any = None,
        cache: FilePath | None = None,
        language: str = "fr",
    ) -> None:
        self.documents, self.chain, self.language = as_documents(documents), chain, language
        self.texts = Concordancer(annotated(self.documents, chain, cache), Analyzer(language))
        self.unit, self.tags, self.stop_words = "form", list[str](), frozenset[str]()
        if not self.texts.is_word.any():
            raise InputError(tr("There is no word to count."))

    def counting(
        self,
        unit: str | None = None,
        *,
        tags: str | Iterable[str] | None = None,
        stop_words: bool | Iterable[str] | None = None,
    ) -> Self:
        """The same corpus, counted by "form", "lemma" or "tag", perhaps for some `tags` only.

        `stop_words` adds to what is left out: function words if True, or else your own words.
        False counts them all again. None changes nothing.
        """
        study = copy.copy(self)
        study.__dict__.pop("words", None)
        study.unit = check_choice("unit", unit or self.unit, UNITS)
        if tags is not None:
            study.tags = [tags] if isinstance(tags, str) else list(tags)
        if stop_words is True:
            study.stop_words |= function_words(self.language)
        elif stop_words is False:
            study.stop_words = frozenset()
        elif stop_words is not None:
            study.stop_words |= Analyzer(self.language, stop_words=stop_words).stop_list
        if not study.words.counted.any():
            raise InputError(tr("There is no word to count."))
        return study

    def where(self, conditions: Mapping[str, Any] | None = None, /, **more: Any) -> Self:
        """The study of a sub-corpus: see `Documents.where`."""
        part = type(self)(
            self.documents.where(conditions, **more), chain=self.chain, language=self.language
        )
        return part.counting(self.unit, tags=self.tags, stop_words=self.stop_words)

    @cached_property
    def words(self) -> Words:
        return Words.of(self.texts, self.unit, self.tags, self.stop_words)

    def frequencies(self) -> FrequencyList:
        """Every term's count."""
        counts = self.words.counts()
        order = self.words.commonest(counts)
        spread = self._by_document().sign().sum(axis=0)[order]
        return FrequencyList(
            dict(zip(self.words.named(order), counts[order].tolist(), strict=True)), spread
        )

    def lexical_table(
        self, by: str = "document", *, words: int | None = None, min_documents: int = 1
    ) -> LexicalTable:
        """Counts by part, of the terms that `min_documents` hold or the commonest `words`."""
        parts, X = self._parts(by), self._by_document()
        groups = np.repeat(np.arange(len(parts)), [len(rows) for rows in parts.values()])
        cells = groups, np.concatenate(list(parts.values()))
        members = sparse.csr_array((np.ones(len(groups), int), cells), (len(parts), X.shape[0]))
        is_spread = X.sign().sum(axis=0) >= check_integer("min_documents", min_documents, 1)
        order = self.words.commonest((members @ X).sum(axis=0) * is_spread)
        X = X[:, order if words is None else order[: check_integer("words", words, 1)]]
        what = tr("Cells of the table")
        check_limit(what, X.shape[1] * len(parts), MAX_CELLS, tr("Use fewer words or parts."))
        counts, spread = ((members @ Y).toarray().T for Y in (X, X.sign()))
        terms = self.words.named(order[: len(counts)])
        return LexicalTable(terms, list(parts), counts, spread, members.sum(axis=1))

    def growth(self, by: str | None = None) -> Growth:
        """How the vocabulary grows along the corpus, or along each part."""
        words = self.words
        parts = self._parts(by) if by else {tr("corpus"): list(range(len(self.documents)))}
        kept, edges = words.ids[words.counted], np.arange(len(self.documents) + 1)
        each = np.split(kept, words.documents[words.counted].searchsorted(edges)[1:-1])
        return Growth(
            {part: growth(np.concatenate([each[d] for d in rows])) for part, rows in parts.items()}
        )

    def repeated_segments(self, *, min_length: int = 3, min_count: int = 3) -> RepeatedSegments:
        """The runs of at least `min_length` words that occur at least `min_count` times."""
        check_integer("min_length", min_length, 2, MAX_LENGTH)
        return repeated_segments(self.words, min_length, check_integer("min_count", min_count, 2))

    def concordance(
        self, query: str, *, by: str | None = None, sort: str = "text", width: int = 50
    ) -> Concordance:
        """Each occurrence of `amour*`, `l'amour de` or `[lemma=aimer] [ADV]`, in its context.

        `sort` is "text", "left", "right" or "match". `width` is in characters on each side.
        """
        check_integer("width", width, 1, 2000)
        return Concordance(query, *self._find(query), self.texts, self.documents, by, width).sorted(
            sort
        )

    def course(self, query: str, *, by: str | None = None, slices: int = 10) -> Course:
        """A query's rate in each part, or else in equal `slices` of the text."""
        words = self.words
        n = len(words.ids)
        hits = words.positions.searchsorted(positions := self._find(query)[0]).clip(0, n - 1)
        if by is None:
            slices = min(n, check_integer("slices", slices, 1, 1000))
            sizes = np.bincount(np.arange(n) * slices // n)
            counts = np.bincount(hits * slices // n, minlength=slices)
            return Course(query, tr("slice"), [str(k + 1) for k in range(slices)], counts, sizes)
        parts = self._parts(by)
        each = (
            np.bincount(d, minlength=len(self.documents))
            for d in (self.texts.text_of(positions), words.documents)
        )
        counts, sizes = (np.array([x[rows].sum() for rows in parts.values()]) for x in each)
        return Course(query, by, list(parts), counts, sizes)

    def specificities(self, by: str = "document") -> lafon.Specificities:
        """Lafon's score for each term in each part."""
        table = self._contrasted(by)
        scores = lafon.specificities(table.counts)
        return lafon.Specificities(
            table.terms, table.parts, table.counts, scores, table.documents, table.sizes
        )

    def correspondence(
        self, by: str = "document", *, words: int = 300, min_documents: int = 1
    ) -> Correspondence:
        """The correspondence analysis of the commonest `words` by parts.

        `min_documents` keeps out the hero of a single novel, who would take an axis for himself.
        """
        table = self._contrasted(by, words=words, min_documents=min_documents)
        return correspondence_analysis(table.counts, table.terms, table.parts)

    def collocations(
        self,
        query: str | None = None,
        *,
        window: int = 5,
        measure: str = "log-likelihood",
        min_count: int = 3,
    ) -> collocations.Collocations:
        """Pairs of adjacent words; or else the words up to `window` words away from a query."""
        check_integer("min_count", min_count, 1)
        if query is None:
            return collocations.adjacent(self.words, min_count, measure)
        check_integer("window", window, 1, 100)
        positions, length = self._find(query)
        hits = np.zeros(len(self.texts.starts), bool)
        hits[positions[:, None] + np.arange(length)] = True
        return collocations.nearby(
            self.words, query, hits[self.words.positions], window, min_count, measure
        )

    def classes(self, classes: int = 5, *, size: int = 40) -> Classes:
        """Reinert's classes of segments of about `size` words, without their function words."""
        check_integer("classes", classes, 2, 30)
        check_integer("size", size, 2)
        words = self.counting(stop_words=True).words
        return segments.classed(self.texts, words, self.documents, classes, size)

    def _by_document(self) -> sparse.csr_array:
        return self.words.table(self.words.documents, len(self.documents))

    def _parts(self, by: str) -> dict[str, list[int]]:
        row = {id: d for d, id in enumerate(self.documents)}
        return {part: [row[id] for id in ids] for part, ids in self.documents.partition(by).items()}

    def _contrasted(self, by: str, **limits: int) -> LexicalTable:
        table = self.lexical_table(by, **limits)
        if len(table.parts) < 2:
            raise InputError(
                tr(
                    "{by} has one value, {part}: there is nothing to compare it with.",
                    by=by,
                    part=repr(table.parts[0]),
                )
            )
        works: dict[str, set[str]] = {part: set() for part in table.parts}
        for id, part in self.documents.variable(by).items():
            works[part].add(self.documents.origins.get(id, id))
        if alone := [part for part, ids in works.items() if len(ids) == 1 and part not in ids]:
            message = tr(
                "Parts with a single document: {parts}. What sets them apart may be that "
                "document's subject rather than {by}.",
                parts=listing(alone, 6),
                by=by,
            )
            warn(message)
        return table

    def _find(self, query: str) -> tuple[np.ndarray, int]:
        positions, length = self.texts.find(query, self.unit)
        if not len(positions):
            near = difflib.get_close_matches(query.lower(), self.words.terms) if length == 1 else []
            warn(
                tr(
                    "{word} does not occur in this corpus.[[ It has {near}.]]",
                    word=repr(query),
                    near=listing(near) or None,
                )
            )
        return positions, length

    def explain(self) -> Report:
        """The corpus's size, and its variables."""
        rows = []
        for name in self.documents.variables:
            values = dict(Counter(self.documents.variable(name).values()).most_common())
            shown = map("{} ({})".format, short_names(values, 40), values.values())
            rows.append([name, len(values), listing(shown, 6)])
        header = [tr("variable"), tr("values"), tr("documents for each value")]
        size = tr(
            "Documents: {n}. Words: {words}.", n=len(self.documents), words=len(self.words.ids)
        )
        return Report(size, Table(header, rows) if rows else None)

    def __repr__(self) -> str:
        return f"<Study of {len(self.documents):,} documents, by {self.unit}>"
