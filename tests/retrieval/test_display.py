"""Every result explains and draws itself, the empty ones too."""

import pytest

import classicnlp as cn
from classicnlp.evaluation import evaluate_run
from classicnlp.evaluation.agreement import kappa
from classicnlp.evaluation.ranking import evaluate_ranking
from classicnlp.evaluation.significance import paired_test
from classicnlp.retrieval import Index, Thesaurus, expand, probabilistic_feedback, rocchio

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
    assert result.plot().axes
    assert len(repr(result)) < 200
