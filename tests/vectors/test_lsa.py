"""LSA against published examples."""

import itertools

import numpy as np
import pytest
from scipy import sparse

import classicnlp as cn
from classicnlp import Analyzer, InputError, ModelWarning, corpus
from classicnlp.vectors import LSA
from tests.figures import bars, curves, points, texts

# Jauvin, TÉLUQ course INF1901, Les outils statistiques.
HOSPITAL = [
    "médecin patient soigne maladie",
    "médecin patient maladie",
    "hôpital patient soigne urgence",
    "hôpital urgence maladie blessure",
    "match équipe but joueur blessure",
    "équipe joueur match",
    "match but arbitre équipe",
    "arbitre joueur but",
]
# Deerwester et al. (1990), Indexing by Latent Semantic Analysis.
TITLES = {
    "c1": "human interface computer",
    "c2": "computer user system response time survey",
    "c3": "interface user system EPS",
    "c4": "human system system EPS",
    "c5": "user response time",
    "m1": "trees",
    "m2": "trees graph",
    "m3": "trees graph minors",
    "m4": "graph minors survey",
}


def test_medecin_and_hopital_are_neighbours_without_meeting():
    model = LSA(2).fit(HOSPITAL)
    assert model.singular_values_ == pytest.approx([3.276856, 2.970132], abs=1e-6)
    cosines = dict(model.neighbours("médecin", 20))
    expected = {"patient": 0.999976, "hôpital": 0.994719, "blessure": 0.511050, "but": -0.043275}
    assert {word: cosines[word] for word in expected} == pytest.approx(expected, abs=1e-6)
    assert list(cosines)[3:5] == ["hôpital", "urgence"]
    assert model.similarity("médecin", "hôpital").value == pytest.approx(0.994719, abs=1e-6)


def test_human_computer():
    published = [3.34, 2.54, 2.35, 1.64, 1.5, 1.31, 0.85, 0.56, 0.36]
    assert LSA(9).fit(TITLES).singular_values_.round(2).tolist() == published
    model = LSA(2).fit(TITLES)
    human = model.approximation()[:, model.tfidf_.column("human")]
    assert human.round(2).tolist() == [0.16, 0.4, 0.38, 0.47, 0.18, -0.05, -0.12, -0.16, -0.09]
    assert abs(model.fold_in("human computer")) == pytest.approx([0.461821, 0.0700277], abs=1e-6)
    unscaled = model.fold_in("human computer", scaled=False)
    assert abs(unscaled) == pytest.approx([0.138233, 0.027551], abs=1e-6)
    cosines = dict(model.similar_documents("human computer", 9))  # From the gensim tutorial.
    expected = [0.998093, 0.937486, 0.998445, 0.986589, 0.907559, -0.124168, -0.106393, -0.098795]
    assert [cosines[id] for id in TITLES] == pytest.approx([*expected, 0.050042], abs=1e-6)


def test_signs_shares_and_rank():
    model = LSA(2).fit([[3, 1, 0], [3, 0, 1]])
    assert model.document_vectors_.round(4).tolist() == [[3.0822, 0.7071], [3.0822, -0.7071]]
    assert model.shares_ == pytest.approx([0.95, 0.05])
    with pytest.warns(ModelWarning, match="rank 2"):
        assert len(LSA(5).fit([[3, 1, 0], [3, 0, 1]]).singular_values_) == 2


def test_the_order_of_documents_changes_no_word_vector():
    assert np.allclose(LSA(3).fit(HOSPITAL).word_vectors_, LSA(3).fit(HOSPITAL[::-1]).word_vectors_)


def test_a_word_outside_the_axes_is_nobodys_neighbour():
    model = LSA(2).fit([*HOSPITAL, "zèbre"])
    assert list(model.neighbours("zèbre")) == list(model.similar_documents(["inconnu"])) == []
    assert "no neighbour" in str(model.neighbours("zèbre").explain())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "k"), [("themes", 1), ("themes", 2), ("gazette", 6)])
def test_labels_on_the_map_do_not_overlap(name, k):
    analyzer = Analyzer(stem=True, stop_words=True)
    figure = LSA(k, weighting="ltc", analyzer=analyzer).fit(corpus.load(name)).plot()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) > 20
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(figure.axes[0].bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_the_map_and_the_scree_plot():
    model = LSA(3).fit(HOSPITAL)
    (axes,) = model.plot(["but", "patient"], ["d2"], axes=(2, 3)).axes
    expected = [model.word_vector("but"), model.word_vector("patient"), model.fold_in("d2")]
    assert np.allclose(points(axes), np.array(expected)[:, 1:])
    assert {"but", "patient", "d2", f"axis 3 ({model.shares_[2]:.1%})"} <= set(texts(axes))
    values, shares = model.plot_scree().axes
    assert bars(values) == [list(model.singular_values_)]
    assert curves(shares)[0][:, 1] == pytest.approx(100 * model.shares_.cumsum())


def test_saving(tmp_path):
    model = LSA(2, weighting="ltc").fit(HOSPITAL)
    model.save(tmp_path / "model")
    assert cn.load(tmp_path / "model").neighbours("but") == model.neighbours("but")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: LSA(0).fit(HOSPITAL), "dimensions"),
        (lambda: LSA(weighting="ltc").fit(["a b", "a b"]), "Every weight is 0"),
        (lambda: LSA(2500).fit(sparse.eye_array(3000)), "limit"),
        (lambda: LSA().neighbours("but"), "not trained"),
        (lambda: LSA().fit(HOSPITAL).neighbours("loup"), "'loup'"),
        (lambda: LSA().fit(HOSPITAL).plot(axes=(1, 3)), "axis"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
