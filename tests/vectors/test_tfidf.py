"""TF-IDF against published examples, a plain loop, and scikit-learn."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import classicnlp as cn
from classicnlp import Analyzer, InputError, corpus
from classicnlp.vectors import LSA, TfIdf
from classicnlp.vectors.weighting import idf, normalise, tf_idf
from tests.figures import bars, cells, ticks

TEXTS = ["le chat dort le chat", "le chien dort", "le rat", "", "un chien un chien un os", "le os"]


def test_a_word_found_everywhere_weighs_nothing():
    model = TfIdf().fit(["le chat", "le chien"])
    assert dict(zip(model.vocabulary_, model.idf_.round(4), strict=True)) == {
        "chat": 0.6931,
        "chien": 0.6931,
        "le": 0,
    }


def test_botany_and_sport():
    """Jauvin, TÉLUQ course INF1901, Les outils statistiques."""
    counts = np.array([[12, 10, 15], [3, 1, 0], [2, 0, 0], [0, 0, 4], [0, 0, 3]])
    expected = [[0, 0, 0], [1.216395, 0.405465, 0], [2.197225, 0, 0], [0, 0, 4.394449]]
    weights = TfIdf().fit_transform(counts.T)
    assert isinstance(weights, sparse.csr_array)
    assert pytest.approx(np.array([*expected, [0, 0, 3.295837]]), abs=1e-6) == weights.toarray().T


@pytest.mark.parametrize(
    ("letters", "score"), [("lnc.ltc", 0.801416), ("nnc.ntn", 3.265986), ("lnc.ltn", 3.071911)]
)
def test_best_car_insurance(letters, score):
    """Manning, Raghavan and Schütze, section 6.4: auto, best, car, insurance."""

    def vector(counts, letters):
        rarity = idf(np.array([5000, 50000, 10000, 1000]), 1_000_000, letters[1], 10)
        weights = tf_idf(sparse.csr_array([counts]), rarity, letters[0], 10)
        return normalise(weights, letters[2]).toarray()[0]

    found = vector([1, 0, 1, 2], letters[:3]) @ vector([0, 1, 1, 1], letters[4:])
    assert found == pytest.approx(score, abs=1e-6)


@pytest.mark.filterwarnings("ignore:base has no effect")
@pytest.mark.parametrize("letters", [*map("".join, itertools.product("nlabL", "ntps", "ncu"))])
def test_every_smart_variant_against_a_loop(letters):
    bags = [Counter(text.split()) for text in TEXTS]
    N, log = len(bags), math.log2
    model = TfIdf(letters, base=2).fit(TEXTS)
    for bag, row in zip(bags, model.weights_.toarray(), strict=True):
        weights = {}
        for term, n in bag.items():
            df, mean = sum(term in other for other in bags), bag.total() / len(bag)
            tf = {"n": n, "l": 1 + log(n), "a": 0.5 + 0.5 * n / max(bag.values()), "b": 1}
            tf["L"] = tf["l"] / (1 + log(mean))
            rarity = {"n": 1, "t": log(N / df), "p": max(0, log((N - df) / df))}
            rarity["s"] = 1 + log((1 + N) / (1 + df))
            weights[term] = tf[letters[0]] * rarity[letters[1]]
        pivoted = 0.8 * sum(map(len, bags)) / N + 0.2 * len(bag)
        length = {"n": 1, "c": math.hypot(*weights.values()) or 1, "u": pivoted}[letters[2]]
        assert row == pytest.approx([weights.get(t, 0) / length for t in model.vocabulary_])


def test_the_sklearn_variant_is_scikit_learns():
    texts = list(corpus.load("gazette").documents.values())
    ours = TfIdf("sklearn", min_df=2, max_df=0.5).fit(texts[:100])
    peer = TfidfVectorizer(analyzer=Analyzer(), min_df=2, max_df=0.5).fit(texts[:100])
    assert list(ours.get_feature_names_out()) == list(peer.get_feature_names_out())
    assert np.allclose(ours.transform(texts).toarray(), peer.transform(texts).toarray())


@pytest.mark.slow
@given(st.lists(st.text("aé’ -.1l0\n", max_size=14) | st.lists(st.sampled_from(["a b", "l'"]))))
def test_counting_by_chunks_equals_analysing_each_text(texts):
    analyzer = Analyzer(stem=True)
    texts = [*texts, "mot"] * 5
    model = TfIdf(analyzer=analyzer).fit(texts)
    expected = [[analyzer(text).count(term) for term in model.vocabulary_] for text in texts]
    assert model.counts_.toarray().tolist() == model.count(texts).toarray().tolist() == expected


def test_keywords_cosine_and_neighbours():
    model = TfIdf().fit({"a": "chat chat dort", "b": "chien dort", "c": "os rat"})
    assert model.keywords("a", 1) == [("chat", pytest.approx(2 * math.log(3)))]
    assert [word for word, _ in model.keywords("rat os inconnu")] == ["os", "rat"]
    dort, rare = math.log(1.5), math.log(3)
    cosine = model.cosine("a", 1)
    assert cosine.value == pytest.approx(
        dort**2 / math.hypot(2 * rare, dort) / math.hypot(rare, dort)
    )
    assert list(model.similar_documents("a")) == [("b", pytest.approx(cosine.value)), ("c", 0)]
    assert "0.1644" in str(cosine.explain())
    assert model.cosine("a", ["inconnu"]).value == 0


def test_pictures():
    model = TfIdf().fit({"a": "chat chat dort", "b": "chien dort"})
    counts, weights = model.plot().axes
    assert ticks(counts.yaxis) == ["chat", "chien", "dort"]
    assert (cells(counts)[0, 0], cells(weights)[0, 0], cells(weights)[1, 1]) == (
        "2",
        "1.39",
        "0.69",
    )
    cosine, near = model.cosine("a", "chat chien"), model.similar_documents("chat chien")
    assert bars(cosine.plot().axes[0]) == [list(cosine.first), list(cosine.second)]
    assert bars(near.plot().axes[0]) == [pytest.approx([0.5**0.5] * 2)]


def test_a_large_table_says_what_it_leaves_out():
    model = TfIdf().fit(corpus.load("gazette"))
    assert "Shown: 5 of 132 documents" in str(model.explain())
    assert len(model.explain(["sport01"], ["victoire", "le"]).tables[0].rows) == 2


def test_arguments_and_results_share_no_memory():
    counts = sparse.csr_array([[1.0, 0, 2], [1, 3, 0]])
    model = TfIdf()
    model.fit_transform(counts).indices[:] = 0
    assert counts.toarray().tolist() == model.counts_.toarray().tolist() == [[1, 0, 2], [1, 3, 0]]


def test_saving_and_refitting(tmp_path):
    model = TfIdf("lnc.ltc", analyzer=Analyzer(stem=True)).fit(["autre chose"]).fit(TEXTS)
    model.save(tmp_path / "model")
    loaded = cn.load(tmp_path / "model")
    assert (loaded.transform(TEXTS, query=True) != model.transform(TEXTS, query=True)).nnz == 0
    assert str(loaded.explain()) == str(model.explain())


def test_in_a_scikit_learn_pipeline():
    texts, labels = ["chat chien", "chien rat", "pomme poire", "poire kiwi"], [0, 0, 1, 1]
    pipeline = clone(make_pipeline(TfIdf(), LSA(2), LogisticRegression())).fit(texts, labels)
    assert pipeline.predict(["rat", "kiwi"]).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TfIdf().fit([]), "empty"),
        (lambda: TfIdf().fit("un texte"), "single string"),
        (lambda: TfIdf().fit(["!", ""]), "no term"),
        (lambda: TfIdf().fit(["a", None]), "Document 2"),
        (lambda: TfIdf().fit({1: "a", "1": "b"}), "'1' is used twice"),
        (lambda: TfIdf().fit([[1, 2], [1]]), "same length"),
        (lambda: TfIdf().fit([[1, math.nan]]), "finite"),
        (lambda: TfIdf().fit([[1, 2]], terms=["a"]), "2 columns"),
        (lambda: TfIdf("ltc").fit([[0.1, 2]]), "needs counts"),
        (lambda: TfIdf("xyz").fit(TEXTS), "SMART"),
        (lambda: TfIdf(base=1).fit(TEXTS), "base"),
        (lambda: TfIdf(min_df=9).fit(TEXTS), "no term"),
        (lambda: TfIdf().transform(TEXTS), "not trained"),
        (lambda: TfIdf().fit(TEXTS).explain(["d9"]), "'d9'"),
        (lambda: TfIdf().fit(TEXTS).explain(words=["loup"]), "'loup'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
