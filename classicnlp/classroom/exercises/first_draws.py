"""How the first release drew its variants, whose folders kept the answers but not the data.

Adding a student to such a folder prints its sheets again from these. They must never change, nor
the themes that they draw from; a test holds that release's codes.
"""

from random import Random
from typing import Any

from classicnlp.classroom.exercises.topics import Draw, ngram, ranking, rocchio, tfidf, topic_named
from classicnlp.classroom.exercises.topics.knn import layout


def first_draw(topic: str) -> Draw:
    changed = {"knn": _knn, "ngram": _ngram, "ranking": _ranking, "rocchio": _rocchio}
    return (changed | {"tfidf": _tfidf}).get(topic) or topic_named(topic).draw


def _knn(random: Random) -> Any:
    reach = {"club": (1, 2), "grandfather": (3, 4), "advert": (1, 2), "friend": (1, 2)}
    return layout.placed(random, reach)


def _ngram(random: Random) -> Any:
    slots = [random.sample(slot.split(), 3) for slot in random.choice(ngram.THEMES)]
    words, *corpus = ([random.choices(slot, (3, 2, 1))[0] for slot in slots] for _ in range(7))
    return ngram.if_one_unseen(corpus, words)


def _ranking(random: Random) -> Any:
    lists = {name: "".join(random.sample("RRRRNNNNNN", 10)) for name in "AB"}
    return ranking.if_apart(lists, random.randint(5, 8))


def _rocchio(random: Random) -> Any:
    word, *rest = random.choice(rocchio.THEMES).split()
    senses = random.sample([rest[:2], rest[2:]], 2)

    def document(least: int, most: int, on_topic: bool) -> list[int]:
        own, stray = [random.randint(1, 4), random.randint(1, 4)], [random.randint(0, 1), 0]
        return [random.randint(least, most), *(own + stray if on_topic else stray + own)]

    judged = [document(1, 3, True), document(1, 3, True), document(1, 3, False)]
    unjudged = random.sample([document(1, 2, True), document(3, 4, False)], 2)
    counts = {f"d{n}": row for n, row in enumerate(judged + unjudged, 1)}
    data = {"terms": [word, *senses[0], *senses[1]], "counts": counts, "query": [1, 0, 0, 0, 0]}
    return data | {"relevant": ["d1", "d2"], "nonrelevant": ["d3"]}


def _tfidf(random: Random) -> Any:
    common, field, *narrow = random.choice(tfidf.THEMES).split()
    counts = tfidf.drawn_counts(random, ["d3", "d4", "d5"], (2, 1, 2, 3))
    terms = [common, field, *random.sample(narrow, 3)]
    data = {"terms": terms, "counts": counts, "pair": ["d1", "d2"]}
    return data if tfidf.keyword_of(data) == terms[2] else None
