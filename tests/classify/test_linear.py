"""Naive Bayes, maximum entropy and the SVM: published figures, gradients, and scikit-learn."""

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime, linprog
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.svm import SVC

from classicnlp import InputError, ModelWarning
from classicnlp.classify import LinearSVM, MaxEnt, NaiveBayes, svm
from classicnlp.classify.maxent import maxent_loss
from classicnlp.classify.optimise import Coordinates
from tests.figures import texts

# Manning, Raghavan and Schütze, Introduction to Information Retrieval, examples 13.1 and 13.2.
CHINA = (
    ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"],
    ["china", "china", "china", "other"],
)
D5 = ["Chinese", "Chinese", "Chinese", "Tokyo", "Japan"]


def test_published_multinomial():
    model = NaiveBayes().fit(*CHINA)
    decision = model.classify(D5)
    assert decision.label == "china"
    joint = np.exp(list(decision.scores.values()))
    assert joint == pytest.approx([0.00030121377997263, 0.00013548070246744215])
    assert model.probability("Chinese", given="china") == pytest.approx(3 / 7)
    assert all(s in str(decision.explain()) for s in ("(6/14)^3", "2/9", "3/4", "0.0003012"))


def test_published_bernoulli():
    model = NaiveBayes("bernoulli").fit(*CHINA)
    decision = model.classify(D5)
    assert decision.label == "other"
    assert decision.scores == pytest.approx({"china": np.log(0.005184), "other": -3.81908500977})
    assert model.conditionals_[0] == pytest.approx([0.4, 0.8, 0.2, 0.4, 0.4, 0.2])


def problem(classes, n=90):
    rng = np.random.default_rng(classes)
    y = rng.integers(classes, size=n)
    return rng.poisson(rng.uniform(0.2, 2, (classes, 6))[y]).astype(float), y


@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
@pytest.mark.parametrize(
    ("ours", "peer", "classes"),
    [
        (NaiveBayes(smoothing=0.5), MultinomialNB(alpha=0.5), 3),
        (NaiveBayes("bernoulli"), BernoulliNB(), 3),
        (MaxEnt(l2=0.5), LogisticRegression(C=2, tol=1e-9), 3),
        (
            MaxEnt(l2=0.5),
            LogisticRegression(C=4, tol=1e-9),
            2,
        ),  # It has one vector for two classes.
    ],
)
def test_probabilities_are_scikit_learns(ours, peer, classes, layout):
    X, y = problem(classes)
    expected = peer.fit(X, y).predict_proba(X)
    assert ours.fit(layout(X), y).predict_proba(layout(X)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_svm_reaches_libsvms_minimum(classes, C):
    X, y = problem(classes)
    ours, signs = LinearSVM(C=C).fit(X, y), np.where(y == 1, 1, -1)
    peer = SVC(kernel="linear", C=C, tol=1e-6).fit(X, signs)

    def loss(w, b):
        return w @ w / 2 + C * np.maximum(0, 1 - signs * (X @ w + b)).sum()

    best = loss(peer.coef_[0], peer.intercept_[0])
    assert loss(ours.weights_[1], ours.bias_[1]) == pytest.approx(best, rel=1e-4)


@pytest.mark.parametrize("few_features", [500, 0])  # 0 takes the way of words.
@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
@pytest.mark.parametrize("C", [1e4, 1e9])
def test_a_large_c_on_unscaled_measures(C, layout, few_features, monkeypatch):
    """The loss is then nearly C times the least total hinge, which a linear program finds."""
    monkeypatch.setattr(svm, "_FEW_FEATURES", few_features)
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(150, 3))
    X, y = Z * [3, 1e6, 1] + [2000, 5e6, 0], np.sign(Z[:, 0] + Z[:, 1] + rng.normal(size=150))
    limits = np.hstack([-y[:, None] * np.c_[Z, np.ones(150)], -np.eye(150)])
    bounds = [(None, None)] * 4 + [(0, None)] * 150
    least = linprog([0] * 4 + [1] * 150, limits, -np.ones(150), bounds=bounds).fun
    model = LinearSVM(C=C).fit(layout(X), y)
    assert model.converged_
    hinge = np.maximum(0, 1 - y * model.decision_function(X)).sum()
    assert hinge == pytest.approx(least, rel=1e-4)


