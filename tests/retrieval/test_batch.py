"""Many queries at once give what each gives alone."""

from random import Random

import pytest

from classicnlp.retrieval import Index
from classicnlp.retrieval.engine import batch

WORDS = [f"m{n}" for n in range(40)]


def texts(random, count, longest):
    """Short and Zipfian, so that some words are common and many scores tie."""
    weights = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return [random.choices(WORDS, weights, k=random.randint(0, longest)) for _ in range(count)]


@pytest.mark.parametrize(
    "options",
    [{"ranking": "bm25"}, {}, {"weighting": "lnc.ltc"}, {"weighting": "nnn"}, {"weighting": "apn"}],
)
@pytest.mark.parametrize("k", [1, 3, 500])
def test_a_batch_equals_single_searches(monkeypatch, options, k):
    monkeypatch.setattr(batch, "_BLOCKS", 7)
    monkeypatch.setattr(batch, "_CELLS", 700)
    monkeypatch.setattr(batch, "_DENSE_TERMS", 3)
    random = Random(k)
    index = Index(**options).fit([[*text, "partout"] for text in texts(random, 101, 6)])
    queries = [*texts(random, 30, 5), ["partout"], ["absent", "m3"], "M1, m1 et m2."]
    for query, found in zip(queries, index.search_many(queries, k).values(), strict=True):
        alone = index.search(query, k).scores
        assert list(found) == list(alone)
        assert found == pytest.approx(alone, abs=1e-11)


def test_no_query_and_no_known_word():
    index = Index("bm25").fit(["le chat", "le chien"])
    assert index.search_many([]) == {}
    assert index.search_many(["rat"] * 9) == {f"q{n}": {} for n in range(1, 10)}
