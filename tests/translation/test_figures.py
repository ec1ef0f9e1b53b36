"""What the pictures of links, tables and candidates show."""

import numpy as np
import pytest

from classicnlp import corpus
from classicnlp.translation import HMMAligner, IBMModel1, IBMModel2, Translator
from tests.figures import bars, cells, curves, ticks

TRAIN = corpus.load("quotidien")
TABLE = {"the": {"le": 0.6, "chat": 0.2}, "cat": {"le": 0.2, "chat": 0.8}}
MODEL = IBMModel1.from_table(TABLE)


def joined_words(axes):
    """The two words at the ends of each line."""
    word = {(t.get_position()[0], t.get_position()[1] > 0): t.get_text() for t in axes.texts}
    return {(word[top[0], True], word[bottom[0], False]) for top, bottom in curves(axes)}


def test_links_join_their_words():
    expected = {("le", "the"), ("chat", "cat")}
    assert joined_words(MODEL.align("le chat", "cat the").plot().axes[0]) == expected
    found = Translator.from_tables(MODEL, {"<s>": {"the": 1}}).compare("chat le", ["the cat"])
    assert joined_words(found.plot().axes[0]) == expected


def test_matrices():
    shares = {(0, 0): "0.25", (0, 1): "0.75", (1, 0): "0.80", (1, 1): "0.20"}
    axes = MODEL.align("le chat", "cat the").plot("matrix").axes[0]
    assert (ticks(axes.yaxis), ticks(axes.xaxis)) == (["le", "chat"], ["cat", "the"])
    assert cells(axes) == cells(MODEL.e_step("le chat", "cat the").plot().axes[0]) == shares
    assert {box.get_xy() for box in axes.patches} == {(0.5, -0.5), (-0.5, 0.5)}


def test_a_hand_set_table():
    assert list(cells(MODEL.plot().axes[0]).values()) == ["0.80", "0.20", "0.20", "0.60"]
    axes = MODEL.plot("cat").axes[0]
    assert (ticks(axes.yaxis), bars(axes)) == (["t(chat | cat)", "t(le | cat)"], [[0.8, 0.2]])


@pytest.mark.parametrize("kind", [IBMModel1, IBMModel2, HMMAligner])
def test_curves_of_training(kind):
    model = kind(2).fit(TRAIN[:40])
    assert curves(model.plot().axes[0])[0][:, 1] == pytest.approx(model.log_likelihoods_)
    curve = model.plot("house").axes[0].lines[0]
    steps = range(len(model.log_likelihoods_))
    assert curve.get_label() == "t(maison | house)"
    assert list(curve.get_ydata()) == [
        model.probability("maison", "house", iteration=k) for k in steps
    ]


def test_homographs():
    lexicon = IBMModel1().fit(TRAIN).lexicon()
    axes, shown = lexicon.plot().axes[0], lexicon.transfuges()[:8] + lexicon.false_friends()[:8]
    assert bars(axes) == [pytest.approx([100 * h.share for h in shown])]
    assert [label.split()[0] for label in ticks(axes.yaxis)] == [h.word for h in shown]
    assert "pain → bread" in ticks(axes.yaxis)


def test_candidates_and_weights():
    translator = Translator(True).fit(TRAIN[:200])
    found = translator.translate("le chat noir dort")
    axes = found.plot("candidates").axes[0]
    costs = -np.log10([[c.p_e, c.p_f_given_e] for c in found.candidates])
    assert np.transpose(bars(axes)) == pytest.approx(costs)
    assert ticks(axes.yaxis) == [c.text for c in found.candidates]
    assert bars(translator.plot().axes[0]) == [list(translator.weights_.values())]


def test_a_word_translator_shows_its_likelihood():
    translator = Translator().fit(TRAIN[:20])
    (curve,) = curves(translator.plot().axes[0])
    assert curve[:, 1] == pytest.approx(translator.word_model_.log_likelihoods_)