def test_a_very_thin_margin_is_found():
    X, y = load_breast_cancer(return_X_y=True)  # Its classes can only just be parted.
    model = LinearSVM(C=1e9).fit(X, y)
    assert model.converged_
    assert ((2 * y - 1) * model.decision_function(X)).min() == pytest.approx(1, abs=1e-4)


def test_the_widest_margin():
    # The nearest points of the two classes are (1, 1) and (2, 3), so w is along (1, 2).
    model = LinearSVM(C=1000).fit([[1, 1], [2, 0], [2, 3]], [0, 0, 1])
    assert [*model.weights_[1], model.bias_[1]] == pytest.approx([0.4, 0.8, -2.2], abs=2e-3)
    assert model.support_.tolist() == [0, 2]


@pytest.mark.parametrize("model", [MaxEnt(), LinearSVM()])
def test_measures_of_very_different_sizes(model):
    rng = np.random.default_rng(0)
    X = rng.normal([2000, 5e6, 0], [3, 1e6, 1], (100, 3))
    y = (X[:, 0] - 2000) / 3 + (X[:, 1] - 5e6) / 1e6 > 0
    assert model.fit(X, y).score(X, y) >= 0.97
    assert model.converged_


def test_gradients_against_finite_differences():
    (X, y), rng = problem(3), np.random.default_rng(0)
    loss = Coordinates(3 * X).loss(lambda W, b: maxent_loss(W, b, X, np.eye(3)[y], 0.3))
    theta = rng.normal(size=(3, 7))
    slopes = approx_fprime(theta.ravel(), lambda t: loss(t.reshape(3, 7))[0], 1e-7)
    assert loss(theta)[1].ravel() == pytest.approx(slopes, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("model", [NaiveBayes(), NaiveBayes("bernoulli"), MaxEnt(), LinearSVM()])
def test_the_working_adds_up_to_the_scores(model):
    X, y = problem(3)
    for x, label in zip(X[:8], model.fit(X, y).predict(X[:8]), strict=True):
        decision = model.classify(x)
        total = decision.bias + decision.contributions.sum(axis=0)
        assert total == pytest.approx(list(decision.scores.values()))
        assert decision.label == label == total.argmax()


@pytest.mark.parametrize("model", [NaiveBayes(), NaiveBayes("bernoulli"), MaxEnt(), LinearSVM()])
def test_telling_words(model):
    messages = ["lot gratuit", "prix gratuit", "soir ciné", "soir repas"]
    model.set_params(features="counts").fit(messages, ["s", "s", "n", "n"])
    assert [model.telling_words(c, 1)[0][0] for c in "sn"] == ["gratuit", "soir"]
    assert model.classify("un repas gratuit gratuit").evidence[0][0] == "gratuit"


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli"])
def test_without_smoothing_one_word_rules_out_a_class(variant):
    model = NaiveBayes(variant, smoothing=0).fit(*CHINA)
    assert model.classify("Chinese Tokyo Japan").probabilities == {"china": 0, "other": 1}
    neither = model.classify("Macao Tokyo")
    assert neither.probabilities == pytest.approx({"china": 0.75, "other": 0.25})
    assert "Every product is 0" in str(neither.explain())
    assert "nan" not in str(model.explain())
    assert {"∞", "−∞"} <= set(texts(neither.plot()))


def test_a_long_text_does_not_underflow():
    decision = NaiveBayes().fit(*CHINA).classify(["Tokyo"] * 5000)
    assert decision.probabilities["other"] == 1
    assert "10⁻³²⁶⁷" in str(decision.explain())


def test_equal_scores():
    decision = NaiveBayes().fit(["chat", "chien"], ["b", "a"]).classify("zèbre")
    assert (decision.label, decision.tied) == ("a", ("a", "b"))


@pytest.mark.parametrize("kind", [MaxEnt, LinearSVM])
def test_running_out_of_iterations_is_not_convergence(kind):
    with pytest.warns(ModelWarning, match="before it settled"):
        assert not kind(iterations=2).fit(*problem(3)).converged_


def test_refusals():
    with pytest.raises(InputError, match="negative"):
        NaiveBayes().fit([[1], [-1]], ["a", "b"])
    with pytest.raises(InputError, match="at least two classes"):
        MaxEnt().fit([[1], [2]], ["a", "a"])
    with pytest.raises(InputError, match="over the limit"):
        MaxEnt().fit(range(4000), range(4000))
