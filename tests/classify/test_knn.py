"""Nearest neighbours against scikit-learn and a plain loop, and the rules for ties."""

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier

from classicnlp import InputError
from classicnlp.classify import KNN, search
from classicnlp.classify.vote import TIE_RULES


@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
@pytest.mark.parametrize(("vote", "weights"), [("majority", "uniform"), ("weighted", "distance")])
@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine"])
def test_agrees_with_scikit_learn(distance, vote, weights, layout):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(340, 12)) * (rng.random((340, 12)) < 0.7)
    X, Q, y = X[:300], X[300:], rng.integers(2, size=300)
    peer = KNeighborsClassifier(5, metric=distance, weights=weights).fit(X, y)
    knn = KNN(5, distance=distance, vote=vote).fit(layout(X), y)
    assert knn.predict(layout(Q)) == peer.predict(Q).tolist()
    distances, positions = peer.kneighbors(Q[:1])
    found = knn.classify(Q[0]).neighbours
    assert [n.position for n in found] == positions[0].tolist()
    assert [n.distance for n in found] == pytest.approx(distances[0])


@pytest.mark.parametrize("common_share", [0, 0.1, 1])
def test_the_shortlist_changes_nothing(monkeypatch, common_share):
    rng = np.random.default_rng(1)
    counts = rng.poisson(1.5 / np.arange(1, 201), (900, 200)) * rng.choice([1.0, 1.0, -1.0], 200)
    counts[::50], counts[1::50] = 0, counts[2::50] * (1 + 1e-8 * rng.random(200))
    X, rank = sparse.csr_array(counts), rng.permutation(900)
    Q = sparse.vstack([X[:120], sparse.eye_array(1, 200, k=199)], "csr")
    plain = list(search.nearest_many(Q, X, 6, "cosine", rank))
    monkeypatch.setattr(search, "_SCREEN_FROM_CELLS", 0)
    monkeypatch.setattr(search, "_BLOCK_CELLS", 9000)
    monkeypatch.setattr(search, "_COMMON_SHARE", common_share)
    assert np.array_equal(list(search.nearest_many(Q, X, 6, "cosine", rank)), plain)


@pytest.mark.parametrize("ties", TIE_RULES)
@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine"])
def test_the_fast_form_equals_the_plain_one(distance, layout, ties, monkeypatch):
    monkeypatch.setattr(search, "_SCREEN_FROM_CELLS", 0)
    rng = np.random.default_rng(2)
    X, Q = (layout(rng.integers(4, size=(n, 3)) / 10) for n in (600, 12))  # Full of ties.
    knn = KNN(distance=distance, ties=ties).fit(X, rng.integers(9, size=600))
    for k, vote, reach in [(2, "majority", None), (4, "weighted", None), (15, "majority", 0.1)]:
        knn.set_params(k=k, vote=vote, max_distance=reach)
        plain = [knn.classify(Q[[i]]) for i in range(12)]
        assert list(knn._polls(Q)) == [decision._poll for decision in plain]
        assert any(decision.tied_for_last for decision in plain) or reach


POINT = st.tuples(st.integers(0, 3), st.integers(0, 3))


@given(st.dictionaries(POINT, st.sampled_from("abc"), min_size=4), POINT, st.data())
def test_row_order_and_class_names_do_not_matter(labelled, query, data):
    options = {
        "k": data.draw(st.integers(1, 4)),
        "ties": data.draw(st.sampled_from(TIE_RULES)),
        "vote": data.draw(st.sampled_from(["majority", "weighted"])),
        "distance": data.draw(st.sampled_from(["euclidean", "manhattan", "cosine"])),
        "rescale": data.draw(st.sampled_from([None, "range", "standard"])),
    }
    renamed, shuffled = {"a": "z", "b": "y", "c": "x"}, data.draw(st.permutations(list(labelled)))
    first = KNN(**options).fit(list(labelled), list(labelled.values()))
    second = KNN(**options).fit(shuffled, [renamed[labelled[point]] for point in shuffled])
    assert second.predict([(1, 1), query])[1] == renamed[first.classify(query).label]


