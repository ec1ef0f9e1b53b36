"""The measures of search, against published figures, enumeration and peers."""

import itertools

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from classicnlp import Analyzer, InputError
from classicnlp.evaluation.agreement import kappa
from classicnlp.evaluation.ranking import evaluate_ranking
from classicnlp.evaluation.search.comparison import compare_runs
from classicnlp.evaluation.search.runs import evaluate_run, residual_collection
from classicnlp.evaluation.significance import paired_test
from classicnlp.retrieval import Index


@pytest.mark.parametrize(
    ("pattern", "R", "expected", "curve"),
    [
        ("RNRNNNNNRR", 4, [0.6, 0.5, 0.4, 1, 0.571429], [1] * 3 + [2 / 3] * 3 + [0.4] * 5),
        ("NRNNRRRNNN", 4, [0.492857, 0.25, 0.4, 1, 0.571429], [4 / 7] * 11),
        (
            "RRNNNNNNRNRNNNRNNNNR",
            8,
            [0.416288, 0.25, 0.3, 0.75, 0.428571],
            [1] * 3 + [4 / 11] * 3 + [1 / 3, 0.3, 0, 0, 0],
        ),
    ],
)
def test_average_precision(pattern, R, expected, curve):
    """Manning, Raghavan and Schütze, exercises 8.8 and 8.9."""
    s = evaluate_ranking(pattern, total_relevant=R)
    found = [s.average_precision, s.r_precision, s.precision, s.recall, s.f_score()]
    assert found == pytest.approx(expected, abs=1e-6)
    assert s.eleven_point == pytest.approx(curve)
    assert s.break_even == s.precision_at(R) == s.recall_at(R)


def test_ndcg():
    """Järvelin and Kekäläinen (2002); then Wikipedia's example, with trec_eval's discount."""
    grades = dict(enumerate([3, 2, 3, 0, 0, 1, 2, 2, 3, 0, 1, 1, 1]))
    scores = evaluate_ranking(range(10), grades)
    published = [3, 5, 6.89, 6.89, 6.89, 7.28, 7.99, 8.66, 9.61, 9.61]
    assert [round(scores.dcg(k, "original"), 2) for k in range(1, 11)] == published
    assert scores.ndcg(10, "original") == pytest.approx(0.811662, abs=1e-6)
    scores = evaluate_ranking(range(6), dict(enumerate([3, 2, 3, 0, 1, 2, 3, 2])))
    assert (scores.dcg(6), scores.ndcg(6)) == pytest.approx((6.861127, 0.785002), abs=1e-6)


def test_kappa():
    """Manning, Raghavan and Schütze, table 8.2."""
    table = [[300, 20], [10, 70]]
    pooled = kappa(table)
    assert (pooled.observed, pooled.expected) == pytest.approx((0.925, 0.6653125))
    assert pooled.value == pytest.approx(0.7759103641)
    assert kappa(table, method="cohen").value == pytest.approx(0.7761194030)


def test_kappa_of_labels_and_of_judgments():
    a, b = np.random.default_rng(0).integers(3, size=(2, 50))
    assert kappa(a, b, method="cohen").value == pytest.approx(cohen_kappa_score(a, b))
    agreement = kappa({"q": {"a": 2, "b": 0, "c": 1}}, {"q": {"b": -1, "a": 1}})
    assert agreement.counts.tolist() == [[1, 0], [0, 1]]
    assert "undefined" in str(kappa(["oui"], ["oui"]).explain())


def test_equal_to_trec_eval_on_cranfield(real):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    data = real("cranfield")
    run = Index("bm25", analyzer=Analyzer("en")).fit(data).search_many(data.queries, 200)
    run = {q: {d: round(s, 1) for d, s in scores.items()} for q, scores in run.items()}  # Ties.
    names = {"map", "P", "recall", "Rprec", "recip_rank", "ndcg", "ndcg_cut"}
    names |= {"set_P", "set_recall", "set_F"}
    peer = pytrec_eval.RelevanceEvaluator(data.judgments, names).evaluate(run)
    ours = evaluate_run(run, data.judgments)
    for name in peer["1"]:
        assert ours.per_query(name) == pytest.approx({q: peer[q][name] for q in peer}), name


def test_a_silent_system_gains_nothing():
    scores = evaluate_run({"a": ["d1"], "z": ["d1"]}, {"a": {"d1": 1}, "b": {"d1": 1, "d2": -1}})
    assert (scores["map"], scores["P@2"], scores.unjudged) == (0.5, 0.25, ("z",))
    assert "bleu" not in scores


def test_residual():
    run = {"a": {"d1": 3.0, "d2": 2.0}, "b": {"d1": 1.0}}
    found = residual_collection(run, {"a": ["d1", "d2"], "b": ["d1"]}, {"a": ["d1"], "b": ["d1"]})
    assert found == ({"a": {"d2": 2.0}}, {"a": {"d2": 1}})


def test_significance_against_enumeration_and_scipy():
    a, b = np.random.default_rng(1).random((2, 40))
    d = (b - a)[:8]
    sums = [abs(d @ signs) for signs in itertools.product([1, -1], repeat=8)]
    assert paired_test(a[:8], b[:8]).p_value == np.mean(np.array(sums) >= abs(d.sum()) - 1e-12)
    student = stats.ttest_rel(a, b).pvalue
    assert paired_test(a, b, "t").p_value == pytest.approx(student)
    assert paired_test(a, b).p_value == pytest.approx(student, abs=0.02)
    signs = stats.binomtest(int((b > a).sum()), 40).pvalue
    assert paired_test(a, b, "sign").p_value == pytest.approx(signs)
    assert {paired_test(a, a, test).p_value for test in ("randomisation", "t", "sign")} == {1}


def test_comparison():
    index = Index().fit(["chat", "chien"])
    systems = {"fixed": {"a": ["d2", "d1"], "b": ["d2"]}, "index": index}
    result = compare_runs(systems, {"a": ["d1"], "b": ["d2"]}, queries={"a": "chat", "b": "chien"})
    assert (result["fixed"]["map"], result["index"]["map"]) == (0.75, 1)
    assert result.differences("index") == {"a": 0.5, "b": 0}
    assert len(result.explain(queries=True).tables) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: evaluate_ranking(["a", "a"], ["a"]), "'a' is ranked twice"),
        (lambda: evaluate_ranking("RR", total_relevant=1), "total_relevant"),
        (lambda: evaluate_ranking(["a"]), "relevant documents"),
        (lambda: evaluate_run({"q": {"a": float("nan")}}, {"q": ["a"]}), "query 'q'.*'a'"),
        (lambda: evaluate_run({"1": ["a"]}, {"q1": ["a"]}), "no id in common"),
        (lambda: evaluate_run({}, {}), "no judgments"),
        (lambda: evaluate_run({}, {"q": ["a"]})["P@0"], "Unknown measure"),
        (lambda: compare_runs({"x": Index()}, {"q": ["a"]}), "queries"),
        (lambda: paired_test([1], [1, 2]), "1 and 2"),
        (lambda: kappa([1], [1, 2]), "1 and 2"),
        (lambda: kappa([[1, 2]]), "square"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
