"""Occurrences, the co-occurrence graph, and the two models."""

import math

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.classify import KNN, LinearSVM, MaxEnt, NaiveBayes
from classicnlp.senses import SenseClassifier, SenseInducer, find_occurrences
from classicnlp.senses.cooccurrence import log_likelihood_ratio
from tests.figures import cells, ticks

CONTEXTS = corpus.load("senses")
NEW = ["Le juge écoute l’avocat au tribunal.", "Une salade d'avocat au citron."]


@pytest.fixture(scope="module")
def avocat():
    return SenseInducer("avocat").fit(CONTEXTS)


def test_occurrences_and_their_windows():
    lines = ["loin", "juge", "L’Avocat vit 2 avocats et un avocat", ["robe", "."], "ailleurs loin"]
    found = find_occurrences("avocat", lines, window=1)
    assert [o[:4] for o in found.occurrences] == [
        ("L’", "Avocat", " vit 2 avocats et un avocat", 2),
        ("L’Avocat vit 2 avocats et un ", "avocat", "", 2),
    ]
    assert found.occurrences[0].terms == ["juge", "vit", "robe"]
    assert (found.background, found.background_lines) == ({"loin": 2, "ailleurs": 1}, 2)
    assert len(find_occurrences(["avocat", "avocats"], lines)) == 3


def test_no_context_crosses_documents():
    found = find_occurrences("vol", {"a": "Il pleut. Quel vol !", "b": "Police partout."})
    assert found.occurrences[0].terms == ["pleut"]


def test_a_stop_word_can_be_studied():
    assert find_occurrences("est", [["à", "l'", "est"]]).occurrences[0].left == "à l' "


def test_log_likelihood_ratio():
    theirs = chi2_contingency([[9, 21], [4, 170]], correction=False, lambda_="log-likelihood")
    assert log_likelihood_ratio(*np.array([9.0, 21, 4, 170])) == pytest.approx(theirs.statistic)


def test_edge_weights_by_hand(avocat):
    contexts = [set(o.terms) for o in find_occurrences("avocat", CONTEXTS).occurrences]
    a, b = ({i for i, c in enumerate(contexts) if word in c} for word in ("juge", "tribunal"))
    weight = avocat.clustering().to_networkx()["juge"]["tribunal"]["weight"]
    assert weight == pytest.approx(len(a & b) / math.sqrt(len(a) * len(b)))


@pytest.mark.parametrize(
    ("word", "clues"),
    [("avocat", "tribunal salade"), ("souris", "fromage clavier"), ("vol", "avion police")],
)
def test_the_bundled_senses_are_found(word, clues):
    model = SenseInducer(word).fit(CONTEXTS)
    assert {model.clustering().heads[clue] for clue in clues.split()} == set(model.senses_)
    pairs = zip(
        model.concordance(CONTEXTS).senses, find_occurrences(word, CONTEXTS).senses, strict=True
    )
    assert len(set(pairs)) == len(model.senses_) == 2


def test_a_corpus_of_nothing_but_contexts_and_in_any_order(avocat):
    texts = [text for text in CONTEXTS.texts if "avocat" in text]
    one, other = (SenseInducer("avocat", window=0).fit(t) for t in (texts, texts[::-1]))
    assert one.senses_ == other.senses_
    assert len(set(one.predict(NEW))) == 2


def test_a_decision_is_the_sum_of_its_clues(avocat):
    decision = avocat.classify(NEW[0])
    assert list(decision.scores.values()) == pytest.approx(np.sum(list(decision.clues.values()), 0))
    assert decision.label == avocat.predict(NEW)[0] == avocat.clustering().heads["tribunal"]
    (axes,) = decision.plot().axes
    for row, word in enumerate(ticks(axes.yaxis)):
        shown = [float(cells(axes)[row, s].replace("−", "-")) for s in range(2)]
        weights = decision.clues.get(word, tuple(decision.scores.values()))
        assert shown == pytest.approx(weights, abs=0.006)
    assert set(ticks(axes.yaxis)) == {*decision.clues, "total"}
    blank = avocat.classify("Quel avocat ?")
    assert blank.label == max(avocat.counts_, key=avocat.counts_.get)
    assert "does not decide" in blank.explain().to_text()