@pytest.mark.parametrize("ties", TIE_RULES)
def test_nor_do_they_for_texts(ties):
    texts, labels = ["un chat", "un chien", "un lapin", "une poule"], ["a", "b", "a", "b"]
    first = KNN(2, ties=ties).fit(texts, labels).predict(["un", "zèbre", "une"])
    second = KNN(2, ties=ties).fit(texts[::-1], labels).predict(["un", "zèbre", "une"])
    assert second == [{"a": "b", "b": "a"}[label] for label in first]


LINE = [1, 2, 3, 50, 60, 70, 80, 90], ["near", "far", "far", *["near"] * 2, *["far"] * 3]


@pytest.mark.parametrize(
    ("ties", "label", "said"),
    [
        ("nearest", "near", "nearest neighbour wins"),
        ("more", "far", "1 more neighbour settled"),
        ("commonest", "far", "most examples"),
    ],
)
def test_tie_rules(ties, label, said):
    decision = KNN(2, ties=ties).fit(*LINE).classify(0)
    assert (decision.label, decision.tied) == (label, ("near", "far"))
    assert said in str(decision.explain())


def test_the_draw_follows_the_seed():
    answers = [KNN(2, ties="random", seed=s).fit(*LINE).predict([0, 0]) for s in range(12)]
    assert {tuple(pair) for pair in answers} == {("near", "near"), ("far", "far")}


def test_one_more_neighbour_goes_as_far_as_it_must():
    labels = ["a", "b", *map(str, range(30)), "b", "a"]
    decision = KNN(2, ties="more").fit(range(1, 35), labels).classify(0)
    assert (decision.label, len(decision.neighbours)) == ("b", 33)


def test_rounding_makes_no_winner():
    decision = KNN(1).fit([0.1, 0.5, 9], ["a", "b", "b"]).classify(0.3)
    assert decision.tied_for_last
    assert decision.label == "b"


def test_an_identical_example_takes_the_whole_weighted_vote():
    knn = KNN(3, vote="weighted").fit(["le chat dort", "le chien", "un chien"], ["a", "b", "b"])
    assert knn.classify("le chat dort").votes == {"a": 1, "b": 0}


def test_grams_against_kilograms():
    kilos, labels, new = np.array([[0.15, 7], [0.3, 20]]), ["pomme", "banane"], [0.2, 19]
    for unit, raw in ((1, "banane"), (1000, "pomme")):
        X, q = kilos * [unit, 1], np.multiply(new, [unit, 1])
        assert KNN(1).fit(X, labels).classify(q).label == raw
        assert KNN(1, rescale="range").fit(X, labels).classify(q).label == "banane"


def test_only_examples_within_reach_vote():
    knn = KNN(3, max_distance=1, unknown="inconnu").fit([0, 5, 6], ["a", "b", "b"])
    assert knn.predict([1, 2.5]) == ["a", "inconnu"]
    assert knn.score([1, 2.5], ["a", "a"]) == 0.5
    with pytest.raises(InputError, match="unknown must be a label that no class has"):
        KNN(1, max_distance=1).fit([0], ["?"])


def test_a_decision_writes_out_its_distances_and_outlives_a_change():
    knn = KNN(1).fit([[-1, 5], [9, 9]], ["a", "b"])
    decision = knn.classify([2, 1])
    knn.set_params(distance="manhattan")
    assert "|2 − (−1)| + |1 − 5|" in str(knn.classify([2, 1]).explain())
    knn.fit([[0], [1]], ["x", "y"])
    assert "√((2 − (−1))² + (1 − 5)²) = √25" in str(decision.explain())


def test_a_root_covers_its_power_of_ten():
    assert "√(1 × 10⁻⁶)" in str(KNN(1).fit([0], ["a"]).classify(0.001).explain()).replace(
        "\xa0", " "
    )


def test_k_above_the_number_of_examples():
    with pytest.raises(InputError, match="k is 3, but there are only 2 examples"):
        KNN(3).fit([0, 1], ["a", "b"])
