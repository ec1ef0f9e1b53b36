"""What each picture of a feature tagger shows."""

import numpy as np
import pytest

from classicnlp.crf import Ablation, CRFTagger, MaxEntTagger, entities_at
from tests.figures import bars, cells, curves, texts, ticks

WEIGHTS = {"bias": {"O": 1}, "capital": {"PER": 3}, "previous_word=m.": {"PER": 2, "O": -0.5}}
MODEL = CRFTagger.from_weights(["bias", "capital", "previous_word"], WEIGHTS, {"O": {"PER": 0.25}})
FOUND = MODEL.tag(["M.", "Roux"])


def test_the_trellis_with_its_clues():
    figure = FOUND.plot()
    axes = figure.axes[0]
    assert (ticks(axes.xaxis), ticks(axes.yaxis)) == (["M.", "Roux"], ["O", "PER"])
    written = [(*text.get_position(), text.get_text()) for text in axes.texts if text.get_text()]
    assert written[:4] == [(0, 0, "1.00"), (1, 0, "1.50"), (0, 1, "0.00"), (1, 1, "6.25")]
    below = [(t, text.split()) for t, _, text in written[4:]]
    assert below == [(1, ["capital", "+3.00"]), (1, ["previous_word=", "m.", "+2.00"])]
    assert "score 6.25" in figure.get_suptitle()


def test_the_evidence():
    figure = FOUND.why("Roux").plot()
    axes = figure.axes[0]
    assert ticks(axes.yaxis) == ["capital", "previous_word=m.", "bias", "transition into the word"]
    assert bars(axes) == [[3, 2, 0, 0.25], [0, -0.5, 1, 0]]
    assert texts(figure.legends[0]) == ["PER", "O"]


def test_transitions_and_losses():
    (axes,) = MODEL.plot().axes
    assert (ticks(axes.yaxis), cells(axes)) == (["start", "O", "PER"], {(1, 1): "0.3"})
    for kind, panels in ((CRFTagger, 2), (MaxEntTagger, 1)):
        model = kind(["word"]).fit([[("a", "X"), ("b", "Y")]])
        found = model.plot().axes
        assert len(found) == panels
        np.testing.assert_allclose(curves(found[-1])[0], list(enumerate(model.losses_, 1)))


def test_an_ablation():
    worth = Ablation(0.9, 0.1, {"a": 0.5, "b": 0.7}, {"a": 0.85, "b": 0.6}, entities=True)
    left, right = worth.plot().axes
    assert ticks(left.yaxis) == ["b", "a"]
    assert bars(left)[0] + bars(right)[0] == pytest.approx([70, 50, 30, 5])


def test_the_commonest_entities():
    places = [(0, 3, "PER"), (4, 8, "LOC"), (9, 13, "LOC")]
    axes = entities_at("Léa Lyon Lyon", [(0, 13)], places).plot().axes[0]
    assert (ticks(axes.yaxis), bars(axes)) == (["Lyon (LOC)", "Léa (PER)"], [[2, 1]])


def test_nothing_to_show():
    assert texts(MODEL.tag("").plot().axes[0].xaxis)[0].startswith("Below each word")
    assert bars(entities_at("", [], []).plot().axes[0]) == [[]]
    single = MaxEntTagger().fit([[("a", "X")]])
    assert cells(single.tag("a").plot().axes[0]) == {(0, 0): "0.00"}
    assert single.plot().axes[0].get_title() == "Loss during training"
