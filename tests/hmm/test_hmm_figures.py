"""What each picture of an HMM shows."""

import numpy as np

from classicnlp.hmm import HMM, HMMTagger, baum_welch
from classicnlp.report import fixed, from_log
from tests.figures import cells, curves, texts, ticks

BRISE, ICE = HMM.example("brise"), HMM.example("ice-cream")
SENTENCE = "la petite brise la glace"


def test_the_trellis_has_each_delta_and_back_pointer_and_the_path_in_bold():
    trellis = BRISE.viterbi(SENTENCE, force={2: "NOM"})
    figure = trellis.plot()
    axes = figure.axes[0]
    assert (ticks(axes.xaxis), ticks(axes.yaxis)) == (trellis.words, list(trellis.states))
    boxes = {text.get_position()[::-1]: text for text in axes.texts if text.get_text()}
    assert {at: text.get_text() for at, text in boxes.items()} == {
        (k, t): from_log(trellis.log_delta[k, t], 3).replace("\u00a0", "")
        for k, t in np.argwhere(np.isfinite(trellis.log_delta))
    }
    bold = sorted((t, k) for (k, t), text in boxes.items() if text.get_fontweight() == "bold")
    assert [trellis.states[k] for _, k in bold] == trellis.tags
    arrows = [text for text in axes.texts if not text.get_text()]
    assert {(a.xyann[1], round(a.xyann[0])): a.xy[1] for a in arrows} == {
        (k, t): trellis.back_pointers[k, t] for k, t in np.argwhere(trellis.back_pointers >= 0)
    }
    assert "2.56 times less" in figure.get_suptitle()


def test_a_long_trellis_says_what_it_leaves_out():
    axes = ICE.viterbi(ICE.sentence).plot().axes[0]
    assert ticks(axes.xaxis) == ICE.sentence.split()[:12]
    assert "first 12 of 33 words" in axes.get_xlabel()


def test_a_reading_has_each_factor_on_its_arrow():
    axes = BRISE.reading("la glace", "DÉT NOM").plot().axes[0]
    along = sorted((text.get_position()[0], text.get_text()) for text in axes.texts)
    shown = [text for _, text in along if text]
    assert shown == ["0.45", "DÉT", "la", "0.25", "0.7", "NOM", "glace", "0.02", "0.2"]
    assert axes.get_title() == "P = 0.000315"


def test_posteriors_as_a_table_and_as_curves():
    short, long = ICE.forward_backward("2 3 1"), ICE.forward_backward(ICE.sentence)
    assert cells(short.plot().axes[0]) == {at: fixed(g, 2) for at, g in np.ndenumerate(short.gamma)}
    figure = long.plot()
    np.testing.assert_allclose([curve[:, 1] for curve in curves(figure.axes[0])], long.gamma)
    assert texts(figure.legends[0]) == ["C", "H"]


def test_the_tables():
    left, right = ICE.plot().axes
    assert (ticks(left.yaxis), ticks(left.xaxis)) == (["start", "C", "H"], ["C", "H", "stop"])
    assert " ".join(cells(left).values()) == "0.5 0.5 0.8 0.1 0.1 0.1 0.8 0.1"
    assert (ticks(right.yaxis), ticks(right.xaxis)) == (["1", "2", "3"], ["C", "H"])
    assert " ".join(cells(right).values()) == "0.7 0.1 0.2 0.2 0.1 0.7"


def test_a_taggers_transitions():
    tagged = [[("le", "D"), ("chat", "N")]] * 3 + [[("Léa", "N")]]
    axes = HMMTagger().fit(tagged).plot().axes[0]
    assert (ticks(axes.yaxis), ticks(axes.xaxis)) == (["start", "D", "N"], ["D", "N", "stop"])
    assert cells(axes) == {(0, 0): "75", (0, 1): "25", (1, 1): "100", (2, 2): "100"}


def test_a_run():
    run = baum_welch(ICE, [ICE.sentence], 3, held_out=[[("3", "H"), ("1", "H"), ("1", "C")]])
    (likelihood,), (accuracy,) = map(curves, run.plot().axes)
    np.testing.assert_allclose(likelihood, list(enumerate(run.log_likelihoods)))
    np.testing.assert_allclose(accuracy[:, 1] / 100, run.accuracies)