def test_plain_votes():
    model = SenseInducer("avocat", refine=False).fit(CONTEXTS)
    assert sorted(model.classify("juge, juge, tribunal et citron").scores.values()) == [1, 2]


@pytest.mark.parametrize(
    "classifier", [None, NaiveBayes("bernoulli"), KNN(), MaxEnt(), LinearSVM()]
)
def test_supervised_with_each_classifier(classifier, tmp_path):
    model = SenseClassifier("avocat", classifier).fit(*CONTEXTS)
    assert model.predict(NEW) == ["juriste", "fruit"] == [model.classify(t).label for t in NEW]
    assert classifier is None or not hasattr(classifier, "classes_")
    model.save(tmp_path / "model")
    assert cn.load(tmp_path / "model").score(NEW, ["juriste", "juriste"]) == 0.5


def test_saving_the_inducer(avocat, tmp_path):
    avocat.save(tmp_path / "model")
    again = cn.load(tmp_path / "model")
    assert again.classify(NEW[1]).scores == avocat.classify(NEW[1]).scores
    assert again.clustering().clusters == avocat.senses_


def test_concordance_lines_are_text(avocat):
    found = avocat.concordance(["<b>Un avocat</b> au tribunal"])
    assert "&lt;b&gt;Un" in found.explain().to_html()


def test_a_stroke_for_each_occurrence():
    (axes,) = find_occurrences("vol", ["un vol", "rien", "vol"]).with_senses(["a", "b"]).plot().axes
    assert ticks(axes.yaxis) == ["a (1)", "b (1)"]
    assert [row.get_segments()[0][0, 0] for row in axes.collections] == [1, 3]


def test_a_column_of_texts(avocat):
    pd = pytest.importorskip("pandas")
    table = pd.DataFrame({"texte": NEW})
    assert avocat.predict(table) == avocat.predict(NEW)
    assert len(find_occurrences("avocat", table)) == 2


def test_nested_options_start_from_the_real_defaults():
    model = SenseClassifier("vol").set_params(analyzer__stem=True, classifier__smoothing=0.5)
    assert model.analyzer == cn.Analyzer(stem=True, stop_words=True)
    assert repr(model.classifier) == "NaiveBayes(smoothing=0.5)"


def test_what_is_not_used_is_named(avocat, caplog):
    other = find_occurrences("vol", CONTEXTS)
    for call in (avocat.concordance, SenseInducer("avocat").fit, SenseClassifier("avocat").fit):
        with pytest.warns(cn.ModelWarning, match="concordance is of 'vol'"):
            call(other)
    with pytest.warns(cn.ModelWarning, match="window has no effect"):
        find_occurrences("vol", CONTEXTS, window=5)
    with caplog.at_level("INFO", "classicnlp"):
        SenseClassifier("avocat").fit([*NEW, "Rien."], list("aba"))
    assert caplog.messages == ["Texts left aside because they lack 'avocat': 1."]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: SenseInducer("avocta").fit(CONTEXTS), "does not occur.*It has avocat"),
        (lambda m: SenseInducer("pomme de terre").fit(CONTEXTS), "Give one word"),
        (lambda m: SenseInducer("singe").fit(CONTEXTS), "no cluster"),
        (lambda m: SenseInducer("vol", window=-1).fit(CONTEXTS), "window must be"),
        (lambda m: SenseInducer("vol").fit(["vol " * 50_001]), "limit of 50,000"),
        (lambda m: SenseInducer("vol").fit([3]), "A text is"),
        (lambda m: SenseInducer("vol").predict(NEW), "not trained"),
        (lambda m: m.predict("un avocat"), "takes a list"),
        (lambda m: SenseClassifier("avocat").fit(NEW), "with their senses"),
        (lambda m: SenseClassifier("banane").fit(CONTEXTS), "one sense"),
        (lambda m: SenseClassifier("vol", "svm").fit(CONTEXTS), "must be a model"),
    ],
)
def test_bad_input(avocat, call, message):
    with pytest.raises(InputError, match=message):
        call(avocat)
