"""A test collection: documents, queries and judgments. Also the catalogue's loaders for them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from classicnlp.corpus.documents import read_documents, read_queries
from classicnlp.corpus.plain import read_text
from classicnlp.corpus.trec import read_judgments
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
            raise InputError("The collection is empty. Give at least one document.")
        for query, grades in self.judgments.items():
            if unknown := [id for id in grades if id not in self.documents]:
                raise InputError(
                    f"The judgments of the query {query!r} name the unknown document "
                    f"{unknown[0]!r}. The ids are: {listing(self.documents, 6)}."
                )

    def relevant(self, query: str) -> list[str]:
        """The ids of a query's relevant documents, highest grade first."""
        if query not in self.judgments and query not in self.queries:
            raise InputError(f"There is no query {query!r}. The ids are: {listing(self.queries)}.")
        grades = self.judgments.get(query, {})
        return sorted((id for id in grades if grades[id] > 0), key=lambda id: -grades[id])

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


def load_collection(paths: list[Path]) -> Collection:
    """From a file of documents, and any files of queries and judgments."""
    if len(paths) == 1:
        return Collection(read_documents(paths[0]))
    return Collection(read_documents(paths[0]), read_queries(paths[1]), read_judgments(paths[2]))


def load_cranfield(paths: list[Path]) -> Collection:
    """Its judgments number the queries by position, and grade from 1, the best, to 4; −1 is 0."""
    queries = {str(n): text for n, text in enumerate(read_queries(paths[1]).values(), 1)}
    judgments = {
        query: {id: 5 - grade if grade > 0 else 0 for id, grade in grades.items()}
        for query, grades in read_judgments(paths[2]).items()
    }
    return Collection(read_documents(paths[0]), queries, judgments)


def load_piaf(paths: list[Path]) -> Collection:
    """Each paragraph is a document, and the one relevant document of each of its questions."""
    articles = json.loads(read_text(paths[0]))["data"]
    documents: dict[str, str] = {}
    queries: dict[str, str] = {}
    judgments: dict[str, dict[str, float]] = {}
    for n, paragraph in enumerate((p for article in articles for p in article["paragraphs"]), 1):
        documents[f"p{n}"] = paragraph["context"]
        for question in paragraph["qas"]:
            query = f"q{len(queries) + 1}"
            queries[query], judgments[query] = question["question"], {f"p{n}": 1}
    return Collection(documents, queries, judgments)
