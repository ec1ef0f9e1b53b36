"""What the pictures of a language model show."""

import pytest

from classicnlp.ngram import NgramModel
from tests.figures import bars, texts, ticks

TEXT = ["le chat dort", "le chien dort", "le chat mange", "le chat dort"]
MLE = NgramModel(2, smoothing="mle").fit(TEXT)


def test_next_words():
    axes = MLE.plot("le").axes[0]
    assert axes.get_title() == "P(w | le)"
    assert (ticks(axes.yaxis)[:2], bars(axes)[0][:3]) == (["chat", "chien"], [0.75, 0.25, 0])


def test_surprise_in_bits():
    axes = MLE.sentence("le chien mange").plot().axes[0]
    assert ticks(axes.yaxis) == ["le", "chien", "mange", "</s>"]
    assert bars(axes) == [pytest.approx([0, 2, 2.2, 0])]  # An infinite bar runs past the others.
    assert "∞" in texts(axes)


def test_what_each_order_adds():
    model = NgramModel(2, smoothing="interpolation", weights=[0.3, 0.6]).fit(TEXT)
    axes = model.factor("chat", "le").plot().axes[0]
    assert ticks(axes.yaxis) == ["c(le chat)", "c(chat)", "1 / V"]
    assert bars(axes) == [pytest.approx([0.6 * 3 / 4, 0.3 * 3 / 16, 0.1 / 7])]


@pytest.mark.parametrize("smoothing", ["mle", "add-k", "kneser-ney", None])
def test_the_parts_add_up(smoothing):
    by_hand = NgramModel.from_table({"le": {"chat": 0.4}})
    model = NgramModel(2, smoothing=smoothing).fit(TEXT) if smoothing else by_hand
    factor = model.factor("chat", "le")
    assert sum(bars(factor.plot().axes[0])[0]) == pytest.approx(factor.probability)
