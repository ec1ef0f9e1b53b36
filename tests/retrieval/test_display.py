"""Every result explains itself, the empty ones too, and its picture shows its numbers."""

import numpy as np
import pytest

import classicnlp as cn
from classicnlp.evaluation import evaluate_run
from classicnlp.evaluation.agreement import kappa
from classicnlp.evaluation.ranking import evaluate_ranking
from classicnlp.evaluation.significance import paired_test
from classicnlp.retrieval import Index, Thesaurus, expand, probabilistic_feedback, rocchio
from tests.figures import bars, curves, points, texts, ticks

PLANE = Index(weighting="nnn").fit([[2, 1], [0, 3]], terms=["x", "y"])
RESULTS = {
    "index": (lambda i: i, "Documents : 132"),
    "tf-idf": (lambda i: i.tfidf_, "effectifs"),
    "cosine": (lambda i: i.tfidf_.cosine(0, 1), "longueur"),
    "neighbours": (lambda i: i.tfidf_.similar_documents(0), "sante02"),
    "hits": (lambda i: i.search("grippe $x$ hiver"), "[grippe]"),
    "no hits": (lambda i: i.search(""), "aucun terme"),
    "hit": (lambda i: i.search("voiture électrique", proximity=1)[0], "fenêtre de 2"),
    "rocchio": (lambda i: rocchio(i, "grippe", ["sante13"], ["sport01"]), "0,75 × R"),
    "rocchio, nothing": (lambda i: rocchio(i, "zzz"), "« zzz »"),
    "rocchio, two terms": (lambda i: rocchio(PLANE, "x", ["d1"], ["d2"]), "2,500"),
    "odds": (lambda i: probabilistic_feedback(i, "grippe", ["sante13"]), "(r + 0,5)"),
    "expansion": (lambda i: expand(i, "grippe"), "accepté"),
    "thesaurus": (lambda i: Thesaurus("simpson").fit(i), "min(df(a), df(b))"),
    "ranking": (lambda i: evaluate_ranking("RNR", total_relevant=4), "(1/1 + 2/3) / 4"),
    "empty ranking": (lambda i: evaluate_ranking([], []), "Aucun document"),
    "run": (lambda i: evaluate_run({"q": ["a"]}, {"q": ["a"], "r": ["a"]}), "comptées 0 : r"),
    "test": (lambda i: paired_test([0, 0], [1, 2]), "p = 0,5"),
    "kappa": (lambda i: kappa([[3, 1], [1, 3]]), "(0,75 − 0,5) / (1 − 0,5) = 0,5"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_in_french(indexes, name):
    cn.set_locale("fr")
    make, expected = RESULTS[name]
    result = make(indexes["lsa"])
    assert expected in " ".join(result.explain().to_text(200).split())
    assert len(repr(result)) < 200


def test_the_bars_of_a_search_add_up_to_its_scores(indexes):
    hits = indexes["lsa"].search("voiture électrique ville prix batterie essence train", 3)
    (axes,) = hits.plot().axes
    assert ticks(axes.yaxis) == hits.ids
    assert np.sum(bars(axes), axis=0) == pytest.approx(list(hits.scores.values()))
    assert bars(hits[0].plot().axes[0]) == [[part.product for part in hits[0].contributions]]
    assert any("No document" in text for text in texts(indexes["lsa"].search("zzz").plot()))


def test_the_picture_of_an_index():
    (axes,) = Index().fit(["a b c", "a b", "a"]).plot().axes
    assert curves(axes)[0].tolist() == [[1, 3], [2, 2], [3, 1]]


def test_the_query_moves_among_the_documents():
    space, weights = rocchio(PLANE, "x", ["d1"], ["d2"]).plot().axes
    assert np.allclose(points(space), [[2, 1], [0, 3], [1, 0], [2.5, 0.3]])
    assert np.allclose(bars(weights), [[1, 0], [2.5, 0.3]])
    assert {"query", "new query"} <= set(texts(rocchio(PLANE, "zzz").plot()))


def test_a_query_and_a_thesaurus_show_their_weights(indexes):
    index = indexes["bm25"]
    for query in (expand(index, "grippe"), probabilistic_feedback(index, "grippe", ["sante13"])):
        (axes,) = query.plot().axes
        assert dict(zip(ticks(axes.yaxis), *bars(axes), strict=True)) == query.weights
    thesaurus = Thesaurus().fit(index)
    similarities = [value for _, value in thesaurus.related("grippe", 3)]
    assert bars(thesaurus.plot(["grippe"]).axes[0]) == [similarities]
