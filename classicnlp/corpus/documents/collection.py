"""A test collection: documents, queries and judgments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from classicnlp.corpus.combining import kept_apart
from classicnlp.corpus.documents.texts import Documents
from classicnlp.errors import InputError, listing
from classicnlp.report import Explained, Report, Table, tr

_QUERIES_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Collection(Explained):
    """Texts by id, queries by id, and {query id: {document id: grade}}; higher is better."""

    documents: dict[str, str]
    queries: dict[str, str] = field(default_factory=dict)
    judgments: dict[str, dict[str, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.documents:
            raise InputError(tr("The collection is empty. Give at least one document."))
        for query, grades in self.judgments.items():
            if unknown := [id for id in grades if id not in self.documents]:
                raise InputError(
                    tr(
                        "The judgments of the query {query} name the unknown document {name}. The "
                        "ids are: {names}.",
                        query=repr(query),
                        name=repr(unknown[0]),
                        names=listing(self.documents, 6),
                    )
                )

    def relevant(self, query: str) -> list[str]:
        """The ids of a query's relevant documents, highest grade first."""
        if query not in self.judgments and query not in self.queries:
            raise InputError(
                tr(
                    "There is no query {query}. The ids are: {names}.",
                    query=repr(query),
                    names=listing(self.queries),
                )
            )
        grades = self.judgments.get(query, {})
        return sorted((id for id in grades if grades[id] > 0), key=lambda id: -grades[id])

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives. Judgments follow the ids that are renamed."""
        document_ids = kept_apart({name: part.documents for name, part in parts.items()})
        query_ids = kept_apart({name: [*p.queries, *p.judgments] for name, p in parts.items()})
        documents = Documents({})
        queries: dict[str, str] = {}
        judgments = {}
        for part, d, q in zip(parts.values(), document_ids, query_ids, strict=True):
            texts = part.documents
            documents.adopt(texts if isinstance(texts, Documents) else Documents(texts), d)
            queries |= {q[id]: text for id, text in part.queries.items()}
            for query, grades in part.judgments.items():
                judgments[q[query]] = {d[id]: grade for id, grade in grades.items()}
        return cls(documents, queries, judgments)

    def explain(self) -> Report:
        """Its size, and the first queries with their numbers of relevant documents."""
        rows = [
            [query, " ".join(text.split()), len(self.relevant(query))]
            for query, text in list(self.queries.items())[:_QUERIES_SHOWN]
        ]
        left = len(self.queries) - len(rows)
        size = tr(
            "Documents: {N}. Queries: {queries}. Judgments: {judgments}.",
            N=len(self.documents),
            queries=len(self.queries),
            judgments=sum(map(len, self.judgments.values())),
        )
        note = tr("Queries not shown: {n}.", n=left) if left else ""
        table = Table(["id", tr("query"), tr("relevant documents")], rows, note=note)
        return Report(size, table if rows else None)

    def __repr__(self) -> str:
        return f"<Collection of {len(self.documents):,} documents, {len(self.queries):,} queries>"
