"""Checks for the lab that builds a search engine with feedback. Vectors are dictionaries."""

import math
from collections import Counter
from random import Random
from typing import Any

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import apart, step, texts, without_zeros
from classicnlp.report import tr

Vector = dict[str, float]
Index = dict[str, Vector]

_WORDS = "bus gare train vélo"


def _index(documents: dict[str, list[str]], fault: str = "") -> Any:
    if fault == "direct":
        return {id: Counter(words) for id, words in documents.items()}
    index: Index = {}
    for id, words in documents.items():
        for word in words:
            kept = {} if fault == "last" else index.get(word, {})
            index[word] = kept | {id: 1 if fault == "once" else words.count(word)}
    return index


def _weigh(index: Index, N: int, fault: str = "") -> Index:
    weights: Index = {}
    for term, postings in index.items():
        idf = math.log(N / (sum(postings.values()) if fault == "df" else len(postings)))
        weights[term] = {id: tf * idf for id, tf in postings.items()}

    def length(term: str, id: str) -> float:
        size = math.hypot(*(weights[term] if fault == "term" else _vector(weights, id)).values())
        return 1 if fault == "length" else (size * size if fault == "root" else size) or 1

    return {t: {id: w / length(t, id) for id, w in found.items()} for t, found in weights.items()}


def _vector(index: Index, id: str) -> Vector:
    return {term: postings[id] for term, postings in index.items() if id in postings}


def _scores(query: Vector, index: Index, fault: str = "") -> Vector:
    scores: Vector = {}
    for term, q in query.items():
        for id, w in (index[term] if fault == "unknown" else index.get(term, {})).items():
            before = 0 if fault == "overwrite" else scores.get(id, 0)
            scores[id] = before + (1 if fault == "query" else q) * w
    return scores


def _search(query: Vector, index: Index, fault: str = "") -> list[str]:
    scores = _scores(query, index, fault)
    return sorted(scores, key=scores.__getitem__, reverse=fault != "order")


def _average_precision(ranking: list[str], relevant: set[str], fault: str = "") -> float:
    ranks = [r for r, id in enumerate(ranking, 1) if id in relevant or fault == "every"]
    total = sum(len(relevant.intersection(ranking[:r])) / r for r in ranks)
    return total / (len(ranks) or 1 if fault == "found" else len(relevant))


def _rocchio(
    query: Vector, good: list[Vector], bad: list[Vector], beta: float, gamma: float, fault: str = ""
) -> Vector:
    moved = dict(query)
    for documents, weight in (good, beta), (bad, gamma if fault == "sign" else -gamma):
        share = weight / (len(documents) if fault == "empty" else len(documents) or 1)
        for document in documents:
            for term, w in document.items():
                if term in query or fault != "old":
                    moved[term] = moved.get(term, 0) + (weight if fault == "sum" else share) * w
    return {term: w for term, w in moved.items() if w > 0 or fault == "negative"}


def _moved(query: Vector, index: Index, relevant: set[str], n: int, fault: str = "") -> Vector:
    seen = _search(query, index)[:n]
    good = [_vector(index, id) for id in sorted(relevant) if id in seen or fault == "peek"]
    bad = [_vector(index, id) for id in seen if id not in relevant and fault != "bad"]
    return query if fault == "still" else _rocchio(query, good, bad, 0.75, 0.15)


def _feedback(query: Vector, index: Index, relevant: set[str], n: int, fault: str = "") -> Any:
    seen = [] if fault == "seen" else _search(query, index)[:n]
    return [id for id in _search(_moved(query, index, relevant, n, fault), index) if id not in seen]


def _documents(random: Random) -> dict[str, list[str]]:
    return {f"d{n}": words for n, words in enumerate(texts(random, _WORDS), 1)}


def _counts(random: Random) -> Case:
    """Every document keeps some weight, so that no length is 0."""
    while True:
        index = _index(documents := _documents(random))
        if all(any(len(index[w]) < len(documents) for w in d) for d in documents.values()):
            return index, len(documents)


def _weights(random: Random, keys: list[str]) -> Vector:
    return {key: random.randint(1, 99) / 100 for key in random.sample(keys, random.randint(2, 3))}


def _session(random: Random) -> Case:
    """A query, an index, the relevant ids and how many are judged. No two scores are equal."""
    words, ids = _WORDS.split(), ["d1", "d2", "d3", "d4", "d5"]
    while True:
        query, index = _weights(random, [*words, "taxi"]), {w: _weights(random, ids) for w in words}
        case = query, index, set(random.sample(ids, 2)), random.randint(1, 3)
        moved = _moved(*case)
        if min(moved.values(), default=0) > 1e-6 and all(
            apart(_scores(q, index).values()) for q in (query, moved)
        ):
            return case


def _ranking(random: Random) -> Case:
    ids = [f"d{n}" for n in range(1, 8)]
    return random.sample(ids, random.randint(2, 6)), set(random.sample(ids, random.randint(1, 4)))


def _marks(random: Random) -> Case:
    words = _WORDS.split()
    good, bad = ([_weights(random, words) for _ in range(random.randint(0, 3))] for _ in range(2))
    # With these, no weight comes out at exactly 0, where rounding would decide its sign.
    beta, gamma = random.choice([0.751, 0.503]), random.choice([0.151, 0.257])
    return _weights(random, words), good, bad, beta, gamma


def exercises() -> dict[str, Exercise]:
    return {
        "indexer": step(
            _index,
            _documents,
            {
                "direct": tr(
                    "That index goes from documents to terms; an inverted one goes from terms "
                    "to documents."
                ),
                "last": tr("Each document erases the term's list: create it only the first time."),
                "once": tr("A word that comes twice in a document counts for 2."),
            },
        ),
        "ponderer": step(
            _weigh,
            _counts,
            {
                "df": tr("df counts the documents that hold the word, not its occurrences."),
                "length": tr("Divide each document's vector by its length."),
                "root": tr("A length is the square root of the sum of the squares."),
                "term": tr(
                    "You divide by the length of the term's list; it is the document's that counts."
                ),
            },
            view=without_zeros,
        ),
        "chercher": step(
            _search,
            lambda random: _session(random)[:2],
            {
                "overwrite": tr("Each term overwrites the score: add to it instead."),
                "query": tr("Multiply by the term's weight in the query."),
                "order": tr("The best document comes first: sort by decreasing score."),
                "unknown": tr("A term of the query may be absent from the index: skip it."),
            },
        ),
        "precision_moyenne": step(
            _average_precision,
            _ranking,
            {
                "found": tr("Divide by all the relevant documents, including those never found."),
                "every": tr("Count the precision only at the ranks of relevant documents."),
            },
        ),
        "rocchio": step(
            _rocchio,
            _marks,
            {
                "sum": tr("A centroid is a mean: divide by the number of documents."),
                "sign": tr("The nonrelevant centroid is subtracted, not added."),
                "negative": tr("Drop the terms whose weight is negative."),
                "old": tr(
                    "The documents' terms enter the query too, even if it did not hold them."
                ),
                "empty": tr("You divide by 0 when a list is empty: its centroid is then 0."),
            },
            view=without_zeros,
        ),
        "retroaction": step(
            _feedback,
            _session,
            {
                "seen": tr("Take the documents already judged out of the new ranking."),
                "peek": tr(
                    "You use relevant documents that the user has not seen: only the first n "
                    "are judged."
                ),
                "bad": tr("The results that were seen and are not relevant count too, with γ."),
                "still": tr("Search again with the new query, not the first one."),
            },
        ),
    }
