"""What holds for all four classifiers."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.classify import KNN, LinearSVM, MaxEnt, NaiveBayes, base, links, plot_drawings
from classicnlp.vectors import LSA, TfIdf
from tests.figures import points, texts, ticks

each_kind = pytest.mark.parametrize("kind", [KNN, NaiveBayes, MaxEnt, LinearSVM])
TEXTS, LABELS = corpus.load("messages")
STEMS = cn.Analyzer(stem=True)
POINTS, SIDES = [[0, 1], [1, 3], [0, 2], [7, 1], [9, 0], [8, 1]], list("aaabbb")


def exclamations(message):
    return message.count("!")


@each_kind
def test_inside_scikit_learn(kind):
    piped = cross_val_score(make_pipeline(TfIdf("ltc"), kind()), TEXTS, LABELS, cv=3)
    direct = cross_val_score(kind(features="tfidf"), TEXTS, LABELS, cv=3, scoring="accuracy")
    assert piped.tolist() == direct.tolist()
    assert piped.mean() > 0.65


def test_grid_search_and_areas_under_the_curve():
    assert GridSearchCV(KNN(), {"k": [1, 3]}, cv=3).fit(POINTS, SIDES).best_score_ == 1
    for model in (NaiveBayes(), LinearSVM()):
        assert cross_val_score(model, TEXTS, LABELS, cv=2, scoring="roc_auc").min() > 0.8


@each_kind
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"features": TfIdf("bnn", analyzer=cn.Analyzer(stem=True))},
        {"measures": [links, "capitals", exclamations]},
    ],
)
def test_save_and_load(kind, options, tmp_path):
    model = kind(**options).fit(TEXTS[:40], LABELS[:40])
    model.save(tmp_path / "model")
    loaded = cn.load(tmp_path / "model", functions=[exclamations])
    assert loaded.predict(TEXTS) == model.predict(TEXTS)
    assert str(loaded.classify(TEXTS[50]).explain()) == str(model.classify(TEXTS[50]).explain())
    assert loaded.fit(TEXTS[:40], LABELS[:40]).predict(TEXTS) == model.predict(TEXTS)


def test_only_a_users_own_measures_must_be_given_again(tmp_path):
    KNN(measures=[links, exclamations], rescale="range").fit(TEXTS, LABELS).save(tmp_path / "m")
    with pytest.raises(InputError, match=r"functions=\[exclamations\]"):
        cn.load(tmp_path / "m")


@pytest.mark.parametrize("features", ["lsa", LSA(20, weighting="ltc")])
def test_latent_features(features, tmp_path):
    KNN(5, features=features).fit(TEXTS[:90], LABELS[:90]).save(tmp_path / "m")
    lsa = LSA(90 if features == "lsa" else 20, weighting="ltc")
    by_hand = make_pipeline(lsa, KNN(5, distance="cosine")).fit(TEXTS[:90], LABELS[:90])
    assert cn.load(tmp_path / "m").predict(TEXTS[90:]) == by_hand.predict(TEXTS[90:])
    assert not hasattr(features, "U_")


@each_kind
def test_every_form_of_the_same_input(kind):
    for X in (POINTS, np.array(POINTS), sparse.csr_matrix(POINTS), map(tuple, POINTS)):
        model = kind().fit(X, np.array([3, 3, 3, 7, 7, 7]))
        for x in ([8, 0], np.array([8, 0]), sparse.csr_array([[8, 0]])):
            assert model.classify(x).label == 7
        assert model.predict(sparse.coo_array([[0, 3]])) == [3]
        assert model.predict([]) == []
        assert model.predict({"an id": [0, 3]}) == [3]
    tokens = [cn.tokenize(text) for text in TEXTS[:30]]
    expected = kind().fit(TEXTS[:30], LABELS[:30]).predict(["", *TEXTS[:9]])
    assert kind().fit(tokens, LABELS[:30]).predict([[], *tokens[:9]]) == expected


@each_kind
@pytest.mark.parametrize(
    ("examples", "labels", "message"),
    [
        ([[1, 2], [3], [4, 5]], "aba", "Example 2 has 1 measure, but 2 are expected"),
        ([[1, 2], [3, None], [4, 5]], "aba", "Example 2, measure 2: the value is missing"),
        (np.array([[1], [2], [np.nan]]), "aba", "Example 3, measure 1: the value is missing"),
        (sparse.csr_array([[0], [np.inf], [1]]), "aba", "Example 2, measure 1: .* beyond"),
        ([[1, 2], [3, "x"], [4, 5]], "aba", "Example 2, measure 2: 'x' is not a number"),
        ([[1], [2], [3]], "ab", "3 examples and 2 labels"),
        ([[1], [2], [3]], ["a", None, "b"], "Example 2 has the label None"),
        ([[1], [2], [3]], [0.5, 1, 2], "Example 1 has the label 0.5"),
        (["un", None, "deux"], "aba", "Document 2"),
        ("abc", "aba", "not a single string"),
        ([], "", "at least one"),
    ],
)
def test_bad_training_data_loses_nothing(kind, examples, labels, message):
    model = kind().fit(POINTS, SIDES)
    with pytest.raises(InputError, match=message):
        model.fit(examples, list(labels))
    assert model.predict(POINTS) == SIDES


@each_kind
def test_bad_questions(kind):
    numbers, words = kind().fit(POINTS, SIDES), kind().fit(TEXTS[:9], LABELS[:9])
    for ask, message in [
        (lambda: kind().predict(POINTS), "not trained"),
        (lambda: kind().classify([1, 2]), "not trained"),
        (lambda: kind().explain(), "not trained"),
        (lambda: numbers.classify([1, 2, 3]), "3 measures, but 2"),
        (lambda: numbers.classify("bonjour"), "not a number"),
        (lambda: numbers.classify(np.array(POINTS)), "one example"),
        (lambda: words.predict("bonjour"), "not a single string"),
        (lambda: words.predict(POINTS), "trained on texts"),
        (lambda: kind(measures=[str.upper]).fit(["a", "b", "c"], list("aba")), "measure upper"),
        (lambda: kind(feature_names=["x"]).fit(POINTS, SIDES), "1 feature_names for 2"),
    ]:
        with pytest.raises(InputError, match=message):
            ask()


def test_batches_change_nothing(monkeypatch):
    knn = KNN().fit(TEXTS, LABELS)
    whole = knn.predict(TEXTS)
    monkeypatch.setattr(base, "_BATCH", 70)
    assert knn.predict(TEXTS) == whole
    with pytest.raises(InputError, match="After the first 70 examples: Document 3"):
        knn.predict([*TEXTS[:72], None])


@each_kind
def test_reports_in_french_keep_text_as_text(kind):
    cn.set_locale("fr")
    model = kind().fit(["un chat", "deux chats", "<b>chien</b>"], ["<i>", "<i>", "$x$"])
    html = model.classify("<b>chat</b>").explain().to_html() + model.explain().to_html()
    assert "Réponse" in html
    assert "<i>" not in html
    assert "<b>chat" not in html


def test_the_plane_has_equal_axes_and_a_dotted_line_to_each_neighbour():
    (axes,) = KNN(3).fit(POINTS, SIDES).classify([2, 2]).plot().axes
    assert axes.get_aspect() == 1
    assert {line.get_linestyle() for line in axes.lines} == {":"}
    assert sorted(line.get_xydata()[-1].tolist() for line in axes.lines) == sorted(POINTS[:3])


def test_regions_show_the_points_and_the_margin():
    (axes,) = KNN(max_distance=2).fit(POINTS, SIDES).plot([[4, 4]], ["A"]).axes
    assert {(4, 4), *map(tuple, POINTS)} <= set(map(tuple, points(axes)))
    assert {"A", "k = 3", "I don't know"} <= set(texts(axes.figure))
    svm = LinearSVM().fit(POINTS, SIDES)
    margin = svm.plot(POINTS, SIDES).axes[0].collections[-1]
    for side, path in zip((-1, 1), margin.get_paths(), strict=True):
        assert svm.decision_function(path.vertices) == pytest.approx(side)


def test_bars_show_the_working():
    def shown(axes):
        lengths = {round(bar.get_center()[1]): bar.get_width() for bar in axes.patches}
        return [(name, lengths[row]) for row, name in enumerate(ticks(axes.yaxis))]

    bayes, knn = NaiveBayes().fit(TEXTS, LABELS), KNN().fit(TEXTS, LABELS)
    assert shown(bayes.plot().axes[1]) == bayes.telling_words("spam")
    decision = bayes.classify("un cadeau")
    assert shown(decision.plot().axes[0])[:-1] == decision.evidence
    assert dict(shown(knn.plot().axes[0])) == {c: LABELS.count(c) for c in ("normal", "spam")}
    vote = knn.classify("un cadeau")
    assert [d for _, d in shown(vote.plot().axes[0])] == [n.distance for n in vote.neighbours]


def test_a_drawing_is_shown_the_right_way_up():
    (axes,) = plot_drawings([[1, 1, 0, 1]], ["coin"]).axes
    assert (axes.get_title(), axes.collections[0].get_array().tolist()) == (
        "coin",
        [[0, 1], [1, 1]],
    )


@each_kind
def test_named_columns_are_matched_by_name(kind):
    pd = pytest.importorskip("pandas")
    table = pd.DataFrame(POINTS, columns=["liens", "majuscules"])
    model, turned = kind().fit(table, SIDES), table[["majuscules", "liens"]]
    assert model.feature_name(0) == "liens"
    assert model.predict(turned) == SIDES
    assert kind(feature_names=list(table)).fit(turned, SIDES).predict(POINTS) == SIDES
    assert model.classify(turned.iloc[4]).label == model.classify(turned[4:5]).label == "b"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("features", ["binary", TfIdf("bnn", language="en")])
def test_options_of_the_features(features):
    model = NaiveBayes(features=features).set_params(features__min_df=2, language="en")
    model.set_params(features__analyzer__stem=True).fit(["cats cats", "cat dog"], ["a", "b"])
    assert model.vectors(["cats cats dog"]).toarray().tolist() == [[1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MaxEnt(features="lsa", language="en").fit(POINTS, SIDES), "features, language"),
        (lambda: KNN(measures=[links], analyzer=STEMS).fit(TEXTS, LABELS), "analyzer has no"),
        (lambda: KNN(features=TfIdf(), analyzer=STEMS).fit(TEXTS, LABELS), "analyzer has no"),
        (lambda: KNN(language="en", analyzer=STEMS).fit(TEXTS, LABELS), "language has no"),
        (lambda: KNN(unknown="autre").fit(POINTS, SIDES), "unknown has no"),
        (lambda: KNN().fit(TEXTS, LABELS).plot(TEXTS), "two measures"),
        (lambda: MaxEnt().fit(POINTS, SIDES).plot(labels=SIDES), "two measures"),
    ],
)
def test_what_has_no_effect_is_named(call, message):
    with pytest.warns(cn.ModelWarning, match=message):
        call()


def test_real_messages(real):
    train, test = real("sms"), real("sms", "test")
    assert (len(train), len(test)) == (4000, 1574)
    assert NaiveBayes(language="en").fit(*train).score(*test) > 0.98
