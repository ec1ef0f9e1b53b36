"""How each corpus of the catalogue is read. Its `corpus.toml` names one of these functions."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from classicnlp.corpus.documents.collection import Collection
from classicnlp.corpus.documents.reading import read_documents, read_queries
from classicnlp.corpus.documents.texts import Documents
from classicnlp.corpus.documents.trec import read_judgments
from classicnlp.corpus.files.gutenberg import book_only
from classicnlp.corpus.files.plain import read_bytes, read_lines, read_text
from classicnlp.corpus.labelled.attributes import AttributeData
from classicnlp.corpus.labelled.c45 import read_names_and_rows
from classicnlp.corpus.labelled.examples import LabelledCorpus
from classicnlp.corpus.labelled.reading import read_labelled
from classicnlp.corpus.lexicons.lexicon import Lexicon
from classicnlp.corpus.lexicons.reading import read_lexique
from classicnlp.corpus.parallel.links import read_links
from classicnlp.corpus.parallel.pairs import Pair, ParallelCorpus, Tokenized, without_empty
from classicnlp.corpus.parallel.reading import line_pairs
from classicnlp.corpus.tagged.reading import read_tagged
from classicnlp.corpus.tagged.sentences import TaggedCorpus
from classicnlp.corpus.trees import read_trees
from classicnlp.text import fewest_edits

_SMS_TRAINING = 4000


def load_book(paths: list[Path]) -> str:
    """A novel's text, without Project Gutenberg's English header and licence."""
    return book_only(read_text(paths[0])).strip()


def load_c45(paths: list[Path]) -> AttributeData:
    return read_names_and_rows(paths[0], paths[1], None)


def load_tagged(paths: list[Path]) -> TaggedCorpus:
    """A catalogue entry's files, end to end."""
    return TaggedCorpus(sentence for path in paths for sentence in read_tagged(path))


def load_lexique(paths: list[Path]) -> Lexicon:
    return _lexique(paths[0], paths[0].stat().st_mtime_ns)


@lru_cache(1)
def _lexique(path: Path, version: int) -> Lexicon:
    """Reading takes seconds, and a lexicon cannot be changed, so one copy serves all."""
    return read_lexique(path)


def load_hansard(paths: Sequence[Path]) -> ParallelCorpus:
    links = [read_links(path) for path in paths if ".wa" in path.name]
    encoding = "utf-8" if links else "latin-1"
    pairs = [
        (Tokenized(f), Tokenized(e))
        for path in paths
        if path.suffix == ".f"
        for f, e in line_pairs(path, path.with_suffix(".e"), encoding)
    ]
    return without_empty(pairs, links[0] if links else None)


def load_tatoeba(paths: Sequence[Path], split: str) -> ParallelCorpus:
    """Split by a hash of the English side, so that no English test sentence is seen in training."""
    parts: dict[str, list[Pair]] = {"train": [], "dev": [], "test": []}
    for line in read_lines(paths[0], "utf-8"):
        e, f = line.split("\t")
        bucket = zlib.crc32(e.encode()) % 200
        parts["test" if bucket == 0 else "dev" if bucket <= 2 else "train"].append((f, e))
    test = {e: f for f, e in parts["test"]}
    if split == "test":
        return ParallelCorpus((f, e) for e, f in test.items())
    held_out = set(test.values()) if split == "train" else set()
    return ParallelCorpus(pair for pair in parts[split] if pair[0] not in held_out)


def load_pairs(paths: Sequence[Path]) -> ParallelCorpus:
    """Lines `f ||| e`, then perhaps a file of links between the tokenizer's words."""
    lines = (line.split(" ||| ") for line in read_lines(paths[0], "utf-8"))
    return ParallelCorpus(((f, e) for f, e in lines), read_links(paths[1]) if paths[1:] else None)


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


def load_piaf(paths: list[Path], split: str) -> Collection | list[tuple[str, str, str]]:
    """Each paragraph is a document, and the one relevant document of each of its questions.

    The `answers-` splits are (question, paragraph, answer), parted by a hash of the title.
    """
    articles = json.loads(read_text(paths[0]))["data"]
    if split != "train":
        parts = ("answers-test", "answers-dev", *["answers-train"] * 3)
        return [
            (question["question"], paragraph["context"], question["answers"][0]["text"])
            for article in articles
            if parts[zlib.crc32(article["title"].encode()) % 5] == split
            for paragraph in article["paragraphs"]
            for question in paragraph["qas"]
        ]
    documents: dict[str, str] = {}
    queries: dict[str, str] = {}
    judgments: dict[str, dict[str, float]] = {}
    for n, paragraph in enumerate((p for article in articles for p in article["paragraphs"]), 1):
        documents[f"p{n}"] = paragraph["context"]
        for question in paragraph["qas"]:
            query = f"q{len(queries) + 1}"
            queries[query], judgments[query] = question["question"], {f"p{n}": 1}
    return Collection(documents, queries, judgments)


def load_trees(paths: list[Path], split: str) -> list[Any]:
    """Of every ten trees, the ninth is for tuning and the tenth for testing."""
    parts = (*["train"] * 8, "dev", "test")
    return [tree for n, tree in enumerate(read_trees(paths[0])) if parts[n % 10] == split]


def load_documents(paths: list[Path]) -> Documents:
    return read_documents(paths[0])


def load_plays(paths: list[Path]) -> Documents:
    """The table also describes plays that are not fetched."""
    header, *rows = (line.split(",") for line in read_lines(paths[0]))
    table = {row[1]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}
    texts = {path.stem: read_text(path).strip() for path in paths[1:]}
    return Documents(texts, metadata={id: table[id.rpartition("_")[2]] for id in texts})


def load_misspellings(paths: list[Path], split: str, lexicon: Lexicon) -> list[tuple[str, str]]:
    """Slips that make no word, parted by a hash of the correction.

    The file also holds rewordings and vandalism, which this leaves out.
    """
    words, parts = lexicon.frequencies(), ("test", "dev", *["train"] * 18)
    return [
        (typed, meant)
        for meant, *errors in map(str.split, read_bytes(paths[0]).decode().rstrip().split("\n"))
        if meant in words and parts[zlib.crc32(meant.encode()) % 20] == split
        for typed in errors
        if (both := meant + typed).isalpha() and both.islower()
        if typed not in words and fewest_edits(meant, typed)
    ]


def load_labelled(paths: Sequence[Path]) -> LabelledCorpus:
    return read_labelled(paths[0])


def load_sms(paths: Sequence[Path], split: str) -> LabelledCorpus:
    whole = read_labelled(paths[0])
    rows = range(len(whole))
    return whole.select(rows[:_SMS_TRAINING] if split == "train" else rows[_SMS_TRAINING:])


def load_grids(paths: Sequence[Path]) -> LabelledCorpus:
    """Drawings between blank lines: a class, then rows of `#` for ink and `.` for paper."""
    drawings = [block.split() for block in read_text(paths[0]).strip().split("\n\n")]
    grids = [[int(cell == "#") for cell in "".join(rows)] for _, *rows in drawings]
    return LabelledCorpus(grids, [label for label, *_ in drawings])
